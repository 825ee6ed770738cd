"""The five wound states."""

from enum import StrEnum


class WoundState(StrEnum):
    FIT = "fit"
    WOUNDED = "wounded"
    GRAVE = "grave"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


# Python 3.11 is slow to read a member from its enum, and the simulator asks at every blow.
_FIT, _WOUNDED, _GRAVE, _UNCONSCIOUS, _DEAD = WoundState


def wound_state(current: int, maximum: int, dead: bool = False) -> WoundState:
    if dead or current < 0:
        return _DEAD
    if 2 * current > maximum:
        return _FIT
    if 4 * current >= maximum:
        return _WOUNDED
    return _GRAVE if current else _UNCONSCIOUS


def wound_ranges(maximum: int) -> dict[WoundState, range]:
    """The PV of each living state, highest first. A frail hero has none for some states."""
    half, quarter = maximum // 2, -(-maximum // 4)
    return {
        WoundState.FIT: range(maximum, half, -1),
        WoundState.WOUNDED: range(half, quarter - 1, -1),
        WoundState.GRAVE: range(quarter - 1, 0, -1),
        WoundState.UNCONSCIOUS: range(0, -1, -1),
    }
