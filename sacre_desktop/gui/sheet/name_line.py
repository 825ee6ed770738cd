"""The character's name, as a title that can be typed over."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent

from sacre_desktop.gui import theme
from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import SavedLine, restyle, tooltip
from sacre_desktop.rules.limits import MAX_NAME, Id

_PADDING = 10


class NameLine(SavedLine):
    """A long name is set smaller, and ends in … if it still lacks room."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Nom", required=True, quiet=True, role="title")
        self.setMaxLength(MAX_NAME)

    def show_name(self, name: str, character: Id) -> None:
        self.load(name, character)
        self.setToolTip(tooltip(f"{name}\nCliquez pour changer son nom."))
        self.setFixedHeight(theme.px(28) + 12)
        self._fit()

    def _overflows(self, role: theme.FontRole) -> bool:
        return QFontMetrics(theme.font(role)).horizontalAdvance(self.text()) > self.width() - 2 * _PADDING

    def _fit(self) -> None:
        restyle(self, role="heading" if self._overflows("title") else "title")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or not self._overflows("heading"):
            super().paintEvent(event)
            return
        inside = self.rect().adjusted(_PADDING, 0, -_PADDING, 0)
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, inside.width())
        with QPainter(self) as painter:
            painter.setPen(theme.color("text"))
            painter.drawText(inside, Qt.AlignmentFlag.AlignVCenter, shown)
