import pytest

HERO = {"name": "Borin", "side": "heroes", "PV": 14, "End": 6, "Ini": 6, "weapon": "1d8"}
WOLF = {"name": "Loup", "side": "foes", "PV": 4, "weapon": "1d4", "target": "weakest"}
FIGHT = {"die": 6, "rulings": {"endurance": "pool"}, "fighters": [HERO, WOLF], "steps": [{"do": "next"}]}


def test_the_tuned_file_keeps_the_heroes_and_has_that_risk_on_another_seed(sacre):
    ran = sacre("balance", FIGHT, "--risk", "0,4", "--seed", 1)
    tuned = ran.json
    hero, *foes = tuned.pop("fighters")
    assert (ran.err, hero, tuned) == ("", HERO, {"die": 6, "rulings": {"endurance": "pool"}})
    assert [each["name"] for each in foes] == ["Loup", *(f"Loup {n}" for n in range(2, len(foes) + 1))]
    assert len(foes) > 1 and all(each | {"name": "Loup", "PV": 4} == WOLF for each in foes)
    odds = sacre("simulate", ran.json, "--runs", 2000, "--seed", 9).json
    assert odds["any_hero_dead"] == pytest.approx(0.4, abs=0.05)


def test_a_risk_out_of_reach_is_said_beside_the_nearest_file(sacre):
    giant = WOLF | {"PV": 1, "F": 99}
    ran = sacre("balance", {"rulings": {"roll": "die_plus_stat"}, "fighters": [HERO, giant]}, "--risk", 0.1)
    assert ran.json["fighters"] == [HERO, giant] and "n’est pas atteint" in ran.err


@pytest.mark.parametrize("risk", ["25", "-0.1", "nan", "un peu"])
def test_a_risk_that_is_not_from_0_to_1_is_refused(sacre, risk):
    assert "de 0 à 1" in sacre("balance", FIGHT, f"--risk={risk}").refusal


@pytest.mark.parametrize(("alone", "missing"), [(HERO, "aucun adversaire"), (WOLF, "aucun héros")])
def test_a_side_with_nobody_is_refused(sacre, alone, missing):
    assert missing in sacre("balance", {"fighters": [alone]}, "--risk", 0.5).refusal
