"""The base of the window's four screens, and of the pages shown over them."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.print_request import PrintRequest


@dataclass(frozen=True)
class PaletteCommand:
    """An entry of the Ctrl+K palette. `key` is only shown. The palette goes to the place before calling back."""

    title: str
    callback: Callable[[], object]
    key: str = ""


class Place(QWidget):
    """A screen. Build the widgets in `__init__`, and fill them from `desk.state` in `refresh`.

    When the place is shown, the keyboard goes to its `focusProxy()` if it has set one, else to its first control.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._stale, self._refreshing = True, False
        desk.changed.connect(self.invalidate)

    def refresh(self) -> None:
        """Show `desk.state`. Called on each `desk.changed` while visible, and on show if one was missed."""

    def reveal(self, target: object) -> None:
        """Bring into view what `desk.go(place, target)` named. The place is already shown and fresh."""

    def commands(self) -> list[PaletteCommand]:
        """What the palette offers from here. The place is fresh, but may be hidden."""
        return []

    def print_request(self) -> PrintRequest:
        """What Ctrl+P prints here."""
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
