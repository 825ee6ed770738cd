"""One widget for each kind of thing that a command may ask."""

from collections.abc import Mapping
from random import Random

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.widgets import ENTER_KEYS, Card, DieField, LineEdit, column, label, row, typed_digit
from sacre_desktop.gui.widgets.picker import Pick, Picker
from sacre_desktop.gui.widgets.tick_list import TickList
from sacre_desktop.rules.base.french import capitalised
from sacre_desktop.rules.base.limits import MAX_LINE
from sacre_desktop.rules.combat.targeting import TARGETS
from sacre_desktop.rules.engine.requests import Answer, ChoiceRequest, DieRequest, OverrideRequest, Request, TextRequest


class Question(QWidget):
    """Enter is `submit`, and Backspace with nothing left to erase is `backed`.

    Its host shows `title`, `hint` and a button that says `accept_text`, and gives it that button by `pair_with`.
    """

    answered = Signal(object)
    backed = Signal()
    accept_text = "Valider"
    hint = ""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = capitalised(title)
        self.body = column(spacing=6, on=self)

    def submit(self) -> None:
        raise NotImplementedError

    def pair_with(self, accept: QWidget) -> None:
        """A question with no control of its own takes its keys on that button."""
        if self.focusProxy() is None:
            self.listen_to(accept)

    def listen_to(self, control: QWidget) -> None:
        self.setFocusProxy(control)
        control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in ENTER_KEYS:
            self.submit()
        elif event.key() == Qt.Key.Key_Backspace and not (isinstance(watched, LineEdit) and watched.text()):
            self.backed.emit()
        else:
            return False
        return True


def question_for(
    request: Request,
    random: Random,
    who: str = "",
    details: Mapping[int, str] | None = None,
    former: Answer | None = None,
) -> Question:
    """`who` rolls the die, `details` go beside the options, and `former` is the answer being taken back."""
    match request:
        case DieRequest():
            return _DieQuestion(request, random, who)
        case ChoiceRequest(many=True):
            return _ManyQuestion(request, details or {}, former)
        case ChoiceRequest():
            return _OneQuestion(request, details or {})
        case TextRequest():
            return _TextQuestion(request, former)
        case OverrideRequest():
            return _OverrideQuestion(request)


class _DieQuestion(Question):
    hint = "Entrée à vide : l’appli lance."

    def __init__(self, request: DieRequest, random: Random, who: str) -> None:
        super().__init__(request.label)
        self._die = DieField(request.label, random, request.dice, request.up_to, big=True)
        what = f"{who} lance {request.dice.bare}" if who else f"Lancez {request.dice.bare}"
        what += "." if request.dice.single else " : tapez le total."
        self.body.addLayout(row(self._die, (label(what, wrap=True), 1), spacing=14))
        self.body.addStretch()
        self.listen_to(self._die)

    def submit(self) -> None:
        if not self._die.text():
            self._die.roll()
        if self._die.check():
            self.answered.emit(self._die.value())


class _OneQuestion(Question):
    hint = "↑ ↓ ou quelques lettres."

    def __init__(self, request: ChoiceRequest, details: Mapping[int, str]) -> None:
        super().__init__(request.label)
        picks = [Pick(option.label, option.value, details.get(option.value, "")) for option in request.options]
        self._picker = Picker(request.label, picks)
        self._picker.picked.connect(self.submit)
        self.body.addWidget(self._picker, 1)
        self.listen_to(self._picker.field)

    def submit(self) -> None:
        if pick := self._picker.current():
            self.answered.emit((pick.value,))


class _ManyQuestion(Question):
    """A power needs a target, so with nothing ticked Enter takes the line that is lit."""

    hint = "↑ ↓, et Espace pour en cocher plusieurs."

    def __init__(self, request: ChoiceRequest, details: Mapping[int, str], former: Answer | None) -> None:
        super().__init__(request.label)
        self._needs_one = request.purpose == TARGETS
        self._list = TickList(request.label)
        for option in request.options:
            self._list.add(option.value, " · ".join(filter(None, (option.label, details.get(option.value)))))
        self._list.set_ticked(former if isinstance(former, tuple) else ())
        self._list.setCurrentRow(0)
        self.body.addWidget(self._list, 1)
        self.listen_to(self._list)

    def submit(self) -> None:
        ticked = self._list.ticked()
        if not ticked and self._needs_one:
            ticked = [list(self._list.rows)[self._list.currentRow()]]
        self.answered.emit(tuple(ticked))


class _TextQuestion(Question):
    hint = "Quelques mots, pour le journal."

    def __init__(self, request: TextRequest, former: Answer | None) -> None:
        super().__init__(request.label)
        self._line = LineEdit(request.label, former if isinstance(former, str) else "")
        self._line.setMaxLength(MAX_LINE)
        self.body.addWidget(self._line)
        self.body.addStretch()
        self.listen_to(self._line)

    def submit(self) -> None:
        if text := self._line.text().strip():
            self.answered.emit(text)


class _OverrideQuestion(Question):
    """A GM who types his die without looking must not override by the Enter that ends it."""

    accept_text = "Passer outre"
    hint = "Le MJ a le dernier mot."

    def __init__(self, request: OverrideRequest) -> None:
        super().__init__("Les règles s’y opposent")
        self._in_a_die = False
        self._advice = label("Passez outre pour le faire quand même : le journal le dira.", "muted", wrap=True)
        self.body.addWidget(Card(label(request.label, "error", wrap=True), self._advice))
        self.body.addStretch()

    def submit(self) -> None:
        self.answered.emit(True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            ends_a_die = self._in_a_die and event.key() in ENTER_KEYS
            self._in_a_die = bool(typed_digit(event))
            if self._in_a_die or ends_a_die:
                self._advice.setText("Ce dé n’est pas pris : passez outre d’abord, ou abandonnez.")
                return True
        return super().eventFilter(watched, event)
