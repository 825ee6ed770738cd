"""A line of the chronicle on screen: it is read with its links, and edited in place."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from itertools import count

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCursor, QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QLabel, QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.chronicle.passages import mark
from sacre_desktop.gui.features.pages import links
from sacre_desktop.gui.features.pages.completion import LinkingText
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import ENTER_KEYS, STRETCH, Button, chip, column, restyle, row
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.icons import icon_pixmap
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.campaign.chronicle_lines import (
    delete_chronicle_line,
    keep_chronicle_line_secret,
    set_thread,
    write_chronicle_line,
)
from sacre_desktop.rules.model.asides import cut_at_asides
from sacre_desktop.rules.model.scenario import LINK, Link, shown_words
from sacre_desktop.rules.model.world import ChronicleLine, LineKind
from sacre_desktop.text.audience import FOR_PLAYERS
from sacre_desktop.text.chronicle import Passage
from sacre_desktop.text.pages import directory

_PLACEHOLDER = "Ce que les dés ne disent pas… @ fait un lien."


class _LineField(LinkingText):
    """A field as tall as its text, which Enter or Escape leaves."""

    left = Signal()
    finished = Signal()

    def __init__(self, context: Context, over: QWidget) -> None:
        super().__init__(context, "Ligne de la chronique", _PLACEHOLDER, over)
        self.destroyed.connect(self._completion.deleteLater)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        document, frame = self.document(), self.contentsMargins()
        margins = 2 * document.documentMargin() + frame.top() + frame.bottom() + 3
        self.setFixedHeight(round(max(1, document.size().height()) * self.fontMetrics().lineSpacing() + margins))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape) and not shifted:
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._completion.hide()
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.left.emit()


class _LineLabel(QLabel):
    """The line as it is read. `clicked` is a click beside its links."""

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setContentsMargins(0, theme.px(5), 0, theme.px(5))
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._on_link = False
        self.linkActivated.connect(self._note_link)

    def _note_link(self) -> None:
        self._on_link = True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._on_link = False
        super().mouseReleaseEvent(event)
        if not self._on_link and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()


def _html(text: str) -> str:
    """Gives each link its rank as an address, and greys the asides as a page does."""
    colors, ranks = theme.colors(), count()
    if not text.strip():
        return f'<span style="color:{colors.muted}">{_PLACEHOLDER}</span>'
    parts: list[str] = []
    for piece, is_aside in cut_at_asides(text):
        html, end = "", 0
        for found in LINK.finditer(piece):
            anchor = f'<a href="{next(ranks)}" style="color:{colors.accent};text-decoration:none">'
            html += f"{escape(piece[end : found.start()])}{anchor}{escape(shown_words(found))}</a>"
            end = found.end()
        html += escape(piece[end:])
        parts.append(f'<i style="color:{colors.muted}">{html}</i>' if is_aside else html)
    return "".join(parts).replace("\n", "<br>")


class LineView(QWidget):
    """`move(way)` takes the line one entry up or down. The list that completes a link opens `over` that widget."""

    def __init__(self, context: Context, line: Id, move: Callable[[int], object] | None, over: QWidget) -> None:
        super().__init__()
        self._context, self._id, self._move = context, line, move
        self._field, self._read, self._mark = _LineField(context, over), _LineLabel(), mark("feather", 6)
        self._field.saves(lambda state, owner, text: write_chronicle_line(owner, text))
        self._status = chip("")
        self._close = Button("Régler", lambda: self._set_thread(True, closed=True), "link", tip="Clôt cette affaire.")
        self._secret = chip("Secret", "danger")
        self._menu = MenuButton("Cette ligne", self._entries, "flat")
        tools = column(row(self._secret, self._status, self._close, self._menu, spacing=6), STRETCH)
        row(self._mark, (self._read, 1), (self._field, 1), tools, spacing=12, on=self)
        self._field.hide()
        self._field.left.connect(self._stop_editing)
        self._field.finished.connect(self._menu.setFocus)
        self._read.clicked.connect(self.edit)
        self._read.linkActivated.connect(lambda rank: self._follow(self._links()[int(rank)], QCursor.pos()))
        self._read.linkHovered.connect(self._show_card)

    def show_passage(self, passage: Passage) -> None:
        assert passage.line
        self._line: ChronicleLine = passage.line
        line = self._line
        self._field.load(line.text, line.id)
        self._read.setText(_html(line.text))
        restyle(self._read, role="heading" if line.kind is LineKind.SCENE else "body")
        self._status.setText(passage.aside)
        self._status.setVisible(bool(passage.aside))
        self._close.setVisible(line.is_open)
        self._secret.setVisible(line.secret)
        self._mark.setPixmap(icon_pixmap(passage.icon, "accent"))

    def edit(self) -> None:
        self._field.show()
        self._read.hide()
        self._field.setFocus()
        self._field.moveCursor(QTextCursor.MoveOperation.End)

    def _stop_editing(self) -> None:
        self._read.setText(_html(self._field.text()))
        self._read.show()
        self._field.hide()

    def _links(self) -> list[Link]:
        return [Link.of(found) for piece, _ in cut_at_asides(self._field.text()) for found in LINK.finditer(piece)]

    def _show_card(self, rank: str) -> None:
        if rank:
            link, state = self._links()[int(rank)], self._context.state
            links.show_card(state, link.name, directory(state).follow(link), self._read, QCursor.pos())

    def _follow(self, link: Link, at: QPoint) -> None:
        links.follow(self._context, link.name, directory(self._context.state).follow(link), self._read, at)

    def _set_thread(self, thread: bool, *, closed: bool = False) -> None:
        night = max(self._line.night, self._context.state.settings.night)
        self._context.run(set_thread(self._id, thread, night if closed else None))

    def _entries(self) -> Iterator[Action | None]:
        line, below = self._line, self._read.mapToGlobal(self._read.rect().bottomLeft())
        share = keep_chronicle_line_secret(self._id, not line.secret)
        yield Action(FOR_PLAYERS, lambda: self._context.run(share), ticked=not line.secret)
        yield Action("À suivre", partial(self._set_thread, not line.is_open), ticked=line.is_open)
        yield None
        yield Action("Modifier la ligne", self.edit)
        if self._move:
            yield Action("Monter la ligne", partial(self._move, -1), icon="arrow-up")
            yield Action("Descendre la ligne", partial(self._move, 1), icon="arrow-down")
        for link in dict.fromkeys(self._links()):
            yield Action(f"Voir {quote(link.words)}", partial(self._follow, link, below))
        yield None
        yield Action("Supprimer la ligne", lambda: self._context.run(delete_chronicle_line(self._id)), icon="trash-2")
