"""A campaign with a fight that never ends, played through the real write path."""

from random import Random

from sacre_desktop.campaign import Campaign
from sacre_desktop.rules.characters.health import heal
from sacre_desktop.rules.combat.attack import Attack, attack
from sacre_desktop.rules.combat.fights import next_turn
from sacre_desktop.rules.engine.command import done
from sacre_desktop.rules.engine.requests import Roller
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.transfer.fight_file import FightFile, start
from tests.table import foe, hero

STURDY = {"PV": 5000, "End": 6, "PB": 3, "A": 2, "weapon": "1d8"}


def sturdy_fight(name, fighters):
    entries = [(foe if n % 2 else hero)(f"Combattant {n + 1}", Ini=n % 10, **STURDY) for n in range(fighters)]
    return start(FightFile(tuple(entries)), name)


def long_fight(path, fighters, steps):
    random = Random(1)
    with Campaign.create(path, "Banc d’essai") as campaign:
        # Only while the history is made, which is not what is measured.
        campaign._database._driver.execute("PRAGMA synchronous = OFF")
        done(campaign.run(sturdy_fight("Sans fin", fighters)))
        for _ in range(steps):
            one_step(campaign, random)
    return path


def one_step(campaign, random):
    """An exchange, both tables included, or the end of a turn; and healing, so that nobody falls."""
    fight = campaign.state.current_fight.id
    battle = Scene.reading(campaign.state).enter(fight)
    active = battle.active
    if 2 * active.pv < active.max_pv:
        command = heal([active.id], active.max_pv)
    elif battle.attacks_left:
        command = attack(Attack(fight, active.id, random.choice(battle.enemies(active)).id))
    else:
        command = next_turn(fight)
    done(campaign.run(command, Roller(random.random)))
