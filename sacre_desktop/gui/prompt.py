"""The small dialog that asks for what a command still needs: a die, a choice, a text or the GM's word."""

from random import Random

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.kit import (
    Dialog,
    DieField,
    LineEdit,
    Pick,
    Picker,
    column,
    label,
    row,
)
from sacre_desktop.gui.kit.tick_list import TickList
from sacre_desktop.rules.limits import MAX_LINE
from sacre_desktop.rules.requests import Answer, ChoiceRequest, DieRequest, OverrideRequest, Request, TextRequest


def ask(parent: QWidget, request: Request, random: Random, who: str = "") -> Answer | None:
    """Blocks until the GM answers, or gives up (None). `who` names the one who rolls a die."""
    prompt: _Prompt
    match request:
        case DieRequest():
            prompt = _DiePrompt(parent, request, random, who)
        case ChoiceRequest(many=True):
            prompt = _TicksPrompt(parent, request)
        case ChoiceRequest():
            prompt = _ChoicePrompt(parent, request)
        case TextRequest():
            prompt = _TextPrompt(parent, request)
        case OverrideRequest():
            prompt = _OverridePrompt(parent, request)
    prompt.exec()
    return prompt.answer


class _Prompt(Dialog):
    answer: Answer | None = None

    def __init__(self, parent: QWidget, title: str, accept: str = "Valider") -> None:
        super().__init__(parent, title[:1].upper() + title[1:], accept=accept, cancel="Abandonner", width=400)

    def give(self, answer: Answer) -> None:
        self.answer = answer
        self.accept()


class _DiePrompt(_Prompt):
    def __init__(self, parent: QWidget, request: DieRequest, random: Random, who: str) -> None:
        super().__init__(parent, request.label)
        self._die = DieField(request.label, random, request.dice, request.up_to, big=True)
        self._die.entered.connect(self.give)
        what = f"{who} lance {request.dice.bare}" if who else f"Lancez {request.dice.bare}"
        hint = label("Entrée à vide : l’appli lance.", "small")
        self.body.addLayout(row(self._die, (column(label(what, wrap=True), hint, spacing=0), 1), spacing=14))
        self._die.setFocus()

    def submit(self) -> bool:
        if not self._die.text():
            self._die.roll()
        self.answer = self._die.value()
        return self._die.check()


class _ChoicePrompt(_Prompt):
    def __init__(self, parent: QWidget, request: ChoiceRequest) -> None:
        super().__init__(parent, request.label)
        self._picker = Picker(request.label, [Pick(option.label, option.value) for option in request.options])
        self._picker.picked.connect(lambda value: self.give((value,)))
        self.body.addWidget(self._picker)
        self._picker.setFocus()

    def submit(self) -> bool:
        pick = self._picker.current()
        self.answer = (pick.value,) if pick else None
        return pick is not None


class _TicksPrompt(_Prompt):
    def __init__(self, parent: QWidget, request: ChoiceRequest) -> None:
        super().__init__(parent, request.label)
        self._list = TickList(request.label)
        for option in request.options:
            self._list.add(option.value, option.label)
        self._list.setCurrentRow(0)
        self.body.addWidget(self._list, 1)
        self.body.addWidget(label("↑ ↓ pour se déplacer, Espace pour cocher.", "small"))

    def submit(self) -> bool:
        self.answer = tuple(self._list.ticked())
        return True


class _TextPrompt(_Prompt):
    def __init__(self, parent: QWidget, request: TextRequest) -> None:
        super().__init__(parent, request.label)
        self._line = LineEdit(request.label)
        self._line.setMaxLength(MAX_LINE)
        self.body.addWidget(self._line)
        self._line.setFocus()

    def submit(self) -> bool:
        self.answer = self._line.text().strip() or None
        self.show_error("" if self.answer else "Écrivez quelques mots.")
        return self.answer is not None


class _OverridePrompt(_Prompt):
    def __init__(self, parent: QWidget, request: OverrideRequest) -> None:
        super().__init__(parent, "Les règles s’y opposent", "Passer outre")
        self.body.addWidget(label(request.label, wrap=True))

    def submit(self) -> bool:
        self.answer = True
        return True
