"""The small dialog that asks one question, for a command that was run from neither a flyout nor a fight's panel."""

from random import Random

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.asking.questions import Question, question_for
from sacre_desktop.gui.widgets import Dialog, label
from sacre_desktop.rules.engine.requests import Answer, Request


def ask(parent: QWidget, request: Request, random: Random, who: str = "") -> Answer | None:
    """Blocks until the GM answers, or gives up (None). `who` names the one who rolls a die."""
    prompt = _Prompt(parent, question_for(request, random, who))
    prompt.exec()
    return prompt.answer


class _Prompt(Dialog):
    def __init__(self, parent: QWidget, question: Question) -> None:
        parts = (question, 1), label(question.hint, "small", wrap=True)
        super().__init__(parent, question.title, *parts, accept=question.accept_text, cancel="Abandonner", width=400)
        self._question = question
        self.answer: Answer | None = None
        question.answered.connect(self._take)
        question.pair_with(self.accept_button)
        question.setFocus()

    def submit(self) -> bool:
        self._question.submit()
        return False

    def _take(self, answer: Answer) -> None:
        self.answer = answer
        self.accept()
