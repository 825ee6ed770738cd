"""The list that opens under the cursor after `@` or `[[`."""

import re
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.pages.finding import in_qt_units
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import ENTER_KEYS, column, restyle
from sacre_desktop.gui.widgets.picker import Pick, Picker
from sacre_desktop.gui.widgets.text_fields import SavedText
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.model.links import Kind
from sacre_desktop.rules.model.scenario import linkable
from sacre_desktop.rules.model.state import State
from sacre_desktop.text.pages import category, directory

_BEING_TYPED = re.compile(r"(?:(?<![\w@])@|\[\[)(?P<name>(?:[^\s\[\]|@][^\[\]|@]{0,80})?)$")
_NAME_SO_FAR = re.compile(r"[\w’'-]*(?: [\w’'-]*){0,3}")
"""An unknown name after `@`, which nothing closes: a few words without punctuation."""
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, *ENTER_KEYS)
_OPENERS = ("@", "[")
_ROWS = 7


class Completion(QFrame):
    """Part of the editor and no popup, so that the keyboard never leaves the text."""

    def __init__(self, editor: QPlainTextEdit, state: Callable[[], State], over: QWidget | None = None) -> None:
        """It opens inside the editor, or `over` a widget that holds an editor too small for it."""
        self._over = over or editor
        super().__init__(self._over)
        restyle(self, role="notice")
        self._editor, self._state, self._start = editor, state, 0
        self._picker = Picker("Lien à écrire")
        self._picker.field.hide()
        self._picker.picked.connect(self._write)
        self._picker.unmatched.connect(lambda name: self._write(linkable(name)))
        column(self._picker, margins=6, on=self)
        self.hide()

    def follow(self, *, may_open: bool) -> None:
        """Opens, narrows or closes the list after a key, by what now stands before the cursor."""
        if not (may_open or self.isVisible()):
            return
        cursor = self._editor.textCursor()
        before = cursor.block().text().encode("utf-16-le")[: 2 * cursor.positionInBlock()][-200:]
        typed = _BEING_TYPED.search(before.decode("utf-16-le", "ignore"))
        if not typed or cursor.hasSelection():
            self.hide()
            return
        if not self.isVisible():
            self._picker.set_picks(self._picks())
        self._start = cursor.position() - len(in_qt_units(typed[0]))
        self._picker.field.setText(typed["name"])
        self._picker.nothing.setText(f"Entrée : un lien vers {quote(typed['name'].strip())}, à créer ensuite.")
        rows = min(_ROWS, len(self._picker.shown()))
        self._picker.list.setVisible(rows > 0)
        self._place(rows)
        self.setVisible(rows > 0 or typed[0][0] != "@" or bool(_NAME_SO_FAR.fullmatch(typed["name"])))

    def takes(self, event: QKeyEvent) -> bool:
        if not self.isVisible():
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
        elif event.key() == Qt.Key.Key_Tab:
            chosen = self._picker.current()
            self._write(chosen.value if chosen else linkable(self._picker.query()))
        elif event.key() in _LIST_KEYS:
            QCoreApplication.sendEvent(self._picker.field, event)
        else:
            return False
        return True

    def _picks(self) -> list[Pick]:
        state, kinds = self._state(), list(Kind)
        known = directory(state)
        return [
            Pick(each.name, known.spelling(each), category(state, each), tier=kinds.index(each.kind)) for each in known
        ]

    def _place(self, rows: int) -> None:
        viewport = self._editor.viewport()
        corner = viewport.mapTo(self._over, QPoint())
        room = corner.x() + viewport.width() - 1
        self.resize(min(theme.px(420), room), theme.px(30 * rows + 16 if rows else 56))
        cursor = self._editor.textCursor()
        cursor.setPosition(self._start)
        line = self._editor.cursorRect(cursor).translated(corner)
        fits_below = line.bottom() + 4 + self.height() <= self._over.height()
        top = line.bottom() + 4 if fits_below else max(0, line.top() - 4 - self.height())
        self.move(QPoint(max(0, min(line.left(), room - self.width())), top))
        self.raise_()

    def _write(self, spelling: str) -> None:
        self.hide()
        cursor = self._editor.textCursor()
        rest = in_qt_units(cursor.block().text())[cursor.positionInBlock() :]
        closing = re.match(r"[^\[\]]{0,80}]]", rest)
        end = cursor.position() + (closing.end() if closing else 0)
        cursor.setPosition(self._start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(f"[[{spelling}]]")
        self._editor.setTextCursor(cursor)


class LinkingText(SavedText):
    """A self-saving text that completes its links."""

    def __init__(self, context: Context, name: str, placeholder: str, over: QWidget | None = None) -> None:
        super().__init__(context, name, placeholder=placeholder)
        self._completion = Completion(self, lambda: context.state, over)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._completion.takes(event):
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        self._completion.follow(may_open=event.text() in _OPENERS)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        self._completion.follow(may_open=event.commitString() in _OPENERS)
