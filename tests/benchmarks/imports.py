"""Importing 5,000 creatures, against 500: from the file to the commit. And the slowest refusal past a limit."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sacre_desktop.campaign import Campaign
from sacre_desktop.rules.engine.command import done
from sacre_desktop.rules.sharing.apply_import import import_bundle
from sacre_desktop.transfer.exchange import read_file
from tests.benchmarks.report import Row
from tests.transfer.past_limits import PAST_A_LIMIT, import_capped, write_past
from tests.transfer.spreadsheets import long_table

TRIES = 5


def _milliseconds(rows: int, attempt: int) -> float:
    with TemporaryDirectory() as folder:
        source = Path(folder, "bestiaire.csv")
        # New names each time, since folded names are cached.
        source.write_bytes(long_table(rows).replace("Gobelin", f"Gobelin {rows}-{attempt}").encode())
        with Campaign.create(Path(folder, "Essai.sacre"), "Essai") as campaign:
            start = time.perf_counter()
            done(campaign.run(import_bundle(read_file(source, campaign.book).bundle)))
            return (time.perf_counter() - start) * 1000


def _seconds_to_refuse(what: str) -> float:
    with TemporaryDirectory() as folder:
        write_past(what, Path(folder, "source"))
        start = time.perf_counter()
        assert import_capped(Path(folder, "source"), Path(folder, "Essai.sacre")).returncode == 2
        return time.perf_counter() - start


def measure() -> list[Row]:
    few, many = zip(*((_milliseconds(500, n), _milliseconds(5_000, n)) for n in range(TRIES)), strict=True)
    rows = [Row("importing 5,000 creatures", "500 creatures", min(many), min(few), "ms", 12)]
    if sys.platform == "linux":
        slowest = max(map(_seconds_to_refuse, PAST_A_LIMIT))
        rows.append(Row("slowest refusal of a file past a limit", "the time allowed", slowest, 5, "s", 1))
    return rows
