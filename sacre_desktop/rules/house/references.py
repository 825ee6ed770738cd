"""Who leans on an item or a power, and how they follow when it is edited, renamed or removed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from ..base.names import fold
from ..engine.active_effects import change_character
from ..engine.combatant import Combatant
from ..engine.scene import Scene
from ..model.bestiary import Creature, Encounter, TypedFoe
from ..model.character import Character, Draft
from ..model.equipment import with_changed, with_equipped
from ..model.fight import Briefing
from ..model.rulebook import House, Item, ItemKind, Power, Rulebook, Use
from ..model.state import State

_DRAFT = "le personnage en cours de création"


def _creatures(state: State) -> list[Creature]:
    return [*state.all(Creature), *(typed.creature for typed in state.all(TypedFoe))]


def _keys(who: Character | Creature | Draft) -> set[str | None]:
    if isinstance(who, Draft):
        return {who.race, who.guild, who.god, who.alignment, *who.runes, *who.purchases}
    own: set[str | None]
    if isinstance(who, Creature):
        own, items = {*who.runes}, list(who.weapons)
    else:
        own = {who.race, who.guild, who.god, who.alignment, *who.all_runes, *who.toggles}
        items = [owned.item for owned in who.inventory]
    return {*own, who.element, *who.powers, *(key for item in items for key in (item.key, item.element))}


def users_by_key(state: State) -> dict[str | None, list[str]]:
    """For each row of the rulebook, the names of those who have chosen, carry or know it."""
    everyone: list[Character | Creature | Draft] = [*state.all(Character), *_creatures(state), *state.all(Draft)]
    found: dict[str | None, dict[str, None]] = {}
    for who in everyone:
        for key in _keys(who):
            found.setdefault(key, {})[_DRAFT if isinstance(who, Draft) else who.name] = None
    return {key: list(names) for key, names in found.items()}


def users(state: State, key: str) -> list[str]:
    return users_by_key(state).get(key, [])


def change_rules(scene: Scene, rules: Rulebook | House, follow: Callable[[Combatant], Character]) -> None:
    """Stores them, and has everyone's current points move with the maxima that they give."""
    everyone = [scene.who(character.id) for character in scene.state.all(Character)]
    scene.put(rules)
    for who in everyone:
        who.book = scene.book
        change_character(who, follow(who))


def _followed(copy: Item, old: Item, new: Item | None) -> Item:
    """A copy that the GM has altered keeps its own numbers, and one whose model is gone is kept as a plain thing."""
    if copy.key != old.key:
        return copy
    return new if new and copy == old else replace(copy, key=new.key if new else "")


def with_item_followed(character: Character, old: Item, new: Item | None) -> Character:
    for owned in character.inventory:
        item = _followed(owned.item, old, new)
        if item != owned.item:
            changed = replace(owned, item=item, equipped=False, corrosion=max(0, min(owned.corrosion, item.defense)))
            character = with_changed(character, changed)
            if owned.equipped and item.wearable:
                character = with_equipped(character, changed)
    return character


def follow_item(scene: Scene, old: Item, new: Item | None) -> None:
    """In creatures, in the wizard's basket and in loot, which goes by name."""
    weapon = new if new and new.kind is ItemKind.WEAPON else None
    _rewrite_creatures(scene, lambda c: replace(c, weapons=tuple(_followed(w, old, weapon) for w in c.weapons)))
    state = scene.state
    for draft in state.all(Draft):
        scene.put(replace(draft, purchases=_rekeyed(draft.purchases, old, new)))
    if new and new.name != old.name:
        hoards: list[Encounter | Briefing] = [*state.all(Encounter), *state.all(Briefing)]
        for hoard in hoards:
            scene.put(replace(hoard, loot=tuple(new.name if fold(n) == fold(old.name) else n for n in hoard.loot)))


def with_power_followed(
    who: Combatant, character: Character, old: Power, new: Power | None, effects: Mapping[str, str]
) -> Character:
    """Effects under way run their course; `effects` gives their new keys, so that casting again does not add up."""
    who.used = _rekeyed(who.used, old, new if new and new.once_per else None)
    again = new.key if new and new.repeats else ""
    who.effects = tuple(
        replace(each, key=effects.get(each.key, each.key), power=again if each.power == old.key else each.power)
        for each in who.effects
    )
    toggles = _rekeyed(character.toggles, old, new if new and new.use is Use.TOGGLE else None)
    return replace(character, powers=_rekeyed(character.powers, old, new), toggles=toggles)


def follow_power(scene: Scene, old: Power, new: Power | None) -> None:
    _rewrite_creatures(scene, lambda creature: replace(creature, powers=_rekeyed(creature.powers, old, new)))


def _rekeyed(keys: Iterable[str], old: Item | Power, new: Item | Power | None) -> tuple[str, ...]:
    return tuple(new.key if new and key == old.key else key for key in keys if new or key != old.key)


def _rewrite_creatures(scene: Scene, rewrite: Callable[[Creature], Creature]) -> None:
    state = scene.state
    scene.put(*map(rewrite, state.all(Creature)))
    scene.put(*(replace(typed, creature=rewrite(typed.creature)) for typed in state.all(TypedFoe)))
