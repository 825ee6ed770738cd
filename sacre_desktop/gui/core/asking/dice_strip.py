"""The dice of a command side by side."""

from random import Random

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets.number_fields import DieField
from sacre_desktop.gui.widgets.painted_text import CENTRE, cut, write
from sacre_desktop.text.dice_requests import DieBox

_SLOTS, _GAP = 5, 8


class DiceStrip(QWidget):
    """The dice that fell, the `field` for the next, then those to come. One field takes all, so no key is lost."""

    went_back = Signal(int)

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.field = DieField("Dé", random, big=True)
        self.field.setParent(self)
        self.boxes: list[DieBox] = []
        self._asked = self._first = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_boxes(self, fallen: list[DieBox], asked: DieBox, coming: list[DieBox]) -> None:
        self.boxes, self._asked = [*fallen, asked, *coming], len(fallen)
        self._first = max(0, self._asked + 1 - _SLOTS)
        self.field.setGeometry(self._slot(self._asked))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(300), theme.px(48) + 2 * theme.px(16) + 2)

    def _slot(self, index: int) -> QRect:
        width = (self.width() + _GAP) // _SLOTS
        return QRect((index - self._first) * width, 0, width - _GAP, theme.px(48))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.field.setGeometry(self._slot(self._asked))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index in range(self._first, self._asked):
            if self._slot(index).contains(event.position().toPoint()):
                self.went_back.emit(index)
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self._first, min(len(self.boxes), self._first + _SLOTS)):
                if index != self._asked:
                    _paint_box(painter, self._slot(index), self.boxes[index])
                _paint_caption(painter, self._slot(index), self.boxes[index], asked=index == self._asked)


def _paint_box(painter: QPainter, slot: QRect, box: DieBox) -> None:
    painter.setPen(QPen(theme.color("outline"), 1, Qt.PenStyle.SolidLine if box.face else Qt.PenStyle.DashLine))
    painter.drawRoundedRect(QRectF(slot).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
    font = theme.font("big")
    font.setItalic(box.by_app)
    painter.setFont(font)
    painter.setPen(theme.color("accent" if box.by_app else "text"))
    painter.drawText(slot, Qt.AlignmentFlag.AlignCenter, str(box.face or ""))


def _paint_caption(painter: QPainter, slot: QRect, box: DieBox, *, asked: bool) -> None:
    line = QRect(slot.x() - _GAP // 2, slot.bottom() + 2, slot.width() + _GAP, theme.px(16))
    for text in (box.name, "par l’appli" if box.by_app else box.dice):
        shown = cut(text, "small", slot.width() + 2, in_the_middle=True)
        write(painter, line, shown, "small", "accent" if asked else "muted", CENTRE)
        line.translate(0, line.height())
