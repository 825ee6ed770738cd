"""Lines of text for the widgets that paint themselves. Shaping is most of a repaint, so each line is shaped once."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QStaticText

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.theme.theme import FontRole
from sacre_desktop.gui.widgets.labels import elided

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
WRAPPED = LEFT | int(Qt.TextFlag.TextWordWrap)


def write(painter: QPainter, box: QRect, text: str, role: FontRole, ink: str, align: int = LEFT) -> None:
    """Paints a line in a font and a colour of the theme. One that is too wide is clipped, or else wrapped."""
    line, font, width, height = _shaped(text, role, theme.px(100))
    painter.setFont(font)
    painter.setPen(theme.color(ink))
    x, y, room, whole = box.x(), box.y(), box.width(), box.height()
    if width > room:
        painter.drawText(box, align, text)
    else:
        left = x + (room - width) / 2 if align == CENTRE else x
        painter.drawStaticText(QPointF(left, y + (whole - height) / 2), line)


def write_cut(painter: QPainter, box: QRect, text: str, role: FontRole, ink: str) -> None:
    """Paints a line that ends in … where it lacks room."""
    write(painter, box, cut(text, role, box.width()), role, ink)


def text_width(text: str, role: FontRole) -> int:
    return round(_shaped(text, role, theme.px(100))[2])


def cut(text: str, role: FontRole, room: int, *, in_the_middle: bool = False) -> str:
    if _shaped(text, role, theme.px(100))[2] <= room:
        return text
    metrics = QFontMetrics(theme.font(role))
    if in_the_middle:
        return metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    return elided(metrics, text, room)


@lru_cache(maxsize=1024)
def _shaped(text: str, role: FontRole, _text_size: int) -> tuple[QStaticText, QFont, float, float]:
    line, font = QStaticText(text), theme.font(role)
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.prepare(font=font)
    return line, font, line.size().width(), line.size().height()
