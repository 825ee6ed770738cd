"""The fourteen numbers of the selected fighter, in one control that the arrow keys walk."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import ENTER_KEYS, tooltip
from sacre_desktop.gui.widgets.painted_text import CENTRE, cut, write
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.model.rulings import Rulings, idle_stats
from sacre_desktop.text.fighters import points_left, stat_terms
from sacre_desktop.text.numbers import number, shown_score
from sacre_desktop.text.rulings import idle_text

_ORDER = tuple(map(Stat, ("PV", "PB", "End", "PM", "Ini", "A", "Pdg", "F", "T", "Es", "VD", "Pr", "Eq", "L")))
_COLUMNS = 7
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -_COLUMNS, Qt.Key.Key_Down: _COLUMNS}


class StatGrid(QWidget):
    """Painted, because the turn changes them all at once. `explained` gives the terms of the one that has the focus."""

    explained = Signal(str)
    opened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._who: Combatant | None = None
        self._rulings = Rulings()
        self._values: list[str] = []
        self._current = 0
        self.setAccessibleName("Caractéristiques")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_for(self, who: Combatant, rulings: Rulings) -> None:
        if rulings != self._rulings:
            self.update()
        self._who, self._rulings = who, rulings
        self.setFixedHeight(self.sizeHint().height())
        left = points_left(rulings, who)
        values = [
            f"{number(left[stat])}/{who.scores[stat]}"
            if stat in left and left[stat] != who.scores[stat]
            else shown_score(who.sheet, stat) or "—"
            for stat in _ORDER
        ]
        if values != self._values:
            self._values = values
            self.setAccessibleDescription(
                ", ".join(f"{stat} {value}" for stat, value in zip(_ORDER, values, strict=True))
            )
            self.update()
        if self.hasFocus():
            self._explain()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(300), 2 * theme.px(38))

    def _cell(self, index: int) -> QRect:
        (line, place), width, height = divmod(index, _COLUMNS), self.width() // _COLUMNS, self.height() // 2
        return QRect(place * width, line * height, width, height)

    def _index_at(self, point: QPoint) -> int:
        return next((index for index in range(len(_ORDER)) if self._cell(index).contains(point)), self._current)

    def _terms(self, index: int) -> str:
        stat, rulings = _ORDER[index], self._rulings
        return f"{stat_terms(rulings, self._who, stat)}\n{idle_text(rulings, [stat])}".strip() if self._who else ""

    def _explain(self) -> None:
        self.explained.emit(self._terms(self._current) if self.hasFocus() else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        cells, caption = [self._cell(index) for index in range(len(self._values))], theme.px(17)
        with QPainter(self) as painter:
            idle = idle_stats(self._rulings)
            for cell, stat, value in zip(cells, _ORDER, self._values, strict=False):
                write(painter, QRect(cell.x(), cell.y(), cell.width(), caption), stat, "small", "muted", CENTRE)
                role: theme.FontRole = "body" if stat in idle else "strong"
                ink = "muted" if stat in idle else "text"
                shown = value if len(value) < 5 else cut(value, role, cell.width())
                write(painter, cell.adjusted(0, caption - 3, 0, 0), shown, role, ink, CENTRE)
            if self.hasFocus():
                painter.setPen(theme.color("accent"))
                painter.drawRoundedRect(self._cell(self._current).adjusted(0, 0, -1, -1), 4, 4)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            index = self._index_at(event.pos())
            QToolTip.showText(event.globalPos(), tooltip(self._terms(index)), self, self._cell(index))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._current = (self._current + _STEPS[event.key()]) % len(_ORDER)
            self._explain()
        elif event.key() in ENTER_KEYS:
            self.opened.emit(_ORDER[self._current])
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit(_ORDER[self._index_at(event.position().toPoint())])

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._explain()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._explain()
