"""Words what a thing typed in words was understood to be."""

from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.french import thousands
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.typed_things import ARROWS, COINS, Thing, ensure_one_thing, read_thing
from sacre_desktop.text.effects import item_facts
from sacre_desktop.text.sources import HOUSE


def thing_name(thing: Thing) -> str:
    """« Torche × 3 », « 1 000 Po »."""
    count = thousands(thing.quantity) if isinstance(thing.quantity, int) else str(thing.quantity)
    if thing.item == COINS:
        return f"{count} Po"
    return thing.item.name if thing.quantity == 1 else f"{thing.item.name} × {count}"


def thing_facts(book: Rulebook, thing: Thing) -> str:
    item = thing.item
    kind = "bourse" if item == COINS else "carquois" if item == ARROWS else HOUSE if item.house else ""
    facts = (item_facts(book, item), kind, "dés à lancer" if isinstance(thing.quantity, Dice) else "")
    return " · ".join(filter(None, facts)) or ("boutique" if item.key else "autre objet")


def loot_reading(book: Rulebook, lines: tuple[str, ...]) -> tuple[str, bool]:
    """Says how the lines of a planned loot are understood, and whether all of them are."""
    names = []
    for line in filter(str.strip, lines):
        try:
            ensure_one_thing(book, line)
            thing = read_thing(book, line)
        except Refusal as refusal:
            return f"{line.strip()} — {refusal}", False
        names.append(thing_name(thing) + (f" ({facts})" if (facts := item_facts(book, thing.item)) else ""))
    return " · ".join(names), True
