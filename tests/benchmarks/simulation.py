"""`sacre simulate` as a whole process, against the bare loop."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.bare_loop import heroes_share
from tests.benchmarks.report import Row
from tests.benchmarks.timing import best_of_each, peak_memory

RUNS = 4000
HEROES = [(6, 8, 9), (8, 11, 6), (10, 14, 4), (12, 17, 2)]
FIGHT = {
    "die": 10,
    "fighters": [
        {"name": f"Héros {n}", "side": "heroes", "PV": pv, "End": end, "PB": 5, "Ini": ini, "weapon": "1d8"}
        for n, (pv, end, ini) in enumerate(HEROES, 1)
    ]
    + [
        {"name": f"Bandit {n}", "side": "foes", "PV": 7, "End": 6, "PB": 3, "Ini": 5, "weapon": "1d6"}
        for n in range(1, 7)
    ],
}


def measure():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "fight.json")
        file.write_text(json.dumps(FIGHT))

        def command(runs):
            return [sys.executable, "-m", "sacre_desktop", "simulate", str(file), "--runs", str(runs), "--seed", "1"]

        engine, bare = best_of_each(
            lambda: subprocess.run(command(RUNS), check=True, capture_output=True),
            lambda: heroes_share(FIGHT, RUNS, 1),
            rounds=3,
        )
        many, few = peak_memory(command(10 * RUNS)), peak_memory(command(RUNS))
    return [
        Row("`sacre simulate`, 4 heroes against 6 bandits, 4,000 runs", "a bare one-core loop", engine, bare, "s", 4),
        Row("its memory with 40,000 runs", "with 4,000", many, few, "MiB", 1.05),
    ]
