"""Lucide icons in the theme's colours."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from sacre_desktop.graphics.icons import vector_icon
from sacre_desktop.gui.theme import theme

_DRAWN_AT = 64


def icon(name: str, ink: str = "text", *, spaced: bool = False) -> QIcon:
    """A lucide icon (`"trash-2"`) in a named colour of the current theme. `Button(icon=…)` re-tints by itself.

    A `spaced` one has a blank quarter on its right, since Qt sets a button's text right against its icon.
    """
    return _tinted(name, theme.color(ink).name(), spaced)


def icon_pixmap(name: str, ink: str, side: int = 18) -> QPixmap:
    """The same for a label. `side` is at the normal text size."""
    return icon(name, ink).pixmap(theme.px(side))


@cache
def _tinted(name: str, color: str, spaced: bool) -> QIcon:
    pixmap = QPixmap(_DRAWN_AT * 5 // 4 if spaced else _DRAWN_AT, _DRAWN_AT)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        vector_icon(name, color).render(painter, QRectF(0, 0, _DRAWN_AT, _DRAWN_AT))
    return QIcon(pixmap)
