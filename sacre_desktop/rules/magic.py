"""Runes, abilities, gods' favours and elements, in a fight or from the sheet."""

from collections.abc import Sequence
from dataclasses import replace

from .combatant import Combatant
from .command import command
from .damage import kill
from .durations import change_character
from .effects import OutcomeKind
from .equipment import without_rune
from .limits import Id
from .names import listed, of
from .outcomes import Cause, apply_outcomes
from .refusal import Refusal
from .rulebook import Power, PowerKind, Use
from .scene import Scene
from .sheet import powers_of

_PURPOSES = {PowerKind.ELEMENT: "element"}


def pay_for(scene: Scene, who: Combatant, power: Power) -> None:
    """The GM may override each objection."""
    _require_known(scene, who, power)
    if power.key in who.used:
        period = "ce tour" if power.once_per == "turn" else "cette séance"
        scene.refuse_unless_overridden(f"{power.title} a déjà servi pendant {period}.")
    elif power.once_per == "night" or (power.once_per == "turn" and scene.battle):
        who.used += (power.key,)
    if power.cost > who.pm:
        scene.refuse_unless_overridden(f"{power.title} coûte {power.cost} PM, et {who.name} en a {who.pm}.")
    before, who.pm = who.pm, max(0, who.pm - power.cost)
    scene.note(who, f"utilise {power.title}" + (f" : {before} → {who.pm} PM." if power.cost else "."))


def _require_known(scene: Scene, who: Combatant, power: Power) -> None:
    if power not in powers_of(scene.book, who.character):
        scene.refuse_unless_overridden(f"{who.name} ne dispose pas {of(power.title)}.")


def _choose_targets(scene: Scene, power: Power, given: Sequence[Id] | None) -> list[Combatant]:
    if power.targets == "none":
        return []
    if given is not None:
        chosen = scene.several(given)
    else:
        battle = scene.battle
        around = battle.order if battle else [scene.who(each.id) for each in scene.state.characters()]
        living = [who for who in around if not who.dead]
        chosen = scene.pick("targets", f"{power.title} : sur qui ?", living, many=power.targets == "many")
    if not (chosen := [who for who in chosen if not who.dead]):
        raise Refusal(f"{power.title} a besoin d’une cible vivante.")
    if power.targets == "one" and len(chosen) > 1:
        raise Refusal(f"{power.title} ne vise qu’une cible à la fois.")
    return chosen


def _cause(power: Power, caster: Combatant | None, targets: Sequence[Combatant]) -> Cause:
    return Cause(power.title, caster, targets, _PURPOSES.get(power.kind, "power"), magic=True)


def _unleash(scene: Scene, who: Combatant, power: Power, given: Sequence[Id] | None) -> None:
    targets = _choose_targets(scene, power, given)
    apply_outcomes(scene, _cause(power, who, targets or [who]), power.outcomes)
    if power.repeats:
        ids = tuple(target.id for target in targets)
        who.set_effects(
            tuple(replace(e, power=power.key, targets=ids) if e.key == power.key else e for e in who.effects)
        )


def _combine(scene: Scene, who: Combatant, power: Power) -> None:
    runes = [rune for rune in scene.book.powers_of(PowerKind.RUNE) if rune.use is Use.CAST]
    runes.sort(key=lambda rune: rune.key not in who.character.all_runes)
    chosen = []
    for rank in ("première", "seconde"):
        chosen.append(runes.pop(scene.choose("rune", f"{power.title} : {rank} rune", (r.title for r in runes))))
        _require_known(scene, who, chosen[-1])
    for rune in chosen:
        scene.note(who, f"active {rune.title}.")
        _unleash(scene, who, rune, None)


