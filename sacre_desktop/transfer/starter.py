"""Reads the starter creatures that ship with the app."""

import json
import tomllib
from dataclasses import replace

from ..locations import resource
from ..rules.base.validation import from_json
from ..rules.model.bestiary import Creature
from ..rules.model.marks import BookTable
from ..rules.model.rulebook import Item, ItemKind, Rulebook
from ..rules.model.typed_things import read_weapon
from .rulebook import shipped_rulebook


def starter_creatures(book: Rulebook) -> tuple[Creature, ...]:
    """Without ids, and armed from this campaign's shop."""
    creatures = []
    for entry in tomllib.loads(resource("starter.toml").read_text(encoding="utf-8"))["creatures"]:
        named = (read_weapon(shipped_rulebook(), typed) for typed in entry.pop("weapons"))
        weapons = tuple(_as_sold(book, weapon) for weapon in named)
        creatures.append(replace(from_json(Creature, json.dumps(entry)), weapons=weapons))
    return tuple(creatures)


def _as_sold(book: Rulebook, weapon: Item) -> Item:
    """The campaign may have renamed or changed it, or no longer have it as a weapon."""
    sold = book.index.get((BookTable.ITEMS, weapon.key))
    return sold if isinstance(sold, Item) and sold.kind is ItemKind.WEAPON else replace(weapon, key="")
