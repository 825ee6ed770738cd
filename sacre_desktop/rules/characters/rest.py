"""Nothing returns by itself: rest, a new day, a new game night."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..base.french import listed, of
from ..base.limits import Id
from ..base.stats import Stat, Term
from ..engine.active_effects import lift
from ..engine.combatant import Combatant
from ..engine.command import command
from ..engine.damage import restore
from ..engine.scene import Scene
from ..model.character import Character, Possession, Role
from ..model.effects import Effect, TraitKind
from ..model.equipment import without
from ..model.rulebook import ItemKind

REFILLABLE = (Stat.PV, Stat.PB, Stat.END, Stat.PM)
_PASSING_TRAITS = (TraitKind.BLEED, TraitKind.NEXT_ROLL)


def is_passing(effect: Effect) -> bool:
    """Whether time alone ends it, unlike a broken limb or the mark of the Mercenaires."""
    return effect.turns is not None or any(trait.kind in _PASSING_TRAITS for trait in effect.traits)


def points(who: Combatant, stat: Stat) -> int:
    """What he has left of one of `REFILLABLE`."""
    return {Stat.PV: who.pv, Stat.PB: who.pb, Stat.END: who.end, Stat.PM: who.pm}[stat]


def daily_gift(who: Combatant) -> int:
    character = who.character
    return who.book.god(character.god).daily_pm if character.god and character.favour else 0


def refill(scene: Scene, who: Combatant, stats: Collection[Stat]) -> None:
    if who.dead:
        return
    if Stat.PV in stats and who.pv < who.max_pv:
        restore(scene, who, (Term("", who.max_pv - who.pv),))
    gains = []
    for stat, name in ((Stat.PB, "pb"), (Stat.END, "end"), (Stat.PM, "pm")):
        if stat in stats and (now := points(who, stat)) < who.scores[stat]:
            gains.append(f"{stat} {now} → {who.scores[stat]}")
            setattr(who, name, who.scores[stat])
    if gains:
        scene.note(who, f"récupère : {' · '.join(gains)}.")


def ration(character: Character) -> Possession | None:
    return next((owned for owned in character.inventory if owned.item.kind is ItemKind.RATION), None)


def may_eat(character: Character) -> bool:
    return character.role is not Role.RETIRED and ration(character) is not None


@command
def rest(scene: Scene, characters: Sequence[Id], stats: Collection[Stat], end_effects: bool = False) -> str:
    """Refills those of `REFILLABLE` that the GM ticks. `end_effects` ends the passing ones."""
    resting = scene.several(characters)
    for who in resting:
        if end_effects and not who.dead:
            lift(scene, who, is_passing)
        refill(scene, who, stats)
    return f"Repos {of(listed(who.name for who in resting))}"


@command
def new_day(scene: Scene, eating: Collection[Id]) -> str:
    state = scene.state
    day = state.settings.day + 1
    scene.put(replace(state.settings, day=day))
    scene.note(None, f"Jour {day}.")
    for character in state.characters():
        who = scene.who(character.id)
        if who.dead:
            continue
        if gift := daily_gift(who):
            # The gift is for the day: it can pass his maximum, but does not pile up from one morning to the next.
            before, who.pm = who.pm, max(who.pm, min(who.pm, who.scores[Stat.PM]) + gift)
            scene.note(who, f"reçoit les PM du jour : {before} → {who.pm} PM.")
        food = ration(character)
        if food and character.id in eating:
            who.set_character(without(character, food, 1))
            scene.note(
                who,
                f"mange une ration ; il lui en reste {food.count - 1}."
                if food.count > 1
                else "mange sa dernière ration.",
            )
        elif not food and character.in_party:
            scene.warn(f"{who.name} n’a pas de ration.")
    return f"Nouveau jour ({day})"


@command
def new_night(scene: Scene) -> str:
    state = scene.state
    scene.put(replace(state.settings, night=state.settings.night + 1))
    scene.note(None, f"Séance {state.settings.night + 1}.")
    for character in state.characters():
        who = scene.who(character.id)
        for power in map(scene.book.power, who.used):
            if power.once_per == "night":
                scene.note(who, f"retrouve l’usage {of(power.title)}.")
        who.used = ()
    return f"Nouvelle séance ({state.settings.night + 1})"
