"""One cell's text, as people type it and as an export writes it."""

import re
import unicodedata
from decimal import Decimal

from ..rules.base.french import quote
from ..rules.base.limits import MAX_LINE, MAX_SCORE
from ..rules.base.names import fold
from ..rules.base.refusal import Refusal
from .delimited import with_line_feeds
from .headers import Column, column_of

GUARD = "'"
"""Put before a text that a spreadsheet would run or convert. What follows it is taken letter for letter."""
_DASHES = frozenset(("", "-", "–", "—", "−", "--", "/"))
_NOTHING = frozenset(("n/a", "na", "n.a.", "aucun", "aucune", "neant", "rien", "none", "null", "sans", "non", "no"))
_YES = frozenset(("oui", "o", "vrai", "x", "1", "1.0", "1,0", "yes", "y", "true", "✓", "✔", "☑", "✅"))
_NO = frozenset(("faux", "n", "0", "0.0", "0,0", "false", "☐"))
_SUMS = frozenset(("total", "totaux", "total general", "sous-total", "somme", "moyenne", "totals", "sum", "average"))
_FORMULA_STARTS = tuple("=+-@#＝＋－＠")
_CONVERTED = re.compile(r"[\d\W_]+|\d+e\d+|vrai|faux|true|false|\d{1,2} (?:am|pm)", re.IGNORECASE)
_AS_FORMULA = re.compile(r'="([^"]*)"')
_ERROR = re.compile(r"#(?:N/A|DIV/0!|[A-ZÉ]{3,12}[!?])|Err ?: ?\d{3}")
_NUMBER = re.compile(r"([+-]?\d{1,400}(?:[.,]\d{0,30})?(?:e[+-]?\d{1,3})?)(\D*)", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SPACED_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}\b)|(?<=^[+-]) ")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_ENTRY = re.compile(r"(?:[^,;|\n(]++|\([^()\n]*+\)|\()++")
_SHORT = 40


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    return with_line_feeds(cell).strip()


def is_sum(cell: str) -> bool:
    return len(cell) < _SHORT and fold(cell).rstrip(" :") in _SUMS


def _needs_guard(text: str) -> bool:
    text = text.lstrip(GUARD)
    return bool(text) and (
        text.startswith(_FORMULA_STARTS)
        or tidy(text) != text
        or is_sum(text)
        or any(pattern.fullmatch(text) for pattern in (_CONVERTED, _ERROR))
    )


def guarded(text: str) -> str:
    return GUARD + text if _needs_guard(text) else text


def read_text(cell: str) -> str:
    """A lone dash is nothing."""
    if not cell or (cell.isascii() and cell.isalnum()):
        return cell
    if cell.startswith(GUARD) and _needs_guard(cell):
        return cell[1:]
    text = tidy(cell)
    if _ERROR.fullmatch(text):
        raise Refusal(f"la formule de cette cellule n’a pas de résultat ({text}).")
    if wrapped := _AS_FORMULA.fullmatch(text):
        return wrapped[1]
    return "" if text in _DASHES else text


def is_nothing(text: str) -> bool:
    return len(text) < _SHORT and (text in _DASHES or fold(text) in _NOTHING)


def is_unticked(cell: str) -> bool:
    """What an unused row shows when its formulas or check boxes were filled down."""
    text = tidy(cell)
    return is_nothing(text) or (len(text) < _SHORT and fold(text) in _NO)


def within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(f"ce texte dépasse {limit} caractères.")
    return text


def read_score(text: str, column: Column) -> int | None:
    """`7`, `7,0`, `+7`, `1 200`, `7 PV`."""
    if text.isascii() and text.isdigit() and len(text) < 5:
        value: int | Decimal = int(text)
    elif is_nothing(text):
        return None
    else:
        found = _NUMBER.fullmatch(_SPACED_THOUSANDS.sub("", fold(within(text, MAX_LINE))))
        if not found or (found[2] and column_of(found[2]) is not column):
            raise Refusal(f"{quote(text)} n’est pas un nombre entier.")
        if _THOUSANDS.fullmatch(found[1]):
            raise Refusal(f"{quote(text)} est ambigu : écrivez ce nombre sans point ni virgule.")
        value = Decimal(found[1].replace(",", "."))
    lowest = int(column is Column.PV)
    if not lowest <= value <= MAX_SCORE:
        raise Refusal(f"{quote(text)} sort des limites : de {lowest} à {MAX_SCORE}.")
    if value != int(value):
        raise Refusal(f"{quote(text)} n’est pas un nombre entier.")
    return int(value)


def read_flag(text: str) -> bool:
    if is_unticked(text):
        return False
    if fold(text[:_SHORT]) in _YES:
        return True
    raise Refusal(f"{quote(text)} n’est ni oui ni non.")


def entries(text: str) -> list[str]:
    """The parts of a list, between commas, semicolons, bars or line breaks that are not in brackets."""
    return [entry for part in _ENTRY.findall(text) if (entry := " ".join(part.split()))]
