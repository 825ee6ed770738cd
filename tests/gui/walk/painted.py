"""Every run of text that a window really paints, whether a label, the style, a delegate or a painter draws it."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPaintDevice, QPaintEngine
from PySide6.QtWidgets import QApplication, QWidget


class Run(NamedTuple):
    """In the window's coordinates: `line` is the box of the line, `ink` that of the glyphs, `clip` what may show."""

    text: str
    widget: QWidget
    color: QColor
    line: QRectF
    ink: QRectF
    clip: QRectF


def painted_text(window):
    paper = _Paper(window)
    QApplication.instance().installEventFilter(paper.engine.painting)
    try:
        window.render(paper, QPoint())
    finally:
        QApplication.instance().removeEventFilter(paper.engine.painting)
    # Qt paints a selected text twice, and its own colour is hidden under that of the selection.
    return list({(run.text, run.line.getRect()): run for run in sorted(paper.engine.runs, key=_is_selected)}.values())


def _is_selected(run):
    return run.color == run.widget.palette().highlightedText().color()


class _Painting(QObject):
    widget = None

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.widget = watched
        return False


class _Engine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.runs, self.painting = [], _Painting()

    def drawTextItem(self, origin, item):
        if not (text := item.text()).strip():
            return
        painter = self.painter()
        placed = painter.deviceTransform()
        clip = QRectF(self.systemClip().boundingRect())
        if painter.hasClipping():
            clip &= placed.mapRect(painter.clipBoundingRect())
        color = painter.pen().color()
        color.setAlphaF(color.alphaF() * painter.opacity())
        line = QRectF(origin.x(), origin.y() - item.ascent(), item.width(), item.ascent() + item.descent())
        glyphs = QFontMetricsF(item.font()).tightBoundingRect(text.rstrip()).translated(origin)
        self.runs.append(Run(text, self.painting.widget, color, placed.mapRect(line), placed.mapRect(glyphs), clip))

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    def _skip(self, *_):
        pass

    begin = end = _ignore
    updateState = drawPath = drawPolygon = drawRects = drawLines = drawEllipse = drawPoints = _skip
    drawPixmap = drawImage = drawTiledPixmap = _skip


class _Paper(QPaintDevice):
    def __init__(self, window):
        super().__init__()
        self.engine, metric = _Engine(), QPaintDevice.PaintDeviceMetric
        self._metrics = {
            metric.PdmWidth: window.width(),
            metric.PdmHeight: window.height(),
            metric.PdmDpiX: window.logicalDpiX(),
            metric.PdmDpiY: window.logicalDpiY(),
            metric.PdmDepth: 32,
            metric.PdmDevicePixelRatioScaled: int(QPaintDevice.devicePixelRatioFScale()),
        }

    def paintEngine(self):
        return self.engine

    def metric(self, metric):
        return self._metrics.get(metric, 1)
