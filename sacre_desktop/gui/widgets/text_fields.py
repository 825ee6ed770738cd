"""Fields for words: a plain one, a search box, and those that save themselves."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, Protocol

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStyle, QStyleOptionFrame

from sacre_desktop.gui.widgets.labels import Role, elided, restyle
from sacre_desktop.gui.widgets.text_visits import Visits
from sacre_desktop.rules.base.edits import erased
from sacre_desktop.rules.base.french import thousands
from sacre_desktop.rules.base.limits import MAX_NOTES
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.model.state import State

PAUSE_MS = 900
LONGEST_UNSAVED_MS = 2500
_undo_steps = count()
_TEXT_MARGIN = 2
"""QLineEdit's own, on each side."""


class Flusher(Protocol):
    """The Context, as far as a field needs it."""

    @property
    def flushing(self) -> SignalInstance: ...

    def refuse(self, text: str) -> None: ...


class TextWriter(Protocol):
    """See `gui.typed_text.TypedText`."""

    def set_being_typed(self, key: Hashable, typed: bool) -> None: ...

    def unsaved(self, key: Hashable) -> str | None: ...

    def visits(self, key: Hashable) -> Visits: ...

    def write(self, key: Hashable, make: Callable[[State], Command | None], merge: str, text: str) -> str: ...


class TextContext(Flusher, Protocol):
    @property
    def typed_text(self) -> TextWriter: ...

    def notify(self, text: str) -> None: ...


TextCommand = Callable[[State, Any, str], Command | None]
"""The command that stores a text, from the state, the text's owner and the text. It may be called long afterwards."""


def _history_move(event: QEvent) -> bool | None:
    """Says whether this is the key of redo (True), of undo (False), or neither."""
    if not isinstance(event, QKeyEvent):
        return None
    if event.matches(QKeySequence.StandardKey.Undo):
        return False
    return True if event.matches(QKeySequence.StandardKey.Redo) or _is_control(event, Qt.Key.Key_Y) else None


def _is_control(event: QKeyEvent, key: Qt.Key) -> bool:
    return event.key() == key and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


def _takes_key(field: "LineEdit | TextEdit", event: QEvent) -> bool:
    """Keeps undo and redo for a field that has its own, and leaves Ctrl+K to the window."""
    forward, asking = _history_move(event), event.type() == QEvent.Type.ShortcutOverride
    if asking and isinstance(event, QKeyEvent) and (forward is not None or _is_control(event, Qt.Key.Key_K)):
        event.setAccepted(forward is not None and field.keeps_undo())
        return True
    if event.type() == QEvent.Type.KeyPress and forward is not None and field.keeps_undo():
        field.move_in_history(forward=forward)
        return True
    return False


