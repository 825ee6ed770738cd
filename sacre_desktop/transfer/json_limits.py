"""A look at JSON before it is parsed: a few megabytes of `[1,1,1…]` would cost gigabytes in validation errors."""

import re
from itertools import accumulate

from ..rules.base.limits import MAX_ENTRIES, MAX_NESTING
from ..rules.base.refusal import Refusal

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[][{}]")
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def count_values(text: str) -> int:
    """About how many values it holds. Refuses too many, or too deep."""
    bare, strings = _STRING.subn("", text, 2 * MAX_ENTRIES + 1)
    values = max(sum(map(bare.count, ",[{")), sum(map(bare.count, "]}")), strings // 2)
    depths = accumulate(_STEP[found[0]] for found in _BRACKET.finditer(bare, 0, 8 * MAX_ENTRIES))
    if any(depth > MAX_NESTING for depth in depths):
        raise Refusal(f"Ce JSON est imbriqué trop profondément : la limite est de {MAX_NESTING} niveaux.")
    if values >= MAX_ENTRIES:
        raise Refusal(f"Ce JSON est trop grand : la limite est de {MAX_ENTRIES} valeurs.")
    return values
