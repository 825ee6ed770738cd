"""The « Préparation » screen: the scenario, the encounters and the bestiary, a tab each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.core.screen import Screen, View
from sacre_desktop.gui.generated.prep_screen import Ui_PrepScreen
from sacre_desktop.gui.screens.prep import actions
from sacre_desktop.gui.screens.prep.bestiary.tab import Bestiary
from sacre_desktop.gui.screens.prep.encounters.tab import Encounters
from sacre_desktop.gui.screens.prep.scenario.tab import ScenarioTab
from sacre_desktop.gui.screens.prep.tab import Tab
from sacre_desktop.gui.widgets import Segmented, tooltip
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts
from sacre_desktop.rules.model.bestiary import Creature, Encounter
from sacre_desktop.rules.model.scenario import Page

_TABS = (actions.SCENARIO, actions.ENCOUNTERS, actions.BESTIARY)
_TAB_OF: dict[type[Any], str] = {
    Page: actions.SCENARIO.title,
    Encounter: actions.ENCOUNTERS.title,
    Creature: actions.BESTIARY.title,
}


class PrepScreen(Screen):
    """`reveal` takes the id of a page, an encounter or a creature, `(page, words)`, or the title of a tab."""

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context, parent)
        ui = self._ui = Ui_PrepScreen()
        ui.setupUi(self)
        self._halves: dict[str, Tab] = {
            actions.SCENARIO.title: ScenarioTab(context, ui.pages),
            actions.ENCOUNTERS.title: Encounters(context, ui.pages),
            actions.BESTIARY.title: Bestiary(context, ui.pages),
        }
        self._to_tabs = [tab(partial(self.reveal, tab.title)) for tab in _TABS]
        self._tabs = Segmented("Partie de la préparation", [(title, title) for title in self._halves])
        self._tabs.setToolTip(tooltip("\n".join(f"{tab.title} : {tab.cap}" for tab in _TABS)))
        self._tabs.chosen.connect(self._show)
        ui.tabs_slot.addWidget(self._tabs)
        for half in self._halves.values():
            ui.pages.addWidget(half)
            ui.toolbar_slot.addWidget(half.toolbar)
        add_shortcuts(self, *self._to_tabs)
        filled = (title for kind, title in _TAB_OF.items() if context.state.table(kind))
        self._show(next(filled, actions.ENCOUNTERS.title))

    def reveal(self, target: object) -> None:
        wanted = target[0] if isinstance(target, tuple) else target
        if title := next((title for kind, title in _TAB_OF.items() if wanted in self.context.state.table(kind)), ""):
            self._show(title).reveal(target)
        elif isinstance(target, str) and target in self._halves:
            self._show(target).take_focus()

    def view(self) -> View:
        return self._halves[self._tabs.value()].view()._replace(part=self._tabs.value())

    def available_actions(self) -> list[Action]:
        """A hidden tab lends only those that the palette lists anywhere."""
        return self._to_tabs + [
            replace(action, run=partial(self._call, title, action.run))
            for title, tab in self._halves.items()
            for action in tab.available_actions()
            if tab is self._ui.pages.currentWidget() or action.palette == "anywhere"
        ]

    def print_request(self) -> PrintRequest:
        return self._halves[self._tabs.value()].print_request()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.focusWidget() is None:
            self._halves[self._tabs.value()].take_focus()

    def _call(self, title: str, callback: Callable[[], object]) -> None:
        self._show(title)
        callback()

    def _show(self, title: str) -> Tab:
        self.context.flush()
        shown = self._halves[title]
        self._tabs.set_value(title)
        # Hiding comes first: side by side, even for an instant, the toolbars would widen the window.
        for half in sorted(self._halves.values(), key=lambda each: each is shown):
            half.toolbar.setVisible(half is shown)
        self._ui.pages.setCurrentWidget(shown)
        shown.catch_up()
        return shown
