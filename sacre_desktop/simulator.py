"""Plays matches in worker processes. Each run has its own seed, so the result never depends on who played it."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from random import Random

from .rules.base.limits import MAX_RUNS
from .rules.base.refusal import Refusal
from .rules.prep.simulation import Arena, Match, Tally

_REPORT_SECONDS = 0.1
_MOST_WORKERS = 8
_WORTH_A_PROCESS = 200


class Simulation:
    """Starts at once. `tallies`, one for each match, grow at each `poll` until `finished`."""

    def __init__(self, matches: Sequence[Match], runs: int, seed: int, *, fork: bool = False) -> None:
        """`fork` starts faster, but only a process with no threads, and so no window, may ask for it."""
        check_runs(runs)
        self.runs = runs
        self.tallies = [Tally() for _ in matches]
        self._workers: dict[Connection, BaseProcess] = {}
        forking = fork and sys.platform == "linux"
        context = multiprocessing.get_context("fork") if forking else multiprocessing.get_context("spawn")
        count = min(_cores(), runs)
        try:
            for first in range(count):
                receiver, sender = context.Pipe(duplex=False)
                share = (tuple(matches), range(first, runs, count), seed)
                worker = context.Process(target=_work, args=(receiver, sender, *share), daemon=True)
                worker.start()
                sender.close()
                self._workers[receiver] = worker
        except OSError:
            self.cancel()
            raise Refusal("La simulation n’a pas pu démarrer : le système refuse un nouveau processus.") from None

    @property
    def finished(self) -> bool:
        return not self._workers

    @property
    def progress(self) -> float:
        return sum(tally.runs for tally in self.tallies) / (self.runs * len(self.tallies))

    def poll(self, timeout: float | None = 0) -> bool:
        """Takes in what the workers have sent; true if there was anything. By default it never waits."""
        ready = wait(list(self._workers), timeout) if self._workers else []
        for receiver in [each for each in self._workers if each in ready]:
            try:
                while receiver.poll():
                    for tally, more in zip(self.tallies, receiver.recv(), strict=True):
                        tally.add(more)
            except (EOFError, OSError):
                self._dismiss(receiver)
        return bool(ready)

    def cancel(self) -> None:
        """What was counted so far stays in `tallies`."""
        for receiver in list(self._workers):
            self._dismiss(receiver)

    def _dismiss(self, receiver: Connection) -> None:
        worker = self._workers.pop(receiver)
        worker.kill()
        worker.join()
        receiver.close()


def check_runs(runs: int) -> None:
    if not 1 <= runs <= MAX_RUNS:
        raise Refusal(f"Le nombre de combats simulés va de 1 à {MAX_RUNS}.")


def simulate(match: Match, runs: int, seed: int) -> Tally:
    """Waits for the whole result. For a process with no window."""
    check_runs(runs)
    if runs < _WORTH_A_PROCESS or _cores() == 1:
        whole = Tally()
        for (part,) in _reports((match,), range(runs), seed):
            whole.add(part)
        return whole
    simulation = Simulation((match,), runs, seed, fork=True)
    while not simulation.finished:
        simulation.poll(None)
    if simulation.progress < 1:
        raise Refusal("La simulation a été interrompue avant la fin.")
    return simulation.tallies[0]


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(usable, _MOST_WORKERS)


def _reports(matches: Sequence[Match], runs: range, seed: int) -> Iterator[list[Tally]]:
    random = Random()
    arenas = [Arena(match, random.random) for match in matches]
    tallies = [Tally() for _ in matches]
    due = time.monotonic() + _REPORT_SECONDS
    for run in runs:
        for arena, tally in zip(arenas, tallies, strict=True):
            random.seed(f"{seed}/{run}")
            arena.play(tally)
        if time.monotonic() > due:
            yield tallies
            tallies, due = [Tally() for _ in matches], time.monotonic() + _REPORT_SECONDS
    yield tallies


def _work(receiver: Connection, sender: Connection, matches: Sequence[Match], runs: range, seed: int) -> None:
    # With its copy of the other end closed, a worker whose parent is gone ends at its next report.
    receiver.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(BrokenPipeError):
        for tallies in _reports(matches, runs, seed):
            sender.send(tallies)
