"""Pieces of French sentences: quotation marks, elision, large numbers and lists."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sacre_desktop.rules.base.names import fold

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LONGEST_QUOTE = 60
_ELIDING = re.compile("[aeiou]|y[^aeiou]|hect|hel[eio]|herc|herec|homme|hydre")
"""Spelling does not tell a mute h: these are the beginnings that a game is likely to meet."""
_BEFORE_PUNCTUATION = re.compile(r"(?<=«) | (?=[:;?!»%](?!\[))")
NUMBER_WORDS = dict(
    enumerate(("deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix", "onze", "douze"), 2)
)
NUMBER_OF_WORD = {"un": 1, "une": 1} | {word: value for value, word in NUMBER_WORDS.items()}


def with_no_break_spaces(text: str) -> str:
    """A Markdown picture's `![` is no punctuation."""
    return _BEFORE_PUNCTUATION.sub("\u00a0", text)


def quote(text: str) -> str:
    """Short, and on one line."""
    shown = _CONTROL.sub(" ", text[:_LONGEST_QUOTE]) + ("…" if len(text) > _LONGEST_QUOTE else "")
    return f"« {shown} »"


def elides(name: str) -> bool:
    """Tells whether « le » or « de » loses its vowel before that name."""
    return _ELIDING.match(fold(name)) is not None


@lru_cache(maxsize=1024)
def of(name: str) -> str:
    """« de Borin », but « d’Aldric » and « d’Héréclès »."""
    return f"d’{name}" if elides(name) else f"de {name}"


def thousands(count: int) -> str:
    return f"{count:,}".replace("-", "−").replace(",", " ")


def times(name: str, count: int) -> str:
    """« Torche × 5 », or the name alone for one."""
    return f"{name} × {count}" if count > 1 else name


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def all_of(names: Iterable[str]) -> str:
    """« Aldric, Borin et Ilwen »."""
    *first, last = list(names) or [""]
    return f"{', '.join(first)} et {last}" if first else last


def listed(names: Iterable[str]) -> str:
    """« Aldric, Borin et Ilwen », cut short past four."""
    every = list(names)
    return all_of([*every[:3], f"{len(every) - 3} autres"] if len(every) > 4 else every)


def one_of(names: Iterable[str]) -> str:
    """« Bon, Neutre ou Variable »."""
    *first, last = list(names) or [""]
    return f"{', '.join(first)} ou {last}" if first else last
