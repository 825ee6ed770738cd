"""How the preparation screens sum up a creature, an encounter and a chance."""

from fractions import Fraction

from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.model.bestiary import Creature, Encounter
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.rulebook import Item
from sacre_desktop.rules.model.state import State
from sacre_desktop.rules.prep.encounters import named_lines
from sacre_desktop.text.exchange import percent
from sacre_desktop.text.numbers import MINUS


def _weapon(item: Item | None) -> str:
    return f"{item.name} {str(item.damage).replace('-', MINUS)}" if item else "Sans arme"


def weapon_in_hand(creature: Creature) -> str:
    return _weapon(next(iter(creature.weapons), None))


def creature_line(creature: Creature) -> str:
    return f"{creature.pv} PV · End {creature.end} · PB {creature.pb} · {weapon_in_hand(creature)}"


def character_line(who: Combatant) -> str:
    if who.dead:
        return f"{who.wound.name} : ne prendra pas part au combat"
    pv = f"{who.pv} PV" if who.pv == who.max_pv else f"{who.pv} / {who.max_pv} PV"
    state = "" if who.state is WoundState.FIT else f"{who.wound.name} · "
    return f"{state}{pv} · End {who.end} · PB {who.pb} · {_weapon(who.weapon.item if who.weapon else None)}"


def foes_of(state: State, encounter: Encounter) -> str:
    """« Bandit × 5, Chef bandit »."""
    named = named_lines(state, encounter.participants)
    foes = [(who.name, line.count) for who, line in named if line.side is Side.FOES]
    return ", ".join(f"{name} × {count}" if count > 1 else name for name, count in foes) or "aucun adversaire"


def share(count: int, runs: int) -> str:
    return percent(Fraction(count, runs))


def margin(half_width: float) -> str:
    return f"± {max(0.1, half_width * 100):.1f}".replace(".", ",")
