"""« Simuler »: starts and stops the simulation of an encounter, and knows when its figures no longer hold."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy

from sacre_desktop.gui.context import Context
from sacre_desktop.gui.prep import actions
from sacre_desktop.gui.prep.odds_report import OddsReport
from sacre_desktop.gui.prep.odds_run import OddsRun
from sacre_desktop.gui.prep.what_if import WhatIf
from sacre_desktop.gui.widgets import (
    Card,
    EmptyState,
    action_button,
    column,
    label,
    named,
    restyle,
    rule,
    scrolled,
    tooltip,
)
from sacre_desktop.gui.widgets.combo_box import ComboBox
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.model.bestiary import Encounter
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.prep.simulation_setup import Trial
from sacre_desktop.text.numbers import thousands

_LEFT_OUT = (
    "La simulation laisse de côté la magie, les soins et la tactique : chacun frappe un ennemi au hasard, "
    "avec l’arme qu’il tient, et nul ne se rend. Qui finit à terre, mais en vie, ne compte pas pour mort."
)
_INVITATION = (
    "« Simuler » joue la rencontre des milliers de fois : "
    "telle quelle, avec un adversaire de moins, et avec un de plus."
)


class OddsPanel(Card):
    def __init__(self, context: Context) -> None:
        super().__init__(title="Chances", spacing=4)
        self._context = context
        self._encounter: Id | None = None
        self._run: OddsRun | None = None
        self._simulated: Trial | None = None
        self._stale = False
        self.button = action_button(actions.SIMULATE(self._start_or_stop))
        self.header.addWidget(self.button)
        self._status = label(role="small", wrap=True)
        self._progress = named(QProgressBar(), "Avancement de la simulation")
        policy = self._progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._progress.setSizePolicy(policy)
        self._varied = named(ComboBox(), "Adversaire en plus ou en moins")
        self._varied.setToolTip(tooltip("L’adversaire que l’on ôte ou que l’on ajoute"))
        self._varied.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._varied.activated.connect(self.simulate)
        self._report, self._what_if = OddsReport(), WhatIf()
        self._report.lay_out((), self._varied)
        self._what_if.changed.connect(self.simulate)
        self._waiting = EmptyState("Qui l’emportera ?", "")
        content = column(
            (self._waiting, 1), (self._report, 1), rule(), self._what_if, label(_LEFT_OUT, "small", wrap=True)
        )
        for part in (self._progress, self._status):
            self.body.addWidget(part)
        self.body.addWidget(scrolled(content), 1)
        context.closing.connect(self._stop)

    def follow(self, encounter: Id | None) -> None:
        """Figures are dropped for another encounter, and marked stale when this one no longer is what was played."""
        if encounter != self._encounter:
            self._encounter = encounter
            self._what_if.forget_die()
            self._drop()
        trial = self._trial()
        self._stale = self._run is not None and trial != self._simulated
        if self._stale:
            self._stop()
        self._waiting.text.setText((trial and _lack(trial)) or _INVITATION)
        self._show()

    def simulate(self) -> None:
        self._context.flush()
        self._drop()
        if trial := self._trial():
            if lack := _lack(trial):
                self._context.refuse(lack)
            else:
                self._start(trial)
        self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        """The fight that he goes on to needs the processor more. A minimised window is left to finish."""
        if not event.spontaneous() and self._run and self._run.running:
            self._stop()
            self._show()
        super().hideEvent(event)

    def _trial(self) -> Trial | None:
        state = self._context.state
        encounter = state.find(Encounter, self._encounter)
        return self._what_if.trial(state, encounter) if encounter else None

    def _start(self, trial: Trial) -> None:
        chosen = self._varied.currentData()
        self._varied.clear()
        for foe in trial.foes():
            self._varied.addItem(foe.name, foe.id)
        self._varied.setCurrentIndex(max(0, self._varied.findData(chosen)))
        varied = self._varied.currentData()
        self._run = OddsRun(self, (trial.one_fewer(varied), trial, trial.one_more(varied)))
        self._run.advanced.connect(self._show)
        self._run.failed.connect(self._give_up)
        self._simulated, self._stale = trial, False
        self._report.lay_out(trial.characters(Side.HEROES), self._varied)

    def _start_or_stop(self) -> None:
        if self._run and self._run.running:
            self._stop()
            self._show()
        else:
            self.simulate()

    def _give_up(self, reason: str) -> None:
        self._drop()
        self._show()
        self._context.refuse(reason)

    def _stop(self) -> None:
        if self._run:
            self._run.stop()

    def _drop(self) -> None:
        if self._run:
            self._run.stop()
            self._run.deleteLater()
        self._run, self._stale = None, False

    def _show(self) -> None:
        run = self._run
        running = run is not None and run.running
        self.button.set_text("Arrêter" if running else "Simuler")
        self._waiting.setVisible(run is None)
        self._progress.setVisible(running)
        for part in (self._report, self._status):
            part.setVisible(run is not None)
        if run:
            self._progress.setMaximum(run.runs)
            self._progress.setValue(run.played)
            self._status.setText(self._status_text(run))
            restyle(self._status, ink="wounded" if self._stale else None)
            self._report.show_tallies(run.tallies, self._stale)

    def _status_text(self, run: OddsRun) -> str:
        if self._stale:
            return "Chiffres périmés : la rencontre ou ses règles ont changé. Simulez de nouveau."
        played = f"{thousands(run.played)} combat{'s joués' if run.played > 1 else ' joué'}"
        if run.running:
            return f"{played} sur {thousands(run.runs)}…"
        stopped = ", puis arrêt" if run.played < run.runs else ""
        return f"{played}{stopped}. Marges en points, sûres à 95 %."


def _lack(trial: Trial) -> str:
    if not trial.count(Side.FOES):
        return "Ajoutez des adversaires pour connaître les chances du groupe."
    if not trial.count(Side.HEROES):
        return "Il faut quelqu’un du côté des héros : créez-les dans Personnages, ou ajoutez des alliés."
    return ""
