"""The character sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..rules.base.french import of
from ..rules.base.limits import Id
from ..rules.base.stats import Stat
from ..rules.characters.printed_sheets import on_paper
from ..rules.engine.combatant import Combatant
from ..rules.model.character import Portrait, Possession
from ..rules.model.derived_stats import powers_of
from ..rules.model.rulebook import God, ItemKind, Power, PowerKind
from ..rules.model.rulings import Rulings
from ..rules.model.state import State
from ..text.effects import effect_text, item_facts, possession_name
from ..text.exchange_guide import exchange_in_brief, variant_numbers
from ..text.house import power_sentence
from ..text.numbers import number, shown_score, signed, sum_of
from ..text.paper import identity, known_effects
from ..text.sources import HOUSE
from .blocks import GUTTER, SECTION_GAP, Beside, checked, entry, field, grid, paragraph, section, title, with_aside
from .boxes import countdown, portrait, tally
from .health import reserves, track, wound_bands
from .layout import LINE_PITCH, Columns, Footed, Framed, Lines, OnePage, Part, Stack
from .pages import Leaflet
from .typesetting import BODY, CAPTION, NOTE, SCORE, SMALL, STRONG, Shrinking, Text

_PORTRAIT_WIDTH, _PORTRAIT_HEIGHT = 94, 110
_TERMS = CAPTION._replace(size=7, leading=8)
_LONGEST_RULED_NOTES = 900


def character_sheet(state: State, character: Id) -> Leaflet:
    who, rulings = on_paper(state, character), state.rulings()
    stored = state.find(Portrait, character)
    head = heading(title("Fiche de personnage", who.name), _fields(who), stored.image if stored else "")
    scores = section(
        "Caractéristiques", score_grid([_score(who, stat) for stat in Stat]), variant_numbers(rulings, who), gap=6
    )
    health, notes = _health(state, who), _notes(state.notes(character).text.strip())
    items, abilities, runes = list(_items(who)), list(_abilities(who)), list(_runes(who))

    def version(roomy: bool) -> Part:
        lists = belongings(items, f"{who.character.gold} Po", abilities, runes, roomy)
        return with_reminder(Stack(head, scores, health, lists, notes, gap=SECTION_GAP), rulings)

    return Leaflet(who.name, [OnePage([version(roomy=True), version(roomy=False)], smallest=88)])


def heading(name: Part, fields: dict[str, str], image: str = "") -> Part:
    cells = [field(caption, value) for caption, value in fields.items()]
    rows = (Columns(cells[start : start + 3], gap=10, level=True) for start in (0, 3))
    return Beside(Stack(name, *rows, gap=6), portrait(image, _PORTRAIT_HEIGHT), _PORTRAIT_WIDTH, gap=15)


def score_card(name: str, value: str, terms: Part) -> Part:
    words = Stack(Shrinking(name, SMALL, 7.4, "centre"), Shrinking(value or " ", SCORE, 9, "centre"), terms)
    return Framed(words, "box", (2, 4, 3), height=54)


def score_grid(cards: Sequence[Part]) -> Part:
    return grid(cards, across=7, gap=4.5)


def arrows(count: int) -> Part:
    return entry(Beside(Text("Flèches"), Framed(tally(count), "none", (0, 2, 1)), 38, narrow_left=True))


def belongings(
    items: list[Part],
    purse: str,
    abilities: list[Part],
    runes: list[Part],
    roomy: bool,
    steps: tuple[str, str] = ("", ""),
) -> Part:
    """With `roomy`, each list has blank lines to spare. `steps` number the equipment and the runes."""

    def listing(entries: list[Part], lines: int) -> Part:
        return Stack(*entries, Lines(max(1, lines - len(entries)) if roomy else int(not entries)))

    gold = entry(with_aside(Text("Bourse", STRONG), purse, STRONG))
    powers = Stack(
        section("Capacités et faveurs", listing(abilities, 4)),
        section(f"{steps[1]}Runes", listing(runes, 3)),
        gap=SECTION_GAP,
    )
    return Columns((section(f"{steps[0]}Équipement", Footed(listing(items, 9), gold)), powers), gap=GUTTER, level=True)


def with_reminder(body: Part, rulings: Rulings) -> Part:
    return Footed(body, Framed(paragraph("Échange.", exchange_in_brief(rulings)), "box", (8, 5, 5)), gap=8)


def favour(god: God, granted: bool) -> Part:
    words = Text([(f"Faveur {of(god.name)} ", STRONG), (god.gift, BODY)])
    return entry(Stack(checked(words, granted), Text(f"Condition : {god.condition}", SMALL)))


def _fields(who: Combatant) -> dict[str, str]:
    fields = identity(who.book, who.character)
    if experience := fields.pop("Expérience"):
        fields["Métier"] += f", {experience} XP"
    return fields


def _score(who: Combatant, stat: Stat) -> Part:
    return score_card(who.book.stat[stat].name, shown_score(who.sheet, stat), Text(_terms(who, stat), _TERMS, "centre"))


def _terms(who: Combatant, stat: Stat) -> str:
    """Empty for a score that is its own explanation."""
    terms = who.sheet.terms[stat]
    if stat is Stat.PDG:
        weapon = who.sheet.weapon.item.name if who.sheet.weapon else "sans arme"
        return ", ".join((weapon, *(f"{label} {signed(value)}" for label, value in terms)))
    if not any(term.label for term in terms):
        return ""
    # No sign ends a line, and no number begins one.
    return re.sub(r"(?<=[+−]) | (?=\d)", "\N{NO-BREAK SPACE}", sum_of(terms))


def _health(state: State, who: Combatant) -> Part:
    rulings = state.rulings()
    tracks = (
        track(who.book.stat[stat].name, countdown(values, left))
        for stat, (values, left) in reserves(who, rulings).items()
    )
    effects = ", ".join(map(effect_text, known_effects(state, who.id)))
    listed = Text([("Effets en cours : ", STRONG), (effects, BODY)]) if effects else None
    body = Stack(wound_bands(who, rulings), *tracks, listed, gap=5)
    return section("Santé", body, f"{number(who.pv)} PV sur {who.max_pv}", gap=6)


def _items(who: Combatant) -> Iterator[Part]:
    """What he wears and wields comes first, in bold; twins share a line."""
    twins: Counter[Possession] = Counter()
    for owned in who.character.inventory:
        twins[replace(owned, id=0, count=1)] += owned.count
    ordered = sorted(twins, key=lambda owned: (not owned.item.wearable, not owned.equipped))
    bows = [owned for owned in ordered if owned.item.arrows]
    for owned in ordered:
        name = [(possession_name(replace(owned, count=twins[owned])), STRONG if owned.equipped else BODY)]
        if owned.equipped:
            name.append((" en main" if owned.item.kind is not ItemKind.ARMOUR else " portée", NOTE))
        if owned.item.house:
            name.append((f" ({HOUSE})", NOTE))
        described = Text(owned.item.description, NOTE) if owned.item.house or not owned.item.key else None
        yield entry(Stack(with_aside(Text(name), item_facts(who.book, owned.item)), described))
        if bows and owned is bows[-1]:
            yield arrows(who.arrows)
    if who.arrows and not bows:
        yield arrows(who.arrows)


def _abilities(who: Combatant) -> Iterator[Part]:
    god = who.book.god(who.character.god) if who.character.god else None
    for power in powers_of(who.book, who.character):
        if power.kind is not PowerKind.RUNE:
            yield _power(power, f"({HOUSE})" if power.house else "")
    if god:
        yield favour(god, who.character.favour)


def _runes(who: Combatant) -> Iterator[Part]:
    supports = {rune: owned.item.name for owned in who.character.inventory for rune in owned.runes}
    for power in powers_of(who.book, who.character):
        if power.kind is PowerKind.RUNE:
            yield _power(power, f"sur {supports[power.key]}" if power.key in supports else "à graver")


def _power(power: Power, remark: str) -> Part:
    text = " ".join(filter(None, (power.description, power_sentence(power) if power.house else "")))
    name = Text([(f"{power.name} ", STRONG), (remark, NOTE)])
    price = " · ".join(filter(None, (f"{power.cost} PM" if power.cost else "", power.duration)))
    return entry(Stack(with_aside(name, price), Text(text, SMALL)))


def _notes(text: str) -> Part:
    if len(text) > _LONGEST_RULED_NOTES:
        written: Part = Framed(Text(text, BODY._replace(leading=13)), "none", (0, 4, 0))
    else:
        written = Text(text, BODY._replace(leading=LINE_PITCH), ruled=True)
    return section("Notes", Stack(written, Lines()))
