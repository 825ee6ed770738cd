"""What a draw holds that can enter the campaign: foes, loot and people; and which of its words are for the GM alone."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from sacre_desktop.rules.base.french import NUMBER_OF_WORD, capitalised
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.names import fold
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.characters.npcs import NpcLine
from sacre_desktop.rules.model.links import Kind
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.typed_things import COINS, Thing, read_thing
from sacre_desktop.text.draws import Draw, Mention, RolledDice, as_span
from sacre_desktop.text.markdown.checks import WrittenCheck
from sacre_desktop.text.markdown.tree import MarkdownSpan, Spans, without_asides, words_of

# The patterns of column headers are matched against folded text.
_PERSON_COLUMN = re.compile(r"(?:pnj|personnage|personne|prenom)s?\b|noms?$")
_THING_COLUMN = re.compile(r"(?:objet|tresor|butin|trouvaille)s?\b")
_SECRET_COLUMN = re.compile(r"\b(?:secrets?|mj)\b")
_SECRET_FOLLOWS = re.compile(r"\b(?:son )?secret\s*:", re.IGNORECASE)

_NUMBER = r"(?<![\w,.])-?[0-9]{1,3}(?: [0-9]{3})+|(?<![\w,.])-?[0-9]{1,9}"
_COUNT_BEFORE = re.compile(rf"({_NUMBER}|\b(?:{'|'.join(NUMBER_OF_WORD)}))(?: ?x| \w+[sx](?: de| d')?)?$")
"""« 3 », « 3 × », « trois gros », « 3 fioles de »."""
_COUNT_AFTER = re.compile(r"x ?([0-9]{1,9})\b|\(x? ?([0-9]{1,9})\)")
_GOLD = re.compile(
    r"(?P<price>(?:\b(?:a|pour|contre|valant|vaut|doit|(?:coute|exige|reclame|demande)(?:nt)?) |\())?"
    rf"(?P<amount>{_NUMBER}) ?(?:po|pieces? d'or)\b"
)
_NOTHING = re.compile(r"(?:rien|aucune?|vide)\b")
_SOMEONE = re.compile(r"(?:une?|des|quelqu'un)\b")
_MOST_WORDS_IN_A_NAME = 5


class Word(NamedTuple):
    """A span of a draw, with what it links to."""

    span: MarkdownSpan
    mention: Mention | None = None


class Loot(NamedTuple):
    text: str
    """With its count, as the GM would type it into a bag."""
    key: str = ""
    """Its row in the book, if it has one."""


@dataclass
class Findings:
    creatures: Counter[Id] = field(default_factory=Counter)
    encounters: list[Id] = field(default_factory=list)
    things: list[Loot] = field(default_factory=list)
    gold: int = 0
    people: list[NpcLine] = field(default_factory=list)
    """One whose row gives him no name has an empty one."""
    checks: list[WrittenCheck] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """The names of the links that lead nowhere."""

    @property
    def loot(self) -> list[Loot]:
        return [*([Loot(Thing(COINS, self.gold).text)] if self.gold else []), *self.things]

    @property
    def has_something_to_take(self) -> bool:
        return bool(self.creatures or self.encounters or self.loot or any(person.name for person in self.people))


def public_spans(draw: Draw) -> Spans:
    return without_asides([word.span for word in _words(draw)])


def secret_text(draw: Draw) -> str:
    """Returns the asides, and the cells of the columns headed « Secret » or « MJ »."""
    hidden = "".join(word.span.text if word.span.aside else "\n" for word in _words(draw))
    pieces = (piece.strip(" ·[]") for piece in hidden.split("\n"))
    return " ".join(filter(None, pieces))


def findings_of(book: Rulebook, draw: Draw) -> Findings:
    found = Findings()
    _read([word for word in _loose_words(book, draw, found) if not word.span.aside], book, found)
    opening = "".join(part.text for part in (draw.parts or ())[:1] if isinstance(part, MarkdownSpan))
    meets_someone = fold(draw.name).startswith("rencontre") and _SOMEONE.match(fold(opening))
    if meets_someone and not (found.people or found.creatures or found.encounters):
        found.people.append(_person(draw)._replace(name=""))
    return found


def _is_secret(draw: Draw, index: int) -> bool:
    return _SECRET_COLUMN.search(fold(draw.columns[index])) is not None


def _words(draw: Draw, secret: bool = False) -> Iterator[Word]:
    """Yields the draw's spans in reading order, those for the GM alone being asides."""
    if draw.parts is None:
        yield Word(as_span(draw)._replace(aside=secret))
    for index, part in enumerate(draw.parts or ()):
        hidden = secret or _is_secret(draw, index)
        if isinstance(part, Draw):
            yield from _words(part, hidden)
        else:
            span = as_span(part)
            span = span._replace(aside=span.aside or hidden, bold=span.bold or isinstance(part, RolledDice | Mention))
            yield Word(span, part if isinstance(part, Mention) else None)


