"""How long the simulated fights lasted: a bar for each number of rounds, and the median."""

from collections import Counter
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets import tooltip
from sacre_desktop.rules.prep.simulation import LAST_ROUND, Tally
from sacre_desktop.text.numbers import counted
from sacre_desktop.text.preparation import share

_SHOWN_SHARE = 0.998
_TICKS = (1, 2, 5, 10, 20, 25, 50)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class LengthPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lengths: Counter[int] = Counter()
        self._runs = self._median = 0
        self._last, self._faded = 10, False
        self.setAccessibleName("Durée des combats simulés")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_tally(self, tally: Tally, faded: bool) -> None:
        self._lengths, self._runs, self._median, self._faded = tally.rounds, tally.runs, tally.median_rounds, faded
        # The rare very long fight would squeeze all the others into a corner.
        self._last = min(LAST_ROUND, max(10, 5 * ceil(tally.round_reached(_SHOWN_SHARE) / 5)))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(96))

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(theme.px(36), theme.px(18), -theme.px(10), -theme.px(18))

    def _x(self, length: float) -> float:
        area = self._area()
        return area.left() + (length - 0.5) * area.width() / self._last

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._runs:
            return
        tallest = 100 * max(self._lengths.values()) / self._runs
        step = next(tick for tick in _TICKS if tallest <= 2 * tick)
        with QPainter(self) as painter:
            painter.setFont(theme.font("small"))
            self._paint_axes(painter, step)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_bars(painter, top=2 * step / 100)
            self._paint_median(painter)

    def _paint_axes(self, painter: QPainter, step: int) -> None:
        area, line = self._area(), theme.px(18)
        for level in range(3):
            y = round(area.bottom() - level * area.height() / 2)
            painter.setPen(theme.color("border" if level else "outline"))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(theme.color("muted"))
            if level:
                painter.drawText(QRectF(0, y - line / 2, area.left() - 4, line), _RIGHT, f"{level * step} %")
        every = next(tick for tick in _TICKS if self._last <= 10 * tick)
        for length in range(every, self._last + 1, every):
            box = QRectF(self._x(length) - line, area.bottom() + 1, 2 * line, line)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(length))

    def _paint_bars(self, painter: QPainter, top: float) -> None:
        area = self._area()
        width = area.width() / self._last * 0.78
        painter.setPen(QPen(theme.color("muted" if self._faded else "accent"), 0.8))
        painter.setBrush(theme.color("chip" if self._faded else "gold"))
        for length, count in self._lengths.items():
            if length <= self._last:
                height = max(1.0, area.height() * count / self._runs / top)
                painter.drawRoundedRect(
                    QRectF(self._x(length) - width / 2, area.bottom() - height, width, height), 1.5, 1.5
                )

    def _paint_median(self, painter: QPainter) -> None:
        area, x = self._area(), self._x(self._median)
        painter.setPen(QPen(theme.color("text"), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        text = f"médiane : {counted(self._median, 'round')}"
        width = painter.fontMetrics().horizontalAdvance(text) + 2
        left = max(area.left(), min(x - width / 2, self.width() - width))
        painter.drawText(QRectF(left, 0, width, area.top()), Qt.AlignmentFlag.AlignCenter, text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._runs:
            length = min(range(1, self._last + 1), key=lambda each: abs(self._x(each) - event.x()))
            text = f"{counted(length, 'round')} : {share(self._lengths[length], self._runs)} des combats"
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)
