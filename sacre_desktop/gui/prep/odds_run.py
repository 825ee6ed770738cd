"""A simulation under way in other processes, looked in on by a timer that lives no longer than it does."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from sacre_desktop.rules.simulation import Tally
from sacre_desktop.rules.trials import Trial

RUNS = 4000
_SEED = 1
"""Always the same, so that a change in the odds comes from the change that the GM made."""
_POLL_MS = 60


class OddsRun(QObject):
    advanced = Signal()

    def __init__(self, parent: QObject, trials: Sequence[Trial | None]) -> None:
        """Raises `Refusal` if it cannot start."""
        from sacre_desktop.simulator import Simulation

        self._simulation = Simulation([trial.match() for trial in trials if trial], RUNS, _SEED)
        super().__init__(parent)
        counts = iter(self._simulation.tallies)
        self.tallies: list[Tally | None] = [next(counts) if trial else None for trial in trials]
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    @property
    def running(self) -> bool:
        return not self._simulation.finished

    @property
    def played(self) -> int:
        return self._simulation.tallies[0].runs

    def stop(self) -> None:
        self._timer.stop()
        self._simulation.cancel()

    def _poll(self) -> None:
        if self._simulation.poll():
            if not self.running:
                self._timer.stop()
            self.advanced.emit()
