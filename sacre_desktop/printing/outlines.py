"""The shapes of shields, arches and plaques, each within a rectangle that begins at the origin."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF


def shield(width: float, height: float) -> QPainterPath:
    path = QPainterPath(QPointF(width / 2, 0))
    path.quadTo(width * 0.72, height * 0.1, width, height * 0.1)
    path.lineTo(width, height * 0.5)
    path.cubicTo(width, height * 0.76, width * 0.74, height * 0.9, width / 2, height)
    path.cubicTo(width * 0.26, height * 0.9, 0, height * 0.76, 0, height * 0.5)
    path.lineTo(0, height * 0.1)
    path.quadTo(width * 0.28, height * 0.1, width / 2, 0)
    path.closeSubpath()
    return path


def arch(width: float, height: float) -> QPainterPath:
    path = QPainterPath(QPointF(0, height))
    path.arcTo(0, 0, width, width * 0.8, 180, -180)
    path.lineTo(width, height)
    path.closeSubpath()
    return path


def disc(width: float, height: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(0, 0, width, height)
    return path


def plaque(width: float, height: float, notch: float = 5) -> QPainterPath:
    """A rectangle whose corners curve inwards."""
    path = QPainterPath(QPointF(notch, 0))
    for x, y, angle in ((width, 0, 180), (width, height, 90), (0, height, 0), (0, 0, 270)):
        path.arcTo(x - notch, y - notch, 2 * notch, 2 * notch, angle, 90)
    path.closeSubpath()
    return path


def lozenge(width: float, height: float) -> QPainterPath:
    corners = ((width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2))
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    path.closeSubpath()
    return path
