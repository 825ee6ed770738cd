"""Importing 5,000 creatures, against 500: from the file to the commit."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sacre_desktop.campaign import Campaign
from sacre_desktop.rules.command import done
from sacre_desktop.rules.importing import import_parcel
from sacre_desktop.transfer.exchange import read_file
from tests.benchmarks.report import Row
from tests.transfer.spreadsheets import long_table

TRIES = 5


def _milliseconds(rows: int, attempt: int) -> float:
    with TemporaryDirectory() as folder:
        source = Path(folder, "bestiaire.csv")
        # New names each time, since folded names are cached.
        source.write_bytes(long_table(rows).replace("Gobelin", f"Gobelin {rows}-{attempt}").encode())
        with Campaign.create(Path(folder, "Essai.sacre"), "Essai") as campaign:
            start = time.perf_counter()
            done(campaign.run(import_parcel(read_file(source, campaign.book).parcel)))
            return (time.perf_counter() - start) * 1000


def measure() -> list[Row]:
    few, many = zip(*((_milliseconds(500, n), _milliseconds(5_000, n)) for n in range(TRIES)), strict=True)
    return [Row("Import 5,000 creatures", "500 creatures", min(many), min(few), "ms", 12)]
