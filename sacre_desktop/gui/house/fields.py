"""The fields of the house editors. Reading one that is wrong raises a `Refusal` that names it."""

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.widgets import NumberField, captioned, holder
from sacre_desktop.rules.base.refusal import Refusal


def number_in(field: NumberField, blank: int | None = None) -> int:
    """`blank` is what an empty field stands for, if it may be empty."""
    value = field.value() if field.text() else blank
    if value is None:
        raise Refusal(f"{field.accessibleName()} : {field.refusal()[0].lower()}{field.refusal()[1:]}")
    return value


def boxed(field: QWidget) -> QWidget:
    """A field under its name, to be shown or hidden together."""
    return holder(captioned(field.accessibleName(), field))
