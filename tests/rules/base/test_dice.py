from random import Random

import pytest

from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.engine.requests import Roller


@pytest.mark.parametrize(
    ("typed", "written", "lowest", "highest", "mean"),
    [
        ("d6", "1d6", 1, 6, 3.5),
        ("2D6 − 1", "2d6-1", 2, 12, 6),
        ("1d6+1d4", "1d6+1d4", 2, 10, 6),
        ("3d6+2+1", "3d6+3", 3, 18, 13.5),
        ("d%", "1d100", 1, 100, 50.5),
        ("1d6 + 2 + d6 + 2d4", "2d6+2d4+2", 4, 20, 14),
        ("2+1d8", "1d8+2", 1, 8, 6.5),
    ],
)
def test_dice_may_have_several_terms(typed, written, lowest, highest, mean):
    dice = Dice.parse(typed)
    assert (str(dice), dice.lowest, dice.highest, dice.mean) == (written, lowest, highest, mean)


@pytest.mark.parametrize(
    "typed", ["", "7", "5+3", "1d6-1d4", "1d6-12d4", "1d6+", "1d6 2", "1d6+0d4", "60d6+60d4", "1d6+1d0", "d%0", "1d6*2"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal):
        Dice.parse(typed)


def test_the_app_rolls_every_term():
    roller = Roller(Random(1).random)
    assert {roller.throw(Dice.parse("1d6+1d4+5")) for _ in range(500)} == set(range(2, 11))
