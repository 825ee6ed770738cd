"""Plays one command: asks for one thing at a time, shows what has happened so far, and commits at the last answer."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.asking import questions
from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import STRETCH, Button, Card, clear, column, label, row, scrolled
from sacre_desktop.gui.span_text import SpanLabel
from sacre_desktop.rules.aiming import NOBODY, TARGETS
from sacre_desktop.rules.command import Command, Needs, Refused, resolve
from sacre_desktop.rules.events import Event
from sacre_desktop.rules.fight import Side
from sacre_desktop.rules.limits import Id
from sacre_desktop.rules.names import listed
from sacre_desktop.rules.requests import Answer, ChoiceRequest, DieRequest, Request, Rolled, TextRequest
from sacre_desktop.rules.rulebook import Rulebook
from sacre_desktop.rules.scene import Scene
from sacre_desktop.text.events import APP_MARK, DICE_TONE, narrate
from sacre_desktop.text.log import LogLine

Suggestion = Callable[[Request], Answer | None]
"""Answers in the GM's place what he need not be asked. He can still go back to it."""


class _Given(NamedTuple):
    request: Request
    answer: Answer
    by_chance: bool = False


class Flow(QWidget):
    asking = Signal()
    finished = Signal(object)
    backed_out = Signal()
    objected = Signal(str)
    """The last answer was refused, and is asked for again."""
    refused = Signal(str)
    """No answer can mend it."""

    def __init__(self, desk: Desk, command: Command, fight: Id | None, suggest: Suggestion | None) -> None:
        super().__init__()
        self._desk, self._command, self._suggest = desk, command, suggest
        self._scene = Scene.reading(desk.state, fight)
        self._given: list[_Given] = []
        self._question: questions.Question | None = None
        self._slot = column()
        self._story, self._answers, self._hint = SpanLabel(), label("", "muted", wrap=True), label("", "small")
        self._hint.setWordWrap(True)
        self._accept = Button("Valider", self._submit, "primary", key="Entrée")
        self._so_far = Card(scrolled(column(self._story, self._answers, STRETCH)))
        footer = row((self._hint, 1), Button("Retour", self._go_back, key="Retour arrière"), self._accept)
        column((row((self._slot, 5), (self._so_far, 4), spacing=12), 1), footer, on=self)

    def advance(self) -> None:
        while isinstance(result := self._resolve(), Needs):
            if (answer := self._by_chance(result.request)) is not None:
                self._given.append(_Given(result.request, answer, by_chance=True))
            elif self._suggest and (answer := self._suggest(result.request)) is not None:
                self._given.append(_Given(result.request, answer))
            else:
                self._ask(result)
                return
        if result is None:
            if done := self._desk.run(self._command, [each.answer for each in self._given], quiet=True):
                self.finished.emit(done)
                return
            result = Refused(self._desk.refusal)
        if self._ask_again():
            self.objected.emit(result.reason)
        else:
            self.refused.emit(result.reason)

    def _resolve(self) -> Needs | Refused | None:
        result = resolve(self._desk.state, self._command, [each.answer for each in self._given])
        return result if isinstance(result, Needs | Refused) else None

    def _by_chance(self, request: Request) -> Answer | None:
        desk, battle = self._desk, self._scene.battle
        if isinstance(request, ChoiceRequest) and request.at_random:
            return desk.roller.choose(request)
        if isinstance(request, DieRequest) and request.who and battle and desk.state.settings.roll_for_foes:
            who = battle.members.get(request.who)
            return desk.roller.throw(request.dice) if who and who.side is Side.FOES else None
        return None

    def _submit(self) -> None:
        if self._question:
            self._question.submit()

    def _go_back(self) -> None:
        if not self._ask_again():
            self.backed_out.emit()

    def _ask_again(self) -> bool:
        while self._given:
            last = self._given.pop()
            if not last.by_chance and isinstance(needs := self._resolve(), Needs):
                self._ask(needs, last.answer)
                return True
        return False

    def _take(self, request: Request, answer: Answer) -> None:
        self._given.append(_Given(request, answer))
        self.advance()

    def _ask(self, needs: Needs, former: Answer | None = None) -> None:
        request = needs.request
        question = self._question = self._question_for(request, former)
        question.answered.connect(lambda answer: self._take(request, answer))
        question.backed.connect(self._go_back)
        clear(self._slot)
        self._slot.addWidget(question)
        if question.focusProxy() is None:
            question.listen_to(self._accept)
        question.show()
        self.setFocusProxy(question)
        self._accept.set_text(question.accept_text)
        self._hint.setText(question.hint)
        told = story(self._desk.book, needs.events)
        answers = "\n".join(filter(None, map(_answer_text, self._given)))
        self._story.show_lines(told)
        self._answers.setText(answers)
        self._so_far.setVisible(bool(told or answers))
        self.asking.emit()

    def _question_for(self, request: Request, former: Answer | None) -> questions.Question:
        if isinstance(request, DieRequest):
            who = self._scene.who(request.who).name if request.who else ""
            return questions.DieQuestion(request, self._desk.random, who)
        if isinstance(request, ChoiceRequest):
            details = self._details(request)
            return (
                questions.ManyQuestion(request, details, former)
                if request.many
                else questions.OneQuestion(request, details)
            )
        if isinstance(request, TextRequest):
            return questions.TextQuestion(request, former)
        return questions.OverrideQuestion(request)

    def _details(self, request: ChoiceRequest) -> dict[int, str]:
        if request.purpose != TARGETS:
            return {}
        people = (self._scene.who(option.value) for option in request.options if option.value != NOBODY)
        return {who.id: f"{who.pv} / {who.max_pv} PV" for who in people}


def story(book: Rulebook, events: Iterable[Event]) -> list[LogLine]:
    """What the log says of them, without its list of dice."""
    return [line for line in narrate(book, events) if line[0].tone != DICE_TONE]


def _answer_text(given: _Given) -> str:
    request, answer = given.request, given.answer
    if isinstance(request, DieRequest):
        name = request.label[:1].upper() + request.label[1:]
        return f"{name} ({request.dice.bare}) : {answer}" + (f" {APP_MARK}" if isinstance(answer, Rolled) else "")
    if isinstance(request, ChoiceRequest) and isinstance(answer, tuple):
        chosen = listed(option.label for option in request.options if option.value in answer) or "personne"
        if request.purpose == TARGETS:
            return f"{'Cibles' if len(answer) > 1 else 'Cible'} : {chosen}"
        return f"{request.label}{'' if request.label.endswith('?') else ' :'} {chosen}"
    return ""
