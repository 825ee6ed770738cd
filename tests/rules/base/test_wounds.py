from fractions import Fraction

import pytest

from sacre_desktop.rules.base.wounds import wound_state
from sacre_desktop.rules.characters.health import damage
from tests.table import Table, hero


def by_the_book(current, maximum):
    share = Fraction(current, maximum)
    if share <= 0:
        return "unconscious" if share == 0 else "dead"
    return "fit" if share > Fraction(1, 2) else "wounded" if share >= Fraction(1, 4) else "grave"


@pytest.mark.parametrize("maximum", range(1, 41))
def test_each_threshold(maximum):
    points = range(-2, maximum + 1)
    assert [wound_state(pv, maximum, False) for pv in points] == [by_the_book(pv, maximum) for pv in points]


@pytest.mark.parametrize(("lost", "modifier"), [(5, 0), (6, -2), (9, -2), (10, -4)])
def test_wounds_weigh_on_the_next_roll(lost, modifier):
    table = Table(hero("Aldric", PV=12))
    table.run(damage([table["Aldric"].id], lost))
    assert table["Aldric"].modifier == modifier
