"""Things typed in words: `3 torches`, `1 000 Po`, `2d6 x 10 Po`, `hache 1d8`, `croc de sh`."""

import re
from dataclasses import replace
from typing import NamedTuple

from sacre_desktop.rules.base.dice import DICE_PATTERN, Dice
from sacre_desktop.rules.base.french import NUMBER_OF_WORD, capitalised, quote, thousands
from sacre_desktop.rules.base.limits import MAX_GOLD, MAX_NAME, MAX_SCORE
from sacre_desktop.rules.base.names import fold
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.base.typed_numbers import WHOLE_PATTERN, read_addends
from sacre_desktop.rules.model.book_rows import Item, ItemKind
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.typed_weapons import WeaponReader, is_weapon_flag

COINS, ARROWS = Item("Pièces d’or"), Item("Flèches", price=2, bundle=20)
"""The two items that go to the purse and the quiver, not to the inventory."""

_QUANTITY = rf"(?P<quantity>{DICE_PATTERN}|{WHOLE_PATTERN}(?: ?\+ ?{WHOLE_PATTERN})*)"
_COIN_WORDS = r"p\.? ?o\.?|or|pi[eè]ces?(?: d['’ ]? ?or)?"
_QUANTITY_FORMS = (
    rf"(?:\+ ?)?{_QUANTITY}(?: ?[×*] ?| ?x | |(?=(?:{_COIN_WORDS})$|[^\W\d]{{4}}))(?P<name>[^\W\d].*)",
    rf"(?P<quantity>{'|'.join(NUMBER_OF_WORD)}) (?P<name>[^\W\d].*)",
    rf"(?P<name>.+?)(?: x| ?[×*]) ?{_QUANTITY}",
    rf"(?P<name>.+?) \(x?(?P<quantity>{WHOLE_PATTERN})\)",
    rf"(?P<name>{_COIN_WORDS}|fl[eè]ches?) ?:? ?{_QUANTITY}",
)
_MEASURE = re.compile(r"(?:[0-9][0-9,. ]*(?:[ck]?m|k?g|c?l|metres?|kilos?|litres?)|[0-9]+(?:e|er|ere|re|eme|ieme)) ")
"""« 20 m de chaîne » and « 3e clé » count nothing."""
_UNREAD_FACTOR = re.compile(r"(?:x|fois) ?d?[0-9]", re.IGNORECASE)
_UNREAD_SUM = rf"(?i)(?:{DICE_PATTERN}|{WHOLE_PATTERN}) ?(?:[-+−–x×*/÷;]|fois) ?\(?d?[0-9]"
"""A calculation that is no quantity, such as `2d6 x 1d4`, must not end up in the item's name."""
_SEPARATOR = re.compile(r"(?<![0-9]),|,(?![0-9])|; | et |(?<=[^\W\d]{2}) ?\+ ?(?=[0-9][0-9d ]*[Pp][Oo]$)")
_BONUS = re.compile(r"(.+?) ?\+ ?([0-9]{1,2})")
_SHORTEST_COMPLETED = 4
"""« Cor » is a horn before it is the beginning of « Corde »."""


class Thing(NamedTuple):
    item: Item
    quantity: int | Dice

    @property
    def text(self) -> str:
        """« Torche × 3 », « 2d6 Po », « Hache 1d8 »: what reads back as this thing."""
        item = self.item
        if item == COINS:
            return f"{self.quantity} Po"
        name = f"{item.name} {item.damage}" if item.damage and not item.key else item.name
        return name if self.quantity == 1 == item.bundle else f"{name} × {self.quantity}"


def read_thing(book: Rulebook, typed: str) -> Thing:
    return readings(book, typed)[0]


def readings(book: Rulebook, typed: str) -> list[Thing]:
    """Lists what the text may mean, the likeliest first.

    With no quantity typed, it is what the shop sells at a time.
    """
    text = " ".join(typed.split())
    if not text:
        raise Refusal("Tapez le nom de l’objet.")
    if len(text) > MAX_NAME:
        raise Refusal(f"Le nom d’un objet ne peut pas dépasser {MAX_NAME} caractères.")
    name, quantity = (text, None) if _listed(book, text) else _split(text)
    is_gold = quantity is not None and re.fullmatch(_COIN_WORDS, name, re.IGNORECASE)
    items = [COINS] if is_gold else _items(book, name)
    most = MAX_GOLD if is_gold else MAX_SCORE
    if isinstance(quantity, int) and not 1 <= quantity <= most:
        raise Refusal(
            "La quantité vaut au moins 1." if quantity < 1 else f"La quantité ne peut pas dépasser {thousands(most)}."
        )
    return [Thing(item, quantity or item.bundle) for item in items]


def ensure_one_thing(book: Rulebook, typed: str) -> None:
    """Refuses a list, which would be read as one thing with a long name. « Bague, 30 Po » may be either."""
    text = " ".join(typed.split())
    if len(text) > MAX_NAME or _listed(book, text):
        return
    first, *others = (part.strip() for part in _SEPARATOR.split(re.sub(r"\([^()]*\)", "", text)))
    if second := next((part for part in others if _is_a_thing(book, part)), None):
        one_by_one = f"Un seul objet à la fois : {quote(first)}, puis {quote(second)}."
        raise Refusal(f"{one_by_one} Un prix ou un détail va entre parenthèses.")


