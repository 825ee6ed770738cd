"""The bestiary: the table on the left, the selected creature on the right."""

from collections.abc import Iterator, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from sacre_desktop.gui.asking.choosing import choose
from sacre_desktop.gui.context import PREP, Context
from sacre_desktop.gui.prep import sources
from sacre_desktop.gui.prep.creature_editor import CreatureEditor
from sacre_desktop.gui.prep.creature_pickers import pick_tag
from sacre_desktop.gui.prep.creature_table import CreatureTable
from sacre_desktop.gui.prep.tab import DUPLICATE_KEY, NEW_KEY, Tab, cap
from sacre_desktop.gui.screen import PaletteCommand
from sacre_desktop.gui.widgets import (
    Button,
    Card,
    EmptyState,
    FlowLayout,
    SearchField,
    column,
    holder,
    label,
    named,
    row,
    rule,
    scrolled,
)
from sacre_desktop.gui.widgets.combo_box import ComboBox
from sacre_desktop.gui.widgets.menu_button import Entry, with_menu
from sacre_desktop.gui.widgets.picker import Pick, Picker
from sacre_desktop.rules.base.french import listed, quote
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.model.bestiary import Creature, Encounter, Participant
from sacre_desktop.rules.prep.creatures import create_creature, delete_creatures, tag_creatures, tags_in_use
from sacre_desktop.rules.prep.encounters import encounters_with, save_encounter, with_participant
from sacre_desktop.text.numbers import counted
from sacre_desktop.text.preparation import foes_of


