"""What a fight leaves to be shared out."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..base.french import agreed, of
from ..base.limits import MAX_NAME, Id
from ..base.refusal import Refusal
from ..characters.inventory import find_typed, give, give_gold, receive, typed_goods
from ..engine.active_effects import change_character
from ..engine.battle import Battle
from ..engine.combatant import Combatant
from ..engine.scene import Scene
from ..model.character import Possession, Role
from ..model.equipment import with_possession
from ..model.fight import Out, Side
from ..model.rulebook import Item, ItemKind, Rulebook

_GONE = (Out.FLED, Out.TRANSFERRED)


class Spoil(NamedTuple):
    item: Item
    quantity: int
    broken: bool = False
    owner: Id | None = None
    """A PNJ who has a sheet, off which it comes."""
    possession: Id | None = None
    """Which of his things; with none, it is his purse."""


def found(book: Rulebook, typed: str) -> Spoil:
    item, count = typed_goods(book, typed)
    return Spoil(item, count or item.bundle)


def _is_despoiled(who: Combatant) -> bool:
    return who.side is Side.FOES and who.out not in _GONE and who.character.role is not Role.HERO


def weapons_given_up(who: Combatant) -> list[Possession]:
    carried = who.character.inventory if _is_despoiled(who) else ()
    return [owned for owned in carried if owned.item.kind is ItemKind.WEAPON and not owned.item.natural]


def spoils_of(scene: Scene, battle: Battle) -> list[Spoil]:
    """The weapons and purses of the foes who did not get away, like with like, then what the GM had planned."""
    alike: dict[tuple[Item, bool], int] = {}
    own = []
    for who in battle.members.values():
        for owned in weapons_given_up(who):
            if who.character.role is Role.FOE:
                alike[owned.item, owned.broken] = alike.get((owned.item, owned.broken), 0) + owned.count
            else:
                own.append(Spoil(owned.item, owned.count, owned.broken, who.id, owned.id))
        if who.character.gold and _is_despoiled(who):
            own.append(Spoil(Item(f"Pièces d’or {of(who.name)}"[:MAX_NAME]), who.character.gold, owner=who.id))
    planned = (found(scene.book, name) for name in scene.state.briefing(battle.fight.id).loot if name.strip())
    return [*(Spoil(item, count, broken) for (item, broken), count in alike.items()), *own, *planned]


def even_shares(amount: int, among: Iterable[Id]) -> dict[Id, int]:
    """The first ones get the odd coins."""
    takers = list(among)
    return {who: (amount + len(takers) - 1 - rank) // len(takers) for rank, who in enumerate(takers)}


def share_out(scene: Scene, spoil: Spoil, shares: Mapping[Id, int]) -> None:
    if (taken := sum(shares.values())) > spoil.quantity:
        raise Refusal(f"{spoil.item.name} : il y en a {spoil.quantity} à partager, et non {taken}.")
    for character, count in shares.items():
        if count > 0:
            who = scene.who(character)
            _hand_over(scene, spoil, who, count)
            scene.note(who, f"reçoit : {spoil_name(spoil._replace(quantity=count))}.")


def _hand_over(scene: Scene, spoil: Spoil, who: Combatant, count: int) -> None:
    if spoil.owner is not None and spoil.possession is not None:
        give(spoil.owner, spoil.possession, who.id, count).play(scene)
    elif spoil.owner is not None:
        give_gold(spoil.owner, who.id, count).play(scene)
    elif not (spoil.item.key or spoil.item.wearable):
        # As on the sheet, typed coins go to the purse and arrows to the quiver.
        find_typed(who.id, f"{count} {spoil.item.name}").play(scene)
    elif not spoil.item.wearable:
        receive(who, spoil.item, count)
    else:
        # One by one, since a weapon is held, broken and engraved on its own.
        for _ in range(count):
            change_character(who, with_possession(who.character, Possession(0, spoil.item, broken=spoil.broken)))
            who.arrows += spoil.item.arrows


def spoil_name(spoil: Spoil) -> str:
    name = f"{spoil.item.name} ({agreed(spoil.item.name, 'brisé')})" if spoil.broken else spoil.item.name
    return f"{name} × {spoil.quantity}" if spoil.quantity > 1 else name
