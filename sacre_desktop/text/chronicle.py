"""The chronicle in French, for the screen, paper and the search."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import date
from textwrap import shorten
from typing import NamedTuple

from sacre_desktop.rules.base.french import all_of, capitalised, of, quote, thousands
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.engine import events as e
from sacre_desktop.rules.history.chronicle import Fact, Facts, FightSummary, Night, Outcome
from sacre_desktop.rules.model.asides import cut_at_asides
from sacre_desktop.rules.model.scenario import without_links
from sacre_desktop.rules.model.world import ChronicleLine, LineKind
from sacre_desktop.text.dates import long_date
from sacre_desktop.text.fight_story import agreeing, fight_figures, fight_story
from sacre_desktop.text.gate import whereabouts
from sacre_desktop.text.log import LogLine, Span, plain
from sacre_desktop.text.nouns import spoken_count
from sacre_desktop.text.numbers import counted

NOTHING_YET = "Rien n’est encore arrivé pendant cette séance."
CARRIED = "En suspens"
_LINE_ICONS = {LineKind.THREAD: "bookmark", LineKind.SCENE: "map-pin", LineKind.MET: "user", LineKind.SHOWN: "tv"}
_SENTENCE_END = re.compile(r"(?<=[.!?…]) (?=[A-ZÀ-Ý])")
_LONGEST_OPENING = 110


class Passage(NamedTuple):
    """One entry of a night. `icon` is a lucide name; `fight` or `line` says what it stands for, if either."""

    icon: str
    lines: tuple[LogLine, ...]
    title: str = ""
    aside: str = ""
    fight: Id | None = None
    line: ChronicleLine | None = None
    figures: tuple[LogLine, ...] = ()
    """A fight's, which are folded under its story."""


def night_title(night: Night) -> str:
    return f"Séance {night.number}"


def night_date(night: Night) -> str:
    try:
        return long_date(date.fromtimestamp(night.at)) if night.at else ""
    except (ValueError, TypeError, OverflowError, OSError):
        return ""


def passages(night: Night) -> list[Passage]:
    found: list[Passage] = []
    for entry in night.entries:
        if isinstance(entry, FightSummary):
            found.append(_fight(entry, night.heroes))
        elif isinstance(entry, Facts):
            found += _facts(entry.events)
        else:
            found.append(_line(entry))
    return found


def carried_passages(night: Night) -> list[Passage]:
    """Words the threads that earlier nights left open."""
    return [_line(line, f"séance {line.night}") for line in night.carried]


def as_text(told: Iterable[Passage]) -> str:
    """Gives each passage a paragraph."""
    return "\n\n".join("\n".join(filter(None, (each.title, plain(each.lines + each.figures)))) for each in told)


def shown_line(text: str) -> str:
    """Words the line that recalls a text shown to the players, by its first sentence, or else a picture."""
    words = " ".join(text.split())
    if not words:
        return "Les joueurs voient une image."
    opening = shorten(_SENTENCE_END.split(words, maxsplit=1)[0], _LONGEST_OPENING, placeholder="…")
    return f"Lu aux joueurs : « {opening.rstrip('.…') + '…' if opening != words else words} »"


def _line(line: ChronicleLine, since: str = "") -> Passage:
    status = (
        "" if line.kind is not LineKind.THREAD else f"Réglé à la séance {line.closed}" if line.closed else "À suivre"
    )
    tone = "name" if line.kind is LineKind.SCENE else ""
    lines: list[LogLine] = [()]
    for piece, is_aside in cut_at_asides(line.text):
        first, *others = (Span(each, "muted" if is_aside else tone) for each in without_links(piece).split("\n"))
        lines[-1] += (first,)
        lines += ((each,) for each in others)
    aside = f"{status} depuis la {since}" if since and line.is_open else status
    return Passage(_LINE_ICONS.get(line.kind, "feather"), tuple(lines), aside=aside, line=line)


def _fight(summary: FightSummary, heroes: Container[str]) -> Passage:
    story = fight_story(summary, heroes)
    aside = "en cours" if summary.outcome is Outcome.UNDER_WAY else ""
    figures = tuple(fight_figures(summary))
    return Passage(
        "swords", (story,) if story else (), summary.name or "Un combat", aside, summary.fight, None, figures
    )


def turning_points(facts: Sequence[Fact]) -> Iterator[str]:
    """Words the facts that a recap keeps as they are: deaths, returns to life, and seals."""
    yield from _lives(facts)
    yield from _seals(facts)


