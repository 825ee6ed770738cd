"""A fighter's row in the tracker: what it says, where, and how it is painted."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from sacre_desktop.gui import theme
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.damage import endurance
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.text.fighters import Mark, caption, marks
from sacre_desktop.text.numbers import number, signed

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_WRAPPED = LEFT | int(Qt.TextFlag.TextWordWrap)
_CUT = Qt.TextElideMode.ElideRight
TARGET = "cible"


class Row(NamedTuple):
    rank: int
    name: str
    caption: str
    pv: int
    max_pv: int
    pb: int
    end: int
    state: str
    modifier: str
    marks: tuple[Mark, ...]
    name_ink: str
    state_ink: str
    faded: bool

    @staticmethod
    def of(who: Combatant, rulings: Rulings) -> "Row":
        faded = who.dead or who.out is not None
        return Row(
            rank=who.fighter.rank if who.fighter else who.ini,
            name=who.name,
            caption=caption(who),
            pv=who.pv,
            max_pv=who.max_pv,
            pb=who.pb,
            end=endurance(rulings, who),
            state=who.wound.name,
            modifier=signed(who.modifier) if who.modifier and who.conscious else "",
            marks=tuple(marks(who)),
            name_ink="dead" if faded else "hero" if who.side is Side.HEROES else "text",
            state_ink=who.state.value,
            faded=faded,
        )

    def spoken(self) -> str:
        """The whole row for a screen reader."""
        numbers = f"{number(self.pv)} / {self.max_pv} PV", f"PB {self.pb}", f"End {self.end}", f"Ini {self.rank}"
        modifier = self.modifier and f"{self.modifier} aux jets"
        words = (self.name, *numbers, self.state, modifier, *(mark.text for mark in self.marks), self.caption)
        return ", ".join(filter(None, words))


class Column(NamedTuple):
    title: str
    x: int
    width: int
    align: int

    def cell(self, row: QRect) -> QRect:
        return QRect(self.x, row.y(), self.width, row.height())


def columns(width: int) -> tuple[Column, ...]:
    return _columns(width, theme.px(100))


@lru_cache(maxsize=4)
def _columns(width: int, text_size: int) -> tuple[Column, ...]:
    px, roomy = theme.px, width >= 8 * text_size
    ini, pv, points, state, rolls = px(46), px(124 if roomy else 76), px(44), px(138 if roomy else 102), px(44)
    rest = width - ini - pv - 2 * points - state - rolls
    name = int(rest * (0.48 if roomy else 0.52))
    found, x = [], 0
    for title, size, align in (
        ("Ini", ini, CENTRE),
        ("Combattant", name, LEFT),
        ("PV", pv, LEFT),
        ("PB", points, CENTRE),
        ("End", points, CENTRE),
        ("État", state, LEFT),
        ("Jets", rolls, CENTRE),
        ("Effets", rest - name, LEFT),
    ):
        margin = px(6) if align == LEFT else 0
        found.append(Column(title, x + margin, size - 2 * margin, align))
        x += size
    return tuple(found)


def chip_places(row: Row, cell: QRect) -> list[tuple[Mark, QRect]]:
    """On two lines at most. The last chip stands for all that find no room."""
    metrics, height, gap = QFontMetrics(theme.font("small")), theme.px(18), 3
    lines: list[list[tuple[Mark, int, int]]] = [[]]
    x = 0
    for index, mark in enumerate(row.marks):
        width = min(metrics.horizontalAdvance(mark.text) + theme.px(16), cell.width())
        if x + width > cell.width() and len(lines) == 1:
            lines.append([])
            x = 0
        rest = row.marks[index:]
        room = cell.width() - (theme.px(30) + gap if len(lines) == 2 and len(rest) > 1 else 0)
        if x and x + width > room:
            more = Mark(f"+{len(rest)}", "\n".join(each.detail if each.effect else each.text for each in rest))
            lines[-1].append((more, x, theme.px(30)))
            break
        lines[-1].append((mark, x, min(width, room)))
        x += min(width, room) + gap
    top = cell.y() + (cell.height() - len(lines) * (height + 2) + 2) // 2
    return [
        (mark, QRect(cell.x() + x, top + rank * (height + 2), width, height))
        for rank, line in enumerate(lines)
        for mark, x, width in line
    ]


def paint_row(painter: QPainter, rect: QRect, row: Row, *, targeted: bool) -> None:
    ini, name, pv, pb, end, state, rolls, effects = (column.cell(rect) for column in columns(rect.width()))
    ink = theme.color("dead" if row.faded else "text")
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(theme.font())
    painter.setPen(ink)
    for cell, value in ((ini, row.rank), (pb, row.pb), (end, row.end)):
        painter.drawText(cell, CENTRE, str(value))
    painter.setPen(theme.color(row.state_ink))
    painter.setFont(theme.font("body" if state.width() > theme.px(110) else "small"))
    painter.drawText(state, _WRAPPED, row.state)
    painter.setFont(theme.font("strong"))
    painter.setPen(ink)
    painter.drawText(rolls, CENTRE, row.modifier)
    _paint_life(painter, pv, row)
    _paint_name(painter, name, row, targeted)
    for mark, place in chip_places(row, effects) if row.marks else ():
        _paint_chip(painter, place, mark.text)


def _halves(cell: QRect) -> tuple[QRect, QRect]:
    middle, line = cell.center().y() + theme.px(2), theme.px(20)
    return QRect(cell.x(), middle - line, cell.width(), line), QRect(cell.x(), middle, cell.width(), theme.px(17))


def _paint_life(painter: QPainter, cell: QRect, row: Row) -> None:
    upper, lower = _halves(cell)
    upper.translate(0, theme.px(2))
    current = painter.drawText(upper, LEFT, number(row.pv))
    painter.setFont(theme.font())
    painter.setPen(theme.color("muted"))
    painter.drawText(upper.adjusted(current.width(), 0, theme.px(14), 0), LEFT, f" / {row.max_pv}")
    bar = QRect(cell.x(), lower.y() + theme.px(4), cell.width(), 6)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.color("button_border"))
    painter.drawRoundedRect(bar, 3, 3)
    if row.pv > 0:
        bar.setWidth(max(6, bar.width() * min(row.pv, row.max_pv) // row.max_pv))
        painter.setBrush(theme.color("disabled" if row.faded else row.state_ink))
        painter.drawRoundedRect(bar, 3, 3)


def _paint_name(painter: QPainter, cell: QRect, row: Row, targeted: bool) -> None:
    upper, lower = _halves(cell)
    painter.setFont(theme.font("strong"))
    painter.setPen(theme.color(row.name_ink))
    # Cut in the middle, because the number that tells two bandits apart is at the end.
    name = painter.fontMetrics().elidedText(row.name, Qt.TextElideMode.ElideMiddle, cell.width())
    drawn = painter.drawText(upper, LEFT, name)
    painter.setFont(theme.font("small"))
    if targeted:
        chip = QRect(drawn.right() + 6, upper.y() + 1, theme.px(43), theme.px(18))
        if chip.right() > cell.right() + theme.px(6):
            chip.moveTopLeft(lower.topLeft())
            lower.setLeft(chip.right() + 5)
        _paint_chip(painter, chip, TARGET)
    painter.setPen(theme.color("muted"))
    painter.drawText(lower, LEFT, painter.fontMetrics().elidedText(row.caption, _CUT, lower.width()))


def _paint_chip(painter: QPainter, place: QRect, text: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.color("chip"))
    painter.drawRoundedRect(place, place.height() / 2, place.height() / 2)
    painter.setPen(theme.color("text"))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, place.width() - theme.px(8))
    painter.drawText(place, CENTRE, shown)
