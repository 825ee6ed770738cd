"""Creatures and PNJ as stat blocks, in two columns. They are the GM's own pages, so they hide nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sacre_desktop.printing.blocks import Beside, paragraph, title
from sacre_desktop.printing.health import penalty, points_left
from sacre_desktop.printing.layout import LINE_PITCH, Columns, Framed, Headed, Part, Stack, TwoColumns, Whole
from sacre_desktop.printing.ornaments import portrait, portrait_image
from sacre_desktop.printing.pages import Leaflet
from sacre_desktop.printing.typesetting import CAPTION, HEADING, NOTE, SMALL, VALUE, Shrinking, Text
from sacre_desktop.rules.base.french import capitalised, thousands
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.book_rows import Item, Power
from sacre_desktop.rules.model.character import Character
from sacre_desktop.rules.model.creatures import CREATURE_STATS, as_creature, embodied, nature_of
from sacre_desktop.rules.model.derived_stats import powers_of
from sacre_desktop.rules.model.effects import Trait
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.state import State
from sacre_desktop.text.cards import item_use, passive_facts, power_words
from sacre_desktop.text.character import living_ranges, span, summary
from sacre_desktop.text.effects import TRAIT_SIGNS, trait_text
from sacre_desktop.text.numbers import counted
from sacre_desktop.text.tactics import unusual_tactics

_ALWAYS = (Stat.PV, Stat.PB, Stat.END, Stat.INI, Stat.A, Stat.VD)
_NAME = HEADING._replace(size=15, leading=18)
_PICTURE = 46


def bestiary(state: State, creatures: Iterable[Creature]) -> Leaflet:
    blocks = Stack(*(_block(state, creature) for creature in creatures), gap=10)
    return Leaflet("Bestiaire", [Stack(title("Créatures", "Bestiaire", 22), TwoColumns(blocks, gap=12), gap=8)])


def cast(state: State, name: str, people: Iterable[Character], creatures: Iterable[Creature]) -> Leaflet:
    """Sets the PNJ and the creatures of the scenario of that name."""
    blocks = Stack(*(_person(state, who) for who in people), *(_block(state, each) for each in creatures), gap=10)
    return Leaflet(name, [Stack(title("PNJ et créatures", name, 22), TwoColumns(blocks, gap=12), gap=8)])


def power_paragraph(power: Power) -> Part:
    """Sets a power's name, its cost, and all that it does."""
    facts = ", ".join(filter(None, (f"{power.cost} PM" if power.cost else "", power.duration.lower())))
    return paragraph(f"{power.title} ({facts})." if facts else f"{power.title}.", power_words(power).whole)


def item_paragraph(book: Rulebook, item: Item, count: int = 1) -> Part:
    """Sets an item for the GM, with its secret."""
    facts = passive_facts(book, item)
    words = (facts and f"{facts}.", item_use(item), item.secret and f"Secret : {item.secret}")
    return paragraph(f"{item.name} × {count}." if count > 1 else f"{item.name}.", " ".join(filter(None, words)))


def _block(state: State, creature: Creature) -> Part:
    return _framed(state, creature.id, creature.name, _marks(state.book, creature), *_played(state, creature))


def _person(state: State, character: Character) -> Part:
    """Sets a PNJ: who he is, his secret, and his scores if he has any."""
    book, notes, who = state.book, state.notes(character.id), Scene.reading(state).who(character.id)
    told = [Text(notes.text.strip(), SMALL)]
    told += [paragraph("Secret.", notes.private.strip())] if notes.private.strip() else []
    marks = ["PNJ", summary(book, character) if character.race or character.guild or character.trade else ""]
    marks += [who.wound.name] if who.dead else []
    if not character.has_scores:
        return _framed(
            state, who.id, who.name, marks, *told, Text("\n ", SMALL._replace(leading=LINE_PITCH), ruled=True)
        )
    creature = replace(as_creature(book, character), gold=character.gold)
    left = [] if who.dead else points_left(who, state.rulings())
    told += [Text(f"Il lui reste {' · '.join(left)}.", SMALL)] if left else []
    return _framed(state, who.id, who.name, [*marks, *_marks(book, creature)], *told, *_played(state, creature))


def _marks(book: Rulebook, creature: Creature) -> list[str]:
    element = f"élément {book.power(creature.element).name}" if creature.element else ""
    return [*creature.tags, element, "Shabakan : ne peut pas mourir" if creature.shabakan else ""]


def _played(state: State, creature: Creature) -> list[Part]:
    return [_scores(creature), Text(_wounds(state, creature), NOTE), *_paragraphs(state.book, creature)]


def _framed(state: State, pictured: Id, name: str, marks: Iterable[str], *parts: Part) -> Part:
    head: Part = Stack(Shrinking(name, _NAME, 11), Text(" · ".join(filter(None, marks)), NOTE))
    if image := portrait_image(state, pictured):
        head = Beside(head, portrait(image, _PICTURE, _PICTURE * 1.15), _PICTURE)
    again = Text(f"{name} (suite)", HEADING)
    return Whole(Framed(Headed(head, Stack(*parts, gap=3), gap=4, again=again), "plaque", (11, 8, 9)))


def _scores(creature: Creature) -> Part:
    values = {stat: getattr(creature, field) for stat, field in CREATURE_STATS.items()}
    shown = [*_ALWAYS, *(stat for stat, value in values.items() if value and stat not in _ALWAYS)]
    score = VALUE._replace(size=12.5, leading=15, serif=True)
    cells = [Stack(Text(stat, CAPTION, "centre"), Shrinking(str(values[stat]), score, 6, "centre")) for stat in shown]
    return Whole(Framed(Columns(cells, gap=1), "shade", (2, 3, 2)))


def _wounds(state: State, creature: Creature) -> str:
    rulings, wounds = state.rulings(), state.book.wound
    ranges = living_ranges(creature.pv, rulings).items()
    return " · ".join(
        f"À {span(points)} PV : {penalty(wounds[wound], rulings)}"
        for wound, points in ranges
        if wounds[wound].modifier and points[0]
    )


def _paragraphs(book: Rulebook, creature: Creature) -> Iterator[Part]:
    if nature := nature_of(creature):
        yield paragraph("Nature.", f"{capitalised(', '.join(map(_trait_in_full, nature)))}.")
    for item, count in Counter((*creature.weapons, *creature.items)).items():
        yield item_paragraph(book, item, count)
    yield from map(power_paragraph, powers_of(book, embodied(creature)))
    if creature.armour:
        yield paragraph("Armure.", f"+{creature.armour}, déjà compté dans sa {Stat.VD}.")
    if tactics := unusual_tactics(book, creature.tactics):
        yield paragraph("Tactique.", f"{capitalised(', '.join(tactics))}.")
    arrows = "" if creature.arrows is None else counted(creature.arrows, "flèche")
    if carried := ", ".join(filter(None, (arrows, f"{creature.gold} Po" if creature.gold else ""))):
        yield paragraph("Sur lui.", f"{carried}.")
    if creature.experience:
        yield paragraph("Expérience.", f"{thousands(creature.experience)} XP.")
    yield Text(creature.notes.strip(), SMALL)


def _trait_in_full(trait: Trait) -> str:
    """Words a trait with what it does to damage, since paper has nothing to hover."""
    sign = TRAIT_SIGNS.get(trait.kind)
    return f"{trait_text(trait)} (dégâts {sign})" if sign else trait_text(trait)
