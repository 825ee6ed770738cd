"""Choosing one thing: from a searchable list over the window, or from a button's menu."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QMenu

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import Button, Pick, Picker, column, holder, literal
from sacre_desktop.gui.play.flyout import Flyout

Entry = tuple[str, Callable[[], object]]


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


def with_menu(button: Button, entries: Callable[[], Iterable[Entry]]) -> Button:
    """The menu is filled each time it opens."""
    menu = QMenu(button)

    def fill() -> None:
        menu.clear()
        for text, callback in entries():
            menu.addAction(literal(text)).triggered.connect(lambda _=False, call=callback: call())

    menu.aboutToShow.connect(fill)
    button.setMenu(menu)
    return button
