"""The encounters: their list, the selected one, and its odds."""

from dataclasses import replace
from functools import partial

from sacre_desktop.gui.context import FIGHT, PREP, Context
from sacre_desktop.gui.prep import sources
from sacre_desktop.gui.prep.encounter_editor import EncounterEditor
from sacre_desktop.gui.prep.odds_panel import SIMULATE_KEY, OddsPanel
from sacre_desktop.gui.prep.tab import DUPLICATE_KEY, NEW_KEY, Tab, cap
from sacre_desktop.gui.print_request import PrintRequest
from sacre_desktop.gui.screen import PaletteCommand
from sacre_desktop.gui.widgets import Button, EmptyState, column, holder, row, scrolled
from sacre_desktop.gui.widgets.listing import Line, Listing
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.model.bestiary import Encounter
from sacre_desktop.rules.prep.encounters import delete_encounter, save_encounter, start_encounter
from sacre_desktop.text.preparation import foes_of

_START_KEY = "Ctrl+Return"


class Encounters(Tab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._list, self._editor, self._odds = (
            Listing("Liste des rencontres"),
            EncounterEditor(context),
            OddsPanel(context),
        )
        self._start = Button("Lancer le combat", self._start_selected, "primary", key=cap(_START_KEY))
        self.toolbar = holder(
            row(Button("Nouvelle rencontre", self.create_new, icon="plus", tip=cap(NEW_KEY)), self._start)
        )
        tools = (
            Button(text, callback, "flat", icon=icon, icon_only=True, tip=f"{text}{key}")
            for text, callback, icon, key in (
                ("Dupliquer la rencontre", self.duplicate, "copy", f" ({cap(DUPLICATE_KEY)})"),
                ("Imprimer la rencontre", self._print, "printer", f" ({cap('Ctrl+P')})"),
                ("Exporter la rencontre", self._export, "share", ""),
                ("Supprimer la rencontre", self.delete, "trash-2", " (Suppr, dans la liste)"),
            )
        )
        middle = column(row((self._editor.name, 1), *tools, spacing=2), (scrolled(self._editor), 1), spacing=6)
        empty = EmptyState(
            "Aucune rencontre",
            "Une rencontre réunit le groupe et ses adversaires. Simulez-la pour connaître ses chances, "
            "puis lancez-la d’un clic le soir venu.",
            Button("Préparer une rencontre", self.create_new, "primary"),
            Button("Ouvrir le bestiaire", lambda: context.go(PREP, "Bestiaire")),
        )
        self.fill(empty, self._list, row((self._list, 16), (middle, 44), (self._odds, 40), spacing=12))
        self._list.chosen.connect(self._show_selection)
        self._list.erased.connect(self.delete)
        # Out of the field, so that + adds foes rather than a sign to the name.
        self._editor.name.returnPressed.connect(self._list.setFocus)

        for key, button in (
            ("+", self._editor.add_foes),
            (_START_KEY, self._start),
            ("Ctrl+Enter", self._start),
            (SIMULATE_KEY, self._odds.button),
        ):
            self.add_key(key, partial(_press, button))

    def refresh(self) -> None:
        state = self.context.state
        encounters = state.encounters()
        self._list.show_lines([Line(each.id, each.name, foes_of(state, each)) for each in encounters])
        self._show_selection()

    def reveal(self, target: object) -> None:
        self._list.select(target)
        self._list.setFocus()

    def commands(self) -> list[PaletteCommand]:
        found = [PaletteCommand("Nouvelle rencontre", self.create_new)]
        for each in self.context.state.all(Encounter):
            found += [
                PaletteCommand(f"Lancer {quote(each.name)}", partial(self._start_fight, each.id)),
                PaletteCommand(f"Simuler {quote(each.name)}", partial(self._simulate, each.id)),
                PaletteCommand(f"Préparer {quote(each.name)}", partial(self.reveal, each.id)),
            ]
        return found

    def print_request(self) -> PrintRequest:
        self.catch_up()
        current = self._list.value()
        return PrintRequest("roster", encounter=current) if current else PrintRequest("sheets")

    def create_new(self) -> None:
        self._create(Encounter("Nouvelle rencontre"))

    def duplicate(self) -> None:
        self.context.flush()
        if encounter := self.context.state.find(Encounter, self._list.value()):
            self._create(replace(encounter, id=0))

    def delete(self) -> None:
        self.context.flush()
        if (current := self._list.value()) and (done := self.context.run(delete_encounter(current))):
            self.context.notify(f"{done.title}. Ctrl Z pour annuler.")

    def _create(self, encounter: Encounter) -> None:
        self.context.flush()
        if done := self.context.run(save_encounter(encounter)):
            self.reveal(done.created)
            self._rename()

    def _rename(self) -> None:
        self._editor.name.setFocus()
        self._editor.name.selectAll()

    def _show_selection(self) -> None:
        current = self._list.value()
        self.show_filled(current is not None)
        self._start.setVisible(current is not None)
        if current:
            self._editor.show_encounter(current)
        self._odds.follow(current)

    def _start_selected(self) -> None:
        if current := self._list.value():
            self._start_fight(current)

    def _start_fight(self, encounter: Id) -> None:
        self.context.flush()
        if self.context.run(start_encounter(encounter)):
            self.context.go(FIGHT)

    def _simulate(self, encounter: Id) -> None:
        self.reveal(encounter)
        self._odds.simulate()

    def _print(self) -> None:
        self.context.open_print(self.print_request())

    def _export(self) -> None:
        if current := self._list.value():
            sources.export_json(self.context, encounters=[current])


def _press(button: Button) -> None:
    if button.isVisible():
        button.click()