class LineEdit(QLineEdit):
    """Use it for any QLineEdit: it is named, and once it is typed in, Ctrl+Z no longer reaches the campaign."""

    def __init__(self, name: str, text: str = "", *, placeholder: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def keeps_undo(self) -> bool:
        return self.can_move(forward=False) or self.can_move(forward=True)

    def can_move(self, *, forward: bool) -> bool:
        return self.isRedoAvailable() if forward else self.isUndoAvailable()

    def move_in_history(self, *, forward: bool) -> None:
        (self.redo if forward else self.undo)()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints a text too long for the field from its beginning and ending in …, until it is typed in."""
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
        return _takes_key(self, event) or super().event(event)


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
    """The text of a self-saving field that the campaign does not have yet."""

    def __init__(self, field: "SavedLine | SavedText", context: TextContext, *, required: bool) -> None:
        super().__init__(field)
        self._field, self._context, self._required = field, context, required
        self.command: TextCommand | None = None
        self._stored = self._before_visit = ""
        self._undo_step = next(_undo_steps)
        self._dirty = self._saving = self._showing = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._deadline = QTimer(self, singleShot=True, interval=LONGEST_UNSAVED_MS)
        self._pause.timeout.connect(self.save)
        self._deadline.timeout.connect(self.save)
        context.flushing.connect(self.end_step)

    def touch(self) -> None:
        if not self._showing:
            self._set_dirty(True)
            self._pause.start()
            if not self._deadline.isActive():
                self._deadline.start()

    def save(self) -> None:
        self._pause.stop()
        self._deadline.stop()
        if not self._dirty:
            return
        text = self._field.text()
        if self._required and not text.strip():
            return
        self._set_dirty(False)
        if text == self._stored:
            return
        if erased(self._stored, text):
            # Merged into the same step, this text would take the saved one's place in the file.
            self._undo_step = next(_undo_steps)
        self._stored, self._saving = text, True
        try:
            self._write(text)
            self._field.edited.emit(text)
        finally:
            self._saving = False

    def end_step(self) -> None:
        """Saves, and makes what is typed from now on another undo step."""
        self.save()
        self._undo_step = next(_undo_steps)

    def move_in_history(self, *, forward: bool) -> None:
        """Undoes or redoes this visit's typing, then that of the others."""
        field = self._field
        if field.can_move(forward=forward):
            # What is undone before it is saved would be in no revision for the Corbeille.
            if has_new_words := erased(field.text(), self._stored):
                self.save()
            (field.redo if forward else field.undo)()
            if has_new_words:
                self.save()
        elif self._visits.can_move(field.text(), forward=forward):
            self._move_by_visit(forward=forward)
        else:
            verb = "rétablir" if forward else "annuler"
            self._context.notify(f"Plus rien à {verb} dans ce texte. Pour une autre étape : Édition › {verb.title()}.")
            return
        self._context.notify(f"Frappe {'rétablie' if forward else 'annulée'} dans ce texte.")

    def load(self, text: str, owner: Any) -> None:
        unsaved = self._context.typed_text.unsaved(self._key(owner))
        text = text if unsaved is None else unsaved
        if owner != self._field.owner:
            self.end_step()
            self._end_visit()
            self._field.owner, self._stored = owner, text
            self._show()
            return
        # The campaign may store less than was typed (a trailing space), which must not vanish under the cursor.
        being_typed = self._dirty or (self._field.hasFocus() and (self._saving or text == self._stored))
        self._stored = text
        if not being_typed and text != self._field.text():
            self._end_visit()
            self._show()

    def leave(self) -> None:
        self.end_step()
        self._end_visit()
        self._show()

    def lose_focus(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.PopupFocusReason:
            self.save()
        elif event.reason() == Qt.FocusReason.ActiveWindowFocusReason:
            self.end_step()
        else:
            self.leave()

    @property
    def _visits(self) -> Visits:
        return self._context.typed_text.visits(self._key(self._field.owner))

    def _end_visit(self) -> None:
        if self.command:
            self._visits.add(self._before_visit, self._field.text())

    def _move_by_visit(self, *, forward: bool) -> None:
        field, visits = self._field, self._visits
        # Replacing the text empties Qt's stack, so what it could still redo becomes a visit.
        while field.can_move(forward=True):
            field.redo()
        if field.text() != self._before_visit:
            self._end_visit()
            visits.move(forward=False)
        self._show(visits.move(forward=forward))
        self.touch()
        self.save()

    def _write(self, text: str) -> None:
        owner, command = self._field.owner, self.command
        if command and (
            refusal := self._context.typed_text.write(
                self._key(owner), lambda state: command(state, owner, text), f"typing:{self._undo_step}", text
            )
        ):
            self._context.refuse(refusal)

    def _key(self, owner: Any) -> Hashable:
        """The same for a field that is built again."""
        return self._field.accessibleName(), owner

    def _set_dirty(self, dirty: bool) -> None:
        if dirty != self._dirty:
            self._dirty = dirty
            self._context.typed_text.set_being_typed(id(self), dirty)

    def _show(self, text: str | None = None) -> None:
        self._set_dirty(False)
        self._showing = True
        self._field.replace_text(self._stored if text is None else text)
        self._before_visit = self._field.text()
        self._showing = False


class _Saving:
    """What the two self-saving fields share."""

    _draft: _Draft
    owner: Any = None

    def saves(self, command: TextCommand) -> None:
        self._draft.command = command

    def load(self, text: str, owner: Any = None) -> None:
        self._draft.load(text, owner)

    def flush(self) -> None:
        self._draft.save()

    def move_in_history(self, *, forward: bool) -> None:
        self._draft.move_in_history(forward=forward)


class SavedLine(_Saving, LineEdit):
    """A line that saves itself: on Enter, on focus loss, on `Context.flush`, and every few seconds of typing.

    Give it its command with `saves`. All that is typed in one visit is one undo step, until it erases saved text.
    Fill it from `refresh()` with `load(text, owner)`, never `setText`: that spares what is being typed. `owner` (an
    id) says whose text it is. `edited(text)` fires at each save, for a text that has no command of its own.
    A `required` line never saves blank. A `quiet` one looks like a label until hovered.
    """

    edited = Signal(str)

    def __init__(
        self,
        context: TextContext,
        name: str,
        *,
        placeholder: str = "",
        required: bool = False,
        quiet: bool = False,
        role: Role = "body",
    ) -> None:
        super().__init__(name, placeholder=placeholder)
        restyle(self, quiet=quiet, role=role)
        self._draft = _Draft(self, context, required=required)
        self.textEdited.connect(self._draft.touch)
        self.returnPressed.connect(self._draft.leave)

    def keeps_undo(self) -> bool:
        return self._draft.command is not None or super().keeps_undo()

    def replace_text(self, text: str) -> None:
        position = self.cursorPosition() if self.hasFocus() else 0
        self.setText(text)
        self.setCursorPosition(min(position, len(text)))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._draft.lose_focus(event)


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

    def keeps_undo(self) -> bool:
        return self.can_move(forward=False) or self.can_move(forward=True)

    def can_move(self, *, forward: bool) -> bool:
        return self.document().isRedoAvailable() if forward else self.document().isUndoAvailable()

    def move_in_history(self, *, forward: bool) -> None:
        (self.redo if forward else self.undo)()

    def event(self, event: QEvent) -> bool:
        return _takes_key(self, event) or super().event(event)


class SavedText(_Saving, TextEdit):
    """A field of several lines that save themselves, like SavedLine."""

    edited = Signal(str)

    def __init__(self, context: TextContext, name: str, *, placeholder: str = "") -> None:
        super().__init__(name, placeholder=placeholder)
        self._context, self._draft = context, _Draft(self, context, required=False)
        self.document().contentsChanged.connect(self._draft.touch)

    def keeps_undo(self) -> bool:
        return self._draft.command is not None or super().keeps_undo()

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
        self._draft.lose_focus(event)
