"""Reads the starter creatures that ship with the app."""

import json
import tomllib
from dataclasses import replace

from ..locations import resource
from ..rules.base.validation import from_json
from ..rules.model.bestiary import Creature
from ..rules.model.rulebook import Rulebook
from ..rules.model.typed_things import read_weapon


def starter_creatures(book: Rulebook) -> tuple[Creature, ...]:
    """Without ids, and armed from this campaign's shop."""
    creatures = []
    for entry in tomllib.loads(resource("starter.toml").read_text(encoding="utf-8"))["creatures"]:
        weapons = tuple(read_weapon(book, typed) for typed in entry.pop("weapons"))
        creatures.append(replace(from_json(Creature, json.dumps(entry)), weapons=weapons))
    return tuple(creatures)
