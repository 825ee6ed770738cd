"""Each worked example is played by the engine, and what comes out must be what it says."""

from dataclasses import fields
from typing import get_args

import pytest

from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.combat.roster import add_group
from sacre_desktop.rules.engine.events import Exchanged, RowRolled
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.text.rulings import RULINGS, departures, idle_text
from tests.table import Table, foe, hero


def spaced(text):
    return text.replace("\u00a0", " ")


def lost(table, name, amount):
    before = table[name].pv
    table.run(damage([table[name].id], amount))
    return before - table[name].pv


def roll(value):
    table = Table(hero("Aldric", F=13), foe("Bandit", F=8), roll=value)
    events = table.attack("Aldric", "Bandit", 5, 7, 1).events
    mine, his = (each.total for each in next(event for event in events if isinstance(event, Exchanged)))
    winner = "Aldric" if table["Bandit"].pv < 20 else "le bandit"
    gap = 40 - table["Aldric"].pv - table["Bandit"].pv
    ending = f"{winner} gagne de {gap}" if gap else "égalité"
    return "Aldric (Force 13) lance 5, le bandit (Force 8) lance 7.", f"{mine} contre {his} : {ending}."


def defense(value):
    table = Table(hero("Aldric", weapon="1d8", F=8), foe("Bandit", VD=18, armour=3), defense=value)
    table.attack("Aldric", "Bandit", 7, 4, 5)
    loss = 20 - table["Bandit"].pv
    return (
        "Aldric (Force 8) gagne 7 contre 4 et son épée donne 5. Le bandit a VD 18, sans End ni PB.",
        f"le bandit perd {loss} PV." if loss else "le bandit ne perd rien.",
    )


def riposte(value):
    table = Table(hero("Ilwen", weapon="1d8", ranged=True), foe("Bandit", weapon="1d6"), riposte=value)
    table.attack("Ilwen", "Bandit", 2, 6, 3)
    loss = 20 - table["Ilwen"].pv
    return (
        "Ilwen tire sur un bandit et perd, 2 contre 6. L’épée du bandit donne 3.",
        f"Ilwen subit {loss} dégâts." if loss else "Ilwen ne subit rien.",
    )


def endurance(value):
    table = Table(hero("Borin", End=10), endurance=value)
    first, left, second = lost(table, "Borin", 8), table["Borin"].end, lost(table, "Borin", 8)
    middle = f" et garde {left} d’End, puis perd" if left < 10 else ", puis"
    return "Borin (End 10, sans PB) reçoit deux coups de 8 dégâts.", f"Il perd {first} PV{middle} {second} PV."


def wound_points(value):
    table = Table(hero("Borin", PB=5), wound_points=value)
    first, left, second = lost(table, "Borin", 4), table["Borin"].pb, lost(table, "Borin", 6)
    start = f"Il perd {first} PV, puis" if first else f"Il ne perd rien et garde {left} PB, puis perd"
    return "Borin a 5 PB. Deux coups passent son End : 4 dégâts, puis 6.", f"{start} {second} PV."


def death(value):
    def fate(amount):
        table = Table(hero("Ilwen", PV=3), death=value)
        table.run(damage([table["Ilwen"].id], amount), 6)
        return {WoundState.DEAD: "la tue", WoundState.UNCONSCIOUS: "la laisse inconsciente"}[table["Ilwen"].state]

    return "Ilwen n’a plus que 3 PV.", f"En perdre 3 {fate(3)} ; en perdre 5 {fate(5)}."


def tables(value):
    events = Table(hero("Aldric"), foe("Bandit"), tables=value).attack("Bandit", "Aldric", 4, 8, 6).events
    critical = any(isinstance(event, RowRolled) and event.table == "critical" for event in events)
    return (
        "Le bandit attaque et lance 4. Aldric se défend et gagne avec un 8, pair.",
        f"Aldric porte un coup {'critique' if critical else 'ordinaire'}.",
    )


def initiative(value):
    table = Table(hero("Ilwen", Ini=8, initiative_die=2), initiative=value)
    table.run(add_group(table.fight, Creature("Bandit", 7, ini=5)), 9)
    hers, his = table.battle.ranks.values()
    first = {"Ilwen": "Ilwen", "Bandit": "le bandit"}[table.battle.order[0].name]
    return "Ilwen (Ini 8) affronte un bandit (Ini 5).", f"{hers} contre {his} : {first} joue d’abord."


PLAYS = {play.__name__: play for play in (roll, defense, riposte, endurance, wound_points, death, tables, initiative)}


@pytest.mark.parametrize(("key", "value"), [(key, each.value) for key in RULINGS for each in RULINGS[key].readings])
def test_the_example_is_what_the_engine_does(key, value):
    situation, ending = PLAYS[key](value)
    assert spaced(RULINGS[key].situation) == situation
    assert spaced(RULINGS[key].reading(value).example).endswith(ending)


def test_every_value_of_every_ruling_is_worded_with_the_default_first():
    worded = {key: tuple(reading.value for reading in ruling.readings) for key, ruling in RULINGS.items()}
    assert worded == {field.name: get_args(field.type) for field in fields(Rulings)}
    assert departures(Rulings(**{key: values[0] for key, values in worded.items()})) == []


@pytest.mark.parametrize(
    ("rulings", "idle"),
    [
        (Rulings(), "Armure, VD, Esquive, Force, Tir et Parer :"),
        (Rulings(roll="die_plus_stat"), "Armure, VD, Esquive et Parer :"),
        (Rulings(defense="miss"), "Parer :"),
        (Rulings(defense="soak"), "Esquive, Force, Tir et Parer :"),
        (Rulings(roll="die_plus_bonus"), "Armure et VD :"),
        (Rulings(defense="graze", wound_points="off"), "PB et Parer :"),
    ],
)
def test_idle_numbers_follow_the_rulings(rulings, idle):
    assert spaced(idle_text(rulings, Stat)).startswith(idle)
    assert idle_text(rulings, [Stat.PV, Stat.END]) == ""
