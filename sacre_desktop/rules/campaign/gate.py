"""La Porte du Chaos: its seals, and the Porteur du Cœur."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ..base.limits import Id
from ..base.names import suffixed
from ..base.refusal import Refusal
from ..characters.progression import award
from ..engine.active_effects import change_character
from ..engine.command import command
from ..engine.scene import Scene
from ..model.character import Character, Possession
from ..model.rulebook import ARMS, Guild, ItemKind, Rulebook
from ..model.state import State

BEARER_TAG = "Porteur du Cœur"


@dataclass(frozen=True)
class Rewards:
    """The book promises experience, a rank and better equipment, and leaves the figures to the GM."""

    experience: int = 0
    levels: int = 0
    rank: str | None = None
    upgrade: int = 0
    """Added to each weapon's damage, and to the VD of each armour and shield."""


SUGGESTED_REWARDS = Rewards(experience=1000, rank="Gardien de la Porte", upgrade=1)


def sealing_guilds(book: Rulebook) -> list[Guild]:
    """The book's fourteen, whatever the GM adds or hides."""
    return [guild for guild in book.with_hidden().guilds if not guild.house]


def missing_seals(state: State) -> list[Guild]:
    return [guild for guild in sealing_guilds(state.book) if guild.key not in state.gate.seals]


@command
def set_seals(scene: Scene, guilds: Collection[str], placed: bool) -> str:
    gate, names = scene.state.gate, [scene.book.guild(key).name for key in guilds]
    wanted = {*gate.seals, *guilds} if placed else set(gate.seals) - set(guilds)
    scene.put(replace(gate, seals=tuple(guild.key for guild in sealing_guilds(scene.book) if guild.key in wanted)))
    verb = "placé" if placed else "perdu"
    return f"Sceau {verb} : {names[0]}" if len(names) == 1 else f"{len(names)} sceaux {verb}s"


def _upgraded(owned: Possession, bonus: int) -> Possession:
    """Mended too. It is no longer the shop's item, so it loses its key."""
    item = owned.item
    if item.kind not in ARMS or not bonus:
        return owned
    if item.kind is ItemKind.WEAPON and item.damage:
        item = replace(item, damage=item.damage.plus(bonus))
    else:
        item = replace(item, defense=item.defense + bonus)
    item = replace(item, name=suffixed(item.name, f"+{bonus}"), key="", house=True)
    return replace(owned, item=item, broken=False, corrosion=0)


def _release(scene: Scene) -> None:
    state = scene.state
    if former := state.find(Character, state.gate.bearer):
        tags = tuple(tag for tag in former.tags if tag != BEARER_TAG)
        scene.who(former.id).set_character(replace(former, tags=tags))
    scene.put(replace(state.gate, bearer=None))


@command
def name_bearer(scene: Scene, character: Id, rewards: Rewards) -> str:
    who = scene.who(character)
    if scene.state.gate.bearer == character:
        raise Refusal(f"{who.name} porte déjà le Cœur.")
    _release(scene)
    scene.put(replace(scene.state.gate, bearer=character))
    scene.note(who, "arrache le cœur de Shabakan et devient Rastacan, Gardien de la Porte du Chaos.")
    award([character], rewards.experience, rewards.levels, rewards.rank).play(scene)
    old = who.character
    inventory = tuple(_upgraded(owned, rewards.upgrade) for owned in old.inventory)
    change_character(who, replace(old, inventory=inventory, tags=tuple(dict.fromkeys((*old.tags, BEARER_TAG)))))
    if inventory != old.inventory:
        scene.note(who, f"garde tout son équipement, amélioré de +{rewards.upgrade}.")
    return f"{who.name} devient le {BEARER_TAG}"


@command
def release_bearer(scene: Scene) -> str:
    """He keeps his rewards."""
    _release(scene)
    return "Le Cœur n’a plus de porteur"
