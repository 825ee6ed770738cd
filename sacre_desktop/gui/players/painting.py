"""Draws the players' view as large as the room allows, whatever the screen and the number of fighters."""

from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets.gauge import paint_gauge
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.combat.players_view import PlayersView, Seen, SeenExchange
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.text import players as wording

_LEFT, _RIGHT, _CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter
_NARROWEST_CARD = 4.6
"""Width over height: under it, a name would not fit beside the PV."""
_TALLEST_CARD = 0.27
_SMALLEST_SHRINK = 0.7


def paint_view(painter: QPainter, window: QRect, book: Rulebook, view: PlayersView) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(window, theme.color("window"))
    unit = min(window.height(), window.width() * 9 / 16) / 100
    page = QRectF(window).adjusted(4 * unit, 2 * unit, -4 * unit, -2 * unit)
    header = QRectF(page.left(), page.top(), page.width(), 13 * unit)
    footer = QRectF(page.left(), page.bottom() - 10 * unit, page.width(), 10 * unit)
    if not view.people:
        _write(painter, page, view.campaign, _font("title", 12 * unit), "accent", _CENTRE)
        return
    taken = _write(painter, header, wording.round_text(view), _font("title", 6 * unit), "muted", _RIGHT)
    _write(
        painter, header.adjusted(0, 0, -taken - 3 * unit, 0), wording.headline(view), _font("title", 8 * unit), "accent"
    )
    bottom = footer.top() - unit if view.fighting else page.bottom()
    room = QRectF(page.left(), header.bottom() + unit, page.width(), bottom - header.bottom() - unit)
    for rank, (seen, card) in enumerate(zip(view.people, card_places(room, len(view.people)), strict=True), 1):
        _paint_card(painter, card, book, seen, str(rank) if view.fighting else "")
    if view.last_exchange:
        _paint_exchange(painter, footer, view.last_exchange, unit)


def card_places(room: QRectF, count: int) -> list[QRectF]:
    """Down each column, then the next, in as many columns as makes the cards tallest."""

    def height_with(columns: int) -> float:
        by_width = room.width() / columns / _NARROWEST_CARD
        return min(room.height() / ceil(count / columns), by_width, room.height() * _TALLEST_CARD)

    # A column more has to be worth it, since one list is the easiest order to read.
    columns = max(range(1, count + 1), key=lambda columns: height_with(columns) * 0.85**columns)
    rows, height = ceil(count / columns), height_with(columns)
    width, gap = room.width() / ceil(count / rows), height * 0.1
    top = room.top() + (room.height() - rows * height) / 2
    return [
        QRectF(room.left() + index // rows * width, top + index % rows * height, width, height).adjusted(
            gap / 2, gap / 2, -gap / 2, -gap / 2
        )
        for index in range(count)
    ]


def _paint_card(painter: QPainter, card: QRectF, book: Rulebook, seen: Seen, rank: str) -> None:
    size = card.height()
    painter.setPen(
        QPen(theme.color("accent" if seen.active else "border"), max(1, size * (0.04 if seen.active else 0.01)))
    )
    painter.setBrush(theme.color("active_row" if seen.active else "card"))
    painter.drawRoundedRect(card, size * 0.1, size * 0.1)
    inside = card.adjusted(size * 0.2, size * 0.04, -size * 0.2, -size * 0.06)
    if rank:
        margin = QRectF(card.left() + size * 0.06, card.top(), size * 0.5, size)
        _write(painter, margin, rank, _font("title", size * 0.32), "accent" if seen.active else "muted", _CENTRE)
        inside.setLeft(margin.right() + size * 0.08)
    upper = QRectF(inside.left(), inside.top(), inside.width(), inside.height() * 0.6)
    lower = QRectF(inside.left(), upper.bottom(), inside.width(), inside.height() * 0.36)
    gone = seen.out is not None or seen.state is WoundState.DEAD
    ink = "dead" if gone else seen.state.value
    taken = _write(painter, upper, wording.pv_text(seen), _font("strong", size * 0.42), "text", _RIGHT)
    name_ink = "dead" if gone else "hero" if seen.side is Side.HEROES else "text"
    name_room = upper.adjusted(0, 0, -taken - size * 0.2 if taken else 0, 0)
    _write(painter, name_room, seen.name, _font("strong", size * 0.44), name_ink)
    _write(painter, lower, wording.state_word(book, seen), _font("body", size * 0.32), ink)
    if seen.pv:
        width = min(inside.width() * 0.3, size * 3)
        bar = QRectF(lower.right() - width, lower.center().y() - size * 0.05, width, size * 0.12)
        paint_gauge(painter, bar, seen.pv[0], seen.pv[1], ink)


def _paint_exchange(painter: QPainter, footer: QRectF, last: SeenExchange, unit: float) -> None:
    half = footer.adjusted(footer.width() * 0.5, 0, 0, 0)
    ink = "accent" if last.critical else "danger"
    taken = _write(painter, half, wording.tables_text(last), _font("strong", 5 * unit), ink, _RIGHT)
    _write(
        painter,
        footer.adjusted(0, 0, -taken - 3 * unit, 0),
        wording.exchange_text(last),
        _font("body", 5 * unit),
        "text",
    )


def _font(role: theme.FontRole, pixels: float) -> QFont:
    font = theme.font(role)
    font.setPixelSize(max(1, round(pixels)))
    return font


def _write(painter: QPainter, room: QRectF, text: str, font: QFont, ink: str, side: Qt.AlignmentFlag = _LEFT) -> float:
    """One line, shrunk a little and then cut if it must be, in the middle so as to keep a number. Gives its width."""
    wanted = QFontMetricsF(font).horizontalAdvance(text)
    if wanted > room.width():
        font.setPixelSize(max(1, int(font.pixelSize() * max(_SMALLEST_SHRINK, 0.98 * room.width() / wanted))))
    metrics = QFontMetricsF(font)
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room.width())
    painter.setFont(font)
    painter.setPen(theme.color(ink))
    painter.drawText(
        room, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine, shown
    )
    return metrics.horizontalAdvance(shown)
