"""The fighters, in the order of the round. Only the rows that a step changed are painted again."""

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QRect,
    QSignalBlocker,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.fight.rows import Row, chip_places, columns, paint_row
from sacre_desktop.gui.fight.shown_fight import ShownFight
from sacre_desktop.gui.widgets import restyle, tooltip
from sacre_desktop.gui.widgets.views import Index, give_own_viewport
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.text.fighters import Mark, column_terms

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ROWS_IN_SIGHT = 10


class _Header(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font("small"))
            painter.setPen(theme.color("muted"))
            for column in columns(self.width()):
                painter.drawText(column.cell(self.rect()), column.align, column.title)
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.color("border"))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, table: "FighterTable") -> None:
        super().__init__(table)
        self._table = table

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        fitting = self._table.viewport().height() // _ROWS_IN_SIGHT
        return QSize(1, max(theme.px(41), min(fitting, theme.px(54))))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, rect, place = self._table, option.rect, index.row()
        who, state = table.order[place].id, option.state
        selected = bool(state & QStyle.StateFlag.State_Selected)
        if who == table.active:
            painter.fillRect(rect, theme.color("active_row"))
        elif selected:
            painter.fillRect(rect, theme.color("selected_row"))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, theme.color("border"))
        painter.save()
        if selected:
            painter.setPen(theme.color("accent" if state & QStyle.StateFlag.State_HasFocus else "outline"))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        if who == table.active:
            painter.fillRect(rect.x(), rect.y(), 4, rect.height(), theme.color("gold"))
        paint_row(painter, rect, table.rows[place], targeted=who == table.target)
        painter.restore()


