"""`sacre replay`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from ..rules.base.limits import MAX_NAME
from ..rules.base.refusal import Refusal
from ..rules.engine.command import Command, Done, Refused, Result, done, resolve
from ..rules.engine.requests import Answer, Source
from ..rules.model.state import State
from ..transfer.fight_file import FightFile, HistoryStep, play_of, start
from ..transfer.public import Json, fight_json
from ..transfer.reading import read_json
from .console import emit
from .writing import blank_state, open_for


class Session(Protocol):
    """What a replay needs of a campaign."""

    state: State

    def run(self, command: Command, answers: Sequence[Answer] | Source = ()) -> Result: ...

    def undo(self) -> object: ...

    def redo(self) -> object: ...


class InMemory:
    def __init__(self) -> None:
        self.state = blank_state()
        self._past: list[State] = []
        self._future: list[State] = []

    def run(self, command: Command, answers: Sequence[Answer] | Source = ()) -> Result:
        result = resolve(self.state, command, answers)
        if isinstance(result, Done):
            self._past.append(self.state)
            self.state, self._future = result.state, []
        return result

    def undo(self) -> None:
        self._future.append(self.state)
        self.state = self._past.pop()

    def redo(self) -> None:
        self._past.append(self.state)
        self.state = self._future.pop()


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("fight", type=Path, metavar="COMBAT.json", help="les combattants et les étapes")


def run(arguments: Namespace) -> None:
    file = read_json(FightFile, arguments.fight)
    name = arguments.fight.stem.encode(errors="replace").decode()[:MAX_NAME]
    if arguments.campaign is None:
        for line in replay(InMemory(), file, name):
            emit(line)
        return
    with open_for(arguments.campaign, lambda state: start(file, name)) as campaign:
        for line in replay(campaign, file, name):
            emit(line)


def replay(session: Session, file: FightFile, name: str) -> Iterator[Json]:
    """The state once the fight has started, then after each step."""
    fight = done(session.run(start(file, name))).made
    yield fight_json(session.state, fight)
    reach = _Reach()
    for number, step in enumerate(file.steps, 1):
        try:
            if isinstance(step, HistoryStep):
                reach.travel(session, step.do == "undo")
            else:
                before = session.state
                played = done(session.run(*play_of(before, fight, step)))
                reach.extend(alone=played.state == before.changed(played.changes))
        except Refusal as refusal:
            raise Refusal(f"Étape {number} ({step.do}) — {refusal}") from None
        yield fight_json(session.state, fight)


class _Reach:
    """How far undo and redo may go: over the file's own steps, never over the campaign's or another writer's."""

    def __init__(self) -> None:
        self._back = self._forward = 0

    def extend(self, alone: bool) -> None:
        self._back, self._forward = (self._back + 1 if alone else 1), 0

    def travel(self, session: Session, back: bool) -> None:
        if not (self._back if back else self._forward):
            raise Refusal(f"Aucune étape de ce fichier ne reste à {'annuler' if back else 'rétablir'}.")
        if isinstance(result := session.undo() if back else session.redo(), Refused):
            raise Refusal(result.reason)
        way = 1 if back else -1
        self._back, self._forward = self._back - way, self._forward + way
