"""Delays, interruptions and reordering: nobody gains or loses a turn."""

from random import Random

import pytest

from sacre_desktop.rules.characters.health import add_effect
from sacre_desktop.rules.combat.fights import delay_turn, give_turn, keep_order
from sacre_desktop.rules.combat.roster import move_fighter
from sacre_desktop.rules.engine.command import Done, Refused, resolve
from sacre_desktop.rules.model.effects import Lasting
from tests.table import Table, foe, hero


@pytest.fixture
def table():
    return Table(hero("A", Ini=9, A=2), hero("B", Ini=8), foe("C", Ini=7), foe("D", Ini=6))


def played(table):
    battle = table.battle
    return [who.name for who in battle.order if battle.has_played(who)]


def rest_of_round(table):
    names, number = "", table.battle.round
    while table.battle.round == number:
        names += table.battle.active.name
        table.next()
    return names


@pytest.mark.parametrize("kept", [False, True])
def test_a_delay_lasts_one_round(table, kept):
    table.run(keep_order(table.fight, kept))
    table.run(delay_turn(table.fight, table["C"].id))
    table.run(delay_turn(table.fight))
    assert [rest_of_round(table), rest_of_round(table)] == ["CADB", "ABCD"]


def test_a_delay_ticks_nothing(table):
    table.next()
    table.run(add_effect([table["A"].id], Lasting("marked", "Marqué", turns=1)))
    rest_of_round(table)
    table.run(delay_turn(table.fight))
    assert table["A"].effects[0].turns == 1
    assert (played(table), table.battle.active.name) == ([], "B")


def test_one_who_has_acted_cannot_delay(table):
    table.attack("A", "C", 5, 5)
    assert "a déjà agi" in resolve(table.state, delay_turn(table.fight)).reason


def test_the_one_interrupted_goes_on_with_the_attacks_that_he_had_left(table):
    table.attack("A", "C", 5, 5)
    table.run(give_turn(table.fight, table["D"].id))
    assert (table.battle.active.name, table.battle.attacks_left) == ("D", 1)
    table.next()
    assert (table.battle.active.name, table.battle.attacks_left) == ("A", 1)
    assert played(table) == ["D"]
    assert isinstance(resolve(table.state, give_turn(table.fight, table["D"].id)), Refused)
    assert [rest_of_round(table), rest_of_round(table)] == ["ABC", "ABCD"]


def test_the_active_fighter_moved_down_plays_at_his_new_place(table):
    table.next()
    table.run(move_fighter(table.fight, table["B"].id, 2))
    assert rest_of_round(table) == "CBD"


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_moved_each_ends_one_turn_a_round(table, seed):
    random, ids = Random(seed), [table[name].id for name in "ABCD"]
    for number in (1, 2, 3):
        ended = []
        while table.battle.round == number:
            for _ in range(2):
                who = random.choice(ids)
                moves = delay_turn(table.fight, who), give_turn(table.fight, who)
                step = resolve(
                    table.state, random.choice((*moves, move_fighter(table.fight, who, random.randrange(4))))
                )
                table.state = step.state if isinstance(step, Done) else table.state
            ended.append(table.battle.active.name)
            table.next()
        assert sorted(ended) == list("ABCD")
