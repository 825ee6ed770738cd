"""What the two halves of the place have in common: a list, a toolbar, an empty state, and the same keys."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from sacre_desktop.gui.kit import give_focus, holder
from sacre_desktop.gui.kit.labels import key_name
from sacre_desktop.gui.place import Place
from sacre_desktop.gui.prep.tab_order import order_tabs

NEW_KEY, DUPLICATE_KEY = "Ctrl+Shift+N", "Ctrl+D"


def cap(key: str) -> str:
    """As a French keyboard names it."""
    return key_name(key.replace("+", " ").replace("Shift", "Maj").replace("Return", "Entrée"))


class Section(Place):
    toolbar: QWidget
    """Shown by the place, beside its tabs."""

    def create_new(self) -> None: ...

    def duplicate(self) -> None: ...

    def delete(self) -> None: ...

    def fill(self, empty: QWidget, content: QLayout) -> None:
        self._pages = QStackedLayout(self)
        self._pages.addWidget(empty)
        self._pages.addWidget(holder(content))
        self.add_key(NEW_KEY, self.create_new)
        self.add_key(DUPLICATE_KEY, self.duplicate)

    def show_filled(self, filled: bool) -> None:
        self._pages.setCurrentIndex(int(filled))

    def take_focus(self) -> None:
        if page := self._pages.currentWidget():
            give_focus(page)

    def order_tabs(self) -> None:
        order_tabs(self)

    def add_key(self, key: str, callback: Callable[[], object]) -> None:
        """It works wherever the focus is in the window, as long as this section shows."""
        QShortcut(QKeySequence(key), self).activated.connect(callback)

    def add_list_keys(self, view: QWidget) -> None:
        QShortcut(QKeySequence.StandardKey.Delete, view, self.delete, context=Qt.ShortcutContext.WidgetShortcut)
