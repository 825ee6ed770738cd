from sacre_desktop.rules.campaign.settings import rename_campaign, set_day, set_rulings
from sacre_desktop.rules.combat.fights import follow_campaign_rulings, start_fight
from sacre_desktop.rules.combat.roster import add_group
from sacre_desktop.rules.engine.command import Needs, Refused, resolve
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.rulings import Rulings
from tests.table import Table, begin, foe, hero

ROLLED = set_rulings(Rulings(initiative="rolled"), "Initiative")


def order(table, fight=None):
    return [who.name for who in Scene.reading(table.state).enter(fight or table.fight).order]


def skirmish():
    table = Table(hero("Passant"))
    table.fight = table.run(start_fight("Gué")).made
    table.run(add_group(table.fight, Creature("Ilwen", 9, ini=8), side=Side.HEROES))
    table.run(add_group(table.fight, Creature("Bandit", 7, ini=5), 2))
    return table


def test_a_fight_not_yet_begun_is_ordered_again_with_one_die_a_group():
    table = skirmish()
    assert isinstance(resolve(table.state, ROLLED, [2]), Needs)
    table.run(ROLLED, 2, 9)
    assert (order(table), table.battle.active.name) == (["Bandit 1", "Bandit 2", "Ilwen"], "Bandit 1")


def test_a_round_under_way_keeps_its_order_so_that_nobody_acts_twice():
    table = skirmish()
    table.run(begin(table.fight))
    table.next()
    assert table.run(ROLLED, 2, 9).fight == table.fight
    assert (order(table), table.battle.active.name) == (["Ilwen", "Bandit 1", "Bandit 2"], "Bandit 1")
    table.next()
    table.next()
    assert (table.battle.round, order(table)) == (2, ["Bandit 1", "Bandit 2", "Ilwen"])


def test_the_dice_count_no_more_once_switched_back_and_are_not_asked_twice():
    table = skirmish()
    table.run(ROLLED, 2, 9)
    table.run(set_rulings(Rulings(), "Initiative"))
    assert order(table)[0] == "Ilwen"
    table.run(ROLLED)
    assert order(table)[0] == "Bandit 1"


def test_paused_fights_roll_too_and_are_named_in_the_question():
    table = skirmish()
    other = table.run(start_fight("Pont")).made
    table.run(add_group(other, Creature("Loup", 5, ini=6)))
    table.run(add_group(other, Creature("Ogre", 5, ini=1)))
    assert resolve(table.state, ROLLED, [2, 9]).request.label == "initiative, Loup (Pont)"
    table.run(ROLLED, 2, 9, 1, 10)
    assert (order(table)[0], order(table, other)) == ("Bandit 1", ["Ogre", "Loup"])


def test_a_fight_with_its_own_rulings_rolls_only_when_it_gives_them_up():
    table = Table(hero("Ilwen", Ini=8), foe("Bandit", Ini=5))
    assert table.run(ROLLED).fight is None
    assert order(table) == ["Ilwen", "Bandit"]
    table.run(follow_campaign_rulings(table.fight), 2, 9)
    table.next()
    table.next()
    assert order(table) == ["Bandit", "Ilwen"]


def test_a_blank_name_and_day_zero_are_refused():
    state = skirmish().state
    assert all(isinstance(resolve(state, each), Refused) for each in (rename_campaign("  "), set_day(0)))
