"""What a long history costs."""

import statistics
import tempfile
from pathlib import Path
from random import Random

from sacre_desktop.campaign import Campaign
from tests.benchmarks.history import long_fight, one_step
from tests.benchmarks.report import Row
from tests.benchmarks.timing import best_of_each, seconds

LONG, SHORT = 20_000, 2_000


def measure():
    with tempfile.TemporaryDirectory() as folder:
        paths = [long_fight(Path(folder, f"{steps}.sacre"), fighters=10, steps=steps) for steps in (LONG, SHORT)]
        growth = (paths[0].stat().st_size - paths[1].stat().st_size) / (LONG - SHORT)
        openings = best_of_each(*(lambda path=path: open_and_read_log(path) for path in paths), rounds=20)
        with Campaign.open(paths[0]) as long, Campaign.open(paths[1]) as short:
            players = [(long, Random(1)), (short, Random(1))]
            times = [[seconds(lambda player=player: one_step(*player)) for player in players] for _ in range(400)]
    steps = [1000 * statistics.median(each) for each in zip(*times, strict=True)]
    return [
        Row("a step, after 20,000 steps", "after 2,000", *steps, "ms", 1.3),
        Row("opening, after 20,000 steps", "after 2,000", *(1000 * each for each in openings), "ms", 1.3),
        Row("the file's growth by step", "2 KiB", growth, 2048, "B", 1),
    ]


def open_and_read_log(path):
    with Campaign.open(path) as campaign:
        campaign.log(fight=campaign.state.current_fight.id)
