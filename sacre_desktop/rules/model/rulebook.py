"""The book's twelve tables, and the GM's own additions to them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal, Protocol, TypeVar

from annotated_types import Interval, MaxLen

from ..base.dice import Dice
from ..base.french import quote
from ..base.limits import MAX_LIST, Checked, Count, Gold, Id, Label, Line, Name, Positive, Signed
from ..base.refusal import Refusal
from ..base.stats import Stat
from ..base.wounds import WoundState
from .effects import Lasting, Outcome, Trait
from .emblems import Emblem
from .marks import AlignmentKey, BookTable, GuildKey, PowerKey, SecretLine

UNDEAD = "mort-vivant"
DEMON = "démon"
BOOK_TAGS = (UNDEAD, DEMON)
TABLE_ROWS = 20
FIRST_HOUSE_ROW = 11
Targets = Literal["none", "one", "many"]


@dataclass(frozen=True, kw_only=True)
class Origin(Checked):
    """What a row of any table owes to the GM."""

    house: bool = False
    """He wrote it."""
    changed: tuple[Name, ...] = ()
    """It is the book's, but for these fields."""
    hidden: bool = False
    """It is no longer offered. Whoever has it keeps it."""


@dataclass(frozen=True)
class ExchangeResult(Origin):
    key: Literal["win", "loss", "tie"]
    name: Name
    description: Line


@dataclass(frozen=True)
class TableRow(Origin):
    row: Annotated[int, Interval(ge=1, le=TABLE_ROWS)]
    name: Name
    description: Line = ""
    outcomes: tuple[Outcome, ...] = ()

    @property
    def key(self) -> str:
        return str(self.row)


@dataclass(frozen=True)
class WoundRow(Origin):
    key: WoundState
    name: Name
    description: Line
    modifier: Signed = 0
    bleed: Count = 0
    clock: Dice | None = None


@dataclass(frozen=True)
class Characteristic(Origin):
    """Rolled on `die`, or begun at `start`; with neither, it is blank or derived."""

    key: Stat
    name: Name
    description: Line
    die: Dice | None = None
    start: Count | None = None


@dataclass(frozen=True)
class Race(Origin):
    key: Name
    name: Name
    country: Label = ""
    origin: Label = ""
    """The country as it follows the race's name: « d’Austra »."""
    description: Line = ""
    bonuses: dict[Stat, Signed] = field(default_factory=dict)


@dataclass(frozen=True)
class Guild(Origin):
    key: Name
    name: Name
    alignments: tuple[AlignmentKey, ...]
    bonuses: dict[Stat, Signed]
    ability: PowerKey
    women_only: bool = False
    note: Line = ""
    emblem: Emblem = Emblem.SHIELD
    trades: Annotated[tuple[Name, ...], MaxLen(MAX_LIST)] = ()
    """Its métiers, of which the book names none."""


@dataclass(frozen=True)
class God(Origin):
    key: Name
    name: Name
    followers: Name
    gift: Name
    condition: Line
    guild: GuildKey | None = None
    traits: tuple[Trait, ...] = ()
    pv_dice: Dice | None = None
    daily_pm: Count = 0
    power: PowerKey | None = None
    women_only: bool = False


@dataclass(frozen=True)
class Alignment(Origin):
    key: Name
    name: Name
    description: Line
    irreversible: bool = False


class PowerKind(StrEnum):
    ELEMENT = "element"
    RUNE = "rune"
    ABILITY = "ability"
    FAVOUR = "favour"
    SPELL = "spell"


class Use(StrEnum):
    CAST = "cast"
    """Its outcomes happen, if it has any."""
    EXCHANGE = "exchange"
    """An attack with `weapon` for weapon."""
    TOGGLE = "toggle"
    """Its `traits` hold while it is on."""
    COMBINE = "combine"
    SUPREME = "supreme"


@dataclass(frozen=True)
class Power(Origin):
    """An element, a rune, a guild's ability, a god's gift or a house spell."""

    key: Name
    name: Name
    kind: PowerKind
    description: Line = ""
    cost: Count = 0
    use: Use = Use.CAST
    targets: Targets = "none"
    outcomes: tuple[Outcome, ...] = ()
    traits: tuple[Trait, ...] = ()
    weapon: Dice | None = None
    repeats: bool = False
    free: bool = False
    """Using it takes none of the turn's attacks."""
    once_per: Literal["turn", "night"] | None = None
    alignment: Label = ""
    duration: Label = ""

    @property
    def title(self) -> str:
        """Tells the rune Feu from the element Feu."""
        return f"Rune {self.name}" if self.kind is PowerKind.RUNE else self.name


class ItemKind(StrEnum):
    WEAPON = "weapon"
    ARMOUR = "armour"
    SHIELD = "shield"
    RATION = "ration"
    ROPE = "rope"
    GEAR = "gear"


ARMS = (ItemKind.WEAPON, ItemKind.ARMOUR, ItemKind.SHIELD)


