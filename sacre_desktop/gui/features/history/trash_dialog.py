"""Édition › « Corbeille », and the earlier versions of a page."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QStackedWidget, QTextEdit

from sacre_desktop.gui.core.command_dialog import CommandDialog
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.history.places import places_of
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import EmptyState, column, holder, label, named, row
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts
from sacre_desktop.gui.widgets.combo_box import ComboBox
from sacre_desktop.gui.widgets.listing import Line, Listing
from sacre_desktop.gui.widgets.text_fields import SearchField, TextEdit
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.names import unaccented
from sacre_desktop.rules.history.restoring import has_its_place, restoring
from sacre_desktop.rules.history.trash import Lost, LostRow, LostText, in_trash, page_versions, read_once
from sacre_desktop.rules.history.versions import NotKept
from sacre_desktop.rules.model.character import Character
from sacre_desktop.rules.model.scenario import Page
from sacre_desktop.text.numbers import counted
from sacre_desktop.text.trash import described


def open_trash(context: Context) -> None:
    context.flush()
    when_empty = "La corbeille est vide", "Ce que vous supprimez, effacez ou annulez se retrouve ici."
    lost = in_trash(context.state, context.campaign.versions, context.campaign.not_kept())
    TrashDialog(context, "Corbeille", lost, when_empty).open()


def open_page_versions(context: Context, page: Id) -> None:
    context.flush()
    versions = [[each] for each in page_versions(context.state, context.campaign.versions, page)]
    title = f"Versions précédentes de {quote(context.state.get(Page, page).title)}"
    when_empty = "Aucune autre version", "Chaque fois que vous retouchez la page, son texte d’avant se retrouve ici."
    PageVersionsDialog(context, title, versions, when_empty).open()


class TrashDialog(CommandDialog):
    """A line for each of `groups`, which holds the versions of one thing, and beside it the one to bring back."""

    def __init__(
        self, context: Context, title: str, groups: Sequence[Sequence[Lost]], when_empty: tuple[str, str]
    ) -> None:
        super().__init__(context, title, accept="Récupérer", cancel="Fermer")
        past = read_once(context.campaign.versions)
        self._groups, self._when_empty = groups, when_empty
        self._described = [[described(context.state, past, lost) for lost in group] for group in groups]
        self._searched = cache(self._searched_text)
        self._found: dict[int, list[int]] = {}
        self._search = SearchField("Chercher", "Un nom, un mot du texte…")
        self._list, self._version = Listing(title), named(ComboBox(), "Version")
        self._text, self._outcome = TextEdit("Contenu"), label("", "muted", wrap=True)
        self._text.setReadOnly(True)
        self._text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._empty, self._pages = EmptyState("", ""), QStackedWidget()
        shown = column(self._version, (self._text, 1), self._outcome, spacing=6)
        self._pages.addWidget(holder(row((self._list, 4), (shown, 6), spacing=12)))
        self._pages.addWidget(self._empty)
        self.body.addWidget(self._search)
        self.body.addWidget(self._pages, 1)
        self._search.setVisible(bool(groups))
        self._search.textChanged.connect(self._filter)
        self._search.went_down.connect(self._list.setFocus)
        self._list.chosen.connect(self._show_group)
        add_shortcuts(self._list, Action("Récupérer", self.accept_button.click, "Return", ("Enter",)), focused=True)
        self._version.activated.connect(self._show_version)
        self._filter()
        self.fit_in_window(*((1000, 620) if groups else (560, 300)))

    def submit(self) -> bool:
        if (group := self._list.value()) is None:
            return False
        context, version, before = self.context, self._version.currentData(), self.context.state
        lost, words = self._groups[group][version], self._described[group][version]
        title = f"{words.title} · {words.kind}" if isinstance(lost, LostText) else words.title
        if not (done := self.commit(restoring(before, context.campaign.versions, lost, title))):
            return False
        if places := places_of(done.state, {key: before.find(*key) for key in done.changes}, done.fight):
            next((each for each in places if done.created in each.subjects), places[0]).show(context)
        is_left_out = done.created in done.state.table(Character) and done.state.current_fight
        hint = " Pour le combat en cours, passez par Ajouter." if is_left_out else ""
        context.notify(f"Récupéré : {title}.{hint}")
        return True

    def line(self, group: int, versions: Sequence[int]) -> Line:
        first = self._described[group][versions[0]]
        others = f" (+ {len(versions) - 1})" if versions[1:] else ""
        return Line(group, first.title, first.when + others, first.kind)

    def _searched_text(self, group: int, version: int) -> str:
        each = self._described[group][version]
        return unaccented(f"{each.title} {each.kind} {each.body}")

    def _is_listed(self, group: int, version: int, words: Sequence[str]) -> bool:
        """Only a search finds the versions before a typing mistake, which would bury the rest."""
        if words:
            return all(word in self._searched(group, version) for word in words)
        lost = self._groups[group][version]
        return not (isinstance(lost, LostText) and lost.is_typo)

    def _filter(self) -> None:
        words = unaccented(self._search.text()).split()
        found = (
            [each for each in range(len(versions)) if self._is_listed(group, each, words)]
            for group, versions in enumerate(self._groups)
        )
        self._found = {group: versions for group, versions in enumerate(found) if versions}
        self._list.show_lines([self.line(group, versions) for group, versions in self._found.items()])
        self._pages.setCurrentIndex(not self._found)
        self.accept_button.setVisible(bool(self._found))
        title, text = ("Rien ne correspond", "") if words else self._when_empty
        self._empty.title.setText(title)
        self._empty.text.setText(text)
        self._show_group()

    def _show_group(self) -> None:
        if (group := self._list.value()) is not None:
            self._version.clear()
            for version in self._found[group]:
                self._version.addItem(self._described[group][version].when, version)
            self._version.setVisible(self._version.count() > 1)
            self._show_version()

    def _show_version(self) -> None:
        group, version, state = self._list.value(), self._version.currentData(), self.context.state
        lost, outcome = self._groups[group][version], ""
        self._text.setPlainText(self._described[group][version].body)
        self._text.setExtraSelections([])
        if isinstance(lost, LostText) and not has_its_place(state, lost):
            outcome = "Sa place n’existe plus : ce texte deviendra une page du scénario."
        elif isinstance(lost, LostText):
            present = state.find(lost.field.kind, lost.owner)
            if text := lost.field.read(present) if present else "":
                marked = " Ce qui lui manque est surligné." if self._mark_lines_not_in(text) else ""
                outcome = f"Le texte actuel sera remplacé, et restera récupérable.{marked}"
        elif isinstance(lost, LostRow) and (lost.table, lost.value.key) in state.book.with_hidden().index:
            outcome = "La ligne actuelle sera remplacée, et restera récupérable."
        elif isinstance(lost, NotKept):
            outcome = "Cette version prendra la place de celle que la fusion a gardée."
        self._outcome.setText(outcome)
        self._outcome.setVisible(bool(outcome))
        self.show_error("")

    def _mark_lines_not_in(self, present: str) -> bool:
        """Highlights them, scrolls to the first, and says whether there are any."""
        document, marks = self._text.document(), []
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            if block.text() not in present:
                mark = QTextEdit.ExtraSelection()
                mark.cursor = QTextCursor(block)
                mark.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                mark.format.setBackground(theme.color("selected_row"))
                marks.append(mark)
        self._text.setExtraSelections(marks)
        if marks:
            self._text.setTextCursor(QTextCursor(marks[0].cursor.block()))
            self._text.centerCursor()
        return bool(marks)


class PageVersionsDialog(TrashDialog):
    def line(self, group: int, versions: Sequence[int]) -> Line:
        version = self._described[group][0]
        return Line(group, version.when, counted(len(version.body.split()), "mot"))
