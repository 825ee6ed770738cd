from dataclasses import replace

import pytest

from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.book_rows import Item, ItemKind
from sacre_desktop.rules.model.typed_things import ARROWS, COINS, ensure_one_thing, read_thing, read_weapon, readings
from sacre_desktop.transfer.rulebook import shipped_rulebook

FANG = Item("Croc de Shabakan", ItemKind.WEAPON, "fang", damage=Dice(1, 4), house=True)
BOOK = replace(shipped_rulebook(), items=(*shipped_rulebook().items, FANG, Item("3 lunes", key="moons")))
READ = [
    ("epee longue", "Épée longue", 1),
    ("2 épées courtes", "Épée courte", 2),
    ("corde 20 m", "Corde 20 m", 1),
    ("corde", "Corde 20 m", 1),
    ("cuir", "Armure de cuir", 1),
    ("cor", "Cor", 1),
    ("torche", "Torche", 5),
    ("Torche × 5", "Torche", 5),
    ("torche x3", "Torche", 3),
    ("douze torches", "Torche", 12),
    ("3x torches", "Torche", 3),
    ("3torches", "Torche", 3),
    ("torches (3)", "Torche", 3),
    ("une torche", "Torche", 1),
    ("1d4 torches", "Torche", Dice(1, 4)),
    ("1 ration", "Rations", 1),
    ("3  gemmes", "Gemmes", 3),
    ("3 lunes", "3 lunes", 1),
    ("20 m de chaîne", "20 m de chaîne", 1),
    ("3ème clé", "3ème clé", 1),
    ("croc de sh", "Croc de Shabakan", 1),
    ("Arc court + 20 flèches", "Arc court", 1),
    ("1 000 Po", COINS.name, 1000),
    ("1\u202f000\u00a0PO", COINS.name, 1000),
    ("+12po", COINS.name, 12),
    ("10+5 pièces d’or", COINS.name, 15),
    ("Po : 12", COINS.name, 12),
    ("2d6 Po", COINS.name, Dice(2, 6)),
    ("2d6+3po", COINS.name, Dice(2, 6, 3)),
    ("2d6 x 10 Po", COINS.name, Dice(2, 6, times=10)),
    ("1d4*100po", COINS.name, Dice(1, 4, times=100)),
    ("(1d4+1) × 10 pièces d’or", COINS.name, Dice(1, 4, 10, times=10)),
    ("2d6*5 clous", "Clous", Dice(2, 6, times=5)),
    ("2d4 + -1 torches", "Torche", Dice(2, 4, -1)),
    ("2d6 x torches", "Torche", Dice(2, 6)),
    ("10 fleches", ARROWS.name, 10),
    ("2 haches 1d8", "Haches", 2),
]


@pytest.mark.parametrize(("typed", "name", "quantity"), READ)
def test_things_as_people_type_them(typed, name, quantity):
    thing = read_thing(BOOK, typed)
    assert (thing.item.name, thing.quantity) == (name, quantity)
    assert read_thing(BOOK, thing.text) == thing


@pytest.mark.parametrize(
    ("typed", "name", "damage"),
    [
        ("hache 1d8", "Hache", "1d8"),
        ("fléau (1d6+1d4)", "Fléau", "1d6+1d4"),
        ("1d6", "Arme", "1d6"),
        ("épée longue +1", "Épée longue +1", "1d8+1"),
        ("hache 1d8 rouillée", "Hache", "1d8"),
    ],
)
def test_a_name_with_dice_is_a_weapon(typed, name, damage):
    item = read_thing(BOOK, typed).item
    assert (item.name, item.kind, str(item.damage)) == (name, ItemKind.WEAPON, damage)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "-2 torches",
        "torche x-2",
        "0 torche",
        "1,5 Po",
        "1.000 Po",
        "10 00 Po",
        "40-5 Po",
        "2k Po",
        "42",
        "x" * 201,
        "1000000 torches",
        "hache 1d8+F",
        "2 3 torches",
        "2d6 x 1d4 Po",
        "2d6 x 1,5 Po",
        "2d6 / 2 Po",
        "2 x 1d6 Po",
        "3 x 10 Po",
        "2d6 fois 10 Po",
    ],
)
def test_what_has_no_sure_reading_is_refused(typed):
    with pytest.raises(Refusal):
        readings(BOOK, typed)


def test_a_beginning_that_several_items_share_is_taken_as_typed_and_lists_them():
    assert [thing.item.name for thing in readings(BOOK, "2 arcs")] == ["Arcs", "Arc court", "Arc long"]


def test_a_creatures_weapon_is_read_the_same_way():
    assert read_weapon(BOOK, "hache 1d8") == read_thing(BOOK, "hache 1d8").item
    with pytest.raises(Refusal, match="gourdin"):
        read_weapon(BOOK, "gourdin")


@pytest.mark.parametrize(
    "typed",
    [
        "2 potions, 2d6 Po",
        "3 torches, 2d6 Po, hache 1d8",
        "Carte, 30 Po",
        "carte,30 po",
        "2 potions et 30 Po",
        "2 potions + 30 Po",
        "carte ; deux gemmes",
        "carte, une dague",
        "arc et flèches",
        "carte, hache 1d8",
    ],
)
def test_a_list_is_refused_and_told_to_come_one_thing_at_a_time(typed):
    with pytest.raises(Refusal, match="Un seul objet à la fois"):
        ensure_one_thing(BOOK, typed)


@pytest.mark.parametrize(
    "typed",
    [
        *(typed for typed, _, _ in READ),
        "hache 1d8, rouillée",
        "hache 1d8, 2 mains",
        "Crachat 1d6 (distance, Acide)",
        "Bague (or, 30 Po)",
        "Flûte, un peu fendue",
        "pain et fromage",
        "Chaîne, 3 m",
        "2,5 kg de sel",
        "2d6 + 3 Po",
    ],
)
def test_a_detail_makes_no_list(typed):
    assert ensure_one_thing(BOOK, typed) is None
