"""Buttons that open a menu. Its entries are made each time, so they are never stale. None is a separator."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from sacre_desktop.gui.widgets.buttons import Button, Kind
from sacre_desktop.gui.widgets.labels import literal
from sacre_desktop.gui.widgets.popups import Menu

Entry = tuple[str, Callable[[], object]]
"""A menu's line, and what it does."""


class MenuButton(Button):
    def __init__(
        self,
        text: str,
        entries: Callable[[], Iterable[Entry | None]],
        kind: Kind = "normal",
        *,
        icon: str = "ellipsis",
        icon_only: bool = True,
    ) -> None:
        super().__init__(text, self._drop_down, kind, icon=icon, icon_only=icon_only)
        self._entries = entries

    def _drop_down(self) -> None:
        # Not this button's child: an entry may replace the row that holds the button, and then ask for a die.
        menu = Menu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setAccessibleName(self.accessibleName())
        _fill(menu, self._entries())
        below = self.mapToGlobal(QPoint(0, self.height()))
        overflow = below.x() + menu.sizeHint().width() - self.window().geometry().right()
        menu.popup(below - QPoint(max(0, overflow), 0))
        menu.setActiveAction(menu.actions()[0])


def with_menu(button: Button, entries: Callable[[], Iterable[Entry | None]]) -> Button:
    """For a button that stays in place, and shows an arrow."""
    menu = Menu(button)
    menu.aboutToShow.connect(lambda: _fill(menu, entries()))
    button.setMenu(menu)
    return button


def _fill(menu: QMenu, entries: Iterable[Entry | None]) -> None:
    menu.clear()
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        else:
            menu.addAction(literal(entry[0])).triggered.connect(lambda _=False, act=entry[1]: act())
