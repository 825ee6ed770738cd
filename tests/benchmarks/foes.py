"""Shift+G over a horde, from the key to the repainted screen, with the steps on disk."""

import statistics
from pathlib import Path

from tests.benchmarks.history import STURDY
from tests.benchmarks.keys import press, shown_window
from tests.benchmarks.report import Row
from tests.benchmarks.timing import own_home, seconds

# isort: split
from PySide6.QtCore import Qt

from sacre_desktop.campaign import Campaign
from sacre_desktop.rules.combat.fights import start_fight
from sacre_desktop.rules.combat.roster import add_group
from sacre_desktop.rules.engine.command import done
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.typed_things import read_weapon

FOES, ROUNDS = 30, 21
KEY = Qt.Key
PLAIN_HIT = (KEY.Key_A, KEY.Key_9, KEY.Key_Return, KEY.Key_2, KEY.Key_Return, KEY.Key_6, KEY.Key_Return)


def measure():
    with own_home() as home:
        window = shown_window(horde(Path(home, "h.sacre")))
        window.context.random.seed(1)
        runs, exchanges = [], []
        for _ in range(ROUNDS):
            for times, made, keys in ((runs, FOES, (KEY.Key_G,)), (exchanges, 1, PLAIN_HIT)):
                modifier = Qt.KeyboardModifier.ShiftModifier if times is runs else Qt.KeyboardModifier.NoModifier
                times.append(seconds(lambda k=keys, m=modifier: press(window, *k, modifier=m)))
                assert window.context.state.current_fight.exchanges == made
                press(window, KEY.Key_Z, modifier=Qt.KeyboardModifier.ControlModifier)
        window.close()
    run, exchange = (1000 * statistics.median(each) for each in (runs, exchanges))
    return [Row(f"Shift+G over {FOES} foes", "one typed exchange, saved and drawn", run, exchange, "ms", 15)]


def horde(path):
    """The foes play first, and nobody falls: the run never stops early."""
    with Campaign.create(path, "Banc d’essai") as campaign:
        fight, weapons = done(campaign.run(start_fight())).made, (read_weapon(campaign.book, STURDY["weapon"]),)
        for name, ini, count, side in (("Gobelin", 9, FOES, Side.FOES), ("Héros", 1, 4, Side.HEROES)):
            creature = Creature(name, STURDY["PV"], end=STURDY["End"], pb=STURDY["PB"], ini=ini, weapons=weapons)
            done(campaign.run(add_group(fight, creature, count, side)))
    return path
