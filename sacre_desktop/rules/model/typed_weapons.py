"""One weapon typed in words: `Arc court`, `2D6 + 1`, `Griffes 2d4`, `Crachat 1d6 (distance, Acide)`."""

import re
from dataclasses import replace
from typing import NamedTuple

from sacre_desktop.rules.base.dice import SUM_PATTERN, Dice
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import MAX_NAME
from sacre_desktop.rules.base.names import fold
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.book_rows import Item, ItemKind, PowerKind
from sacre_desktop.rules.model.creatures import PLAIN_WEAPON, plain_weapon
from sacre_desktop.rules.model.rulebook import Rulebook

_DICE = rf"(?i)(?<![\w+.,]){SUM_PATTERN}(?!\w)"
"""No multiplier: after a weapon, « x2 » may as well count its attacks."""
_ADDED_DICE = re.compile(r" ?\+ ?\d* ?d ?\d+$", re.IGNORECASE)
_OPTIONS = re.compile(r"(.*?) ?\(([^()]*)\)")
_SHOOTING = re.compile(r"\b(?:arcs?|arbaletes?|frondes?|sarbacanes?|lance-pierres?|(?:short|long|cross)?bows?|sling)\b")
_RANGED = frozenset(("distance", "a distance", "tir", "ranged"))
_MELEE = frozenset(("melee", "contact", "corps a corps"))
_TWO_HANDED = frozenset(("deux mains", "a deux mains", "2 mains", "two-handed"))
_THROWN = frozenset(("lancer", "jet", "thrown"))
_HARMS = frozenset(("poison", "venin", "saignement", "maladie", "paralysie", "brulure", "froid", "degats", "bonus"))


class TypedWeapon(NamedTuple):
    item: Item | None
    """The weapon, or None if the text has no dice and names no weapon of the book."""
    unused: tuple[str, ...] = ()
    """The words that the weapon does not account for."""


class WeaponReader:
    """Reads weapons against one rulebook."""

    def __init__(self, book: Rulebook) -> None:
        self._weapons = [item for item in book.items if item.kind is ItemKind.WEAPON]
        # The book's keys are its English names.
        self._shop = {
            fold(name): item
            for item in self._weapons
            for name in (item.key.replace("-", " "), item.key.replace("-", ""), item.shop_name, item.name)
        }
        elements = book.powers_of(PowerKind.ELEMENT)
        self._elements = {fold(name): power.key for power in elements for name in (power.key, power.name)}

    def listed(self, name: str) -> Item | None:
        return self._shop.get(fold(name))

    def is_harm(self, words: str) -> bool:
        """Whether they name a kind of damage, as « poison » or « de feu » do, and so no weapon."""
        word = re.sub(r"^(?:degats )?(?:de |d')?", "", fold(words))
        return word in _HARMS or word in self._elements or not word

    def read(self, text: str) -> TypedWeapon:
        if item := self.listed(text):
            return TypedWeapon(item)
        roll = re.search(_DICE, text)
        if not roll:
            described = _OPTIONS.fullmatch(text)
            name, options = (described[1], _split(described[2])) if described else (text, [])
            item = self._by_first_words(name)
            return self._with_options(item, options) if item else TypedWeapon(None, (text,))
        before, dice, after = text[: roll.start()].strip(" (:="), roll[0], text[roll.end() :].strip()
        if before.endswith(("+", "*", "×")) or (before and not any(map(str.isalpha, before))):
            return TypedWeapon(None, (text,))
        options = _split(after)
        # In `1d6 + 1d4 feu`, the second dice are of another kind, which a target may resist.
        if after[:1].isalpha() and not is_weapon_flag(options[0]) and (added := _ADDED_DICE.search(dice)):
            dice, options[0] = dice[: added.start()], f"{added[0].strip()} {options[0]}"
        if not before and options and self._is_name(options[0]):
            before = options.pop(0)
        name = before.rstrip(" -–—") or PLAIN_WEAPON
        if len(name) > MAX_NAME:
            raise Refusal(f"Le nom d’une arme ne peut pas dépasser {MAX_NAME} caractères.")
        damage, item = Dice.parse_sum(dice), self.listed(name)
        if item and item.damage != damage:
            item = replace(item, key="", damage=damage)
        return self._with_options(item or plain_weapon(damage, bool(_SHOOTING.search(fold(name))), name), options)

    def _by_first_words(self, name: str) -> Item | None:
        found = [item for item in self._weapons if fold(item.name).startswith(f"{fold(name)} ")]
        if not self.listed(name) and found[1:]:
            raise Refusal(f"{quote(name)} peut désigner {' ou '.join(item.name for item in found[:5])}.")
        return self.listed(name) or next(iter(found), None)

    def _is_name(self, words: str) -> bool:
        plain = words[0].isalpha() and not any(map(str.isdigit, words))
        return plain and not (is_weapon_flag(words) or self.is_harm(words))

    def _with_options(self, listed: Item, options: list[str]) -> TypedWeapon:
        item, unused = listed, []
        for option in options:
            word = fold(option)
            if word in _RANGED | _MELEE:
                item = replace(item, ranged=word in _RANGED)
            elif word in _TWO_HANDED:
                item = replace(item, two_handed=True)
            elif word in _THROWN:
                item = replace(item, throwable=True)
            elif word in self._elements:
                item = replace(item, element=self._elements[word])
            else:
                unused.append(option)
        return TypedWeapon(item if item == listed else replace(item, key=""), tuple(unused))


def is_weapon_flag(word: str) -> bool:
    return fold(word) in _RANGED | _MELEE | _TWO_HANDED | _THROWN


def _split(options: str) -> list[str]:
    return [option for part in re.split(r"[(),;|]", options) if (option := part.strip())]
