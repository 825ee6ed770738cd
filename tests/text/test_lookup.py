from collections import Counter

from sacre_desktop.text.lookup import entries
from tests.table import Table, hero, priced


def bodies(table):
    return {entry.title: entry.body.replace("\u00a0", " ") for entry in entries(table.state)}


def test_every_table_is_there_whole_and_row_by_row():
    counts = Counter(entry.category for entry in entries(Table(hero("Aldric")).state))
    assert (
        dict(counts).items()
        >= {
            "Table": 12,
            "Règle au choix": 8,
            "Échange": 3,
            "Critique": 10,
            "Maladresse": 10,
            "Élément": 6,
            "État de blessure": 5,
            "Caractéristique": 14,
            "Race": 11,
            "Guilde": 14,
            "Dieu": 11,
            "Alignement": 5,
            "Rune": 10,
            "Équipement": 14,
        }.items()
    )


def test_a_ruling_is_told_as_the_fight_under_way_plays_it():
    assert "En vigueur — Réserve" in bodies(Table(hero("Aldric"), endurance="pool"))["Endurance"]


def test_a_house_cost_does_not_pass_for_the_books():
    table = Table(hero("Aldric"))
    table.run(priced("fireball", 3))
    assert "Coût : 3 PM (maison)" in bodies(table)["Boule de Feu"]
