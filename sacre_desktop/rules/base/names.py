"""Names as people type them: in any case, with or without accents."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from .limits import MAX_NAME

_SPELLED_OUT = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "×": "x", "−": "-"})
ARTICLE = re.compile(r"^(les? |la |l')")


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """Lower case, with no accents and single spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_SPELLED_OUT))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def matches(query: str, text: str) -> bool:
    folded = fold(text)
    return all(word in folded for word in fold(query).split())


def sort_key(name: str) -> list[tuple[str, int]]:
    """Éléonore before Zoé, and Gobelin 2 before Gobelin 10."""
    return [(words, int(digits or 0)) for words, digits in re.findall(r"(\D*)(\d{0,9})", fold(name))]


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, else « Name 2 », « Name 3 »…"""
    folded = {fold(other) for other in taken}
    candidate, number = name, 1
    while fold(candidate) in folded:
        number += 1
        candidate = suffixed(name, number)
    return candidate


def suffixed(name: str, suffix: object) -> str:
    """« Bandit 2 ». A name too long to take its suffix is cut."""
    tail = f" {suffix}"
    return name[: MAX_NAME - len(tail)] + tail