@dataclass(frozen=True)
class Item(Origin):
    """`key` is empty for a thing that no table lists. `price` buys `bundle` of them, and `arrows` with them."""

    name: Name
    kind: ItemKind = ItemKind.GEAR
    key: Annotated[Label, BookTable.ITEMS] = ""
    price: Gold = 0
    bundle: Positive = 1
    description: Line = ""
    damage: Dice | None = None
    ranged: bool = False
    reach: Count = 0
    arrows: Count = 0
    two_handed: bool = False
    throwable: bool = False
    natural: bool = False
    """Claws, a bite, a spectre's touch: it is never loot."""
    element: PowerKey | None = None
    defense: Signed = 0
    initiative: Signed = 0
    traits: tuple[Trait, ...] = ()
    """They hold while it is worn or in hand."""
    outcomes: tuple[Outcome, ...] = ()
    """They happen when it is used."""
    targets: Targets = "one"
    charges: Positive | None = None
    consumed: bool = False
    """It is gone once used, or with its last charge."""
    for_sale: bool = True
    secret: SecretLine = ""
    """For the GM alone: it is on nothing that players see."""

    @property
    def shop_name(self) -> str:
        if self.arrows:
            return f"{self.name} + {self.arrows} flèches"
        return f"{self.name} × {self.bundle}" if self.bundle > 1 else self.name

    @property
    def wearable(self) -> bool:
        return self.kind in ARMS or bool(self.traits)

    @property
    def stacks(self) -> bool:
        """Several share one line of an inventory, unless each is worn or has charges of its own."""
        return not self.wearable and not self.charges

    def as_power(self) -> Power:
        """What using it does, for all that aims, plays or words a spell."""
        return Power(
            self.key or "item", self.name, PowerKind.SPELL, targets=self.targets, outcomes=self.outcomes, house=True
        )


Row = ExchangeResult | TableRow | WoundRow | Characteristic | Race | Guild | God | Alignment | Power | Item


@dataclass(frozen=True)
class House(Checked):
    """The GM's own content. Its keys begin with `house-`, and follow from its names."""

    id: Id = 0
    criticals: tuple[TableRow, ...] = ()
    fumbles: tuple[TableRow, ...] = ()
    items: Annotated[tuple[Item, ...], MaxLen(MAX_LIST)] = ()
    powers: Annotated[tuple[Power, ...], MaxLen(MAX_LIST)] = ()
    costs: dict[Name, Count] | None = None
    """The PM that he charges for guild abilities, which the book leaves free."""


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


K = TypeVar("K", bound=Keyed)


def by_key(rows: Iterable[K], key: str) -> K:
    for row in rows:
        if row.key == key:
            return row
    raise Refusal(f"Les règles de cette campagne ne connaissent pas {quote(key)}.")


@dataclass(frozen=True)
class Rulebook(Checked):
    starting_gold: Gold
    results: tuple[ExchangeResult, ...]
    criticals: tuple[TableRow, ...]
    fumbles: tuple[TableRow, ...]
    wounds: tuple[WoundRow, ...]
    characteristics: tuple[Characteristic, ...]
    races: tuple[Race, ...]
    guilds: tuple[Guild, ...]
    gods: tuple[God, ...]
    alignments: tuple[Alignment, ...]
    items: tuple[Item, ...]
    powers: tuple[Power, ...]
    id: Id = 0

    def rows(self, table: BookTable) -> tuple[Row, ...]:
        rows: tuple[Row, ...] = getattr(self, table)
        return rows

    def row(self, table: BookTable, key: str) -> Row:
        return by_key(self.rows(table), key)

    def race(self, key: str) -> Race:
        return by_key(self.races, key)

    def guild(self, key: str) -> Guild:
        return by_key(self.guilds, key)

    def god(self, key: str) -> God:
        return by_key(self.gods, key)

    def alignment(self, key: str) -> Alignment:
        return by_key(self.alignments, key)

    def item(self, key: str) -> Item:
        return by_key(self.items, key)

    def power(self, key: str) -> Power:
        return by_key(self.powers, key)

    def powers_of(self, *kinds: PowerKind) -> tuple[Power, ...]:
        return tuple(power for power in self.powers if power.kind in kinds)

    @cached_property
    def stat(self) -> dict[Stat, Characteristic]:
        return {row.key: row for row in self.characteristics}

    @cached_property
    def wound(self) -> dict[WoundState, WoundRow]:
        return {row.key: row for row in self.wounds}

    @cached_property
    def derived(self) -> dict[object, Any]:
        """Keeps what was worked out under this book, such as sheets: each step reads those of a whole fight."""
        return {}

    @cached_property
    def tables(self) -> dict[str, dict[int, TableRow]]:
        """The written rows of `critical` and `fumble`, by number."""
        return {"critical": {row.row: row for row in self.criticals}, "fumble": {row.row: row for row in self.fumbles}}

    @cached_property
    def effects(self) -> tuple[Lasting, ...]:
        """Every lasting effect that a table or a power can give."""
        sources: tuple[TableRow | Power, ...] = (*self.criticals, *self.fumbles, *self.powers)
        found = {each.effect.key: each.effect for source in sources for each in source.outcomes if each.effect}
        return tuple(found.values())

    def with_house(self, house: House) -> "Rulebook":
        costs = house.costs or {}
        powers = tuple(replace(power, cost=costs[power.key]) if power.key in costs else power for power in self.powers)
        return replace(
            self,
            criticals=self.criticals + house.criticals,
            fumbles=self.fumbles + house.fumbles,
            items=self.items + house.items,
            powers=powers + house.powers,
        )
