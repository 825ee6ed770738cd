"""An encounter made ready for the simulator, as it is and with one foe more or fewer. The campaign is left alone."""

from dataclasses import dataclass, replace

from ..base.limits import MAX_FIGHTERS, Id
from ..engine.command import done, resolve
from ..engine.requests import Roller
from ..model.bestiary import Creature, Encounter, Participant
from ..model.character import Character, Condition
from ..model.creatures import as_creature
from ..model.derived_stats import rested
from ..model.fight import FightDie, Side
from ..model.rulebook import House, Rulebook
from ..model.rulings import Rulings
from ..model.state import Entity, State
from ..model.world import Settings
from .encounters import line_up, start_encounter
from .simulation import Match

_ANY_DIE = Roller(lambda: 0.0)
"""Only initiative is rolled at the start, and each run rolls it again."""


@dataclass(frozen=True)
class Trial:
    """All that the odds depend on, and nothing else: two equal trials have the same odds."""

    book: Rulebook
    house: House
    rulings: Rulings
    die: FightDie
    surprised: Side | None
    lines: tuple[tuple[Character | Creature, Participant], ...]
    conditions: tuple[Condition, ...]

    @staticmethod
    def of(state: State, encounter: Encounter, rulings: Rulings, die: FightDie, rest: bool = False) -> "Trial":
        """With `rest`, the living come unhurt."""
        lines: list[tuple[Character | Creature, Participant]] = []
        conditions = []
        for who, line in line_up(state, encounter):
            if isinstance(who, Creature):
                lines.append((replace(who, notes=""), replace(line, hidden=False)))
            elif not (now := state.get(Condition, who.id)).dead:
                lines.append((who, replace(line, hidden=False)))
                conditions.append(rested(state.book, who, now.arrows) if rest else now)
        book = state.get(Rulebook, 0)
        return Trial(book, state.house, rulings, die, encounter.surprised, tuple(lines), tuple(conditions))

    def count(self, side: Side) -> int:
        return sum(line.count for _, line in self.lines if line.side is side)

    def characters(self, side: Side) -> list[Character]:
        return [who for who, line in self.lines if line.side is side and isinstance(who, Character)]

    def foes(self) -> list[Character | Creature]:
        """Each once, the largest group first."""
        lines = sorted((each for each in self.lines if each[1].side is Side.FOES), key=lambda each: -each[1].count)
        return list({who.id: who for who, _ in lines}.values())

    def one_fewer(self, foe: Id) -> "Trial | None":
        """None when that would leave nobody to fight."""
        lines = list(self.lines)
        place = self._place(foe)
        who, line = lines[place]
        lines[place : place + 1] = [(who, replace(line, count=line.count - 1))] if line.count > 1 else []
        return replace(self, lines=tuple(lines)) if self.count(Side.FOES) > 1 else None

    def one_more(self, foe: Id) -> "Trial | None":
        """A character is joined by his like. None when the fight is full."""
        lines = list(self.lines)
        place = self._place(foe)
        who, line = lines[place]
        if isinstance(who, Creature):
            lines[place] = (who, replace(line, count=line.count + 1))
        else:
            twin = replace(as_creature(self.book.with_house(self.house), who), id=self._free_id())
            lines.append((twin, Participant(twin.id)))
        return replace(self, lines=tuple(lines)) if sum(map(self.count, Side)) < MAX_FIGHTERS else None

    def match(self) -> Match:
        """Started by the same command as the real fight. Characters keep their ids."""
        lines = tuple(line for _, line in self.lines)
        encounter = Encounter("Essai", self._free_id(), self.die, False, lines, self.surprised)
        entities: list[Entity] = [self.book, self.house, Settings(rulings=self.rulings), encounter, *self.conditions]
        scratch = State.of([*entities, *(who for who, _ in self.lines)], encounter.id + 1)
        started = done(resolve(scratch, start_encounter(encounter.id), _ANY_DIE))
        return Match.of(started.state, started.made)

    def _place(self, foe: Id) -> int:
        return next(i for i, (who, line) in enumerate(self.lines) if who.id == foe and line.side is Side.FOES)

    def _free_id(self) -> Id:
        return max(who.id for who, _ in self.lines) + 1
