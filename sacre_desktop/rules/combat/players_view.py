"""What the players may know, as one value: nothing in it depends on a hidden fighter or a secret god."""

import re
from typing import NamedTuple

from ..base.limits import Id
from ..base.names import fold, unused
from ..base.wounds import WoundState
from ..engine.battle import Battle
from ..engine.combatant import Combatant
from ..engine.scene import Scene
from ..model.character import Role
from ..model.derived_stats import as_players_know
from ..model.fight import Out, Side
from ..model.state import State
from .turns import leave_place

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")


class Seen(NamedTuple):
    name: str
    side: Side
    state: WoundState
    pv: tuple[int, int] | None
    """Current and maximum, of a hero alone."""
    out: Out | None = None
    active: bool = False


class SeenExchange(NamedTuple):
    attacker: str
    defender: str
    winner: str
    """Empty on a tie."""
    critical: str
    fumble: str
    harmless: bool


class PlayersView(NamedTuple):
    campaign: str
    people: tuple[Seen, ...]
    """The fighters in this round's order, or the party between fights."""
    fighting: bool = False
    round: int | None = None
    """None once nobody in sight can act, when only someone unseen could make it rise."""
    last_exchange: SeenExchange | None = None


def players_view(state: State) -> PlayersView:
    fight = state.current_fight
    scene = Scene.reading(state, fight.id if fight else None)
    battle = scene.battle
    if battle is None:
        return PlayersView(state.settings.name, tuple(_seen(scene.who(hero.id), hero.name) for hero in state.party()))
    names = _public_names(battle)
    # The working copy is played on as if the hidden had never come, so on their turn the marker is already further.
    for who in sorted((who for who in battle.order if who.hidden), key=lambda who: who is battle.active):
        leave_place(scene, battle, who)
    playing = any(not who.dead and not who.out for who in battle.order)
    people = tuple(_seen(who, names[who.id], playing and who is battle.active) for who in battle.order)
    return PlayersView(state.settings.name, people, True, battle.round if playing else None, _exchange(battle, names))


def _seen(who: Combatant, name: str, active: bool = False) -> Seen:
    known = who
    if who.character.secret_god:
        known = Combatant(who.book, *as_players_know(who.book, who.character, who.condition()))
    pv = (max(0, known.pv), known.max_pv) if who.character.role is Role.HERO else None
    return Seen(name, who.side or Side.HEROES, known.state, pv, who.out, active)


def _exchange(battle: Battle, names: dict[Id, str]) -> SeenExchange | None:
    last = battle.last_exchange
    if last is None or last.attacker not in names or last.defender not in names:
        return None
    winner = names[last.winner] if last.winner else ""
    return SeenExchange(names[last.attacker], names[last.defender], winner, last.critical, last.fumble, last.harmless)


def _place_in_group(who: Combatant) -> tuple[str, int] | None:
    """« Bandit 3 » is the third bandit, and « Bandit » the first."""
    fighter, name = who.fighter, who.character.name
    if fighter is None or fighter.unnumbered or who.character.role is Role.HERO:
        return None
    if name == fighter.group:
        return name, 1
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else None


def _public_names(battle: Battle) -> dict[Id, str]:
    """The numbers close up over anyone who was hidden after getting his own, and a lone bandit has none."""
    places = {who: place for who in battle.members.values() if (place := _place_in_group(who))}
    highest = dict(battle.fight.numbers)
    unseen: dict[str, list[int]] = {}
    for who, (group, number) in places.items():
        highest[fold(group)] = max(number, highest.get(fold(group), 0))
        if who.hidden:
            unseen.setdefault(fold(group), []).append(number)
    names: dict[Id, str] = {}
    for who in battle.members.values():
        if who.hidden:
            continue
        name = who.character.name
        if who in places:
            group, number = places[who]
            gaps = unseen.get(fold(group), [])
            alone = highest[fold(group)] - len(gaps) == 1
            name = group if alone else f"{group} {number - sum(gap < number for gap in gaps)}"
        names[who.id] = unused(name, names.values())
    return names