class Bestiary(Tab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tagged: Mapping[Id, Creature] | None = None
        self._search = SearchField("Chercher une créature", "Nom, étiquette ou arme…")
        self._tag = named(ComboBox(), "Filtrer par étiquette")
        self._tag.let_shrink()
        self._tag.setMinimumContentsLength(17)
        self._table, self._count, self._editor = CreatureTable(), label(role="small"), CreatureEditor(context)
        self._many = EmptyState("", "", Button("Ajouter une étiquette", self._tag_selection, icon="plus"))
        self._none = EmptyState("Aucune créature", "", Button("Tout afficher", self._clear_search))
        self._detail = QStackedWidget()
        for page in (scrolled(self._editor), self._many, self._none):
            self._detail.addWidget(page)
        self._duplicate = Button("Dupliquer", self.duplicate, tip=cap(DUPLICATE_KEY))
        self._actions = holder(
            FlowLayout(
                Button("Mettre dans une rencontre", self._enlist),
                self._duplicate,
                Button("Supprimer", self.delete, "danger", tip="Suppr, dans la liste"),
            )
        )
        self._starters = Button("Ajouter les créatures de départ", lambda: sources.add_starters(context), "link")
        self._export = with_menu(Button("Exporter"), self._exports)
        self.toolbar = holder(
            row(
                with_menu(Button("Importer"), self._imports),
                self._export,
                Button(
                    "Tirer au sort",
                    lambda: sources.roll_foe(context),
                    icon="dices",
                    tip="Un adversaire, selon les règles de création",
                ),
                Button("D’après un personnage", lambda: sources.copy_character(context), icon="user"),
                Button("Nouvelle créature", self.create_new, "primary", icon="plus", tip=cap(NEW_KEY)),
            )
        )
        listing = column(
            row((self._search, 1), self._tag), (self._table, 1), row((self._count, 1), self._starters), spacing=6
        )
        card = Card((self._detail, 1), rule(), self._actions)
        self.fill(self._empty_state(), self._search, row((listing, 6), (card, 5), spacing=14))
        self._search.textChanged.connect(self._filter)
        self._search.went_down.connect(self._table.setFocus)
        self._search.returnPressed.connect(self._edit)
        self._tag.currentIndexChanged.connect(self._filter)
        self._table.selected.connect(self._show_selection)
        self._table.activated.connect(self._edit)

        QShortcut(QKeySequence("Del"), self._table, self.delete, context=Qt.ShortcutContext.WidgetShortcut)
        self.add_key("Ctrl+F", self._search_again)
        self.add_key("Ctrl+V", lambda: sources.paste(context))

    def refresh(self) -> None:
        creatures = self.context.state.table(Creature)
        self.show_filled(bool(creatures))
        self._export.setEnabled(bool(creatures))
        if creatures is not self._tagged:
            self._tagged = creatures
            self._list_tags()
            self._starters.setVisible(bool(creatures and sources.missing_starters(self.context)))
        self._filter()

    def reveal(self, target: object) -> None:
        assert isinstance(target, int)
        if all(creature.id != target for creature in self._table.shown):
            self._clear_search()
        self._table.select(target)
        self._table.setFocus()

    def commands(self) -> list[PaletteCommand]:
        entries = (*self._imports(), *self._exports())
        return [
            PaletteCommand("Nouvelle créature", self.create_new),
            PaletteCommand("Tirer un adversaire au sort", lambda: sources.roll_foe(self.context)),
            PaletteCommand("Nouvelle créature d’après un personnage", lambda: sources.copy_character(self.context)),
            PaletteCommand("Ajouter les créatures de départ", lambda: sources.add_starters(self.context)),
            *(PaletteCommand(f"Bestiaire : {text[0].lower()}{text[1:]}", call) for text, call in entries),
        ]

    def create_new(self) -> None:
        self._create(Creature("Nouvelle créature", pv=6))

    def duplicate(self) -> None:
        self.context.flush()
        if len(selection := self._table.selection()) == 1:
            self._create(selection[0])

    def delete(self) -> None:
        self.context.flush()
        gone = [creature.id for creature in self._table.selection()]
        touched = [quote(encounter.name) for encounter in encounters_with(self.context.state, gone)]
        if gone and (done := self.context.run(delete_creatures(gone))):
            where = f", ici et dans {listed(touched)}" if touched else ""
            self.context.notify(f"{done.title}{where}. Ctrl Z pour annuler.")

    def _empty_state(self) -> EmptyState:
        return EmptyState(
            "Le bestiaire est vide",
            "Le livre ne décrit aucune créature. Prenez celles de départ, faites maison et dosées pour des héros "
            "de niveau 1, écrivez les vôtres, ou importez un tableur.",
            Button("Ajouter les créatures de départ", lambda: sources.add_starters(self.context), "primary"),
            Button("Écrire une créature", self.create_new),
            Button("Importer un fichier…", lambda: sources.import_file(self.context)),
        )

    def _imports(self) -> Iterator[Entry]:
        yield "Importer un tableur ou un export…", partial(sources.import_file, self.context)
        yield "Coller des lignes…", partial(sources.paste, self.context)

    def _exports(self) -> Iterator[Entry]:
        everything, selection = list(self.context.state.table(Creature)), [each.id for each in self._table.selection()]
        for words, ids in (("tout", everything), ("la sélection", selection if selection != everything else [])):
            if ids:
                yield (
                    f"Exporter {words} pour un tableur (CSV)…",
                    partial(sources.export_csv, self.context, ids),
                )
                yield (
                    f"Exporter {words} pour une autre campagne (JSON)…",
                    partial(sources.export_json, self.context, ids),
                )

    def _create(self, creature: Creature) -> None:
        if done := self.context.run(create_creature(creature)):
            self.context.go(PREP, done.created)
            self._edit()

    def _edit(self) -> None:
        if self._editor.isVisible():
            self._editor.name.setFocus()
            self._editor.name.selectAll()

    def _search_again(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    def _clear_search(self) -> None:
        self._search.clear()
        self._tag.setCurrentIndex(0)

    def _list_tags(self) -> None:
        chosen = self._tag.currentData()
        with QSignalBlocker(self._tag):
            self._tag.clear()
            self._tag.addItem("Toutes les étiquettes", "")
            for tag in tags_in_use(self.context.state):
                self._tag.addItem(tag, tag)
            self._tag.setCurrentIndex(max(0, self._tag.findData(chosen, Qt.ItemDataRole.UserRole)))

    def _filter(self) -> None:
        creatures = self.context.state.table(Creature)
        self._table.show_creatures(creatures, self._search.text(), self._tag.currentData() or "")
        shown = len(self._table.shown)
        self._count.setText(counted(shown, "créature") + (f" sur {len(creatures)}" if shown < len(creatures) else ""))
        self._show_selection()

    def _show_selection(self) -> None:
        selection = self._table.selection()
        self._actions.setEnabled(bool(selection))
        self._duplicate.setEnabled(len(selection) == 1)
        self._detail.setCurrentIndex(0 if len(selection) == 1 else 1 if selection else 2)
        if len(selection) == 1:
            self._editor.show_creature(selection[0].id)
        self._many.title.setText(counted(len(selection), "créature"))
        self._many.text.setText(listed(creature.name for creature in selection))
        nothing_fits = not self._table.shown
        self._none.text.setText("Rien ne répond à cette recherche." if nothing_fits else "Choisissez-en une à gauche.")

    def _tag_selection(self) -> None:
        chosen = [creature.id for creature in self._table.selection()]
        pick_tag(self.context, lambda tag: self.context.run(tag_creatures(chosen, tag)))

    def _enlist(self) -> None:
        context, selection = self.context, self._table.selection()
        state = context.state

        def join(encounter: Encounter) -> object:
            for creature in selection:
                encounter = with_participant(state, encounter, Participant(creature.id))
            if done := context.run(save_encounter(encounter)):
                context.go(PREP, done.created or encounter.id)
            return done

        picks = [Pick(each.name, each, foes_of(state, each)) for each in state.all(Encounter)]
        picker = Picker("Rencontre", [Pick("Nouvelle rencontre", Encounter(selection[0].name)), *picks])
        choose(context, "Mettre dans une rencontre", picker, join)
