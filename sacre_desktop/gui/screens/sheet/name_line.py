"""The character's name, as a title that can be typed over."""

from PySide6.QtGui import QResizeEvent

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import restyle, tooltip
from sacre_desktop.gui.widgets.painted_text import text_width
from sacre_desktop.gui.widgets.text_fields import SavedLine
from sacre_desktop.rules.base.limits import MAX_NAME, Id

_PADDING = 10


class NameLine(SavedLine):
    """A long name is set smaller, and ends in … if it still lacks room."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Nom", required=True, quiet=True, role="title")
        self.setMaxLength(MAX_NAME)

    def show_name(self, name: str, character: Id) -> None:
        self.load(name, character)
        self.setToolTip(tooltip(f"{name}\nCliquez pour changer son nom."))
        self.setFixedHeight(theme.px(28) + 12)
        self._fit()

    def _fit(self) -> None:
        overflows = text_width(self.text(), "title") > self.width() - 2 * _PADDING
        restyle(self, role="heading" if overflows else "title")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
