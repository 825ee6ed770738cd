"""Damage through End and PB, loss of PV, death and healing."""

from ..base.limits import MAX_SCORE
from ..base.stats import Stat, Terms, total
from ..model.rulings import Rulings
from .combatant import Combatant
from .events import Blow, Died, Healed, Hurt, Spared
from .scene import Scene


def endurance(rulings: Rulings, who: Combatant) -> int:
    """The End that the next damage meets."""
    return who.end if rulings.endurance == "pool" else who.scores[Stat.END]


def absorb(rulings: Rulings, who: Combatant, blow: Blow) -> tuple[int, int, int]:
    """What End stops, what PB stops, and the PV lost. End always lets the last point through."""
    amount = blow.amount
    if blow.direct:
        return 0, 0, amount
    by_end = 0 if blow.skips_end else min(endurance(rulings, who), amount - 1)
    amount -= by_end
    if rulings.wound_points == "buffer":
        by_pb = min(who.pb, amount)
    else:
        by_pb = amount - 1 if rulings.wound_points == "threshold" and amount <= who.pb else 0
    return by_end, by_pb, amount - by_pb


def strike(scene: Scene, who: Combatant, blow: Blow) -> None:
    if who.dead:
        return
    rulings = scene.rulings
    by_end, by_pb, loss = absorb(rulings, who, blow)
    if rulings.endurance == "pool":
        who.end -= by_end
    if rulings.wound_points == "buffer":
        who.pb -= by_pb
    pv_before, state_before = who.pv, who.state
    spared = False
    if loss:
        pv = max(pv_before - loss, -MAX_SCORE)
        if pv < 1 and who.character.shabakan:
            pv, spared = 1, True
        elif pv < 0 < pv_before and rulings.death == "stop_at_zero":
            pv = 0
        bring_to(scene, who, pv)
    if scene.narrated:
        scene.events.append(Hurt(who.name, blow, by_end, by_pb, pv_before, who.pv, state_before, who.state))
    if spared:
        scene.events.append(Spared(who.name))


def bring_to(scene: Scene, who: Combatant, pv: int) -> None:
    """Sets his PV, with the fall or the death that goes with them."""
    who.set_pv(pv, dead=pv < 0 or (pv == 0 and scene.rulings.death == "at_zero"))
    if pv == 0:
        scene.fallen.append(who)


def kill(scene: Scene, who: Combatant, cause: str) -> None:
    if who.character.shabakan:
        scene.events.append(Spared(who.name))
    elif not who.dead:
        who.set_pv(0, dead=True)
        scene.events.append(Died(who.name, cause))


def restore(scene: Scene, who: Combatant, terms: Terms) -> None:
    if who.dead:
        return
    pv_before, state_before = who.pv, who.state
    who.set_pv(min(who.max_pv, who.pv + max(0, total(terms))))
    scene.events.append(Healed(who.name, terms, pv_before, who.pv, state_before, who.state))
