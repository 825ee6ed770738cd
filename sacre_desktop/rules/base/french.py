"""Pieces of French sentences: quotation marks, elision, agreement and lists."""

import re
from collections.abc import Iterable

from .names import ARTICLE, fold

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LONGEST_QUOTE = 60
_ELIDING = (*"aeiou", "hect", "hele", "helo", "herc", "herec", "homme", "hydre")
"""Spelling does not tell a mute h: these are the beginnings that a game is likely to meet."""
_MASCULINE_IN_E = ("sabre", "glaive", "cimeterre", "sceptre", "casque", "heaume", "coupe", "casse", "brise")
_FEMININE_WITHOUT_E = ("faux", "main", "dent", "croix", "clef", "peau")
_SINGULAR_IN_S = ("coutelas", "kriss", "kris", "os", "pavois", "harnois", "bois", "bras")


def quote(text: str) -> str:
    """Short, and on one line."""
    shown = _CONTROL.sub(" ", text[:_LONGEST_QUOTE]) + ("…" if len(text) > _LONGEST_QUOTE else "")
    return f"« {shown} »"


def of(name: str) -> str:
    """« de Borin », but « d’Aldric » and « d’Héréclès »."""
    return f"d’{name}" if fold(name).startswith(_ELIDING) else f"de {name}"


def agreed(name: str, participle: str) -> str:
    """« brisé » for an « Arc long », « brisées » for « Griffes »: a guess from the first word's spelling."""
    noun = re.split(r"[ '-]", ARTICLE.sub("", fold(name)))[0]
    plural = noun.endswith(("s", "eaux")) and noun not in _SINGULAR_IN_S
    noun = noun[:-1] if plural else noun
    feminine = noun in _FEMININE_WITHOUT_E or (noun.endswith("e") and noun not in _MASCULINE_IN_E)
    return participle + "e" * feminine + "s" * plural


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def listed(names: Iterable[str]) -> str:
    """« Aldric, Borin et Ilwen », cut short past four."""
    *first, last = list(names) or [""]
    if len(first) > 3:
        return f"{', '.join(first[:3])} et {len(first) - 2} autres"
    return f"{', '.join(first)} et {last}" if first else last
