"""The painter of every list of names: pickers, listings, the tree of pages and the characters."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets.badges import Badge
from sacre_desktop.gui.widgets.icons import icon
from sacre_desktop.gui.widgets.painted_text import text_width, write_cut
from sacre_desktop.gui.widgets.views import Index

_State = QStyle.StateFlag


class Line(NamedTuple):
    """A title, with `detail` under it, `aside` on its right, and `tag` in a chip."""

    value: Any
    title: str
    detail: str = ""
    tag: str = ""
    ink: str = "text"
    detail_ink: str = "muted"
    icon: str = ""
    badge: Badge | None = None
    aside: str = ""
    aside_ink: str = "muted"
    tag_ink: str = "text"
    font: theme.FontRole = "body"


class RowPainter(QStyledItemDelegate):
    """Paints `line_at(index)`. Unless it `keeps_selection`, a list shows its selection only while it has the focus."""

    def __init__(
        self, view: QObject, line_at: Callable[[Index], Line], height: int, *, keeps_selection: bool = True
    ) -> None:
        super().__init__(view)
        self._line_at, self._height, self._keeps_selection = line_at, height, keeps_selection

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(theme.px(80), theme.px(self._height))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._line_at(index)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if option.state & _State.State_Enabled:
            self._paint_ground(painter, option)
        inside = option.rect.adjusted(theme.px(9), 0, -theme.px(8), 0)
        inside.setLeft(inside.left() + self.paint_picture(painter, inside, line))
        _paint_words(painter, inside, line)
        painter.restore()

    def paint_picture(self, painter: QPainter, inside: QRect, line: Line) -> int:
        """Paints what stands before the words, and returns the width that it takes."""
        square = QRect(inside.left(), inside.center().y() - theme.px(10), theme.px(22), theme.px(22))
        if line.badge:
            line.badge.paint(painter, square)
        elif line.icon:
            icon(line.icon, line.ink).paint(painter, square)
        return theme.px(31) if line.badge or line.icon else 0

    def _paint_ground(self, painter: QPainter, option: QStyleOptionViewItem) -> None:
        focused = option.state & _State.State_HasFocus
        selected = option.state & _State.State_Selected and (focused or self._keeps_selection)
        if selected or focused or option.state & _State.State_MouseOver:
            painter.setPen(theme.color("accent") if focused else Qt.PenStyle.NoPen)
            painter.setBrush(theme.color("selected_row" if selected else "hover"))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def _paint_words(painter: QPainter, inside: QRect, line: Line) -> None:
    top, bottom, gap = QRect(inside), QRect(inside), theme.px(8)
    if line.detail:
        top = QRect(inside.left(), inside.center().y() - theme.px(19), inside.width(), theme.px(21))
        bottom = QRect(inside.left(), top.bottom() + 1, inside.width(), theme.px(18))
    if line.aside:
        width = text_width(line.aside, "small") + 2
        # A short one, such as PV, says nothing once cut.
        if width > top.width() // 2:
            width = min(width, max(top.width() // 3, top.width() - text_width(line.title, line.font) - 2 - gap))
        _write(painter, _cut(top, width), line.aside, "small", line.aside_ink)
    if line.tag:
        chip = _cut(bottom if line.aside and line.detail else top, text_width(line.tag, "small") + 2 + 2 * gap)
        chip = QRect(chip.left(), chip.center().y() - gap, chip.width(), theme.px(18))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.color("chip"))
        painter.drawRoundedRect(chip, theme.px(9), theme.px(9))
        _write(painter, chip.adjusted(gap, 0, 0, 0), line.tag, "small", line.tag_ink)
    _write(painter, top, line.title, line.font, line.ink)
    _write(painter, bottom, line.detail, "small", line.detail_ink)


def _cut(rect: QRect, width: int) -> QRect:
    """Takes that width, and a gap, off the right of `rect`, and returns the part taken."""
    taken = rect.adjusted(rect.width() - width, 0, 0, 0)
    rect.setRight(taken.left() - theme.px(6))
    return taken


def _write(painter: QPainter, rect: QRect, text: str, font: theme.FontRole, ink: str) -> None:
    write_cut(painter, rect, " ".join(text.splitlines()), font, ink)
