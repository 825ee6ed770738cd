"""The base of the window's four screens, and of the pages shown over them."""

from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.rules.base.limits import Id


class View(NamedTuple):
    """What a screen has in front."""

    part: str = ""
    """Its tab or section, by the name that `reveal` takes."""
    subject: Id | None = None
    """The character, page, encounter or creature that is open, if only one is."""


class Screen(QWidget):
    """A screen. Build the widgets in `__init__`, and fill them from `context.state` in `refresh`.

    When the screen is shown, the keyboard goes to its `focusProxy()` if it has set one, else to its first control.
    """

    def __init__(self, context: Context, parent: QWidget | None = None) -> None:
        """Give a large one its `parent` here: a widget that changes parent is styled again, with all that it holds."""
        super().__init__(parent)
        self.context = context
        self._stale, self._refreshing = True, False
        context.changed.connect(self.invalidate)

    def refresh(self) -> None:
        """Show `context.state`. Called on each `context.changed` while visible, and on show if one was missed."""

    def reveal(self, target: object) -> None:
        """Bring into view what `context.go(screen, target)` named. The screen is already shown and fresh."""

    def view(self) -> View:
        """Says what the GM is looking at, which is all that Ctrl+Z may change at the first press."""
        return View()

    def available_actions(self) -> list[Action]:
        """Returns the bound actions that can run now, for the palette."""
        return []

    def print_request(self) -> PrintRequest:
        """Returns what Ctrl+P prints here."""
        return PrintRequest("sheets")

    def catch_up(self) -> None:
        # A refresh can itself cause a change, when a field saves as its owner is swapped.
        if self._refreshing:
            return
        self._refreshing = True
        try:
            while self._stale:
                self._stale = False
                self.refresh()
        finally:
            self._refreshing = False

    def invalidate(self) -> None:
        """Refresh now if visible, else when next shown."""
        self._stale = True
        if self.isVisible():
            self.catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        super().showEvent(event)
