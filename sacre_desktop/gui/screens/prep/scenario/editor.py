"""The editor of a page: Markdown as typed, with completion of links, lists that go on, and pictures."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QImage, QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QToolTip

from sacre_desktop.graphics.pictures import PICTURE_FILES, SUFFIXES, page_picture, picture_from_bytes
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.pages import links
from sacre_desktop.gui.features.pages.completion import LinkingText
from sacre_desktop.gui.features.pages.finding import in_qt_units
from sacre_desktop.gui.features.pages.prose import prose_font
from sacre_desktop.gui.features.transfer.pasting import formatted_text
from sacre_desktop.gui.screens.prep import actions
from sacre_desktop.gui.screens.prep.scenario import formatting
from sacre_desktop.gui.screens.prep.scenario.highlighter import Highlighter
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import ENTER_KEYS, restyle
from sacre_desktop.gui.widgets.actions import Action, pressed
from sacre_desktop.gui.widgets.file_dialogs import ask_file_to_open
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import MAX_NAME, Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.campaign.pages import add_picture, write_page
from sacre_desktop.rules.history.restoring import missing_pictures
from sacre_desktop.rules.model.links import LinkTarget
from sacre_desktop.rules.model.outline import page_text
from sacre_desktop.rules.model.scenario import LINK, Link, linkable, with_picture_ids
from sacre_desktop.text.pages import directory
from sacre_desktop.transfer.documents.converted import Converted
from sacre_desktop.transfer.documents.pictures import Pictures
from sacre_desktop.transfer.reading import read_bytes

_FOLDER = "picture_folder"
_HINT = (
    "Écrivez ici. @ cite un personnage, une rencontre ou une règle ; 2d6 se lancera d’un clic ; "
    "une ligne qui commence par > est à lire aux joueurs."
)
_BLOCK_MARK = re.compile(r"(?:#+|>|-|[0-9]+\.) |!\[")
_LONGEST_MARKS = 100
"""Room enough for what a tool of the toolbar adds."""


class PageEditor(LinkingText):
    """`tools` are the toolbar's actions. Their keys prevail here over the window's."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Texte de la page", _HINT)
        self._window_context = context
        restyle(self, role="page")
        past = context.campaign.versions
        self.saves(lambda state, page, text: write_page(page, text, missing_pictures(state, past, text)))
        self.document().setDocumentMargin(8)
        self._highlighter = Highlighter(self.document())
        self._look: object = None
        self._carried_on = ""
        """The bullet that Enter has just written."""
        self._left_at: dict[Id, int] = {}
        self.tools = self._tools()

    def show_page(self, page: Id) -> None:
        state, former = self._window_context.state, self.owner
        known = directory(state)
        self._highlighter.directory, self._highlighter.page = known, page
        if page != former:
            self._left_at[former] = self.textCursor().position()
        self.load(page_text(state, page), page)
        look = (known, theme.colors(), theme.px(100))
        if look != self._look:
            self._look = look
            self.document().setDefaultFont(prose_font())
            self._highlighter.rehighlight()
        if page != former:
            cursor = self.textCursor()
            cursor.setPosition(min(self._left_at.get(page, 0), self.document().characterCount() - 1))
            self.setTextCursor(cursor)

    def scroll_to_share(self, share: float) -> None:
        """Scrolls to a place, from 0 at the top to 1 at the bottom. The cursor comes into view too."""
        bar = self.verticalScrollBar()
        bar.setValue(round(share * bar.maximum()))
        if not self.viewport().rect().intersects(self.cursorRect()):
            self.setTextCursor(self.cursorForPosition(self.viewport().rect().center()))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if pressed(event, [actions.READ_OR_WRITE, actions.START]):
                event.ignore()
                return False
            if pressed(event, [*self.tools, actions.PASTE_PLAIN]):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        carried_on = self._carried_on
        if event.text() or event.key() != Qt.Key.Key_Shift:
            self._carried_on = ""
        if tool := pressed(event, self.tools):
            tool.run()
        elif pressed(event, [actions.PASTE_PLAIN]):
            self._paste_plain()
        elif event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._new_line(event)
        else:
            # One who types without looking types the bullet too.
            if carried_on and event.text() == carried_on.lstrip()[0] and self.textCursor().block().text() == carried_on:
                self._erase_line(keep=len(carried_on) - len(carried_on.lstrip()))
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._completion.hide()
        link = event.modifiers() & Qt.KeyboardModifier.ControlModifier and self._link_at(event.position().toPoint())
        if link:
            links.follow(self._window_context, *link, self, event.globalPosition().toPoint())
        else:
            super().mousePressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        if link := self._link_at(event.pos()):
            links.show_card(self._window_context.state, *link, self, event.globalPos())
        else:
            QToolTip.hideText()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._completion.hide()
        super().focusOutEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        if source.hasUrls() and all(url.isLocalFile() for url in source.urls()):
            return bool(_picture_files(source))
        return source.hasImage() or source.hasHtml() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A word processor offers a picture of the text that it copies: the text is what is meant."""
        if files := _picture_files(source):
            for path in files:
                self._insert_file(path)
        elif source.hasImage() and not re.search(r"\s", source.text().strip()):
            self._insert_picture(lambda: page_picture(QImage(source.imageData())), "")
        elif converted := formatted_text(source):
            self._insert_formatted(converted, spaced_as=source.text())
        else:
            super().insertFromMimeData(source)

    def _paste_plain(self) -> None:
        if source := QApplication.clipboard().mimeData():
            super().insertFromMimeData(source)

    def _insert_formatted(self, converted: Converted, spaced_as: str) -> None:
        """A few words go in at the cursor, with the spaces that were copied around them. Blocks get their own lines."""
        context, cursor = self._window_context, self.textCursor()
        if not self._has_room_for(converted.text + " " * _LONGEST_MARKS * (1 + len(converted.pictures))):
            return
        pictures = Pictures(picture_from_bytes)
        try:
            text = pictures.take_converted(converted)
        except Refusal as refusal:
            context.refuse(str(refusal))
            return
        context.flush()
        ids = {}
        for number, image in pictures.stored.items():
            if not (done := context.run(add_picture(image), merge="pasted pictures")):
                return
            ids[number] = done.made
        text = with_picture_ids(text, ids)
        if "\n" in text or _BLOCK_MARK.match(text):
            formatting.insert_blocks(self, text)
        else:
            cursor.insertText(" " * spaced_as.startswith(" ") + text + " " * spaced_as.endswith(" "))
            self.setTextCursor(cursor)
        self.flush()
        if remarks := pictures.remarks("le texte collé"):
            context.notify(" ".join(remarks))

    def _tools(self) -> list[Action]:
        first_result = formatting.DICE_TABLE.index("|  |") + 2
        edits: dict[Action, Callable[[], object]] = {
            actions.HEADING: partial(formatting.mark_lines, self, formatting.TITLE),
            actions.BOLD: partial(formatting.emphasise, self, "**"),
            actions.ITALIC: partial(formatting.emphasise, self, "*"),
            actions.LIST: partial(formatting.mark_lines, self, formatting.LIST),
            actions.TICK_BOX: partial(formatting.mark_lines, self, formatting.TICK_BOX),
            actions.READ_ALOUD: partial(formatting.mark_read_aloud, self),
            actions.GM_BOX: partial(formatting.mark_gm_box, self),
            actions.ASIDE: partial(formatting.mark_aside, self),
            actions.DICE_TABLE: partial(formatting.insert_paragraph, self, formatting.DICE_TABLE, first_result),
            actions.CHECK: partial(formatting.insert_check, self),
            actions.LINK: self._start_link,
            actions.PICTURE: self._ask_picture,
        }
        return [action(partial(self._if_room, edit)) for action, edit in edits.items()]

    def _if_room(self, edit: Callable[[], object]) -> None:
        selected = self.textCursor().selectedText()
        if self._has_room_for(selected + " " * (_LONGEST_MARKS + 6 * selected.count("\u2029"))):
            edit()

    def _new_line(self, event: QKeyEvent) -> None:
        """Writes the next bullet in a list, or ends the list on a bullet that has no text."""
        cursor = self.textCursor()
        line = cursor.block().text()
        bullet = formatting.next_bullet(line) if cursor.atBlockEnd() and not cursor.hasSelection() else ""
        if bullet and not formatting.words_after_marks(line):
            self._erase_line()
            bullet = ""
        super().keyPressEvent(event)
        self._completion.hide()
        if bullet and self.textCursor().atBlockStart() and self._has_room_for(bullet):
            self.insertPlainText(bullet)
            self._carried_on = bullet

    def _erase_line(self, keep: int = 0) -> None:
        cursor = self.textCursor()
        cursor.setPosition(cursor.block().position() + keep, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()

    def _link_at(self, point: QPoint) -> tuple[str, LinkTarget | None] | None:
        cursor = self.cursorForPosition(point)
        line = cursor.block().text()
        for placed, link in zip(LINK.finditer(in_qt_units(line)), LINK.finditer(line), strict=False):
            if placed.start() < cursor.positionInBlock() < placed.end():
                return link["name"].strip(), directory(self._window_context.state).follow(Link.of(link), self.owner)
        return None

    def _start_link(self) -> None:
        """The selection, if it is short, is the beginning of the name."""
        cursor = self.textCursor()
        if len(selected := cursor.selectedText()) > MAX_NAME // 4 or "\u2029" in selected:
            cursor.clearSelection()
        elif cursor.hasSelection():
            start = cursor.selectionStart() + len(selected) - len(selected.lstrip())
            end = cursor.selectionEnd() - len(selected) + len(selected.rstrip())
            cursor.setPosition(min(start, end))
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(f"[[{cursor.selectedText()}")
        self.setTextCursor(cursor)
        self.setFocus()
        self._completion.follow(may_open=True)

    def _ask_picture(self) -> None:
        preferences = self._window_context.preferences

        def chosen(path: Path) -> None:
            preferences.set(_FOLDER, str(path.parent))
            self._insert_file(path)

        ask_file_to_open(self.window(), "Ajouter une image", preferences.folder(_FOLDER), PICTURE_FILES, chosen)

    def _insert_file(self, path: Path) -> None:
        caption = linkable(path.stem.encode(errors="replace").decode())
        self._insert_picture(lambda: picture_from_bytes(read_bytes(path), quote(path.name)), caption)

    def _insert_picture(self, scaled: Callable[[], str], caption: str) -> None:
        context = self._window_context
        if not self._has_room_for(self.textCursor().selectedText() + caption + " " * _LONGEST_MARKS):
            return
        try:
            image = scaled()
        except Refusal as refusal:
            context.refuse(str(refusal))
            return
        context.flush()
        if done := context.run(add_picture(image)):
            formatting.insert_paragraph(self, f"![{caption}](image:{done.made})")
            self.flush()


def _picture_files(source: QMimeData) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile())
    return [path for path in paths if path.suffix.lower()[1:] in SUFFIXES]
