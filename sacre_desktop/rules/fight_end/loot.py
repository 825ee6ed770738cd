"""The loot that a fight leaves to be shared out."""

from collections.abc import Mapping
from typing import NamedTuple

from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.french import of, times
from sacre_desktop.rules.base.limits import MAX_GOLD, MAX_NAME, Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.characters.inventory import gain, gain_gold, give, pay
from sacre_desktop.rules.characters.party import gain_together, put_in_bag
from sacre_desktop.rules.engine.battle import Battle
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.events import Found
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.model.book_rows import Item, ItemKind
from sacre_desktop.rules.model.character import OUT_OF_USE, Possession, Role
from sacre_desktop.rules.model.fight import Out, Side
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.typed_things import COINS, Thing, ensure_one_thing, read_thing

BAG: Id = 0
"""Stands for the common bag and purse among those who take a share."""
_GONE = (Out.FLED, Out.TRANSFERRED)


class LootEntry(NamedTuple):
    item: Item
    quantity: int
    broken: bool = False
    owner: Id | None = None
    """A PNJ who has a sheet, off which it comes."""
    possession: Id | None = None
    """The possession taken; with none, it is his purse."""
    dice: Dice | None = None
    """The dice still to be rolled for the quantity."""
    spent: int = 0
    """The charges that each has lost."""


def as_loot(thing: Thing) -> LootEntry:
    return (
        LootEntry(thing.item, 0, dice=thing.quantity)
        if isinstance(thing.quantity, Dice)
        else LootEntry(thing.item, thing.quantity)
    )


def _planned(book: Rulebook, line: str) -> LootEntry:
    """A line that cannot be read stays as it was typed, for the GM to see."""
    try:
        ensure_one_thing(book, line)
        return as_loot(read_thing(book, line))
    except Refusal:
        return LootEntry(Item(line.strip()), 1)


def _is_looted(who: Combatant) -> bool:
    """Tells whether a foe is at the heroes' mercy: fallen or captive, and neither standing nor gone."""
    beaten = who.out not in _GONE if who.out else not who.conscious
    return beaten and who.side is Side.FOES and who.character.role is not Role.HERO


def things_given_up(who: Combatant) -> list[Possession]:
    """Lists all that a creature's copy carries. Of a PNJ's things, his weapons and those that act."""

    def is_loot(item: Item) -> bool:
        return who.character.role is Role.FOE or item.kind is ItemKind.WEAPON or bool(item.outcomes or item.traits)

    carried = who.character.inventory if _is_looted(who) else ()
    return [owned for owned in carried if is_loot(owned.item) and not owned.item.natural]


def gold_given_up(who: Combatant) -> int:
    return who.character.gold if _is_looted(who) else 0


def purse_of(scene: Scene, battle: Battle) -> int:
    """The gold that the GM had planned, with that of the creatures' copies."""
    copies = (who for who in battle.members.values() if who.character.role is Role.FOE)
    return min(MAX_GOLD, scene.state.briefing(battle.fight.id).gold + sum(map(gold_given_up, copies)))


def loot_of(scene: Scene, battle: Battle) -> list[LootEntry]:
    """The things of the fallen and captive foes, like with like, the purses of the PNJ, then what the GM planned."""
    alike: dict[tuple[Item, bool, int], int] = {}
    own = []
    for who in battle.members.values():
        is_copy = who.character.role is Role.FOE
        for owned in things_given_up(who):
            if is_copy:
                kind = owned.item, owned.broken, owned.spent
                alike[kind] = alike.get(kind, 0) + owned.count
            else:
                own.append(LootEntry(owned.item, owned.count, owned.broken, who.id, owned.id, spent=owned.spent))
        if not is_copy and (gold := gold_given_up(who)):
            own.append(LootEntry(Item(f"Pièces d’or {of(who.name)}"[:MAX_NAME]), gold, owner=who.id))
    pooled = (LootEntry(item, count, broken, spent=spent) for (item, broken, spent), count in alike.items())
    planned = (_planned(scene.book, name) for name in scene.state.briefing(battle.fight.id).loot if name.strip())
    return [*pooled, *own, *planned]


def share_out(scene: Scene, entry: LootEntry, shares: Mapping[Id, int]) -> None:
    if (taken := sum(shares.values())) > entry.quantity:
        raise Refusal(f"{entry.item.name} : il y en a {entry.quantity} à partager, et non {taken}.")
    for taker, count in shares.items():
        if count > 0 and taker == BAG:
            _stow(scene, entry, count)
        elif count > 0:
            _hand_over(scene, entry, scene.who(taker), count)


def _stow(scene: Scene, entry: LootEntry, count: int) -> None:
    if entry.owner is None:
        gain_together(scene, entry.item, count, entry.broken, entry.spent)
    elif entry.possession is None:
        pay(scene.who(entry.owner), count)
        gain_together(scene, COINS, count)
    else:
        put_in_bag(entry.owner, entry.possession, count).play(scene)
        scene.events.append(Found("", entry.item.name, count))


def _hand_over(scene: Scene, entry: LootEntry, who: Combatant, count: int) -> None:
    if entry.owner is None:
        gain(scene, who, entry.item, count, entry.broken, entry.spent)
    elif entry.possession is None:
        pay(scene.who(entry.owner), count)
        gain_gold(scene, who, count)
    else:
        give(entry.owner, entry.possession, who.id, count).play(scene)
        scene.events.append(Found(who.name, entry.item.name, count))


def loot_name(entry: LootEntry) -> str:
    name = f"{entry.item.name} ({OUT_OF_USE})" if entry.broken else entry.item.name
    if entry.spent and (charges := entry.item.charges):
        name += f" (reste {max(0, charges - entry.spent)}/{charges})"
    return f"{name} × {entry.dice}" if entry.dice else times(name, entry.quantity)