def _supreme(scene: Scene, who: Combatant, power: Power) -> None:
    around = [scene.who(each.id) for each in scene.state.characters()]
    lives = [each for each in dict.fromkeys([*(scene.battle.order if scene.battle else ()), *around]) if not each.dead]
    index = scene.choose("life", "Quelle vie paie la rune ?", [*(each.name for each in lives), "Une autre vie…"])
    if index < len(lives):
        kill(scene, lives[index], f"pour prix de la {power.title}")
    else:
        scene.note(None, f"Le prix est une vie : {scene.ask('life', 'Qui donne sa vie ?')}")
    scene.note(None, f"Effet : {scene.ask('effect', 'Que fait la rune ?')}")
    who.set_character(without_rune(who.character, power.key))
    scene.note(None, f"La {power.title} s’efface : elle ne sert qu’une fois.")


def _caster(scene: Scene, character: Id) -> Combatant:
    scene.enter_around(character)
    who = scene.who(character)
    if not who.conscious:
        raise Refusal(f"{who.name} est à terre, et ne peut rien lancer.")
    if scene.battle:
        scene.battle.begun = True
    return who


@command
def use_power(scene: Scene, character: Id, key: str, targets: Sequence[Id] | None = None) -> str:
    """With no `targets`, the GM is asked for them. A toggle switches on or off. A spell that attacks is an `Attack`."""
    power = scene.book.power(key)
    if power.use is Use.EXCHANGE:
        raise Refusal(f"{power.title} se joue comme une attaque, dans un combat.")
    if key in scene.who(character).character.toggles:
        scene.enter_around(character)
        who = scene.who(character)
        change_character(who, replace(who.character, toggles=tuple(k for k in who.character.toggles if k != key)))
        return f"{who.name} cesse d’utiliser {power.title}"
    who = _caster(scene, character)
    pay_for(scene, who, power)
    if power.use is Use.TOGGLE:
        change_character(who, replace(who.character, toggles=(*who.character.toggles, key)))
    elif power.use is Use.COMBINE:
        _combine(scene, who, power)
    elif power.use is Use.SUPREME:
        _supreme(scene, who, power)
    else:
        _unleash(scene, who, power, targets)
    return f"{who.name} utilise {power.title}"


@command
def repeat_power(scene: Scene, character: Id, key: str | None = None, targets: Sequence[Id] | None = None) -> str:
    """Deals a lasting rune's dice again, for free: by default his latest, to those whom it last struck."""
    who = _caster(scene, character)
    effect = next((e for e in reversed(who.effects) if e.power and key in (None, e.power)), None)
    if effect is None:
        raise Refusal(f"{who.name} n’a aucune rune en cours à relancer.")
    power = scene.book.power(effect.power)
    around = scene.battle.members if scene.battle else {each.id for each in scene.state.characters()}
    former = [each for each in effect.targets if each in around and not scene.who(each).dead]
    struck = _choose_targets(scene, power, targets or former or None)
    apply_outcomes(scene, _cause(power, who, struck), [o for o in power.outcomes if o.kind is OutcomeKind.DAMAGE])
    return f"{who.name} relance {power.title}"


@command
def deal_element(scene: Scene, key: str, targets: Sequence[Id], by: Id | None = None) -> str:
    """An element alone. If somebody deals it, his bonuses to magic count."""
    scene.enter_around(*targets)
    element = scene.book.power(key)
    struck = _choose_targets(scene, element, targets)
    apply_outcomes(scene, _cause(element, None if by is None else scene.who(by), struck), element.outcomes)
    return f"{element.name} sur {listed(who.name for who in struck)}"


@command
def set_favour(scene: Scene, character: Id, on: bool) -> str:
    scene.enter_around(character)
    who = scene.who(character)
    if not who.character.god:
        raise Refusal(f"{who.name} ne prie aucun dieu.")
    god, rolled = scene.book.god(who.character.god), who.character.favour_pv
    if on and god.pv_dice and rolled is None:
        rolled = scene.roll("favour", god.pv_dice, f"PV {of(god.name)}", who)
    before = who.max_pv
    change_character(who, replace(who.character, favour=on, favour_pv=rolled))
    if not who.pv and not who.dead and who.max_pv > before:
        who.set_pv(who.max_pv - before)
    return f"{who.name} {'gagne' if on else 'perd'} la faveur {of(god.name)}"
