"""The delegate that paints the cells of the fighters' table, and where its chips and tokens go."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from sacre_desktop.gui.screens.fight.table.rows import (
    EFFECTS,
    END,
    GONE,
    INI,
    NAME,
    PB,
    PV,
    ROLLS,
    STATE,
    FightRow,
    Fold,
    Line,
)
from sacre_desktop.gui.screens.fight.table.table_model import ALIGNMENTS, PLAYED, TARGET, FighterModel
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import icon
from sacre_desktop.gui.widgets.badges import Badge
from sacre_desktop.gui.widgets.gauge import paint_gauge
from sacre_desktop.gui.widgets.painted_text import CENTRE, LEFT, WRAPPED, cut, text_width, write, write_cut
from sacre_desktop.gui.widgets.views import Index
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.text.fighters import FighterMark
from sacre_desktop.text.numbers import number

_ANTIALIASED = QPainter.RenderHint.Antialiasing
_TOKEN_WIDTH, _TOKEN_HEIGHT, _COUNTS_HEIGHT, _BADGE, _SMALL_BADGE = 38, 30, 22, 30, 22


def column_widths(width: int) -> tuple[int, ...]:
    px, roomy = theme.px, width >= theme.px(800)
    ini, pv, points, state, rolls = map(px, (50, 124, 44, 138, 44) if roomy else (44, 76, 32, 80, 32))
    rest = width - ini - pv - 2 * points - state - rolls
    name = int(rest * (0.55 if roomy else 0.63))
    return ini, name, pv, points, points, state, rolls, rest - name


def inside(cell: QRect) -> QRect:
    """Returns the cell without its side margins."""
    return cell.adjusted(theme.px(6), 0, -theme.px(6), 0)


def _badge_side(name_cell: QRect) -> int:
    return theme.px(_BADGE if name_cell.width() >= theme.px(150) else _SMALL_BADGE)


def fold_handle_width(name_cell: QRect) -> int:
    """The arrow that opens a fold stands where a fighter has his badge."""
    return _badge_side(name_cell) * 5 // 4 + 1


def chip_places(row: FightRow, cell: QRect) -> list[tuple[FighterMark, QRect]]:
    """Lays the chips out on two lines at most. The last chip stands for all that find no room."""
    height, gap = theme.px(18), 3
    lines: list[list[tuple[FighterMark, int, int]]] = [[]]
    x = 0
    for index, mark in enumerate(row.marks):
        width = min(text_width(mark.text, "small") + theme.px(16), cell.width())
        if x + width > cell.width() and len(lines) == 1:
            lines.append([])
            x = 0
        rest = row.marks[index:]
        room = cell.width() - (theme.px(30) + gap if len(lines) == 2 and len(rest) > 1 else 0)
        if x and x + width > room:
            detail = "\n".join(each.detail if each.effect else each.text for each in rest)
            more = FighterMark(f"+{len(rest)}", detail, harmful=any(each.harmful for each in rest))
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


def token_places(fold: Fold, cell: QRect) -> list[tuple[FightRow, QRect]]:
    """One for each member of a closed horde, in lines under the count of their states."""
    width, height, top = theme.px(_TOKEN_WIDTH), theme.px(_TOKEN_HEIGHT), cell.y() + theme.px(_COUNTS_HEIGHT)
    per_line = max(1, cell.width() // width)
    return [
        (member, QRect(cell.x() + index % per_line * width, top + index // per_line * height, width - 3, height - 3))
        for index, member in enumerate(fold.members if fold.has_tokens else ())
    ]


class CellPainter(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: FighterModel, badge_of: Callable[[Id], Badge]) -> None:
        super().__init__(view)
        self._view, self._model, self._badge_of = view, model, badge_of
        self.tokens: set[Id] = set()
        """The fighters who are selected inside a closed fold."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Serves for the picture of a dragged row. The view calls `paint_row`, which is faster than cell by cell."""
        if index.column() == INI:
            self.paint_row(painter, option.rect.topLeft(), index.row())

    def paint_row(self, painter: QPainter, corner: QPoint, place: int, *, only_ground: bool = False) -> None:
        view, line = self._view, self._model.lines[place]
        widths, height = [view.columnWidth(column) for column in range(len(ALIGNMENTS))], view.rowHeight(place)
        selected, left = view.selectionModel().isRowSelected(place), corner.x()
        self._paint_ground(painter, QRect(corner, QSize(sum(widths), height)), line, selected)
        if only_ground:
            return
        painter.save()
        painter.setRenderHint(_ANTIALIASED)
        for column, width in enumerate(widths if isinstance(line, FightRow) else (*widths[:PV], sum(widths[PV:]))):
            cell, left = QRect(left, corner.y(), width, height), left + width
            self._paint_cell(painter, inside(cell) if ALIGNMENTS[column] == LEFT else cell, line, column, selected)
        painter.restore()

    def _paint_cell(self, painter: QPainter, cell: QRect, line: Line, column: int, selected: bool) -> None:
        if column == INI:
            self._paint_rank(painter, cell, line)
        elif isinstance(line, FightRow):
            self._paint_fighter(painter, cell, line, column)
        elif column == NAME:
            self._paint_fold_name(painter, cell, line)
        else:
            _paint_counts(painter, cell, line)
            whole = selected and self.tokens.isdisjoint(line.ids)
            for member, place in token_places(line, cell):
                self._paint_token(painter, place, member, whole or (selected and member.id in self.tokens))

    def _paint_ground(self, painter: QPainter, row: QRect, line: Line, selected: bool) -> None:
        active = self._model.active in line.ids and (isinstance(line, FightRow) or not line.open)
        if active or selected:
            painter.fillRect(row, theme.color("active_row" if active else "selected_row"))
        x, y, width, height = row.x(), row.y(), row.width(), row.height()
        edge = theme.color("border" if not selected else "accent" if self._view.hasFocus() else "outline")
        painter.fillRect(x, y + height - 1, width, 1, edge)
        if selected:
            painter.fillRect(x, y, width, 1, edge)
            painter.fillRect(x + width - 1, y, 1, height, edge)
        if active or selected:
            painter.fillRect(x, y, 4 if active else 1, height, theme.color("gold") if active else edge)

    def _paint_rank(self, painter: QPainter, cell: QRect, line: Line) -> None:
        text = line.texts()[INI]
        if self._model.played.issuperset(line.ids):
            upper, lower = _halves(cell)
            write(painter, upper, text, "body", "muted", CENTRE)
            write(painter, lower, PLAYED, "small", "muted", CENTRE)
        else:
            write(painter, cell, text, "body", "dead" if isinstance(line, FightRow) and line.faded else "text", CENTRE)

    def _paint_fighter(self, painter: QPainter, cell: QRect, row: FightRow, column: int) -> None:
        ink = "dead" if row.faded else "text"
        if column == NAME:
            side = _badge_side(cell)
            painter.setOpacity(0.45 if row.faded else 1)
            self._badge_of(row.id).paint(painter, QRect(cell.x(), cell.center().y() - side // 2, side, side))
            painter.setOpacity(1)
            cell.setLeft(cell.x() + fold_handle_width(cell))
            _paint_name(painter, cell, row.name, row.name_ink, row.caption, targeted=row.id == self._model.target)
        elif column == PV:
            upper, lower = _halves(cell)
            upper.translate(0, theme.px(2))
            write(painter, upper, number(row.pv), "strong", ink)
            upper.adjust(text_width(number(row.pv), "strong"), 0, theme.px(6), 0)
            write(painter, upper, f" / {row.max_pv}", "body", "muted")
            bar = QRectF(cell.x(), lower.y() + theme.px(4), cell.width(), 6)
            paint_gauge(painter, bar, row.pv, row.max_pv, "disabled" if row.faded else row.state_ink)
        elif column in (PB, END):
            write(painter, cell, str(row.pb if column == PB else row.end), "body", ink, CENTRE)
        elif column == STATE and row.wound:
            write(painter, cell, row.wound, "body" if cell.width() > theme.px(110) else "small", row.state_ink, WRAPPED)
        elif column == ROLLS and row.modifier:
            write(painter, cell, row.modifier, "strong", ink, CENTRE)
        elif column == EFFECTS and row.marks:
            for mark, place in chip_places(row, cell):
                _paint_chip(painter, place, mark.text, "danger" if mark.harmful else "")

    def _paint_fold_name(self, painter: QPainter, cell: QRect, fold: Fold) -> None:
        indent = fold_handle_width(cell)
        middle, size = QPoint(cell.x() + indent // 2 - theme.px(4), cell.center().y()), theme.px(5)
        corners = ((-1, -0.5), (0, 0.5), (1, -0.5)) if fold.open else ((-0.5, -1), (0.5, 0), (-0.5, 1))
        painter.setPen(QPen(theme.color("accent"), 2))
        painter.drawPolyline([middle + QPoint(int(x * size), int(y * size)) for x, y in corners])
        model, first = self._model, fold.members[0]
        target = next((member for member in fold.members if member.id == model.target), None)
        words = f"{TARGET} : {target.name}" if target else "" if fold.key == GONE else first.caption
        caption = words or ("Y : replier" if fold.open else "Y : déplier")
        _paint_name(painter, cell.adjusted(indent, 0, 0, 0), fold.name, first.name_ink, caption, targeted=False)

    def _paint_token(self, painter: QPainter, place: QRect, row: FightRow, selected: bool) -> None:
        """Paints a fighter's number over his PV bar: gold for the one who plays, a ring for the target, a dot for an
        effect.
        """
        model, box = self._model, QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5)
        active, played = row.id == model.active, row.id in model.played
        edge = "accent" if selected else "text" if row.id == model.target else "border" if played else "outline"
        painter.setPen(QPen(theme.color(edge), 2 if selected or row.id == model.target else 1))
        painter.setBrush(theme.color("gold" if active else "window" if played else "raised"))
        painter.drawRoundedRect(box, 5, 5)
        top = place.adjusted(0, 1, 0, -theme.px(7))
        ink = "on_gold" if active else row.state_ink if row.pv <= 0 else "muted" if played else "text"
        font = theme.font("small")
        font.setStrikeOut(row.pv <= 0)
        painter.setFont(font)
        painter.setPen(theme.color(ink))
        label = row.name.removeprefix(row.group).strip() or row.name
        painter.drawText(top, CENTRE, cut(label, "small", place.width() - 4))
        bar = QRectF(box.x() + 4, box.bottom() - theme.px(7), box.width() - 8, theme.px(4))
        paint_gauge(painter, bar, row.pv, row.max_pv, row.state_ink)
        if row.marks:
            painter.setBrush(theme.color(ink))
            painter.drawEllipse(QRectF(box.right() - 7, box.top() + 3, 4, 4))


def _halves(cell: QRect) -> tuple[QRect, QRect]:
    middle, line = cell.center().y() + theme.px(2), theme.px(20)
    return QRect(cell.x(), middle - line, cell.width(), line), QRect(cell.x(), middle, cell.width(), theme.px(17))


def _paint_name(painter: QPainter, cell: QRect, name: str, ink: str, caption: str, *, targeted: bool) -> None:
    upper, lower = _halves(cell)
    # Cut in the middle, because the number that tells two bandits apart is at the end.
    name = cut(name, "strong", cell.width(), in_the_middle=True)
    write(painter, upper, name, "strong", ink)
    if targeted:
        chip = QRect(upper.x() + text_width(name, "strong") + 5, upper.y() + 1, theme.px(58), theme.px(18))
        if chip.right() > cell.right() + theme.px(5):
            chip.moveTopLeft(lower.topLeft())
            lower.setLeft(chip.right() + 5)
        _paint_target_mark(painter, chip)
    write_cut(painter, lower, caption, "small", "muted")


def _paint_counts(painter: QPainter, cell: QRect, fold: Fold) -> None:
    line = QRect(cell.x(), cell.y(), cell.width(), theme.px(_COUNTS_HEIGHT) if fold.has_tokens else cell.height())
    for text, ink in [(fold.summary(), "dead")] if fold.key == GONE else fold.counts():
        write_cut(painter, line, text, "small", ink)
        line.setLeft(min(line.right(), line.x() + text_width(text, "small") + theme.px(13)))


def _paint_chip(painter: QPainter, place: QRect, text: str, ink: str) -> None:
    """With an `ink`, the chip is outlined and written in it."""
    painter.setPen(theme.color(ink) if ink else Qt.PenStyle.NoPen)
    painter.setBrush(theme.color("card" if ink else "chip"))
    painter.drawRoundedRect(QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5), place.height() / 2, place.height() / 2)
    shown = cut(text, "small", place.width() - theme.px(8), in_the_middle=True)
    write(painter, place, shown, "small", ink or "text", CENTRE)


def _paint_target_mark(painter: QPainter, place: QRect) -> None:
    """Paints it in reverse, so that it looks like no effect and no selection."""
    side = theme.px(13)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.color("text"))
    painter.drawRoundedRect(place, 4, 4)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    icon("crosshair", "window").paint(painter, QRect(place.x() + 4, place.center().y() - side // 2, side, side))
    write(painter, place.adjusted(side + 4, 0, 0, 0), TARGET, "small", "window", CENTRE)
