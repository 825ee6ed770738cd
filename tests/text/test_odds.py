from collections import Counter

import pytest

from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.prep.tally import Tally
from sacre_desktop.text.odds import verdict


@pytest.mark.parametrize(
    ("deadly", "lost", "expected"),
    [
        (25, 100, "25 % · dangereuse, défaite à 100 %"),
        (3, 20, "3 % · sans danger, défaite à 20 %"),
        (3, 19, "3 % · sans danger"),
        (25, 40, "25 % · dangereuse"),
        (90, 100, "90 % · un massacre"),
    ],
)
def test_a_low_risk_of_death_does_not_hide_a_likely_defeat(deadly, lost, expected):
    tally = Tally(100, deadly, Counter({Side.FOES: lost, Side.HEROES: 100 - lost}))
    assert " ".join(verdict(tally).split()) == expected
