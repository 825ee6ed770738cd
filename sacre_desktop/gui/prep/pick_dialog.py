"""A dialog that is one searchable list, and the buttons that open a menu."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.kit import Button, Dialog, Pick, Picker, label, literal

Entry = tuple[str, Callable[[], object]]


class PickDialog(Dialog):
    """Enter or a click takes a line. `take(value)` returns a false value to keep the dialog open."""

    def __init__(self, parent: QWidget, title: str, picker: Picker, take: Callable[[Any], object], hint: str = ""):
        super().__init__(parent, title, (picker, 1), accept="", width=540)
        self._take = take
        if hint:
            self.body.addWidget(label(hint, "small", wrap=True))
        picker.list.setMinimumHeight(theme.px(250))
        picker.picked.connect(self._picked)

    def _picked(self, value: object) -> None:
        if self._take(value):
            self.accept()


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
