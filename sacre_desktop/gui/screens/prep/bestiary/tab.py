"""The bestiary: the table on the left, the selected creature on the right."""

from collections.abc import Iterator, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from sacre_desktop.gui.core.context import PREP, Context
from sacre_desktop.gui.core.flyouts.choosing import choose
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.core.screen import View
from sacre_desktop.gui.screens.prep import actions
from sacre_desktop.gui.screens.prep.bestiary import sources
from sacre_desktop.gui.screens.prep.bestiary.creature_editor import CreatureEditor
from sacre_desktop.gui.screens.prep.bestiary.creature_pickers import pick_tag
from sacre_desktop.gui.screens.prep.bestiary.creature_table import CreatureTable
from sacre_desktop.gui.screens.prep.tab import Tab
from sacre_desktop.gui.widgets import (
    Button,
    Card,
    EmptyState,
    FlowLayout,
    action_button,
    column,
    holder,
    label,
    named,
    row,
    rule,
    scrolled,
)
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts
from sacre_desktop.gui.widgets.combo_box import ComboBox
from sacre_desktop.gui.widgets.menu_button import with_menu
from sacre_desktop.gui.widgets.picker import Pick, Picker
from sacre_desktop.gui.widgets.text_fields import SearchField
from sacre_desktop.rules.base.french import listed, quote
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.model.bestiary import Creature, Encounter, Participant
from sacre_desktop.rules.prep.creatures import create_creature, delete_creatures, tag_creatures, tags_in_use
from sacre_desktop.rules.prep.encounters import encounters_with, save_encounter, with_participant
from sacre_desktop.text.numbers import counted
from sacre_desktop.text.preparation import foes_of


class Bestiary(Tab):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context, parent)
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
        duplicate, delete = self._on_selection = actions.DUPLICATE(self.duplicate), actions.DELETE(self.delete)
        create, roll, copy, starters = self._additions = (
            actions.NEW_CREATURE(self.create_new),
            actions.ROLL_FOE(partial(sources.roll_foe, context)),
            actions.FROM_CHARACTER(partial(sources.copy_character, context)),
            actions.ADD_STARTERS(partial(sources.add_starters, context)),
        )
        self._duplicate = action_button(duplicate, cap=False)
        self._actions = holder(
            FlowLayout(
                Button("Mettre dans une rencontre", self._enlist),
                self._duplicate,
                action_button(delete, "danger", cap=False),
            )
        )
        self._starters = action_button(starters, "link")
        self._export = with_menu(Button("Exporter"), self._exports)
        self._create_button = action_button(create, "primary", cap=False)
        self.toolbar = holder(
            row(
                with_menu(Button("Importer"), self._imports),
                self._export,
                action_button(roll, text="Tirer au sort"),
                action_button(copy, text="D’après un personnage"),
                self._create_button,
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
        add_shortcuts(self._table, delete, focused=True)
        add_shortcuts(self, create, duplicate, actions.SEARCH(self._search_again), *self._imports())

    def refresh(self) -> None:
        creatures = self.context.state.table(Creature)
        self.show_filled(bool(creatures))
        self._export.setEnabled(bool(creatures))
        self._create_button.set_kind("primary" if creatures else "normal")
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

    def view(self) -> View:
        chosen = self._table.selection()
        return View(subject=chosen[0].id if len(chosen) == 1 else None)

    def available_actions(self) -> list[Action]:
        on_selection = self._on_selection if self._table.selection() else ()
        return [*self._additions, *on_selection, *self._imports(), *self._exports()]

    def print_request(self) -> PrintRequest:
        """The selection if there are several in it, else all that the search shows."""
        self.catch_up()
        chosen = selection if len(selection := self._table.selection()) > 1 else self._table.shown
        return PrintRequest("bestiary", creatures=tuple(creature.id for creature in chosen))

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
            action_button(self._additions[-1], "primary"),
            Button("Écrire une créature", self.create_new),
            Button("Importer un fichier…", lambda: sources.import_file(self.context)),
        )

    def _imports(self) -> Iterator[Action]:
        yield actions.IMPORT(partial(sources.import_file, self.context))
        yield actions.PASTE(partial(sources.paste, self.context))

    def _exports(self) -> Iterator[Action]:
        everything, selection = list(self.context.state.table(Creature)), [each.id for each in self._table.selection()]
        for words, ids in (("tout", everything), ("la sélection", selection if selection != everything else [])):
            if ids:
                yield Action(
                    f"Exporter {words} pour un tableur (CSV)…",
                    partial(sources.export_csv, self.context, ids),
                )
                yield Action(
                    f"Exporter {words} pour une autre campagne (JSON)…",
                    partial(sources.export_json, self.context, ids),
                )
        if everything:
            yield Action("Imprimer…", lambda: self.context.open_print(self.print_request()), icon="printer")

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
