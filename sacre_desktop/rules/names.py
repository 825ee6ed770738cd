"""Names as people type them: in any case, with or without accents."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol, TypeVar

from .limits import MAX_NAME
from .refusal import Refusal

_SPELLED_OUT = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "×": "x", "−": "-"})
_ARTICLE = re.compile(r"^(les? |la |l')")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LONGEST_QUOTE = 60
_ELIDING = (*"aeiou", "hect", "hele", "helo", "herc", "herec", "homme", "hydre")
"""Spelling does not tell a mute h: these are the beginnings that a game is likely to meet."""
_MASCULINE_IN_E = ("sabre", "glaive", "cimeterre", "sceptre", "casque", "heaume", "coupe", "casse", "brise")
_FEMININE_WITHOUT_E = ("faux", "main", "dent", "croix", "clef", "peau")
_SINGULAR_IN_S = ("coutelas", "kriss", "kris", "os", "pavois", "harnois", "bois", "bras")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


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


def quote(text: str) -> str:
    """Short, and on one line."""
    shown = _CONTROL.sub(" ", text[:_LONGEST_QUOTE]) + ("…" if len(text) > _LONGEST_QUOTE else "")
    return f"« {shown} »"


def of(name: str) -> str:
    """« de Borin », but « d’Aldric » and « d’Héréclès »."""
    return f"d’{name}" if fold(name).startswith(_ELIDING) else f"de {name}"


def agreed(name: str, participle: str) -> str:
    """« brisé » for an « Arc long », « brisées » for « Griffes »: a guess from the first word's spelling."""
    noun = re.split(r"[ '-]", _ARTICLE.sub("", fold(name)))[0]
    plural = noun.endswith(("s", "eaux")) and noun not in _SINGULAR_IN_S
    noun = noun[:-1] if plural else noun
    feminine = noun in _FEMININE_WITHOUT_E or (noun.endswith("e") and noun not in _MASCULINE_IN_E)
    return participle + "e" * feminine + "s" * plural


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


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


def find(typed: str, rows: Iterable[N], what: str) -> N:
    """The row with that name, or the only one that begins so. `what` heads the refusal."""
    wanted = fold(typed)
    spellings = [(row, (fold(row.name), _ARTICLE.sub("", fold(row.name)))) for row in rows]
    found = (
        [row for row, _ in spellings if row.name == typed]
        or [row for row, names in spellings if wanted in names]
        or [row for row, names in spellings if wanted and any(name.startswith(wanted) for name in names)]
        or [row for row, names in spellings if _ARTICLE.sub("", wanted) in names]
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{what} : {quote(typed)} peut désigner {' ou '.join(row.name for row in found[:15])}.")
    known = ", ".join(row.name for row, _ in spellings[:15])
    raise Refusal(f"{what} : {quote(typed)} est introuvable." + (f" Choix possibles : {known}." if known else ""))


def listed(names: Iterable[str]) -> str:
    """« Aldric, Borin et Ilwen », cut short past four."""
    *first, last = list(names) or [""]
    if len(first) > 3:
        return f"{', '.join(first[:3])} et {len(first) - 2} autres"
    return f"{', '.join(first)} et {last}" if first else last
