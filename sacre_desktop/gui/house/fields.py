"""The fields of the house editors. Reading one that is wrong raises a `Refusal` that names it."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets import AZERTY_DIGITS, LineEdit, NumberField, captioned, holder
from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.limits import MAX_SCORE
from sacre_desktop.rules.base.refusal import Refusal


class DiceField(LineEdit):
    """Dice such as 2d6+1, or with `or_number` a plain number too."""

    def __init__(self, name: str, placeholder: str = "ex. 1d6", *, or_number: bool = True) -> None:
        super().__init__(name, placeholder=placeholder)
        self._or_number = or_number
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(theme.px(104))

    def set_value(self, value: Dice | int | None) -> None:
        self.setText(str(value or ""))

    def value(self) -> tuple[Dice | None, int]:
        """The dice, or else the number; neither when it is blank."""
        typed = self.text().strip()
        if not typed:
            return None, 0
        for text in (typed, typed.translate(AZERTY_DIGITS)):
            if self._or_number and text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_SCORE:
                return None, int(text)
            with suppress(Refusal):
                return Dice.parse(text), 0
        raise self.refusal()

    def dice(self) -> Dice:
        if dice := self.value()[0]:
            return dice
        raise self.refusal()

    def refusal(self) -> Refusal:
        number = f", ou un nombre de 1 à {MAX_SCORE}" if self._or_number else ""
        return Refusal(f"{self.accessibleName()} : écrivez des dés, comme 1d6 ou 2d4+1{number}.")


def number_in(field: NumberField, blank: int | None = None) -> int:
    """`blank` is what an empty field stands for, if it may be empty."""
    value = field.value() if field.text() else blank
    if value is None:
        raise Refusal(f"{field.accessibleName()} : {field.refusal().lower()}")
    return value


def boxed(field: QWidget) -> QWidget:
    """A field under its name, to be shown or hidden together."""
    return holder(captioned(field.accessibleName(), field))
