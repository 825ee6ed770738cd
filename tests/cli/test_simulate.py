from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from sacre_desktop import simulator
from tests.benchmarks.bare_loop import heroes_share
from tests.benchmarks.simulation import FIGHT


def duel(hero, foe, **rulings):
    fighters = [{"name": "A", "side": "heroes"} | hero, {"name": "B", "side": "foes"} | foe]
    return {"die": 6, "rulings": rulings, "fighters": fighters}


def exact_chance_of_victory():
    """A's 3 PV against B's 2, where every win is a graze of 1 PV. Fumbles that a bare-handed duellist can feel:
    2 (1d4 PV), 4 (no attack in his next turn). Row 5 cannot change the order, and the d6 stops at row 6."""

    def modifier(pv, most):
        return 0 if 2 * pv > most else -2

    @cache
    def after_turn(pvs, stuck, turn):
        outcomes = {}

        def add(chance, pvs, jammed=False):
            key = (tuple(pvs), tuple(jammed if side == turn else stuck[side] for side in (0, 1)), 1 - turn)
            outcomes[key] = outcomes.get(key, 0) + chance

        for own, other in product(range(1, 7), repeat=2):
            left = list(pvs)
            gap = own + modifier(pvs[turn], (3, 2)[turn]) - other - modifier(pvs[1 - turn], (3, 2)[1 - turn])
            if gap and not stuck[turn]:
                left[1 - turn if gap > 0 else turn] -= 1
            if gap >= 0 or stuck[turn] or own % 2 == 0 or left[turn] == 0:
                add(Fraction(1, 36), left)
                continue
            for row, mishap in product(range(1, 7), range(1, 5)):
                hurt = [pv - mishap * (row == 2 and side == turn) for side, pv in enumerate(left)]
                add(Fraction(1, 36 * 24), hurt, jammed=row == 4)
        return outcomes

    @cache
    def chance(pvs, stuck, turn, turns_left):
        if min(pvs) <= 0 or not turns_left:
            return float(pvs[1] <= 0)
        return sum(odds * chance(*key, turns_left - 1) for key, odds in after_turn(pvs, stuck, turn).items())

    return chance((3, 2), (False, False), 0, 60)


def test_odds_agree_with_a_duel_computed_exactly(sacre):
    fight = duel({"PV": 3, "Ini": 9, "VD": 99}, {"PV": 2, "Ini": 1, "VD": 99}, defense="graze")
    odds = sacre("simulate", fight, "--runs", 20_000, "--seed", 3).json
    assert odds["wins"]["heroes"] == pytest.approx(exact_chance_of_victory(), abs=0.01)
    assert sum(odds["fighters"]["B"].values()) == pytest.approx(odds["wins"]["heroes"])


def test_odds_agree_with_the_bare_loop_of_the_benchmark(sacre):
    odds = sacre("simulate", FIGHT, "--runs", 1500, "--seed", 1).json
    assert odds["wins"]["heroes"] == pytest.approx(heroes_share(FIGHT, 1500, 1), abs=0.055)


def test_the_same_seed_gives_the_same_output_on_any_number_of_cores(sacre, monkeypatch):
    fight = duel({"PV": 8}, {"PV": 8, "initiative_die": 3}, initiative="rolled")
    outputs = []
    for cores, seed in ((1, 7), (3, 7), (3, 8)):
        monkeypatch.setattr(simulator, "_cores", lambda cores=cores: cores)
        outputs.append(sacre("simulate", fight, "--runs", 300, "--seed", seed).json)
    assert outputs[0] == outputs[1] != outputs[2]


def test_a_fight_that_nobody_can_win_is_a_draw_after_100_rounds(sacre):
    odds = sacre("simulate", duel({"PV": 5, "A": 0}, {"PV": 5, "A": 0}), "--runs", 3, "--seed", 1).json
    assert (odds["runs"], odds["wins"], odds["median_rounds"]) == (3, {"heroes": 0, "foes": 0}, 100)


@pytest.mark.parametrize("runs", [0, -1, 10**9])
def test_a_count_of_runs_out_of_limits_is_refused(sacre, runs):
    assert "1000000" in sacre("simulate", FIGHT, f"--runs={runs}", "--seed", 1).refusal