def _is_a_thing(book: Rulebook, part: str) -> bool:
    """Tells a thing from a detail such as « rouillée » or « 2 mains »: it is counted, known, or a weapon."""
    words = re.sub(r"(?i)^(?:une?|des) ", "", part)
    if not words or is_weapon_flag(part):
        return False
    if _listed(book, words) or _singular(words) == _singular(ARROWS.name):
        return True
    forms = (*_QUANTITY_FORMS, rf"[^\W\d]{{3}}.* {DICE_PATTERN}")
    return not _MEASURE.match(f"{fold(words)} ") and any(re.fullmatch(form, words, re.IGNORECASE) for form in forms)


def read_weapon(book: Rulebook, typed: str) -> Item:
    """A weapon of the book by its name, bare dice (`1d6+1`), or a name and dice (`Griffes 2d4`)."""
    if weapon := _weapon(book, " ".join(typed.split())):
        return weapon
    if typed.strip() and (item := _items(book, typed.strip())[0]).damage:
        return item
    raise Refusal(f"{quote(typed)} n’est pas une arme connue : ajoutez ses dés, comme dans « Griffes 2d4 ».")


def _split(text: str) -> tuple[str, int | Dice | None]:
    """The name and the quantity, if there is one."""
    if re.match(r"[-−–] ?d?[0-9]|.* [x×] ?[-−–][0-9]+$", text):
        raise Refusal("Une quantité ne peut pas être négative : pour retirer, corrigez la bourse ou l’inventaire.")
    if _MEASURE.match(fold(text)) or re.fullmatch(DICE_PATTERN, text, re.IGNORECASE):
        return text, None
    for form in _QUANTITY_FORMS:
        if (match := re.fullmatch(form, text, re.IGNORECASE)) and not _UNREAD_FACTOR.match(match["name"]):
            quantity = match["quantity"].lower()
            addends = [NUMBER_OF_WORD[quantity]] if quantity in NUMBER_OF_WORD else read_addends(quantity)
            return match["name"], sum(addends) if addends else Dice.parse(quantity)
    if re.match(r"[+0-9][0-9 ]*(?:$|[-−–,./' ] ?[0-9])|[0-9]+k ", text) or re.match(_UNREAD_SUM, text):
        raise Refusal(f"{quote(text)} : écrivez un nombre entier ou des dés, puis l’objet, comme « 3 torches ».")
    return text, None


def _items(book: Rulebook, name: str) -> list[Item]:
    exact = _listed(book, name) or (ARROWS if _singular(name) == _singular(ARROWS.name) else None)
    if exact:
        return [exact]
    if re.search(rf"\b{DICE_PATTERN}", name, re.IGNORECASE) and (weapon := _weapon(book, name)):
        return [weapon]
    if (match := _BONUS.fullmatch(name)) and (base := _listed(book, match[1])) and base.wearable:
        return [_enchanted(base, int(match[2]))]
    words = _singular(name).split()
    known = [(item, _singular(item.name).split()) for item in (*book.items, ARROWS)]
    completed = [item for item, own in known if len(own) >= len(words) and all(map(str.startswith, own, words))]
    related = [
        item
        for item, own in known
        if item not in completed and all(any(each.startswith(word) for each in own) for word in words)
    ]
    as_typed = Item(capitalised(name))
    # Arms also go by their last word alone: « cuir », « bâtarde ».
    likely = completed or [item for item in related if item.wearable]
    first = likely if len(likely) == 1 and len(name) >= _SHORTEST_COMPLETED else []
    return [*first, as_typed, *(item for item in completed + related if item not in first)]


def _listed(book: Rulebook, name: str) -> Item | None:
    for spelling in (fold, _singular):
        for item in book.items:
            if spelling(name) in (spelling(item.name), fold(item.name if item.bundle > 1 else item.shop_name)):
                return item
    return None


def _singular(name: str) -> str:
    return re.sub(r"(?<=\w\w)[sx]\b", "", fold(name))


def _weapon(book: Rulebook, text: str) -> Item | None:
    """Words that say nothing of the dice, such as « rouillée », become its description."""
    item, unused = WeaponReader(book).read(text)
    if item is None or (item.key and not unused):
        return item
    if any(map(str.isdigit, "".join(unused))) or any(words[0] in "+-−*×" for words in unused):
        raise Refusal(f"{quote(text)} : écrivez ses dés d’un seul tenant, comme 1d8+2 ou 1d6+1d4.")
    return replace(item, key="", name=capitalised(item.name), description=", ".join(unused) or item.description)


def _enchanted(base: Item, bonus: int) -> Item:
    """« Épée longue +1 »: the bonus goes to its damage, or to its VD."""
    named = replace(base, key="", name=f"{base.name} +{bonus}"[:MAX_NAME])
    if base.kind is ItemKind.WEAPON and base.damage:
        return replace(named, damage=base.damage.plus(bonus))
    return replace(named, defense=base.defense + bonus)
