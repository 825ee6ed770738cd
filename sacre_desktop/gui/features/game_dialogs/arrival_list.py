"""The list of those who can join a fight or an encounter, with a stepper on each row."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import icon
from sacre_desktop.gui.widgets.counting_picker import CountingPicker
from sacre_desktop.gui.widgets.painted_text import CENTRE, write
from sacre_desktop.gui.widgets.picker import Pick
from sacre_desktop.gui.widgets.row_painter import Line, RowPainter
from sacre_desktop.gui.widgets.views import Index
from sacre_desktop.rules.base.limits import MAX_FIGHTERS
from sacre_desktop.rules.engine.requests import Roller
from sacre_desktop.rules.model.bestiary import Creature

NEW = "new"
"""The value of the row that opens the form of a new fighter. It has no stepper."""
_CELL, _ROW_HEIGHT = 28, 34
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


def stepper_cells(row: QRect) -> tuple[QRect, QRect, QRect]:
    """Returns the places of a row's minus, count and plus."""
    side = theme.px(_CELL)
    plus = QRect(row.right() - side - 2, row.center().y() - side // 2 + 1, side, side)
    return plus.translated(-2 * side, 0), plus.translated(-side, 0), plus


class _StepperPainter(RowPainter):
    def __init__(self, picker: "ArrivalList", line_at: Callable[[Index], Line]) -> None:
        super().__init__(picker, line_at, _ROW_HEIGHT)
        self._picker = picker

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        pick, words = self._picker.shown()[index.row()], QStyleOptionViewItem(option)
        minus, middle, plus = stepper_cells(option.rect)
        if pick.value != NEW:
            words.rect = option.rect.adjusted(0, 0, minus.left() - option.rect.right() - 4, 0)
        words.state &= ~QStyle.StateFlag.State_HasFocus
        super().paint(painter, words, index)
        if pick.value == NEW:
            return
        count, inset = self._picker.count_of(pick), theme.px(7)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        for cell, name in ((plus, "plus"), *([(minus, "minus")] if count else [])):
            painter.setPen(theme.color("button_border"))
            painter.setBrush(theme.color("chip"))
            painter.drawRoundedRect(cell.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            icon(name).paint(painter, cell.adjusted(inset, inset, -inset, -inset))
        write(painter, middle, str(count or ""), "strong", "text", CENTRE)
        painter.restore()


class ArrivalList(CountingPicker):
    """A click on a row, or →, adds one; its minus, or ←, takes one off. What is typed counts for the lit row."""

    counted = Signal()

    def __init__(self, placeholder: str, roller: Roller) -> None:
        super().__init__("Qui arrive ?", placeholder, roller.throw)
        self._stepped: list[tuple[Pick, int]] = []
        self.list.setItemDelegate(_StepperPainter(self, self._line_at))
        self.list.viewport().installEventFilter(self)
        self.highlighted.connect(self._announce)

    def reset(self) -> None:
        self._stepped.clear()
        self.field.clear()

    def stepped(self) -> list[tuple[Pick, int]]:
        return [(pick, count) for pick, count in self._stepped if count]

    def count_of(self, pick: Pick) -> int:
        for each, count in self._stepped:
            if each.value == pick.value:
                return count
        return self._typed_count(pick) if self.field.text().strip() and pick is self.current() else 0

    def arrivals(self) -> list[tuple[Pick, int]]:
        """Lists who would come in, and how many of each. With no count anywhere, that is the lit row."""
        counted, lit = self.stepped(), self.current()
        if lit is None or lit.value == NEW or any(each.value == lit.value for each, _ in self._stepped):
            return counted
        return [*counted, (lit, self._typed_count(lit))] if self.field.text().strip() or not counted else counted

    def _typed_count(self, pick: Pick) -> int:
        return 1 if (count := self.count()) is None or not isinstance(pick.value, Creature) else count

    def _line_at(self, index: Index) -> Line:
        pick = self.shown()[index.row()]
        return Line(pick.value, pick.title, badge=pick.badge, aside=pick.detail)

    def _set_count(self, pick: Pick, count: int) -> None:
        most = MAX_FIGHTERS if isinstance(pick.value, Creature) else 1
        others = [each for each in self._stepped if each[0].value != pick.value]
        self._stepped = [*others, (pick, max(0, min(count, most)))]
        self.highlight(pick.value)
        # The next letters then begin another search.
        self.field.selectAll()
        self._announce()

    def _announce(self) -> None:
        self.list.viewport().update()
        self.counted.emit()

    def _press(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not (index := self.list.indexAt(point)).isValid():
            return
        pick, (minus, middle, plus) = self.shown()[index.row()], stepper_cells(self.list.visualRect(index))
        count = self.count_of(pick)
        if pick.value == NEW:
            self.highlight(NEW)
            self.picked.emit(NEW)
        elif count and minus.contains(point):
            self._set_count(pick, count - 1)
        elif count and middle.contains(point):
            self._set_count(pick, count)
        elif plus.contains(point) or any(each.value == pick.value for each, _ in self._stepped):
            self._set_count(pick, count + 1)
        else:
            self._set_count(pick, self._typed_count(pick))

    def _step(self, key: int) -> bool:
        """The arrows stay the field's while its cursor has somewhere to go."""
        lit, at_the_end = self.current(), self.field.cursorPosition() == len(self.field.text())
        if lit is None or lit.value == NEW or not at_the_end:
            return False
        if key == Qt.Key.Key_Right:
            self._set_count(lit, self.count_of(lit) + 1)
        elif key == Qt.Key.Key_Left and any(each.value == lit.value for each, _ in self.stepped()):
            self._set_count(lit, self.count_of(lit) - 1)
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and watched is self.list.viewport() and event.button():
            if event.type() in _PRESSES and event.button() == Qt.MouseButton.LeftButton:
                self._press(event)
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._step(event.key()):
            return True
        return super().eventFilter(watched, event)
