import pytest

from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.characters.health import add_effect, damage
from sacre_desktop.rules.characters.resurrection import resurrect
from sacre_desktop.rules.engine.command import Refused, resolve
from sacre_desktop.rules.model.character import Role
from tests.stage import arrive
from tests.table import Table

PRIEST, SUCCESS = (1,), (0,)
TABLE_ORDER = ["F", "A", "End", "Ini", "L", "T", "Eq", "PV", "Pdg", "Es", "Pr", "PM", "PB", "VD"]


def dead_hero(effects=(), **scores):
    table = Table()
    hero = table.run(arrive("Aldric", ["long-sword"], scores)).made
    for lasting in table.state.book.effects:
        if lasting.key in effects:
            table.run(add_effect([hero], lasting))
    table.run(damage([hero], 99, direct=True))
    return table, resurrect(hero)


@pytest.mark.parametrize(("face", "stat"), list(enumerate(TABLE_ORDER, 1)))
def test_the_d14_follows_the_table_of_characteristics(face, stat):
    table, attempt = dead_hero(**{each: 12 for each in TABLE_ORDER if each not in ("Pdg", "VD")})
    before = table["Aldric"].scores
    table.run(attempt, PRIEST, SUCCESS, face, 7)
    after = table["Aldric"]
    assert (after.pv, after.dead, after.scores[Stat(stat)]) == (1, False, before[Stat(stat)] - 7)


def test_15_to_20_and_a_blank_langage_are_rolled_again():
    table, attempt = dead_hero()
    table.run(attempt, PRIEST, SUCCESS, 15, 20, 5, 1, 3)
    assert table["Aldric"].scores[Stat.F] == 7


@pytest.mark.parametrize(("face", "stat", "floor"), [(1, "F", 0), (2, "A", 1), (8, "PV", 1)])
def test_no_score_goes_below_0_nor_attacks_or_pv_below_1(face, stat, floor):
    table, attempt = dead_hero(F=4, A=2, PV=6)
    table.run(attempt, PRIEST, SUCCESS, face, 10)
    assert (table["Aldric"].scores[Stat(stat)], table["Aldric"].pv) == (floor, 1)


@pytest.mark.parametrize(
    ("result", "form", "tags"), [(1, "Zombie", ("mort-vivant",)), (2, "Fantôme", ("mort-vivant",)), (3, "Monstre", ())]
)
@pytest.mark.parametrize(("picked", "side"), [(0, "foes"), (1, "heroes")])
def test_a_failure_makes_a_pnj_of_him_on_the_side_that_the_gm_picks(result, form, tags, picked, side):
    table, attempt = dead_hero()
    table.run(attempt, PRIEST, (result,), (picked,))
    who = table["Aldric"]
    assert (who.side, who.pv) == (side, who.max_pv)
    assert (who.character.role, who.character.form, who.character.tags, who.dead) == (Role.NPC, form, tags, False)


def test_he_comes_back_no_longer_burning_but_still_marked():
    table, attempt = dead_hero(effects=("burning", "blinded", "marked"))
    table.run(attempt, PRIEST, SUCCESS, 1, 1)
    assert [effect.key for effect in table["Aldric"].effects] == ["marked"]


def test_the_living_are_not_resurrected():
    table = Table()
    table.run(arrive("Aldric"))
    assert resolve(table.state, resurrect(table["Aldric"].id)) == Refused("Aldric est en vie.")
