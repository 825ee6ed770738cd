"""Weapons in a cell: `Arc court`, `2D6 + 1`, `Griffes 2d4, Crachat 1d6 (distance, Acide)`."""

import re
from contextlib import suppress
from dataclasses import replace

from ..rules.base.dice import Dice
from ..rules.base.french import quote
from ..rules.base.limits import MAX_LINE, MAX_NAME
from ..rules.base.names import fold
from ..rules.base.refusal import Refusal
from ..rules.model.creatures import PLAIN_WEAPON, plain_weapon
from ..rules.model.rulebook import Item, ItemKind, PowerKind, Rulebook
from .cells import entries, is_nothing, within

_DICE = re.compile(r"(?<![\w+])(?:\d+ ?d ?|d)\d+(?: ?[-+−–] ?\d+(?! ?d ?\d))?(?!\w)", re.IGNORECASE)
_ARITHMETIC = re.compile(r"[-+−–*×/.\d]|x ?\d")
_JOINT = re.compile(r" ?/ ?| (?:ou|et|or|and|\+|&) ", re.IGNORECASE)
_OPTIONS = re.compile(r"(.*?) ?\(([^()]*)\)")
_BARE_HANDS = frozenset(("mains nues", "a mains nues", "sans arme", "unarmed"))
_RANGED = frozenset(("distance", "a distance", "tir", "ranged"))
_MELEE = frozenset(("melee", "contact", "corps a corps"))
_TWO_HANDED = frozenset(("deux mains", "a deux mains", "2 mains", "two-handed"))
_THROWN = frozenset(("lancer", "jet", "thrown"))


class Armoury:
    """Reads and spells weapons against one rulebook."""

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
        self._element_names = {power.key: power.name for power in elements}
        self._read: dict[str, tuple[Item, ...]] = {}

    def read(self, entry: str) -> tuple[Item, ...]:
        """One entry of a list, which may still be « Dague ou Arc court »."""
        if entry not in self._read:
            self._read[entry] = self._read_anew(within(entry, MAX_LINE))
        return self._read[entry]

    def spell(self, item: Item) -> str:
        if not item.damage or (not item.house and self._shop.get(fold(item.name)) == item):
            return item.name
        flags = (("distance", item.ranged), ("deux mains", item.two_handed), ("lancer", item.throwable))
        options = [word for word, wanted in flags if wanted]
        if item.element in self._element_names:
            options.append(self._element_names[item.element])
        name = "" if item.name == PLAIN_WEAPON else f"{item.name} "
        return f"{name}{item.damage}" + (f" ({', '.join(options)})" if options else "")

    def _read_anew(self, entry: str) -> tuple[Item, ...]:
        if is_nothing(entry) or fold(entry) in _BARE_HANDS:
            return ()
        parts = _JOINT.split(entry)
        if len(parts) > 1 and fold(entry) not in self._shop and not ("+" in entry and _DICE.fullmatch(parts[-1])):
            with suppress(Refusal):
                return tuple(map(self._one, parts))
        return (self._one(entry),)

    def _one(self, text: str) -> Item:
        if item := self._shop.get(fold(text)):
            return item
        rolls = list(_DICE.finditer(text))
        if len(rolls) > 1:
            raise Refusal(f"{quote(text)} contient plusieurs jets : séparez les armes par une virgule.")
        if not rolls:
            described = _OPTIONS.fullmatch(text)
            name, options = (described[1], entries(described[2])) if described else (text, [])
            return self._with_options(self._from_shop(name), options)
        before, after = text[: rolls[0].start()].strip(" (:="), text[rolls[0].end() :].strip()
        if (
            _ARITHMETIC.match(after)
            or before.endswith(("+", "*", "×"))
            or (before and not any(map(str.isalpha, before)))
        ):
            raise Refusal(f"{quote(text)} n’est pas un jet de dés : écrivez par exemple 1d6 ou 2d6+1.")
        dice = Dice.parse(rolls[0][0].replace("–", "-"))
        options = entries(after.replace("(", ",").replace(")", ","))
        if not before and options and not self._is_option(options[0]):
            before = options.pop(0)
        name = within(before.rstrip(" -–—"), MAX_NAME) or PLAIN_WEAPON
        listed = self._shop.get(fold(name))
        if listed and listed.damage != dice:
            listed = replace(listed, key="", damage=dice)
        return self._with_options(listed or plain_weapon(dice, name=name), options)

    def _from_shop(self, name: str) -> Item:
        wanted = fold(name)
        found = [item for item in self._weapons if fold(item.name).startswith(f"{wanted} ")]
        if item := self._shop.get(wanted) or (found[0] if len(found) == 1 else None):
            return item
        if found:
            raise Refusal(f"{quote(name)} peut désigner {' ou '.join(item.name for item in found[:5])}.")
        raise Refusal(
            f"{quote(name)} n’est ni un jet de dés ni une arme de la boutique : "
            "écrivez par exemple 1d6, Griffes 2d4+1 ou Arc court."
        )

    def _is_option(self, word: str) -> bool:
        return any(fold(word) in known for known in (_RANGED, _MELEE, _TWO_HANDED, _THROWN, self._elements))

    def _with_options(self, listed: Item, options: list[str]) -> Item:
        item = listed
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
                raise Refusal(
                    f"{quote(option)} est inconnu : après une arme, écrivez distance, deux mains, lancer ou un élément."
                )
        return item if item == listed else replace(item, key="")
