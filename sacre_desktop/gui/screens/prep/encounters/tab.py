"""The encounters: their list, the selected one, and its odds."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core import window_actions
from sacre_desktop.gui.core.context import FIGHT, PREP, Context
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.core.screen import View
from sacre_desktop.gui.features.odds import automatic
from sacre_desktop.gui.screens.prep import actions
from sacre_desktop.gui.screens.prep.bestiary import sources
from sacre_desktop.gui.screens.prep.encounters.compose_dialog import open_compose
from sacre_desktop.gui.screens.prep.encounters.encounter_editor import EncounterEditor
from sacre_desktop.gui.screens.prep.encounters.encounter_list import EncounterList
from sacre_desktop.gui.screens.prep.encounters.evening_dialog import open_evening
from sacre_desktop.gui.screens.prep.encounters.odds_panel import OddsPanel
from sacre_desktop.gui.screens.prep.tab import Tab
from sacre_desktop.gui.widgets import (
    Button,
    EmptyState,
    FlowLayout,
    action_button,
    column,
    holder,
    row,
    scrolled,
)
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.rules.model.bestiary import Encounter
from sacre_desktop.rules.prep.encounters import delete_encounter, save_encounter, start_encounter


class Encounters(Tab):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._list, self._editor, self._odds = (
            EncounterList(context),
            EncounterEditor(context),
            OddsPanel(context),
        )
        self._new, delete = actions.NEW_ENCOUNTER(self.create_new), actions.DELETE(self.delete)
        start, duplicate, *_ = self._on_selection = (
            actions.START(self._start_selected),
            actions.DUPLICATE(self.duplicate),
            actions.ADD_FOES(partial(_press, self._editor.add_foes)),
            actions.SIMULATE(self._odds.start_or_stop),
            actions.BALANCE(self._odds.balance),
        )
        self._start = action_button(start, "primary")
        self.toolbar = holder(row(action_button(self._new, cap=False), self._start))
        self._compose, self._evening = actions.COMPOSE(self._open_compose), actions.EVENING(self._open_evening)
        helpers = FlowLayout(action_button(self._compose, "link"), action_button(self._evening, "link"), spacing=0)
        entries = (
            duplicate,
            Action("Imprimer…", self._print, window_actions.PRINT.key),
            Action("Exporter…", self._export),
            None,
            delete,
        )
        title = row((self._editor.name, 1), MenuButton("Autres actions sur la rencontre", lambda: entries, "flat"))
        middle = column(title, self._odds.verdict, (scrolled(self._editor), 1))
        empty = EmptyState(
            "Aucune rencontre",
            "Une rencontre réunit le groupe et ses adversaires. Simulez-la pour connaître ses chances, "
            "puis lancez-la d’un clic le soir venu.",
            Button("Préparer une rencontre", self.create_new, "primary"),
            action_button(self._compose),
            Button("Ouvrir le bestiaire", lambda: context.go(PREP, "Bestiaire")),
        )
        self.fill(
            empty,
            self._list,
            row(
                (column((self._list, 1), helpers, spacing=2), 19),
                (row((middle, 8), (self._odds, 7), spacing=12), 81),
                spacing=12,
            ),
        )
        self._list.chosen.connect(self._show_selection)
        self._list.judged.connect(lambda: self._odds.follow(self._list.value()))
        self._odds.kept.connect(lambda: self._list.pause(self._odds.running))
        self._list.erased.connect(self.delete)
        # Out of the field, so that + adds foes rather than a sign to the name.
        self._editor.name.returnPressed.connect(self._list.setFocus)
        add_shortcuts(self, self._new, *self._on_selection)

    def refresh(self) -> None:
        self._list.refresh()
        self._show_selection()

    def reveal(self, target: object) -> None:
        self._list.select(target)
        self._list.setFocus()

    def view(self) -> View:
        return View(subject=self._list.value())

    def available_actions(self) -> list[Action]:
        unasked = actions.AUTOMATIC_ODDS(
            self._switch_automatic, ticked=self.context.preferences.get(automatic.PREFERENCE, True)
        )
        return [self._new, self._compose, self._evening, unasked, *(self._on_selection if self._list.value() else ())]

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
            ready = self._editor.has_foes()
            self._start.set_kind("primary" if ready else "normal")
            self._editor.add_foes.set_kind("normal" if ready else "primary")
        self._odds.follow(current)

    def _start_selected(self) -> None:
        self.context.flush()
        if (current := self._list.value()) and self.context.run(start_encounter(current)):
            self.context.go(FIGHT)

    def _open_compose(self) -> None:
        open_compose(self.context, self.reveal)

    def _open_evening(self) -> None:
        open_evening(self.context, self._list.value())

    def _switch_automatic(self) -> None:
        preferences = self.context.preferences
        preferences.set(automatic.PREFERENCE, not preferences.get(automatic.PREFERENCE, True))
        self._list.show_verdicts()

    def _print(self) -> None:
        self.context.open_print(self.print_request())

    def _export(self) -> None:
        if current := self._list.value():
            sources.export_json(self.context, encounters=[current])


def _press(button: Button) -> None:
    if button.isVisible():
        button.click()
