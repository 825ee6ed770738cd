"""A simulation under way in other processes, looked in on by a timer that lives no longer than it does."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.prep.simulation import Tally
from sacre_desktop.rules.prep.simulation_setup import Trial

if TYPE_CHECKING:
    from sacre_desktop.simulator import Simulation

_RUNS = 4000
_SEED = 1
"""Always the same, so that a change in the odds comes from the change that the GM made."""
_POLL_MS = 60


def _launch(trials: Sequence[Trial]) -> "Simulation":
    from sacre_desktop.simulator import Simulation

    return Simulation([trial.match() for trial in trials], _RUNS, _SEED)


def _cancel(launch: "Future[Simulation]") -> None:
    if not launch.exception():
        launch.result().cancel()


class OddsRun(QObject):
    """`tallies` has one for each trial, and None where there is no trial."""

    advanced = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, trials: Sequence[Trial | None]) -> None:
        super().__init__(parent)
        self.runs = _RUNS
        self.tallies = [Tally() if trial else None for trial in trials]
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        # In a thread, because handing a large fight to a new process waits until that process has started.
        launcher = ThreadPoolExecutor(1)
        self._launch = launcher.submit(_launch, [trial for trial in trials if trial])
        launcher.shutdown(wait=False)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def played(self) -> int:
        return min(tally.runs for tally in self.tallies if tally)

    def stop(self) -> None:
        if self.running:
            self._timer.stop()
            self._launch.add_done_callback(_cancel)

    def _poll(self) -> None:
        if not self._launch.done():
            return
        if self._launch.exception():
            self._timer.stop()
        try:
            simulation = self._launch.result()
        except Refusal as refusal:
            self.failed.emit(str(refusal))
            return
        if simulation.poll():
            counts = iter(simulation.tallies)
            self.tallies = [tally and next(counts) for tally in self.tallies]
            if simulation.finished:
                self._timer.stop()
            self.advanced.emit()
            if simulation.finished and not self.played:
                self.failed.emit("La simulation s’est interrompue avant le premier combat.")
