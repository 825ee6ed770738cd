"""The seven points where the book allows several readings. Each default is the closest to the letter."""

from dataclasses import dataclass
from typing import Literal

from ..base.limits import Checked
from ..base.stats import Stat


@dataclass(frozen=True)
class Rulings(Checked):
    roll: Literal["die", "die_plus_stat"] = "die"
    defense: Literal["shown", "miss", "graze"] = "shown"
    endurance: Literal["per_hit", "pool"] = "per_hit"
    wound_points: Literal["buffer", "threshold", "off"] = "buffer"
    death: Literal["below_zero", "at_zero", "stop_at_zero"] = "below_zero"
    tables: Literal["attacker", "both"] = "attacker"
    initiative: Literal["score", "rolled"] = "score"


def idle_stats(rulings: Rulings) -> dict[Stat, str | None]:
    """The numbers that enter no exchange, each with the ruling that would bring it in, if there is one."""
    idle: dict[Stat, str | None] = {Stat.PR: None}
    if rulings.defense == "shown":
        idle |= {Stat.VD: "defense", Stat.ES: "defense"}
        if rulings.roll == "die":
            idle |= {Stat.F: "roll", Stat.T: "roll"}
    if rulings.wound_points == "off":
        idle[Stat.PB] = "wound_points"
    return idle