class FighterTable(QListView):
    """Letters go on to the parent. A row can be dragged to another place."""

    picked = Signal()
    """The GM himself has moved the selection."""
    effect_clicked = Signal(int, str)
    number_opened = Signal(str)
    """A double click, with the title of its column."""
    dropped = Signal(int, int)

    def __init__(self, shown_fight: ShownFight) -> None:
        super().__init__()
        self._shown_fight = shown_fight
        self.order: list[Combatant] = []
        self.rows: list[Row] = []
        self.active: Id | None = None
        self.target: Id | None = None
        self._look: object = None
        self._held: int | None = None
        self._texts = QStringListModel(self)
        self._header = _Header(self)
        give_own_viewport(self)
        # Opaque, so that scrolling moves the rows that are drawn and paints only the new one.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._drop_line = QWidget(self.viewport())
        self._drop_line.setAutoFillBackground(True)
        self._drop_line.setBackgroundRole(self.palette().ColorRole.Highlight)
        self._drop_line.hide()
        restyle(self, role="fighters")
        self.setAccessibleName("Combattants")
        self.setModel(self._texts)
        self.setItemDelegate(_RowPainter(self))
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)

    def refresh(self) -> None:
        battle, rulings = self._shown_fight.battle, self._shown_fight.rulings
        look, self._look = self._look, (rulings, theme.px(100))
        if look == self._look and [who.id for who in self.order] == [who.id for who in battle.order]:
            former, self.order = self.order, battle.order
            for place, who in enumerate(battle.order):
                if who is not former[place] and (row := Row.of(who, rulings)) != self.rows[place]:
                    self.rows[place] = row
                    # Told of the change, the list would lay out and paint all its rows again.
                    with QSignalBlocker(self._texts):
                        self._texts.setData(self._texts.index(place), row.spoken())
                    self.update(self._texts.index(place))
        else:
            self._rebuild(dict(zip(self.order, self.rows, strict=True)) if look == self._look else {})
        active, self.active = self.active, battle.marker.id if battle.marker else None
        if active != self.active:
            self._repaint(active, self.active)

    def _rebuild(self, known: dict[Combatant, Row]) -> None:
        selected, current, scrolled = self.selected(), self.current(), self.verticalScrollBar().value()
        place = self.currentIndex().row()
        self.order = self._shown_fight.battle.order
        self.rows = [known.get(who) or Row.of(who, self._shown_fight.rulings) for who in self.order]
        self.setViewportMargins(0, theme.px(24), 0, 0)
        self._texts.setStringList([row.spoken() for row in self.rows])
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if kept := [each for each in selected if self._shown_fight.find(each)]:
            self.select(*sorted(kept, key=lambda each: each == current))
        elif self.order:
            self.select(self.order[max(0, min(place, len(self.order) - 1))].id)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.color("window"))
        super().paintEvent(event)

    def show_target(self, target: Id | None) -> None:
        former, self.target = self.target, target
        if former != target:
            self._repaint(former, target)

    def selected(self) -> list[Id]:
        places = sorted(index.row() for index in self.selectionModel().selectedIndexes())
        return [self.order[place].id for place in places]

    def current(self) -> Id | None:
        """The selected fighter; of several, the one that the keys are on."""
        index = self.currentIndex()
        if self.selectionModel().isSelected(index):
            return self.order[index.row()].id
        return next(iter(self.selected()), None)

    def select(self, *characters: Id) -> None:
        """The last one becomes current."""
        selection = QItemSelection()
        for index in map(self._index_of, characters):
            selection.select(index, index)
        self.selectionModel().setCurrentIndex(
            self._index_of(characters[-1]), QItemSelectionModel.SelectionFlag.NoUpdate
        )
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _index_of(self, character: Id | None) -> QModelIndex:
        return self._texts.index(next((place for place, who in enumerate(self.order) if who.id == character), -1))

    def _repaint(self, *characters: Id | None) -> None:
        for character in characters:
            self.update(self._index_of(character))

    def _column_at(self, point: QPoint) -> str:
        passed = [column for column in columns(self.viewport().width()) if column.x <= point.x()]
        return passed[-1].title if passed else ""

    def chips(self, place: int) -> list[tuple[Mark, QRect]]:
        rect = self.visualRect(self._texts.index(place))
        return chip_places(self.rows[place], columns(rect.width())[-1].cell(rect))

    def _mark_at(self, point: QPoint) -> Mark | None:
        place = self.indexAt(point).row()
        return next((mark for mark, rect in self.chips(place) if rect.contains(point)), None) if place >= 0 else None

    def _drop_place(self, point: QPoint) -> int:
        index = self.indexAt(QPoint(1, max(0, point.y())))
        return index.row() if index.isValid() else len(self.order) - 1

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would paint every row again, at each panel that opens or closes."""
        self.update(self.currentIndex())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.update(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if (event.key() in _MOVES and not with_control) or (with_control and event.key() == Qt.Key.Key_A):
            super().keyPressEvent(event)
            event.accept()
            self.picked.emit()
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid():
            super().mousePressEvent(event)
            self._held = index.row() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._held is None:
            mark = self._mark_at(point)
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if mark and mark.effect else self.cursor())
            return
        place = self._drop_place(point)
        self.scrollTo(self._texts.index(place))
        rect = self.visualRect(self._texts.index(place))
        self._drop_line.setGeometry(0, rect.top() if place < self._held else rect.bottom() - 2, rect.width(), 3)
        self._drop_line.setVisible(place != self._held)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, held, dragged = event.position().toPoint(), self._held, self._drop_line.isVisible()
        self._held = None
        self._drop_line.hide()
        super().mouseReleaseEvent(event)
        if held is None or held >= len(self.order):
            return
        if dragged:
            self.dropped.emit(self.order[held].id, self._drop_place(point))
        elif (mark := self._mark_at(point)) and mark.effect:
            self.effect_clicked.emit(self.order[held].id, mark.effect)
        else:
            self.picked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self.indexAt(point).isValid():
            self.number_opened.emit(self._column_at(point))

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        text = ""
        if mark := self._mark_at(event.pos()):
            text = f"{mark.detail}\nCliquez pour le modifier ou le lever." if mark.effect else mark.detail
        elif (place := self.indexAt(event.pos()).row()) >= 0:
            text = column_terms(self._shown_fight.rulings, self.order[place], self._column_at(event.pos()))
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()
        self.scrollTo(self.currentIndex())
        inside = self.viewport().geometry()
        self._header.setGeometry(inside.x(), 0, inside.width(), inside.y())
