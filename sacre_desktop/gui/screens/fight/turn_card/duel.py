"""The fighter who acts and his target, side by side."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from sacre_desktop.gui.screens.fight.shown_fight import ShownFight
from sacre_desktop.gui.screens.fight.table.rows import FightRow
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import icon, tooltip
from sacre_desktop.gui.widgets.badges import Badge
from sacre_desktop.gui.widgets.gauge import paint_gauge
from sacre_desktop.gui.widgets.painted_text import write_cut
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.text.fighters import exchange_numbers, stat_terms
from sacre_desktop.text.numbers import number

_GAP, _BADGE, _LINE, _HEAD = 26, 36, 17, 62
_NUMBERS_A_LINE = 4


class _Half(NamedTuple):
    row: FightRow
    badge: Badge
    numbers: tuple[str, ...]
    """Lines of the numbers that count in an exchange."""


class Duel(QWidget):
    """Painted, because every turn changes all of it. A click on a fighter selects him."""

    chosen = Signal(int)

    def __init__(self, shown_fight: ShownFight) -> None:
        super().__init__()
        self._shown_fight = shown_fight
        self._halves: list[_Half] = []
        self._height = 0
        self.setAccessibleName("Qui joue, et sa cible")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_pair(self, active: Combatant | None, target: Combatant | None) -> None:
        halves = [self._half(who) for who in (active, target) if who]
        height = theme.px(_HEAD + 8 + _LINE * (1 + max(len(each.numbers) for each in halves))) if halves else 0
        if height != self._height:
            self._height = height
            self.updateGeometry()
        if halves != self._halves:
            self._halves = halves
            self.setAccessibleDescription(" ; cible : ".join(each.row.spoken() for each in halves))
            self.update()

    def _half(self, who: Combatant) -> _Half:
        rulings = self._shown_fight.rulings
        numbers = [f"{stat} {value}" for stat, value in exchange_numbers(rulings, who).items()]
        lines = (" · ".join(numbers[at : at + _NUMBERS_A_LINE]) for at in range(0, len(numbers), _NUMBERS_A_LINE))
        return _Half(FightRow.of(who, rulings), Badge.of_fighter(self._shown_fight.context.state, who), tuple(lines))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(300), self._height)

    def _box(self, index: int) -> QRect:
        width = (self.width() - theme.px(_GAP)) // 2 if self._halves[1:] else self.width()
        return QRect(index * (self.width() - width), 0, width, self.height())

    def _row_at(self, point: QPoint) -> FightRow | None:
        return next((each.row for index, each in enumerate(self._halves) if self._box(index).contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            for index, half in enumerate(self._halves):
                _paint_half(painter, self._box(index), half, acts=not index)
            if self._halves[1:]:
                arrow = QRect(0, 0, theme.px(18), theme.px(18))
                arrow.moveCenter(self.rect().center())
                icon("swords", "muted").paint(painter, arrow)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if row := self._row_at(event.position().toPoint()):
            self.chosen.emit(row.id)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        row, rulings = self._row_at(event.pos()), self._shown_fight.rulings
        if who := self._shown_fight.find(row.id if row else None):
            terms = (stat_terms(rulings, who, stat) for stat in (Stat.PV, *exchange_numbers(rulings, who)))
            QToolTip.showText(event.globalPos(), tooltip("\n".join((who.name, *terms))), self)
        return True


def _paint_half(painter: QPainter, box: QRect, half: _Half, *, acts: bool) -> None:
    px, row = theme.px, half.row
    painter.setPen(theme.color("gold" if acts else "button_border"))
    painter.setBrush(theme.color("active_row" if acts else "raised"))
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
    inside = box.adjusted(px(9), px(8), -px(8), 0)
    half.badge.paint(painter, QRect(inside.x(), inside.y() + px(1), px(_BADGE), px(_BADGE)))
    line = QRect(inside.x() + px(_BADGE + 8), inside.y(), inside.width() - px(_BADGE + 8), px(19))
    write_cut(painter, line, row.name, "strong", row.name_ink)
    life = f"{number(row.pv)} / {row.max_pv} PV"
    write_cut(painter, line.translated(0, px(19)), life, "body", row.state_ink if row.wound else "text")
    paint_gauge(painter, QRectF(inside.x(), box.y() + px(52), inside.width(), 5), row.pv, row.max_pv, row.state_ink)
    for index, text in enumerate((row.caption, *half.numbers)):
        line = QRect(inside.x(), box.y() + px(_HEAD + _LINE * index), inside.width(), px(_LINE))
        write_cut(painter, line, text, "small", "muted" if index else "text")
