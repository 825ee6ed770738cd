"""Plays one command: asks for one thing at a time, shows what has happened so far, and commits at the last answer."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.asking.answers import Answers, Throw
from sacre_desktop.gui.asking.questions import Question, question_for
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.span_text import SpanLabel
from sacre_desktop.gui.widgets import STRETCH, Button, Card, clear, column, label, row, scrolled
from sacre_desktop.rules.base.french import capitalised, listed
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.combat.targeting import NOBODY, TARGETS
from sacre_desktop.rules.engine.command import Command, Done, Needs, Refused
from sacre_desktop.rules.engine.requests import Answer, ChoiceRequest, DieRequest, Request, Rolled
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.text.effects import targets_text
from sacre_desktop.text.events import APP_MARK, story

Suggestion = Callable[[Request], Answer | None]
"""Answers in the GM's place what he need not be asked. He can still go back to it."""


class Flow(QWidget):
    asking = Signal()
    finished = Signal(object)
    backed_out = Signal()
    objected = Signal(str)
    """The last answer was refused, and is asked for again."""
    refused = Signal(str)
    """No answer can mend it."""

    def __init__(self, context: Context, command: Command, fight: Id | None, suggest: Suggestion | None) -> None:
        super().__init__()
        self._context, self._suggest = context, suggest
        self._scene = Scene.reading(context.state, fight)
        fighters = self._scene.battle.members if self._scene.battle else {}
        self._throws = Answers(context, command, fighters.get)
        self._question: Question | None = None
        self._slot = column(spacing=6)
        self._story, self._answers, self._hint = SpanLabel(), label("", "muted", wrap=True), label("", "small")
        self._hint.setWordWrap(True)
        self._accept = Button("Valider", self._submit, "primary", key="Entrée")
        self._so_far = Card(scrolled(column(self._story, self._answers, STRETCH)))
        footer = row((self._hint, 1), Button("Retour", self._go_back, key="Retour arrière"), self._accept)
        column((row((self._slot, 5), (self._so_far, 4), spacing=12), 1), footer, on=self)

    def advance(self) -> None:
        throws = self._throws
        while isinstance(result := throws.advance(), Needs):
            if not self._suggest or (answer := self._suggest(result.request)) is None:
                self._ask(result)
                return
            throws.given.append(Throw(result.request, answer))
        if isinstance(result, Done) and (done := self._context.run(throws.command, throws.answers, quiet=True)):
            self.finished.emit(done)
            return
        reason = result.reason if isinstance(result, Refused) else self._context.refusal
        (self.objected if self._ask_again() else self.refused).emit(reason)

    def _submit(self) -> None:
        if self._question:
            self._question.submit()

    def _go_back(self) -> None:
        if not self._ask_again():
            self.backed_out.emit()

    def _ask_again(self) -> bool:
        while last := self._throws.take_back():
            if isinstance(needs := self._throws.suppose(), Needs):
                self._ask(needs, last.answer)
                return True
        return False

    def _take(self, request: Request, answer: Answer) -> None:
        self._throws.given.append(Throw(request, answer))
        self.advance()

    def _ask(self, needs: Needs, former: Answer | None = None) -> None:
        request = needs.request
        who = self._scene.who(request.who).name if isinstance(request, DieRequest) and request.who else ""
        question = self._question = question_for(request, self._context.random, who, self._details(request), former)
        question.answered.connect(lambda answer: self._take(request, answer))
        question.backed.connect(self._go_back)
        clear(self._slot)
        self._slot.addWidget(label(question.title, "heading", wrap=True))
        self._slot.addWidget(question, 1)
        question.pair_with(self._accept)
        question.show()
        self.setFocusProxy(question)
        self._accept.set_text(question.accept_text)
        self._hint.setText(question.hint)
        told = story(self._context.book, needs.events)
        answers = "\n".join(filter(None, map(_answer_text, self._throws.given)))
        self._story.show_lines(told)
        self._answers.setText(answers)
        self._so_far.setVisible(bool(told or answers))
        self.asking.emit()

    def _details(self, request: Request) -> dict[int, str]:
        if not isinstance(request, ChoiceRequest) or request.purpose != TARGETS:
            return {}
        people = (self._scene.who(option.value) for option in request.options if option.value != NOBODY)
        return {who.id: f"{who.pv} / {who.max_pv} PV" for who in people}


def _answer_text(given: Throw) -> str:
    request, answer = given.request, given.answer
    if isinstance(request, DieRequest):
        name = capitalised(request.label)
        return f"{name} ({request.dice.bare}) : {answer}" + (f" {APP_MARK}" if isinstance(answer, Rolled) else "")
    if isinstance(request, ChoiceRequest) and isinstance(answer, tuple):
        chosen = listed(option.label for option in request.options if option.value in answer) or "personne"
        if request.purpose == TARGETS:
            return targets_text(chosen, len(answer))
        return f"{request.label}{'' if request.label.endswith('?') else ' :'} {chosen}"
    return ""
