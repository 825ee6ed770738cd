"""Fields for whole numbers and for dice, which read an AZERTY top row without Shift."""

from random import Random

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QLabel, QSizePolicy

from sacre_desktop.gui.widgets.buttons import ENTER_KEYS
from sacre_desktop.gui.widgets.labels import label, restyle, tooltip
from sacre_desktop.gui.widgets.text_fields import Flusher, LineEdit
from sacre_desktop.rules.base.dice import D20, Dice
from sacre_desktop.rules.base.limits import MAX_SCORE
from sacre_desktop.rules.engine.requests import Rolled, Roller
from sacre_desktop.text.numbers import MINUS, number

# The 6 and 8 keys give § and ! on Belgian and Apple keyboards.
AZERTY_DIGITS = str.maketrans("&é\"'(-è_çà§!", "123456789068")
_MAX_LENGTH = 12


class _Digits(QValidator):
    signed = False

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        sign = text[0].replace("-", MINUS) if self.signed and text[:1] in ("-", "+", MINUS) else ""
        digits = text[len(sign) :].translate(AZERTY_DIGITS)
        readable = not digits or (digits.isascii() and digits.isdigit())
        return QValidator.State.Acceptable if readable else QValidator.State.Invalid, sign + digits, position


class NumberField(LineEdit):
    """A whole number from `low` to `high`; anything else is refused in French, at the field.

    `entered(value)` fires on Enter, which then goes on to a dialog's main button. `edited(value)` fires when a new
    valid value is left by Enter, focus loss or, given the `context`, a flush: connect it to edit in place, and fill the
    field with `set_value`, which spares a number being typed. An `optional` field may be blank, which is None.
    `backed` is Backspace in the empty field. Letters are not consumed: they go on to the parent's keyPressEvent.
    """

    entered = Signal(object)
    edited = Signal(object)
    backed = Signal()

    def __init__(
        self,
        name: str,
        low: int = 0,
        high: int = MAX_SCORE,
        value: int | None = None,
        *,
        optional: bool = False,
        placeholder: str = "",
        context: Flusher | None = None,
    ) -> None:
        super().__init__(name, placeholder=placeholder)
        self._optional, self._stored = optional, value
        self._bubble: QLabel | None = None
        self._digits = _Digits(self)
        self.setValidator(self._digits)
        self.setMaxLength(_MAX_LENGTH)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.set_range(low, high)
        self.set_value(value)
        self.textEdited.connect(self.clear_error)
        if context:
            context.flushing.connect(self.flush)

    def set_range(self, low: int, high: int) -> None:
        self.low, self.high = low, high
        self._digits.signed = low < 0
        self.updateGeometry()

    def value(self) -> int | None:
        """The number, or None if the field is blank or out of range."""
        text = self.text().replace(MINUS, "-")
        return int(text) if text.lstrip("+-") and self.low <= int(text) <= self.high else None

    def set_value(self, value: int | None) -> None:
        being_typed = self.hasFocus() and self.isModified() and value == self._stored
        self._stored = value
        if not being_typed and self.text() != (text := "" if value is None else number(value)):
            self.setText(text)
            self.clear_error()

    def reset(self) -> None:
        """Blank the field, even while it is being typed in."""
        self.setModified(False)
        self.set_value(None)
        self.clear_error()

    def check(self) -> bool:
        """Whether the field can be used as it is. If not, it says why and takes the focus."""
        if self._is_valid():
            return True
        self.setFocus()
        self.selectAll()
        self.show_error(self.refusal())
        return False

    def refusal(self) -> str:
        return f"Il faut un nombre de {number(self.low)} à {number(self.high)}."

    def flush(self) -> None:
        if self._is_valid():
            self.setModified(False)
            if self.value() != self._stored:
                self._stored = self.value()
                self.edited.emit(self._stored)

    def show_error(self, text: str) -> None:
        self.clear_error()
        restyle(self, invalid=True)
        self.setAccessibleDescription(text)
        window = self.window()
        bubble = self._bubble = label(text, "bubble")
        bubble.setParent(window)
        bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.destroyed.connect(bubble.deleteLater)
        bubble.adjustSize()
        corner = self.mapTo(window, QPoint(0, 0))
        below = corner.y() + self.height() + 3
        y = below if below + bubble.height() <= window.height() else corner.y() - bubble.height() - 3
        bubble.move(max(0, min(corner.x(), window.width() - bubble.width() - 6)), y)
        bubble.show()

    def clear_error(self) -> None:
        if self._bubble:
            self._bubble.hide()
            self._bubble.deleteLater()
            self._bubble = None
            self.setAccessibleDescription("")
            restyle(self, invalid=False)

    def _is_valid(self) -> bool:
        return self.value() is not None or (self._optional and not self.text())

    def keeps_undo(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        digits = "0" * max(3, len(str(self.low)) - 1, len(str(self.high)) - 1)
        width = max(metrics.horizontalAdvance(digits), metrics.horizontalAdvance(self.placeholderText()))
        return QSize(width + 30, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = event.text().translate(AZERTY_DIGITS)
        is_chord = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if event.key() in ENTER_KEYS:
            self.enter(event)
        elif event.key() == Qt.Key.Key_Backspace and not self.text():
            self.backed.emit()
        elif typed.isalpha() and not is_chord:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def enter(self, event: QKeyEvent) -> None:
        if self.check():
            value = self.value()
            self.flush()
            self.entered.emit(value)
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._is_valid() or not self.isModified():
            self.clear_error()
            self.flush()
        elif self.isVisible() and (self.text() or self._stored is not None):
            self.show_error(self.refusal())

    def hideEvent(self, event: QHideEvent) -> None:
        self.clear_error()
        super().hideEvent(event)


class DieField(NumberField):
    """The sum of the faces of `dice`, without their bonus; a table's row may go `up_to` more than the die shows.

    Enter on the empty field rolls, and `value()` is then a `Rolled`. Enter stops here: connect `entered(value)` to
    move on. `big` is the large box of the exchange panel.
    """

    def __init__(self, name: str, random: Random, dice: Dice = D20, up_to: int = 0, *, big: bool = False) -> None:
        super().__init__(name)
        self._roller = Roller(random.random)
        self.set_dice(dice, up_to)
        restyle(self, role="big" if big else "body")
        self.textEdited.connect(lambda: self._mark(by_app=False))

    def set_dice(self, dice: Dice, up_to: int = 0) -> None:
        self.dice = dice
        self.set_range(dice.lowest, up_to or dice.highest)

    def value(self) -> int | None:
        value = super().value()
        return Rolled(value) if value is not None and self.property("byApp") else value

    def set_value(self, value: int | None) -> None:
        was_rolled = isinstance(self.value(), Rolled) and value == self.value()
        super().set_value(value)
        self._mark(by_app=was_rolled or (isinstance(value, Rolled) and value == self.value()))

    def roll(self) -> int:
        total = self._roller.throw(self.dice)
        self.setText(str(total))
        self.clear_error()
        self._mark(by_app=True)
        self.flush()
        return total

    def refusal(self) -> str:
        if self.high != self.dice.highest:
            return f"La table va de {self.low} à {self.high}."
        dice = f"Un d{self.dice.sides} donne" if self.dice.single else f"{self.dice.bare} donnent"
        return f"{dice} de {self.low} à {self.high}."

    def enter(self, event: QKeyEvent) -> None:
        if not self.text():
            self.entered.emit(self.roll())
        else:
            super().enter(event)
        event.accept()

    def _mark(self, *, by_app: bool) -> None:
        restyle(self, byApp=by_app)
        self.setToolTip(tooltip("Lancé par l’appli" if by_app else ""))
