"""Fields for words: a plain one, a search box, and those that save themselves."""

from collections.abc import Callable
from typing import Any, Protocol

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStyle, QStyleOptionFrame

from sacre_desktop.gui.widgets.labels import Role, elided, restyle
from sacre_desktop.rules.base.limits import MAX_NOTES
from sacre_desktop.text.numbers import thousands

PAUSE_MS = 900
_TEXT_MARGIN = 2
"""QLineEdit's own, on each side."""


class Flusher(Protocol):
    """The Context, as far as a field needs it."""

    @property
    def flushing(self) -> SignalInstance: ...

    def refuse(self, text: str) -> None: ...


def _is_for_campaign(event: QEvent, can_undo: Callable[[], bool], can_redo: Callable[[], bool]) -> bool:
    """Whether this asks a field to claim a key that the window has a better use for."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    if event.matches(QKeySequence.StandardKey.Undo):
        return not can_undo()
    if event.matches(QKeySequence.StandardKey.Redo) or (control and event.key() == Qt.Key.Key_Y):
        return not can_redo()
    return control and event.key() == Qt.Key.Key_K


class LineEdit(QLineEdit):
    """Use it for any QLineEdit: it is named, and Ctrl+Z reaches the campaign when it has nothing of its own to undo."""

    def __init__(self, name: str, text: str = "", *, placeholder: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def keeps_undo(self) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        """Until it is typed in, a text too long for the field shows its beginning and ends in …."""
        if self.hasFocus() or self.validator() or not self.text():
            super().paintEvent(event)
            return
        option = QStyleOptionFrame()
        self.initStyleOption(option)
        room = self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, self)
        room.adjust(_TEXT_MARGIN, 0, -_TEXT_MARGIN, 0)
        if (shown := elided(self.fontMetrics(), self.text(), room.width())) == self.text():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            painter.setPen(self.palette().text().color())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)

    def event(self, event: QEvent) -> bool:
        if _is_for_campaign(
            event,
            lambda: self.keeps_undo() and self.isUndoAvailable(),
            lambda: self.keeps_undo() and self.isRedoAvailable(),
        ):
            event.ignore()
            return False
        return super().event(event)


class SearchField(LineEdit):
    """A search box: listen to `textChanged`, filter with `rules.names.matches`. Escape empties it; ↓ is `went_down`."""

    went_down = Signal()

    def __init__(self, name: str = "Rechercher", placeholder: str = "Rechercher…") -> None:
        super().__init__(name, placeholder=placeholder)

    def keeps_undo(self) -> bool:
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif event.key() == Qt.Key.Key_Down:
            self.went_down.emit()
        else:
            super().keyPressEvent(event)


class _Draft(QObject):
    """What a self-saving field holds that the campaign does not have yet."""

    def __init__(self, field: "SavedLine | SavedText", context: Flusher, *, required: bool) -> None:
        super().__init__(field)
        self._field, self._required = field, required
        self._stored = ""
        self._dirty = self._saving = self._showing = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.save)
        context.flushing.connect(self.save)

    def touch(self) -> None:
        if not self._showing:
            self._dirty = True
            self._pause.start()

    def save(self) -> None:
        self._pause.stop()
        text = self._field.text()
        if not self._dirty or (self._required and not text.strip()):
            return
        self._dirty = False
        if text != self._stored:
            self._stored, self._saving = text, True
            try:
                self._field.edited.emit(text)
            finally:
                self._saving = False

    def load(self, text: str, owner: Any) -> None:
        if owner != self._field.owner:
            self.save()
            self._field.owner, self._stored = owner, text
            self._show()
            return
        # The campaign may store less than was typed (a trailing space), which must not vanish under the cursor.
        being_typed = self._dirty or (self._field.hasFocus() and (self._saving or text == self._stored))
        self._stored = text
        if not being_typed and text != self._field.text():
            self._show()

    def leave(self) -> None:
        self.save()
        self._show()

    def _show(self) -> None:
        self._dirty, self._showing = False, True
        self._field.replace_text(self._stored)
        self._showing = False


def _really_left(event: QFocusEvent) -> bool:
    return event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class SavedLine(LineEdit):
    """A line that saves itself: `edited(text)` fires on Enter, on focus loss, after a pause and on `Context.flush`.

    Fill it from `refresh()` with `load(text, owner)`, never `setText`: that spares what is being typed. `owner` (an
    id) says whose text it is; when it changes, a pending edit is emitted first, so the slot must save to
    `field.owner`. A `required` line never emits blank. A `quiet` one looks like a label until hovered.
    """

    edited = Signal(str)

    def __init__(
        self,
        context: Flusher,
        name: str,
        *,
        placeholder: str = "",
        required: bool = False,
        quiet: bool = False,
        role: Role = "body",
    ) -> None:
        super().__init__(name, placeholder=placeholder)
        restyle(self, quiet=quiet, role=role)
        self.owner: Any = None
        self._draft = _Draft(self, context, required=required)
        self.textEdited.connect(self._draft.touch)
        self.returnPressed.connect(self._draft.leave)

    def load(self, text: str, owner: Any = None) -> None:
        self._draft.load(text, owner)

    def flush(self) -> None:
        self._draft.save()

    def replace_text(self, text: str) -> None:
        position = self.cursorPosition() if self.hasFocus() else 0
        self.setText(text)
        self.setCursorPosition(min(position, len(text)))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        (self._draft.leave if _really_left(event) else self._draft.save)()


class TextEdit(QPlainTextEdit):
    """Use it for any QPlainTextEdit: as LineEdit, and Tab leaves it."""

    def __init__(self, name: str, text: str = "", *, placeholder: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)

    def text(self) -> str:
        # toPlainText would turn French no-break spaces into ordinary ones.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def event(self, event: QEvent) -> bool:
        if _is_for_campaign(
            event, lambda: self.document().isUndoAvailable(), lambda: self.document().isRedoAvailable()
        ):
            event.ignore()
            return False
        return super().event(event)


class SavedText(TextEdit):
    """Several lines that save themselves, like SavedLine."""

    edited = Signal(str)

    def __init__(self, context: Flusher, name: str, *, placeholder: str = "") -> None:
        super().__init__(name, placeholder=placeholder)
        self.owner: Any = None
        self._context, self._draft = context, _Draft(self, context, required=False)
        self.document().contentsChanged.connect(self._draft.touch)

    def load(self, text: str, owner: Any = None) -> None:
        self._draft.load(text, owner)

    def flush(self) -> None:
        self._draft.save()

    def replace_text(self, text: str) -> None:
        if text != self.text():
            position = self.textCursor().position() if self.hasFocus() else 0
            self.setPlainText(text)
            cursor = self.textCursor()
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
        self.document().clearUndoRedoStacks()

    def _has_room_for(self, added: str) -> bool:
        """Refused here, only the addition is lost; refused by the campaign, all that is not saved yet would be."""
        excess = len(self.text()) - len(self.textCursor().selectedText()) + len(added) - MAX_NOTES
        if excess > 0:
            self._context.refuse(f"Rien n’a été ajouté : ce texte dépasserait {thousands(MAX_NOTES)} caractères.")
        return excess <= 0

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self._has_room_for(source.text()):
            super().insertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = event.text()
        writes = typed == "\r" or (typed and typed.isprintable())
        if not writes or self._has_room_for(typed):
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        (self._draft.leave if _really_left(event) else self._draft.save)()
