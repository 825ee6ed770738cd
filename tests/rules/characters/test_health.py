from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.characters.health import damage, heal
from sacre_desktop.rules.engine.command import resolve
from tests.table import Table, foe, hero


def test_dice_of_damage_or_healing_are_asked_for_once_for_all_the_targets():
    table = Table(hero("Aldric", End=2), foe("Loup"))
    both = (table["Aldric"].id, table["Loup"].id)
    assert resolve(table.state, damage(both, Dice(2, 6, 1))).request.dice == Dice(2, 6, 1)
    table.run(damage(both, Dice(2, 6, 1)), 9)
    assert (table["Aldric"].pv, table["Loup"].pv) == (12, 10)
    table.run(heal(both, Dice.parse("1d6+1d4")), 3)
    assert (table["Aldric"].pv, table["Loup"].pv) == (15, 13)
