"""What the two halves of the place have in common: a list, a toolbar, an empty state, and the same keys."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from sacre_desktop.gui.screen import Screen
from sacre_desktop.gui.widgets import Button, EmptyState, holder
from sacre_desktop.gui.widgets.labels import key_name

NEW_KEY, DUPLICATE_KEY = "Ctrl+Shift+N", "Ctrl+D"


def cap(key: str) -> str:
    """As a French keyboard names it."""
    return key_name(key.replace("+", " ").replace("Shift", "Maj").replace("Return", "Entrée"))


class Tab(Screen):
    toolbar: QWidget
    """Shown by the place, beside its tabs."""

    def create_new(self) -> None: ...

    def duplicate(self) -> None: ...

    def fill(self, empty: EmptyState, first: QWidget, content: QLayout) -> None:
        """`first` is the control of `content` that gets the keyboard."""
        self._firsts = (empty.findChildren(Button)[0], first)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(empty)
        self._pages.addWidget(holder(content))
        self.add_key(NEW_KEY, self.create_new)
        self.add_key(DUPLICATE_KEY, self.duplicate)

    def show_filled(self, filled: bool) -> None:
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        if self._pages.currentIndex() != filled:
            self._pages.setCurrentIndex(filled)
            if had_focus:
                self.take_focus()

    def take_focus(self) -> None:
        self._firsts[self._pages.currentIndex()].setFocus()

    def add_key(self, key: str, callback: Callable[[], object]) -> None:
        """It works wherever the focus is in the window, as long as this tab shows."""
        QShortcut(QKeySequence(key), self).activated.connect(callback)
