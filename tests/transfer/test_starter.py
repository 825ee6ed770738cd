"""A fair fight is one that a typical party wins about three times in four."""

import re
from dataclasses import replace
from random import Random

import pytest

from sacre_desktop.rules.model.bestiary import Creature, Participant
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.rulebook import House
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.rules.model.typed_things import read_weapon
from sacre_desktop.rules.prep.simulation import Arena, Tally
from sacre_desktop.rules.prep.simulation_setup import Trial
from sacre_desktop.transfer.rulebook import shipped_rulebook
from sacre_desktop.transfer.starter import starter_creatures

BOOK = shipped_rulebook()
STARTERS = {creature.name: creature for creature in starter_creatures(BOOK)}
PARTY = [
    Creature(f"Héros {pv}", pv, id=pv, end=end, pb=pb, ini=ini, weapons=(read_weapon(BOOK, weapon),))
    for pv, end, pb, ini, weapon in (
        (4, 13, 6, 8, "1d6"),
        (6, 16, 3, 5, "1d8"),
        (8, 6, 8, 6, "1d8"),
        (10, 10, 5, 3, "1d8"),
    )
]
"""Spread over the creation dice, around their means."""


def test_all_are_marked_as_the_house_s_and_use_known_powers():
    for creature in STARTERS.values():
        assert "maison" in creature.tags
        assert all(BOOK.power(key) for key in filter(None, (creature.element, *creature.runes)))


def test_the_bandit():
    bandit = STARTERS["Bandit"]
    assert (bandit.pv, bandit.end, bandit.pb, str(bandit.weapons[0].damage)) == (7, 6, 3, "1d6")


@pytest.mark.parametrize("name", STARTERS)
def test_the_notes_tell_the_truth_about_a_fair_fight(name):
    foe = replace(STARTERS[name], id=100)
    count, promised = map(int, re.search(r"il en faut (\d+) .* environ (\d+)", foe.notes).groups())
    lines = (*((hero, Participant(hero.id, Side.HEROES)) for hero in PARTY), (foe, Participant(foe.id, count=count)))
    arena, tally = Arena(Trial(BOOK, House(), Rulings(), 10, None, lines, ()).match(), Random(1).random), Tally()
    for _ in range(200):
        arena.play(tally)
    assert 70 <= promised <= 85
    assert 100 * tally.wins[Side.HEROES] / tally.runs == pytest.approx(promised, abs=10)
