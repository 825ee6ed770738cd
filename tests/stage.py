"""Commands that put round numbers on the table, in memory or in the window."""

from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.combat.roster import add_group, seat_character
from sacre_desktop.rules.engine.command import command
from sacre_desktop.rules.engine.enrolment import enrol
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.character import Character, Possession
from sacre_desktop.rules.model.fight import Side


@command
def arrive(scene, name, items=(), scores=None, **fields):
    """A hero with 20 PV, 30 PM, Ini 10 and nothing to absorb damage, who joins the fight under way if there is one."""
    owned = tuple(
        Possession(n, item, item.bundle, equipped=item.wearable)
        for n, item in enumerate(map(scene.book.item, items), 1)
    )
    numbers = {Stat.PV: 20, Stat.PM: 30, Stat.INI: 10, Stat.F: 10, Stat.ES: 10, Stat.END: 0, Stat.PB: 0}
    numbers |= {Stat(stat): score for stat, score in (scores or {}).items()}
    scene.created = enrol(scene, Character(0, name, numbers, inventory=owned, **fields)).id
    if fight := scene.state.current_fight:
        seat_character(scene, scene.enter(fight.id), scene.created, Side.HEROES)
    return name


@command
def foes(scene, name, count=1, weapon=None, hidden=False, side=Side.FOES, **numbers):
    """With 30 PV and Ini 5, in the fight under way."""
    weapons = (scene.book.item(weapon),) if weapon else ()
    creature = Creature(name, **({"pv": 30, "ini": 5} | numbers), weapons=weapons)
    return add_group(scene.state.current_fight.id, creature, count, side, hidden).play(scene)
