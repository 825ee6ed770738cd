"""Works out the live odds, a batch of runs at a time, and words them."""

from functools import partial

from PySide6.QtCore import QTimer

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.odds.worker import OddsWorker, Report
from sacre_desktop.gui.widgets import ElidedLabel, restyle, tooltip
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.prep.live_odds import LiveFight, Refinement, Rough
from sacre_desktop.rules.prep.simulation import FightSnapshot, is_undecided
from sacre_desktop.rules.prep.tally import Danger, Tally
from sacre_desktop.simulator import Simulator
from sacre_desktop.text.odds import DANGER_INKS, DANGER_WORDS, live_details, rough_text


class LiveFigures:
    """Writes in those two lines, and waits while `pause` runs."""

    def __init__(self, context: Context, death: ElidedLabel, down: ElidedLabel, pause: QTimer) -> None:
        self._context, self._death, self._down, self._pause = context, death, down, pause
        self._worker: OddsWorker | None = None
        self._refinement: Refinement | None = None
        self._shown: tuple[Rough | None, ...] = (None,) * 3
        """The chances of a death, of a hero down and of defeat."""
        self._last: tuple[int, int, int] | None = None
        """The fight, how many were in it and the percentage of a death, at the last figure."""

    def halt(self) -> None:
        self._forget()
        if self._worker:
            self._worker.stop()

    def _forget(self) -> None:
        self._refinement, self._shown = None, (None,) * 3
        for line in (self._death, self._down):
            line.setText("")
            line.setToolTip("")

    def start(self) -> None:
        state = self._context.state
        if (fight := state.current_fight) is None or not is_undecided(state, fight.id):
            self._last = (fight.id, len(fight.order), 0) if fight else None
            self._forget()
            return
        if self._worker is None:
            self._worker = OddsWorker(self._context, self._death, workers=1, lasting=True)
            self._worker.reported.connect(self._add)
            self._worker.ended.connect(lambda refusal: self._forget() if refusal else self._refine())
        if self._worker.running:
            self._pause.start()
            return
        snapshot = FightSnapshot.of(state, fight.id, fight.order)
        if self._refinement is None or snapshot != self._refinement.snapshot:
            if self._last and self._last[0] != fight.id:
                self._forget()
            self._refinement = Refinement(snapshot, fight.round, len(fight.order))
        self._refine()

    def _add(self, tally: Tally) -> None:
        if self._refinement:
            self._refinement.tally.add(tally)

    def _refine(self) -> None:
        """Shows the runs so far and asks for the next batch, unless the GM has acted meanwhile."""
        if (refinement := self._refinement) and self._worker and not self._pause.isActive():
            if refinement.worth_showing:
                self._show(refinement)
            if not refinement.finished:
                self._worker.start(partial(_play, LiveFight(refinement.snapshot), refinement.next_runs()))

    def _show(self, refinement: Refinement) -> None:
        tally, fight = refinement.tally, refinement.snapshot.fight
        counts = tally.deadly, tally.down, tally.wins[Side.FOES]
        death, down, defeat = map(refinement.figure, counts, self._shown)
        self._shown = death, down, defeat
        # Each is rounded by itself, and a dead hero is also down.
        down = down if down.percent >= death.percent else death
        danger, routed = Danger.of(death.percent / 100), tally.defeat_outweighs_risk
        self._death.setText(f"Risque de mort {rough_text(death)}")
        self._down.setText(f"Défaite {rough_text(defeat)}" if routed else f"Un héros finit à terre {rough_text(down)}")
        restyle(self._death, ink=DANGER_INKS[danger] if danger.is_grave else None)
        restyle(self._down, ink="wounded" if routed else None)
        for line in (self._death, self._down):
            line.setToolTip(tooltip(live_details(death, down, defeat, tally)))
        last, self._last = self._last, (fight, refinement.fighters, death.percent)
        worse = last and death.percent > last[2] and danger is not Danger.of(last[2] / 100)
        if last and worse and danger.is_grave and last[0] == fight and last[1] < refinement.fighters:
            word = DANGER_WORDS[danger]
            self._context.notify(f"La rencontre devient {word} : {rough_text(death)} de risque qu’un héros meure.")


def _play(fight: LiveFight, runs: range, simulator: Simulator, report: Report) -> None:
    report(simulator.play([fight], runs)[0])
