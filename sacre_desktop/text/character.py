"""A character in a few French words, as his sheet on screen gives them."""

from sacre_desktop.rules.base.stats import total
from sacre_desktop.rules.base.wounds import WoundState, wound_ranges
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.model.book_rows import ItemKind
from sacre_desktop.rules.model.character import Character, Possession
from sacre_desktop.rules.model.derived_stats import powers_of
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.text.effects import possession_name
from sacre_desktop.text.numbers import counted, signed, sum_of

SEXES = ((None, "Non précisé"), ("f", "Femme"), ("m", "Homme"))
_WORN = {ItemKind.WEAPON: "en main", ItemKind.ARMOUR: "portée", ItemKind.SHIELD: "au bras"}


def summary(book: Rulebook, character: Character) -> str:
    """« Austrienne · Jade · Éclaireuse, niveau 1 · Variable »."""
    parts = (
        character.race and book.race(character.race).member(character.sex),
        character.guild and book.guild(character.guild).name,
        f"{character.trade}, niveau {character.level}" if character.trade else f"niveau {character.level}",
        character.alignment and book.alignment(character.alignment).name,
    )
    return " · ".join(filter(None, parts))


def state_detail(who: Combatant) -> str:
    """Words what follows the name of his wound state."""
    if who.dead:
        return "seule une résurrection le ramène"
    if who.state is WoundState.UNCONSCIOUS:
        return f"meurt dans {counted(who.clock, 'tour')} sans soin" if who.clock else "stable"
    parts = (
        who.modifier and f"{signed(who.modifier)} aux jets",
        who.bleeding and f"saigne {total(who.bleeding)} PV/tour",
    )
    return ", ".join(part for part in parts if part) or "aucun malus"


def wound_scale(who: Combatant, rulings: Rulings) -> str:
    """Words his own PV for each state, a line each, then what his rolls get now."""
    ranges = living_ranges(who.max_pv, rulings)
    lines = [f"{who.book.wound[state].name} : {span(points)} PV" for state, points in ranges.items()]
    return "\n".join([*lines, f"Jets : {sum_of(who.modifiers)}"] if who.modifiers else lines)


def worn(owned: Possession) -> str:
    return _WORN.get(owned.item.kind, "") if owned.equipped else ""


def hunger(character: Character) -> str:
    """« Faim : 2 jours », or nothing."""
    return f"Faim : {counted(character.days_unfed, 'jour')}" if character.days_unfed else ""


def belongings(who: Combatant) -> dict[str, str]:
    """Lists, by title, his powers and all that he carries but the weapon in his hand."""
    return {
        "Pouvoirs": ", ".join(power.title for power in powers_of(who.book, who.character)),
        "Objets": ", ".join(possession_name(owned) for owned in who.character.inventory if owned != who.weapon),
    }


def living_ranges(maximum: int, rulings: Rulings) -> dict[WoundState, range]:
    """The states that he can be in, short of death, with their PV."""
    return {
        state: values
        for state, values in wound_ranges(maximum).items()
        if values and (state is not WoundState.UNCONSCIOUS or rulings.death != "at_zero")
    }


def span(values: range) -> str:
    """« 3-5 »."""
    return f"{values[-1]}-{values[0]}" if len(values) > 1 else str(values[0])