def _risks(facts: Sequence[Fact]) -> Iterator[str]:
    for risk in (fact for fact in facts if isinstance(fact, e.RiskTaken)):
        roll = (f" jet {of(risk.score)}" if risk.score else " jet") + (
            f" contre {risk.opponent}" if risk.opponent else ""
        )
        results = [agreeing(risk.succeeded, f"réussit son{roll}", f"réussissent leur{roll}")] if risk.succeeded else []
        if risk.failed:
            verbs = ("échoue", "échouent") if results else (f"rate son{roll}", f"ratent leur{roll}")
            results.append(agreeing(risk.failed, *verbs))
        told = ", mais ".join(results) or f"Égalité au{roll}"
        stakes = [counted(risk.damage, "dégât")] * bool(risk.damage) + [f"l’effet {quote(risk.effect)}"] * bool(
            risk.effect
        )
        if stakes and risk.bearers == risk.failed and risk.failed:
            told += f" et {'subissent' if risk.failed[1:] else 'subit'} {all_of(stakes)}"
        elif stakes and risk.bearers:
            told += f". {agreeing(risk.bearers, 'subit', 'subissent')} {all_of(stakes)}"
        yield f"{capitalised(risk.action.rstrip('.'))} : {told}." if risk.action else f"{told}."


def _facts(facts: Sequence[Fact]) -> Iterator[Passage]:
    parts = (
        ("sunrise", _days(facts)),
        ("dices", _risks(facts)),
        ("skull", _lives(facts)),
        ("coins", _loot(facts)),
        ("star", _progress(facts)),
        ("stamp", _seals(facts)),
    )
    for icon, sentences in parts:
        if told := list(sentences):
            yield Passage(icon, ((Span(" ".join(told)),),))


def _days(facts: Sequence[Fact]) -> Iterator[str]:
    for fact in facts:
        if isinstance(fact, e.DaysPassed):
            count = fact.last - fact.first + 1
            yield f"{count} jours passent : on est au jour {fact.last}." if count > 1 else f"Jour {fact.last}."
    if hungry := list(dict.fromkeys(fact.who for fact in facts if isinstance(fact, e.WentHungry))):
        yield f"{all_of(hungry)} {'ont' if hungry[1:] else 'a'} faim."


def _lives(facts: Sequence[Fact]) -> Iterator[str]:
    for fact in facts:
        if isinstance(fact, e.Died):
            yield f"{fact.who} meurt {fact.cause}".strip() + "."
        elif isinstance(fact, e.Resurrected):
            yield f"{fact.who} revient {f'en {fact.form}' if fact.form else 'à la vie'}."


def _loot(facts: Sequence[Fact]) -> Iterator[str]:
    gains: dict[str, list[str]] = {}
    for fact in facts:
        if isinstance(fact, e.GoldChanged) and fact.after > fact.before:
            gains.setdefault(fact.who, []).append(f"{thousands(fact.after - fact.before)} Po")
        elif isinstance(fact, e.Found):
            gains.setdefault(fact.who, []).append(spoken_count(fact.item, fact.quantity))
    for names, what in _by_share((who or "Le groupe", all_of(each)) for who, each in gains.items()):
        yield f"{all_of(names)} reçoivent chacun {what}." if names[1:] else f"{names[0]} reçoit {what}."


def _progress(facts: Sequence[Fact]) -> Iterator[str]:
    steps = [fact for fact in facts if isinstance(fact, e.Progressed)]
    for names, gain in _by_share((each.who, thousands(each.experience)) for each in steps if each.experience > 0):
        yield f"{all_of(names)} {'gagnent' if names[1:] else 'gagne'} {gain} XP."
    for names, level in _by_share((each.who, str(each.level)) for each in steps if each.level > each.level_before):
        yield f"{all_of(names)} {'passent' if names[1:] else 'passe'} au niveau {level}."
    yield from (f"Nouveau grade {of(each.who)} : {each.rank}." for each in steps if each.rank)


def _by_share(shares: Iterable[tuple[str, str]]) -> list[tuple[list[str], str]]:
    """Groups those who got the same thing, together."""
    names: dict[str, list[str]] = {}
    for who, what in shares:
        names.setdefault(what, []).append(who)
    return [(each, what) for what, each in names.items()]


def _seals(facts: Sequence[Fact]) -> Iterator[str]:
    seals = [fact for fact in facts if isinstance(fact, e.SealChanged)]
    counts = Counter(seal.placed for seal in seals)
    for placed, count in counts.items():
        if count > 3:
            yield f"{count} sceaux {'retrouvent leur place sur' if placed else 'quittent'} la Porte du Chaos."
    for seal in (each for each in seals if counts[each.placed] <= 3):
        where = ", ".join(whereabouts(seal.holder, seal.place))
        fate = "est remis sur la Porte du Chaos" if seal.placed else "est perdu" + (f" : {where}" if where else "")
        name = quote(seal.guild)
        yield f"Des nouvelles du sceau {name} : {where}." if seal.already_lost else f"Le sceau {name} {fate}."
