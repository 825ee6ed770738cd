"""Choosing one thing: from a searchable list over the window, or from a button's menu."""

from collections.abc import Callable, Iterable
from typing import Any

from sacre_desktop.gui.asking.flyout import Flyout
from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import Button, Pick, Picker, column, holder


def choose(
    desk: Desk, title: str, picker: Picker, take: Callable[[Any], object], hint: str = "", *buttons: Button
) -> None:
    """Enter or a click takes a line. If `take(value)` is false, the list stays, under the desk's refusal."""
    flyout = Flyout(desk, title, None, size=(580, 440))
    flyout.subtitle.setText(hint)
    picker.picked.connect(lambda value: flyout.close() if take(value) else flyout.show_error(desk.refusal))
    flyout.turn_to(holder(column((picker, 1), *buttons)))


class OpenPicker(Picker):
    """Also offers what is typed, whenever `read` makes something of it."""

    def __init__(self, name: str, picks: Iterable[Pick], read: Callable[[str], Pick | None], placeholder: str) -> None:
        known = list(picks)
        super().__init__(name, known, placeholder=placeholder)
        self.field.textChanged.connect(lambda text: self.set_picks(filter(None, [*known, read(text.strip())])))
