"""The base of the tabs of Préparation: a toolbar, and an empty state."""

from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from sacre_desktop.gui.core.screen import Screen
from sacre_desktop.gui.widgets import Button, EmptyState, holder


class Tab(Screen):
    toolbar: QWidget
    """Shown by the screen, beside its tabs."""

    def fill(self, empty: EmptyState, first: QWidget, content: QLayout) -> None:
        """`first` is the control of `content` that gets the keyboard."""
        self._firsts = (empty.findChildren(Button)[0], first)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(empty)
        self._pages.addWidget(holder(content, self))

    def show_filled(self, filled: bool) -> None:
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        if self._pages.currentIndex() != filled:
            self._pages.setCurrentIndex(filled)
            if had_focus:
                self.take_focus()

    def take_focus(self) -> None:
        self._firsts[self._pages.currentIndex()].setFocus()
