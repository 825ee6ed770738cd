"""The log of a fight or of a character: newest first, read from the file a screenful at a time."""

from PySide6.QtCore import QEvent, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QStaticText
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from sacre_desktop.campaign import LogEntry
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import ENTER_KEYS, tooltip
from sacre_desktop.gui.widgets.span_text import laid_out
from sacre_desktop.gui.widgets.views import Index, give_own_viewport
from sacre_desktop.text.history import lines_about, shown_lines
from sacre_desktop.text.log import LogLine, Span, plain

_PADDING, _MARGIN = 5, 2


def _font() -> QFont:
    font = theme.font()
    font.setPointSizeF(font.pointSizeF() * 0.94)
    return font


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, round(self._view.block(index.row()).size().height()) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, row = option.rect, index.row()
        if row == self._view.picked_row:
            painter.fillRect(rect, theme.color("selected_row"))
        painter.fillRect(rect.x(), rect.y(), rect.width(), 1, theme.color("border"))
        painter.setFont(_font())
        painter.drawStaticText(rect.x() + _MARGIN, rect.y() + _PADDING, self._view.block(row))


class LogView(QListView):
    """Call `follow`, then `refresh` from the owner's own. A line stays picked until the log changes."""

    picked = Signal()
    opened = Signal()
    """A double click on the picked line."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._fight: int | None = None
        self._subject: int | None = None
        self._names: set[str] = set()
        self.entries: list[LogEntry] = []
        self.picked_row = -1
        self._complete = True
        self._blocks: dict[LogEntry, QStaticText] = {}
        self._look: object = None
        self._texts = QStringListModel(self)
        give_own_viewport(self)
        self.setAccessibleName("Journal")
        self.setModel(self._texts)
        self.setItemDelegate(_EntryPainter(self))
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def follow(self, fight: int | None = None, subject: int | None = None) -> None:
        """The steps of that fight, or those that changed that character, or with neither all of them."""
        if (fight, subject) != (self._fight, self._subject):
            self._fight, self._subject = fight, subject
            self._show([])
        self.refresh()

    def refresh(self) -> None:
        if self._subject is not None:
            self._names = self._context.campaign.names_borne(self._subject)
        scrolled = self.verticalScrollBar().value()
        limit = max(self._page(), len(self.entries) if scrolled else 0)
        entries = self._context.campaign.log(fight=self._fight, subject=self._subject, limit=limit, brief=True)
        self._complete = len(entries) < limit
        if self._check_look() or entries != self.entries:
            is_news = entries[:1] != self.entries[:1] and bool(entries) and not entries[0].undone
            self._show(entries)
            # Left to Qt, it would be drawn one frame after the rest of the step.
            self.executeDelayedItemsLayout()
            if scrolled:
                self.verticalScrollBar().setValue(0 if is_news else scrolled)

    @property
    def entry(self) -> LogEntry | None:
        """The picked one."""
        return self.entries[self.picked_row] if self.picked_row >= 0 else None

    def can_go_back(self) -> bool:
        """Whether the picked line is a step in force, with another after it."""
        entry, later = self.entry, self.entries[: self.picked_row]
        return bool(entry and not entry.undone and not entry.is_correction and any(not each.undone for each in later))

    def block(self, row: int) -> QStaticText:
        entry = self.entries[row]
        if entry not in self._blocks:
            self._blocks[entry] = laid_out(self._lines(entry), _font(), self._text_width(), greyed=entry.undone)
        return self._blocks[entry]

    def _lines(self, entry: LogEntry) -> list[LogLine]:
        own = entry.lines if self._subject is None else lines_about(self._names, entry.title, entry.lines)
        lines = shown_lines(entry.title, own, entry.undone)
        if self._fight is None:
            lines[0] = (Span(f"{entry.at:%d/%m/%Y} · ", "muted"), *lines[0])
        return lines

    def _text_width(self) -> int:
        """Returns a width that leaves room for the scroll bar, so that lines do not wrap anew when it comes."""
        return max(60, self.width() - 14 - 2 * _MARGIN)

    def _page(self) -> int:
        """One more than could fit. Until it is first laid out, its size is a guess, and one entry will do."""
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            return 1
        return self.height() // (theme.px(16) + 2 * _PADDING) + 2

    def _check_look(self) -> bool:
        look, self._look = self._look, (theme.colors(), theme.px(100), self._text_width())
        if look != self._look:
            self._blocks.clear()
        return look != self._look

    def _show(self, entries: list[LogEntry]) -> None:
        self.entries = entries
        self._pick(-1)
        self._blocks = {entry: self._blocks[entry] for entry in entries if entry in self._blocks}
        self._texts.setStringList([plain(self._lines(entry)) for entry in entries])

    def _load_more(self) -> None:
        if self._complete or not self.entries:
            return
        limit, known = self._page(), len(self.entries)
        log = self._context.campaign.log
        older = log(fight=self._fight, subject=self._subject, before=self.entries[-1].id, limit=limit, brief=True)
        self._complete = len(older) < limit
        self.entries = self.entries + older
        if older:
            self._texts.insertRows(known, len(older))
        for row, entry in enumerate(older, known):
            self._texts.setData(self._texts.index(row), plain(self._lines(entry)))

    def _scrolled(self, position: int) -> None:
        if position and position >= self.verticalScrollBar().maximum() - theme.px(40):
            self._load_more()

    def _pick(self, row: int) -> None:
        if row != self.picked_row:
            self.picked_row = row
            self.viewport().update()
            self.picked.emit()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._pick(current.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() or event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            event.ignore()
        else:
            super().keyPressEvent(event)
            event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The keyboard stays where it is: the GM may be in the middle of an exchange."""
        row = self.indexAt(event.position().toPoint()).row()
        self._pick(-1 if row == self.picked_row else row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pick(self.indexAt(event.position().toPoint()).row())
        if self.entry:
            self.opened.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._pick(self.currentIndex().row())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self.indexAt(event.pos()).row()) >= 0:
            entry = self.entries[row]
            QToolTip.showText(event.globalPos(), tooltip(f"{entry.title}\n{entry.at:%d/%m/%Y à %H:%M}"), self)
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._check_look():
            self.scheduleDelayedItemsLayout()
        if len(self.entries) < self._page() and not self._complete:
            self.refresh()