def _loose_words(book: Rulebook, draw: Draw, found: Findings) -> Iterator[Word]:
    """Puts in `found` the rows that are a person or a thing as a whole, and yields the words of the others."""
    words = [word for word in _words(draw) if not word.span.aside]
    if draw.parts is None or not words:
        return
    if _PERSON_COLUMN.match(fold(draw.name)) and not any(map(_is_a_foe, words)):
        found.people.append(_person(draw))
    elif _THING_COLUMN.match(fold(draw.name)) and (thing := _whole_thing(book, draw, words)):
        found.things.append(_loot(book, thing))
    else:
        for index, (part, column) in enumerate(zip(draw.parts, draw.columns, strict=True)):
            if not isinstance(part, Draw):
                yield from _words(Draw(draw.place, draw.total, (part,), columns=(column,)))
            elif not _is_secret(draw, index):
                yield from _loose_words(book, part, found)
        return
    yield Word(MarkdownSpan("…"))


def _is_a_foe(word: Word) -> bool:
    return bool(word.mention and (target := word.mention.target) and target.kind in (Kind.CREATURE, Kind.ENCOUNTER))


def _person(draw: Draw) -> NpcLine:
    told, *confided = _SECRET_FOLLOWS.split(words_of(public_spans(draw)).replace(" · ", ", "), maxsplit=1)
    line = NpcLine.read(told)
    secret = " ".join(capitalised(each.strip()) for each in (line.secret, *confided, secret_text(draw)) if each)
    if _SOMEONE.match(fold(line.name)) or len(line.name.split()) > _MOST_WORDS_IN_A_NAME:
        return NpcLine("", capitalised(told.partition(";")[0].strip().rstrip(",")), secret)
    return NpcLine(line.name.rstrip("."), line.sentence.rstrip(","), secret)


def _whole_thing(book: Rulebook, draw: Draw, words: Sequence[Word]) -> Thing | None:
    """Reads a row that calls no table, and links to nothing that exists, as if it were typed into a bag."""
    text = "".join(word.span.text for word in words).strip(" .")
    calls = any(isinstance(part, Draw) for part in draw.parts or ())
    links = any(word.mention and word.mention.target for word in words)
    if not (calls or links or _gold_in(text) or _NOTHING.match(fold(text))):
        with suppress(Refusal):
            return read_thing(book, text)
    return None


def _loot(book: Rulebook, thing: Thing) -> Loot:
    """A weapon whose name says it all, as « Épée longue +1 » does, goes without its dice."""
    name = thing.item.name
    with suppress(Refusal):
        if read_thing(book, name) == thing:
            return Loot(name, thing.item.key)
    return Loot(thing.text, thing.item.key)


def _gold_in(text: str) -> int:
    amounts = (each["amount"] for each in _GOLD.finditer(fold(text)) if not each["price"])
    return sum(max(0, int(amount.replace(" ", ""))) for amount in amounts)


def _read(words: Sequence[Word], book: Rulebook, found: Findings) -> None:
    texts = [word.span.text for word in words]
    found.checks = list(dict.fromkeys(word.span.check for word in words if word.span.check))
    found.gold = _gold_in("".join(texts))
    for index, (span, mention) in enumerate(words):
        if mention is None:
            continue
        if (target := mention.target) is None:
            found.unknown.append(span.link.name if span.link else span.text)
            continue
        count = _count("".join(texts[:index]), "".join(texts[index + 1 :]))
        if count is not None and count < 1:
            continue
        if target.kind is Kind.CREATURE:
            found.creatures[target.id] += count or 1
        elif target.kind is Kind.ENCOUNTER:
            found.encounters.append(target.id)
        elif target.kind is Kind.ITEM:
            item = book.item(target.pin)
            found.things.append(_loot(book, Thing(item, count or item.bundle)))


def _count(before: str, after: str) -> int | None:
    if following := _COUNT_AFTER.match(fold(after)):
        return int(following[1] or following[2])
    if preceding := _COUNT_BEFORE.search(fold(before)):
        return NUMBER_OF_WORD.get(preceding[1]) or int(preceding[1].replace(" ", ""))
    return None
