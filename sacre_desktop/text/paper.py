"""The facts of a printed sheet, and what must be changed on it since."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from zlib import crc32

from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.characters.printed_sheets import Pencilled, on_paper, pencilled_under, tallies
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.model.character import Character, Condition, Paper
from sacre_desktop.rules.model.derived_stats import powers_of
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.state import State
from sacre_desktop.rules.players.known import KnownState, known_to_players
from sacre_desktop.text.character import living_ranges, span
from sacre_desktop.text.dates import long_date
from sacre_desktop.text.exchange_guide import VARIANT_NAMES, variant_value, variants_under
from sacre_desktop.text.numbers import MINUS, shown_score

NOTHING_TO_COPY = "Rien à reporter : ces fiches sont à jour, ou n’ont jamais été imprimées."
_RESERVES = (Stat.PV, Stat.PB, Stat.PM)
_PENALISED = (WoundState.WOUNDED, WoundState.GRAVE)
PENCILLED_WORDS = {
    Pencilled.PV: "PV",
    Pencilled.PB: "PB",
    Pencilled.END: "End restante",
    Pencilled.PM: "PM",
    Pencilled.GOLD: "Po",
    Pencilled.ARROWS: "Flèches",
}
FIELD_WORDS = {
    "name": "Nom",
    "race": "Race",
    "guild": "Guilde",
    "trade": "Métier",
    "god": "Dieu",
    "alignment": "Alignement",
    "player": "Joueur",
    "experience": "Expérience",
}
_NOTES, _SCORE, _WOUND, _CHARGES = "notes", "score", "wound", "charges"
_ITEM, _BROKEN, _CORRODED, _WORN, _POWER, _EFFECT = "item", "broken", "corroded", "worn", "power", "effect"
_FAVOUR, _DEAD = "favour", "dead"
_WORDS = {
    _ITEM: ("Ajouter : {}", "Rayer : {}"),
    _BROKEN: ("{} hors d’usage", "{} de nouveau en état"),
    _CORRODED: ("{} : armure rongée", "{} : armure remise à neuf"),
    _WORN: ("Équiper : {}", "Ranger : {}"),
    _POWER: ("Ajouter : {}", "Rayer : {}"),
    _EFFECT: ("Effet : {}", "Fin de l’effet : {}"),
    _FAVOUR: ("Faveur accordée : {}", "Faveur perdue : {}"),
    _DEAD: ("Cocher : {}", "Retour à la vie"),
}
"""The words for a fact keyed `kind:name`, by the name on his sheet: when one appears, and when it is gone."""


def identity(book: Rulebook, character: Character) -> dict[str, str]:
    """The fields at the head of his sheet, by the keys of `FIELD_WORDS`."""
    level = f"{character.trade}, niveau {character.level}" if character.trade else f"Niveau {character.level}"
    return {
        "race": _race(book, character, people=False),
        "guild": ", ".join(filter(None, (character.guild and book.guild(character.guild).name, character.rank))),
        "trade": level,
        "god": book.god(character.god).name if character.god else "",
        "alignment": book.alignment(character.alignment).name if character.alignment else "",
        "player": character.player,
        "experience": str(character.experience or ""),
    }


def _race(book: Rulebook, character: Character, *, people: bool) -> str:
    race = book.race(character.race) if character.race else None
    words = (race.name if people else race.member(character.sex), race.origin) if race else ()
    return ", ".join(filter(None, (character.form, *words)))


def paper_now(state: State, character: Id, day: date) -> Paper:
    """The record of his sheet, were it printed on that day."""
    return Paper(character, day.isoformat(), _facts(known_to_players(state), character))


def paper_changes(state: State, character_id: Id) -> list[str] | None:
    """« PV 11 → 7 », « Épée longue hors d’usage »… None if his sheet was never printed."""
    paper = state.find(Paper, character_id)
    if paper is None:
        return None
    then, now = paper.facts, _facts(known_to_players(state), character_id)
    return [
        change
        for key in now | then
        if then.get(key, "") != now.get(key, "") and (change := _change(state.book, key, then, now))
    ]


def printed_on(state: State, character: Id) -> str:
    """The day of his paper, in words."""
    stored = state.get(Paper, character).printed_on
    try:
        return long_date(date.fromisoformat(stored))
    except ValueError:
        return stored


def _change(book: Rulebook, key: str, then: dict[str, str], now: dict[str, str]) -> str:
    old, new = then.get(key, ""), now.get(key, "")
    kind, _, name = key.partition(":")
    if key == _NOTES:
        return "Notes modifiées"
    if kind in (Pencilled.END, _CHARGES) and not (old and new):
        return ""
    if kind in VARIANT_NAMES and not new:
        return ""
    if kind not in _WORDS:
        return f"{_label(book, key)} {_shown(old)} → {_shown(new)}"
    if old and new:
        link = {_ITEM: " :", _CORRODED: ", acide"}.get(kind, " hors d’usage")
        return f"{name}{link} {old} → {new}"
    if kind in (_BROKEN, _CORRODED, _WORN) and f"{_ITEM}:{name}" not in now:
        return ""
    if kind == _WORN and f"{_ITEM}:{name}" not in then:
        return ""
    count = new or old
    return _WORDS[kind][not new].format(f"{name} × {count}" if kind == _ITEM and count != "1" else name)


def _shown(value: str) -> str:
    return (MINUS + value[1:] if value.startswith("-") else value) or "—"


def _facts(state: KnownState, character: Id) -> dict[str, str]:
    who, notes = on_paper(state, character), state.notes(character).text.strip()
    facts = {str(tally): str(tallies(who)[tally]) for tally in pencilled_under(state.rulings())}
    if who.dead:
        facts[f"{_DEAD}:{who.wound.name}"] = "1"
    facts |= _possessions(who)
    facts |= {f"{_SCORE}:{stat}": shown_score(who.sheet, stat) for stat in Stat}
    facts |= {str(each): variant_value(each, who) for each in variants_under(state.rulings())}
    ranges = living_ranges(who.max_pv, state.rulings())
    facts |= {f"{_WOUND}:{wound}": span(ranges[wound]) for wound in _PENALISED if wound in ranges}
    facts |= {f"{_POWER}:{power.title}": "1" for power in powers_of(state.book, who.character)}
    facts |= {f"{_EFFECT}:{effect.name}": "1" for effect in state.get(Condition, character).effects}
    facts |= {"name": who.name, **identity(state.book, who.character)}
    # The people's name, so that « Nain » in place of an older sheet's « Nains » asks for no slip.
    facts["race"] = _race(state.book, who.character, people=True)
    if who.character.god and who.character.favour:
        facts[f"{_FAVOUR}:{state.book.god(who.character.god).name}"] = "1"
    facts[_NOTES] = str(crc32(notes.encode(errors="replace")))
    return facts


def _label(book: Rulebook, key: str) -> str:
    kind, _, name = key.partition(":")
    if kind == _CHARGES:
        return f"{name} : charges"
    labels = FIELD_WORDS | {str(variant): name for variant, name in VARIANT_NAMES.items()}
    labels |= {str(tally): word for tally, word in PENCILLED_WORDS.items()}
    labels |= {f"{_SCORE}:{stat}": _score_label(book, stat) for stat in Stat}
    labels |= {f"{_WOUND}:{wound}": book.wound[wound].name for wound in _PENALISED}
    return labels.get(key, key)


def _score_label(book: Rulebook, stat: Stat) -> str:
    if stat in _RESERVES:
        return f"{stat} max"
    return str(stat) if stat in (Stat.VD, Stat.PDG) else book.stat[stat].name


def _possessions(who: Combatant) -> Iterator[tuple[str, str]]:
    counts: Counter[str] = Counter()
    charges: Counter[str] = Counter()
    for owned in who.character.inventory:
        name = owned.item.name
        counts[f"{_ITEM}:{name}"] += owned.count
        counts[f"{_BROKEN}:{name}"] += owned.broken
        counts[f"{_CORRODED}:{name}"] += owned.corrosion
        counts[f"{_WORN}:{name}"] += owned.equipped
        if owned.charges_left is not None:
            charges[f"{_CHARGES}:{name}"] += owned.charges_left
    return ((key, str(count)) for key, count in (*(+counts).items(), *charges.items()))
