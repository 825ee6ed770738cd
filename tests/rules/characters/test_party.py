import pytest

from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.characters.identity import set_role
from sacre_desktop.rules.characters.inventory import ARROWS_KEY, find_typed, set_gold
from sacre_desktop.rules.characters.party import (
    buy_together,
    find_for_party,
    put_in_bag,
    reward,
    set_common_gold,
    share_common_gold,
    take_from_bag,
)
from sacre_desktop.rules.characters.rest import new_day, rations, rest, set_rations
from sacre_desktop.rules.engine import events as e
from sacre_desktop.rules.model.character import Role
from tests.table import Table, hero

NAMES = ("Aldric", "Borin", "Ilwen")


@pytest.fixture
def table():
    table = Table(*map(hero, NAMES))
    table.ids = [table[name].id for name in NAMES]
    for who in table.ids:
        table.run(set_role(who, Role.HERO))
    return table


def each(table, read):
    return [read(table[name].character) for name in NAMES]


def stock(table, *counts):
    for who, count in zip(table.ids, counts, strict=True):
        table.run(set_rations(who, count))


@pytest.mark.parametrize(
    ("sharing", "purses", "common"), [("split", [34, 33, 33], 0), ("each", [100] * 3, 0), ("common", [0] * 3, 100)]
)
def test_gold_and_experience_for_all(table, sharing, purses, common):
    step = table.run(reward(table.ids, 100, sharing, 50))
    assert (each(table, lambda who: who.gold), table.state.common_bag.gold) == (purses, common)
    assert (
        sum(event.after - event.before for event in step.events if isinstance(event, e.GoldChanged))
        == sum(purses) + common
    )
    assert [event.experience for event in step.events if isinstance(event, e.Progressed)] == [50] * 3


def test_sharing_the_common_purse_leaves_the_odd_coins_in_it(table):
    table.run(set_common_gold(11))
    table.run(share_common_gold(table.ids))
    assert (each(table, lambda who: who.gold), table.state.common_bag.gold) == ([3, 3, 3], 2)


def test_nobody_buys_unless_all_can_pay(table):
    table.run(set_gold(table.ids[0], 10))
    with pytest.raises(Refusal, match="Borin"):
        table.run(buy_together(table.ids, ARROWS_KEY, 2))
    table.run(set_common_gold(8))
    table.run(buy_together(table.ids, ARROWS_KEY, 2, common_purse=True, for_bag=True))
    bag = table.state.common_bag
    assert ([table[name].arrows for name in NAMES], bag.gold, bag.things[0].count) == ([20] * 3, 0, 20)
    assert table["Aldric"].character.gold == 10


def test_a_thing_goes_through_the_common_bag_whole(table):
    table.run(find_typed(table.ids[0], "hache 1d8"))
    (axe,) = table["Aldric"].character.inventory
    table.run(put_in_bag(table.ids[0], axe.id))
    table.run(take_from_bag(table.state.common_bag.things[0].id, table.ids[1]))
    assert each(table, lambda who: [owned.item for owned in who.inventory]) == [[], [axe.item], []]
    assert table.state.common_bag.things == ()


def test_unshared_rations_leave_some_hungry_for_as_many_days_as_they_lack(table):
    stock(table, 5, 1, 0)
    step = table.run(new_day(table.ids, 3))
    assert each(table, lambda who: (rations(who.inventory), who.days_unfed)) == [(2, 0), (0, 2), (0, 3)]
    assert table.state.settings.day == 4 and step.events[0] == e.DaysPassed(2, 4)
    assert step.events[-2:] == (e.WentHungry("Borin", 2), e.WentHungry("Ilwen", 3))


def test_the_common_bag_feeds_before_a_companion_does_and_a_meal_ends_hunger(table):
    stock(table, 7, 0, 0)
    table.run(new_day(table.ids))
    table.run(find_for_party("3 rations"))
    table.run(new_day(table.ids, 2, shared=True))
    assert each(table, lambda who: (rations(who.inventory), who.days_unfed)) == [(3, 0), (0, 0), (0, 0)]
    assert table.state.common_bag.things == ()


def test_a_rest_gives_back_an_amount_up_to_the_maximum_and_only_the_hurt_roll(table):
    table.run(damage(table.ids[:1], 10, direct=True))
    table.run(damage(table.ids[1:2], 2, direct=True))
    table.run(rest(table.ids, [Stat.PV], amount=3))
    assert [table[name].pv for name in NAMES] == [13, 20, 20]
    table.run(rest(table.ids, [Stat.PV], amount=Dice(1, 6)), 4)
    assert table["Aldric"].pv == 17
