"""The dice of an exchange side by side, and the pad that types a face with the mouse."""

from random import Random
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets import DieField, restyle

PAD_FACES = 20
_SLOTS, _GAP, _PAD_COLUMNS = 5, 8, 10


class Box(NamedTuple):
    name: str
    dice: str
    face: int | None = None
    by_app: bool = False


class DiceStrip(QWidget):
    """The dice that fell, the `field` for the next, then those to come. One field takes all, so no key is lost."""

    went_back = Signal(int)

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.field = DieField("Dé", random, big=True)
        self.field.setParent(self)
        self.boxes: list[Box] = []
        self._asked = self._first = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_boxes(self, fallen: list[Box], asked: Box, coming: list[Box]) -> None:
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
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self._first, min(len(self.boxes), self._first + _SLOTS)):
                if index != self._asked:
                    _paint_box(painter, self._slot(index), self.boxes[index])
                _paint_caption(painter, self._slot(index), self.boxes[index], asked=index == self._asked)


def _paint_box(painter: QPainter, slot: QRect, box: Box) -> None:
    painter.setPen(QPen(theme.color("outline"), 1, Qt.PenStyle.SolidLine if box.face else Qt.PenStyle.DashLine))
    painter.drawRoundedRect(QRectF(slot).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
    font = theme.font("big")
    font.setItalic(box.by_app)
    painter.setFont(font)
    painter.setPen(theme.color("accent" if box.by_app else "text"))
    painter.drawText(slot, Qt.AlignmentFlag.AlignCenter, str(box.face or ""))


def _paint_caption(painter: QPainter, slot: QRect, box: Box, *, asked: bool) -> None:
    painter.setFont(theme.font("small"))
    painter.setPen(theme.color("accent" if asked else "muted"))
    line = QRect(slot.x() - _GAP // 2, slot.bottom() + 2, slot.width() + _GAP, theme.px(16))
    for text in (box.name, f"{box.dice} appli" if box.by_app else box.dice):
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, slot.width() + 2)
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter, shown)
        line.translate(0, line.height())


class FacePad(QWidget):
    """For the mouse alone: the keyboard types the number."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._lowest = 1
        self._buttons = [self._button(offset) for offset in range(PAD_FACES)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for offset, button in enumerate(self._buttons):
            grid.addWidget(button, *divmod(offset, _PAD_COLUMNS))
            grid.setColumnStretch(offset % _PAD_COLUMNS, 1)

    def offer(self, lowest: int, highest: int) -> None:
        self._lowest = lowest
        for face, button in enumerate(self._buttons, lowest):
            button.setText(str(face))
            button.setAccessibleName(str(face))
            button.setVisible(face <= highest)

    def _button(self, offset: int) -> QPushButton:
        """Qt's own class, which paints twenty of them much faster than ours."""
        button = QPushButton()
        restyle(button, kind="chip")
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.clicked.connect(lambda: self.chosen.emit(self._lowest + offset))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setMinimumWidth(10)
        return button
