"""What the GM prepares: creatures, and encounters made of them."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, MaxLen

from ..base.limits import MAX_FIGHTERS, MAX_LIST, Checked, Count, Gold, Id, Name, Positive, Signed
from ..base.stats import Stat
from .fight import FightDie, Side
from .marks import FighterId, Loot, Mark, PowerKey, SecretText
from .rulebook import Item
from .tactics import USUAL_TACTICS, Tactics


@dataclass(frozen=True)
class Creature(Checked):
    """A template, of which each foe is a copy. The first weapon is the one in hand."""

    name: Name
    pv: Positive
    id: Id = 0
    end: Count = 0
    pb: Count = 0
    ini: Count = 0
    f: Count = 0
    t: Count = 0
    a: Count = 1
    vd: Count = 10
    pm: Count = 0
    pr: Count = 0
    armour: Count = 0
    """The part of `vd` that armour and shield give."""
    arrows: Count | None = None
    """None: they are not counted."""
    weapons: Annotated[tuple[Annotated[Item, Mark.WEAPON_COPY], ...], MaxLen(MAX_LIST)] = ()
    element: PowerKey | None = None
    runes: tuple[PowerKey, ...] = ()
    powers: tuple[PowerKey, ...] = ()
    tags: Annotated[tuple[Name, ...], MaxLen(MAX_LIST)] = ()
    shabakan: bool = False
    tactics: Tactics = USUAL_TACTICS
    notes: SecretText = ""
    items: Annotated[tuple[Annotated[Item, Mark.ITEM_COPY], ...], MaxLen(MAX_LIST)] = ()
    """What each copy carries beside its weapons, may use, and leaves as loot. Two potions are listed twice."""
    gold: Gold = 0


@dataclass(frozen=True)
class TypedFoe(Checked):
    """A fighter typed on the spot, remembered so that `+` can complete his name. He is not in the bestiary."""

    id: Id
    creature: Creature


@dataclass(frozen=True)
class Adjustment(Checked):
    stat: Stat
    amount: Signed


@dataclass(frozen=True)
class Participant(Checked):
    """`who` is the id of a creature, or of a character, who comes once whatever the count."""

    who: FighterId
    side: Side = Side.FOES
    count: Annotated[int, Interval(ge=1, le=MAX_FIGHTERS)] = 1
    hidden: bool = False
    tactics: Tactics | None = None
    """None keeps those of the creature or character."""
    leader: FighterId | None = None
    """The `who` of another line: this one flees when he falls."""
    round: Positive = 1
    """Past 1, these are reinforcements for that round."""
    variant: tuple[Adjustment, ...] = ()
    """How this line's copies differ from their creature: « +3 PV »."""


@dataclass(frozen=True)
class Encounter(Checked):
    name: Name
    id: Id = 0
    die: FightDie = 10
    with_party: bool = True
    participants: Annotated[tuple[Participant, ...], MaxLen(MAX_FIGHTERS)] = ()
    surprised: Side | None = None
    notes: SecretText = ""
    loot: Annotated[tuple[Loot, ...], MaxLen(MAX_LIST)] = ()
    gold: Gold = 0
