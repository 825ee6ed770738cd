"""The GM's dated notes."""

import re
from datetime import date

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QStackedWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.campaign.section import Section
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.widgets import (
    AZERTY_DIGITS,
    Button,
    Card,
    EmptyState,
    LineEdit,
    SavedLine,
    SavedText,
    SearchField,
    column,
    holder,
    label,
    row,
)
from sacre_desktop.gui.widgets.listing import Line, Listing
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import MAX_NAME, Id
from sacre_desktop.rules.base.names import matches
from sacre_desktop.rules.campaign.notes import UNTITLED, add_note, dated_notes, delete_note, edit_note
from sacre_desktop.rules.model.world import DatedNote
from sacre_desktop.text.dates import long_date

_ISO = Qt.DateFormat.ISODate
_TYPED_DATE = re.compile(r"([0-9]{1,2})[/. -]([0-9]{1,2})[/. -]([0-9]{4}|[0-9]{2})")
_PREVIEW = 120


def note_date(note: DatedNote) -> str:
    day = QDate.fromString(note.date, _ISO)
    return long_date(date(day.year(), day.month(), day.day())) if day.isValid() else note.date


def _typed_date(text: str) -> QDate:
    found = _TYPED_DATE.fullmatch(text.strip()) or _TYPED_DATE.fullmatch(text.strip().translate(AZERTY_DIGITS))
    if not found:
        return QDate()
    return QDate(int(found[3]) + (2000 if len(found[3]) == 2 else 0), int(found[2]), int(found[1]))


class NotesSection(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._search, self._list = SearchField("Chercher dans les notes"), Listing("Notes datées")
        self._nothing = label("Aucune note ne correspond.", "muted", wrap=True)
        self._title = SavedLine(context, "Titre de la note", placeholder=UNTITLED, quiet=True, role="heading")
        self._title.setMaxLength(MAX_NAME)
        self._date = LineEdit("Date de la note", placeholder="jj/mm/aaaa")
        self._date.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._text = SavedText(context, "Texte de la note", placeholder="Ce qui s’est passé, ce qui se prépare…")
        delete = Button("Supprimer la note", self._delete, "flat", icon="trash-2", icon_only=True)
        self._page = Card(row((self._title, 1), self._date, delete), (self._text, 1))
        empty = EmptyState(
            "Aucune note",
            "Le résumé d’une séance, une promesse faite à un PNJ, une idée pour la suite.",
            Button("Écrire la première note", self.add, "primary"),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(Card(empty))
        index = column(self._search, self._nothing, (self._list, 1))
        self._stack.addWidget(holder(row((index, 1), (self._page, 2), spacing=12)))
        new = Button("Nouvelle note", self.add, icon="plus")
        self.lay_out("Notes", "", "Pour vous seul : les joueurs ne les voient pas.", (self._stack, 1), buttons=(new,))
        self._connect()

    def _connect(self) -> None:
        self._search.textChanged.connect(self._show_again)
        self._search.went_down.connect(self._list.setFocus)
        self._list.chosen.connect(self._show_again)
        self._list.erased.connect(self._delete)
        self._title.saves(lambda state, note, text: edit_note(state.get(DatedNote, note).id, title=text))
        self._title.returnPressed.connect(self._text.setFocus)
        self._text.saves(lambda state, note, text: edit_note(state.get(DatedNote, note).id, text=text))
        self._date.editingFinished.connect(self._save_date)
        self.context.flushing.connect(self._save_date)

    def refresh(self) -> None:
        notes, query, shown = dated_notes(self.context.state), self._search.text(), self._list.value()
        being_written = self._page.isAncestorOf(self.focusWidget())
        found = [
            note
            for note in notes
            if not query
            or (being_written and note.id == shown)
            or matches(query, f"{note.title} {note_date(note)} {note.text}")
        ]
        self._list.show_lines([_line(note) for note in found])
        self._stack.setCurrentIndex(1 if notes else 0)
        self._nothing.setVisible(not found)
        self._page.setEnabled(bool(found))
        self._date.setFixedWidth(theme.px(112))
        note = self.context.state.find(DatedNote, self._list.value()) or DatedNote(0, "")
        if not self._date.isModified() or note.id != self._title.owner:
            self._date.setText(QDate.fromString(note.date, _ISO).toString("dd/MM/yyyy"))
        self._title.load(note.title, note.id)
        self._text.load(note.text, note.id)

    def reveal(self, target: object) -> None:
        if isinstance(target, int):
            self._search.clear()
            self._list.select(target)
            self._text.setFocus()
            self._text.moveCursor(QTextCursor.MoveOperation.End)

    def add(self) -> None:
        if done := self.context.run(add_note(QDate.currentDate().toString(_ISO))):
            self.reveal(done.created)

    def _show_again(self) -> None:
        self._save_date()
        self.invalidate()

    def _save_date(self) -> None:
        if not self._date.isModified():
            return
        typed, day = self._date.text(), _typed_date(self._date.text())
        self._date.setModified(False)
        if day.isValid():
            self.context.run(edit_note(self._title.owner, date=day.toString(_ISO)))
        else:
            self.context.refuse(f"{quote(typed)} n’est pas une date : écrivez par exemple 25/12/2026.")
        self.invalidate()

    def _delete(self) -> None:
        note: Id | None = self._list.value()
        self.context.flush()
        if note is not None:
            self.context.run(delete_note(note))


def _line(note: DatedNote) -> Line:
    start = " ".join(note.text[:_PREVIEW].split())
    return Line(note.id, note.title or UNTITLED, " · ".join(filter(None, (note_date(note), start))))
