"""What becomes of each thing in a bundle, given what the campaign already has under its name."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from ..base.french import quote
from ..base.limits import MAX_NAME, Id
from ..base.names import fold
from ..base.refusal import Refusal
from ..house.house import house_key
from ..model.bestiary import Creature, Encounter
from ..model.rulebook import FIRST_HOUSE_ROW, TABLE_ROWS, Item, Power, Rulebook, TableRow
from ..model.state import State
from .bundle import Bundle, Dossier, Links, dossier_of

_ROOM_FOR_A_NUMBER = MAX_NAME - 35


class Kind(StrEnum):
    CHARACTER = "Personnage"
    CREATURE = "Créature"
    ENCOUNTER = "Rencontre"
    ITEM = "Objet maison"
    POWER = "Pouvoir maison"
    COST = "Coût maison"
    CRITICAL = "Critique maison"
    FUMBLE = "Maladresse maison"


class Resolution(StrEnum):
    ADD = "add"
    SAME = "same"
    """The campaign has the very same already."""
    SKIP = "skip"
    """The campaign keeps its own, and what leant on the newcomer leans on that."""
    REPLACE = "replace"
    RENAME = "rename"


CHOICES = (Resolution.SKIP, Resolution.REPLACE, Resolution.RENAME)
Slot = tuple[Kind, int]


class Cost(NamedTuple):
    key: str
    name: str
    pm: int


class PlannedImport(NamedTuple):
    slot: Slot
    name: str
    fate: Resolution
    value: Any
    """As the campaign would hold it: its id, key and name are final."""
    present: Any = None
    choices: tuple[Resolution, ...] = ()
    """What the GM may choose from, if it clashes."""

    @property
    def kind(self) -> Kind:
        return self.slot[0]

    @property
    def enters(self) -> bool:
        return self.fate not in (Resolution.SAME, Resolution.SKIP)


def plan_import(
    state: State, bundle: Bundle, usual: Resolution = Resolution.SKIP, chosen: Mapping[Slot, Resolution] | None = None
) -> list[PlannedImport]:
    """A clash ends as `chosen` says, else as `usual`. New ids count up from the state's next one."""
    return _Planner(state, usual, chosen or {}).clear(bundle)


class _Names:
    """Those of one kind. Homonyms are paired off one to one, the identical ones first."""

    def __init__(self, present: Iterable[Any], coming: Iterable[Any], reduce: Callable[[str], str] = fold) -> None:
        self._reduce = reduce
        self._present: dict[str, list[Any]] = {}
        for each in present:
            self._present.setdefault(reduce(each.name), []).append(each)
        self._taken = {*self._present, *(reduce(each.name) for each in coming)}

    def claim(self, name: str, is_same: Callable[[Any], bool]) -> tuple[Any, bool]:
        homonyms = self._present.get(self._reduce(name))
        if not homonyms:
            return None, False
        same = next((index for index, each in enumerate(homonyms) if is_same(each)), None)
        return homonyms.pop(same or 0), same is not None

    def free(self, name: str) -> str:
        number = 2
        while self._reduce(candidate := f"{name[:_ROOM_FOR_A_NUMBER]} {number}") in self._taken:
            number += 1
        self._taken.add(self._reduce(candidate))
        return candidate


class _Planner:
    def __init__(self, state: State, usual: Resolution, chosen: Mapping[Slot, Resolution]) -> None:
        self._state, self._usual, self._chosen = state, usual, chosen
        self._next_id = state.next_id
        self._found: list[PlannedImport] = []
        self._powers = {power.key: power.key for power in state.book.powers}
        self._item_keys = {item.key: item.key for item in state.book.items}
        self._new_names: dict[str, str] = {}
        self._ids: dict[Id, Id] = {}
        self._links = Links(self._power, self._item, self._loot, self._who, self._effect)

    def clear(self, bundle: Bundle) -> list[PlannedImport]:
        """Each kind after those that it leans on."""
        state, house, links = self._state, bundle.house, self._links
        self._house(Kind.POWER, house.powers, state.house.powers, self._powers, _power_given)
        items = [replace(item, element=item.element and self._power(item.element)) for item in house.items]
        self._house(Kind.ITEM, items, state.house.items, self._item_keys, _item_given)
        self._costs(house.costs or {})
        self._rows(Kind.CRITICAL, house.criticals, state.house.criticals)
        self._rows(Kind.FUMBLE, house.fumbles, state.house.fumbles)
        sheets = [dossier_of(state, each.id) for each in state.characters()] if bundle.characters else []
        self._entities(Kind.CHARACTER, bundle.characters, sheets, self._dossier, Dossier.given)
        self._entities(Kind.CREATURE, bundle.creatures, state.all(Creature), links.of_creature, _given)
        self._entities(Kind.ENCOUNTER, bundle.encounters, state.all(Encounter), links.of_encounter, _given)
        return self._found

    def _fate(self, slot: Slot, present: object, same: bool, choices: tuple[Resolution, ...] = CHOICES) -> Resolution:
        if present is None or same:
            return Resolution.SAME if same else Resolution.ADD
        wanted = self._chosen.get(slot, self._usual)
        return wanted if wanted in choices else Resolution.SKIP

    def _note(
        self,
        slot: Slot,
        name: str,
        fate: Resolution,
        value: object,
        present: object,
        choices: tuple[Resolution, ...] = CHOICES,
    ) -> None:
        self._found.append(PlannedImport(slot, name, fate, value, present, choices if fate in CHOICES else ()))

    def _entities(
        self,
        kind: Kind,
        coming: tuple[Any, ...],
        present: list[Any],
        link: Callable[[Any], Any],
        given: Callable[[Any, Id, str], Any],
    ) -> None:
        names = _Names(present, coming)
        for index, each in enumerate(coming):
            try:
                linked = link(each)
            except Refusal as refusal:
                raise Refusal(f"{kind} {quote(each.name)} : {refusal}") from None
            old, same = names.claim(each.name, lambda other: given(linked, other.id, each.name) == other)  # noqa: B023
            fate = self._fate((kind, index), old, same)
            if fate in (Resolution.ADD, Resolution.RENAME):
                new_id, self._next_id = self._next_id, self._next_id + 1
            else:
                new_id = old.id
            if kind is not Kind.ENCOUNTER:
                self._ids[each.id] = new_id
            name = names.free(each.name) if fate is Resolution.RENAME else each.name
            self._note((kind, index), each.name, fate, given(linked, new_id, name), old)

    def _house(
        self,
        kind: Kind,
        coming: Iterable[Any],
        present: tuple[Any, ...],
        keys: dict[str, str],
        given: Callable[[Any, str, str], Any],
    ) -> None:
        names, taken, seen = _Names(present, coming, house_key), set(keys), set()
        for index, each in enumerate(coming):
            if house_key(each.name) in seen or not each.key.startswith("house-"):
                raise Refusal(f"{kind} {quote(each.name)} : il figure deux fois, ou sa clé est abîmée.")
            seen.add(house_key(each.name))
            old, same = names.claim(each.name, lambda other: given(each, other.key, each.name) == other)  # noqa: B023
            fate = self._fate((kind, index), old, same)
            name = names.free(each.name) if fate is Resolution.RENAME else each.name
            if fate in (Resolution.SAME, Resolution.SKIP):
                key = old.key
            else:
                key = each.key if fate is Resolution.ADD and each.key not in taken else house_key(name)
            keys[each.key] = key
            taken.add(key)
            if kind is Kind.ITEM and fate is Resolution.RENAME:
                self._new_names |= {fold(each.name): name, fold(each.shop_name): name}
            self._note((kind, index), each.name, fate, given(each, key, name), old)

    def _costs(self, costs: Mapping[str, int]) -> None:
        book, ours = self._state.get(Rulebook, 0), self._state.house.costs or {}
        for index, (key, pm) in enumerate(costs.items()):
            cost = Cost(key, book.power(key).title, pm)
            old = cost._replace(pm=ours[key]) if key in ours else None
            choices = (Resolution.SKIP, Resolution.REPLACE)
            fate = self._fate((Kind.COST, index), old, old == cost, choices)
            self._note((Kind.COST, index), cost.name, fate, cost, old, choices)

    def _rows(self, kind: Kind, coming: tuple[TableRow, ...], present: tuple[TableRow, ...]) -> None:
        """A row clashes by its number, and keeping both moves it to a free one."""
        ours, numbers = {row.row: row for row in present}, [row.row for row in coming]
        if len(set(numbers)) < len(numbers) or min(numbers, default=FIRST_HOUSE_ROW) < FIRST_HOUSE_ROW:
            raise Refusal(f"{kind} : seules les cases {FIRST_HOUSE_ROW} à {TABLE_ROWS} sont au MJ, une fois chacune.")
        free = [number for number in range(FIRST_HOUSE_ROW, TABLE_ROWS + 1) if number not in (*ours, *numbers)]
        for index, row in enumerate(coming):
            twin = next((each for each in present if _row_given(row, each.row) == each), None)
            old = twin or ours.get(row.row)
            choices = CHOICES if free else (Resolution.SKIP, Resolution.REPLACE)
            fate = self._fate((kind, index), old, twin is not None, choices)
            placed = _row_given(row, free.pop(0) if fate is Resolution.RENAME else row.row)
            self._note((kind, index), f"{row.row}. {row.name}", fate, placed, old, choices)

    def _dossier(self, dossier: Dossier) -> Dossier:
        book, who = self._state.book, dossier.character
        for key, find in (
            (who.race, book.race),
            (who.guild, book.guild),
            (who.god, book.god),
            (who.alignment, book.alignment),
        ):
            if key:
                find(key)
        return self._links.of_dossier(dossier)

    def _power(self, key: str) -> str:
        if key not in self._powers:
            raise Refusal(f"le pouvoir {quote(key)} n’est ni dans ce fichier ni dans la campagne.")
        return self._powers[key]

    def _effect(self, key: str) -> str:
        owner = key if key in self._powers else key.rpartition("/")[0]
        return self._powers.get(owner, owner) + key.removeprefix(owner)

    def _item(self, item: Item) -> Item:
        key = self._item_keys.get(item.key, "")
        name = self._new_names.get(fold(item.name), item.name) if key != item.key else item.name
        return item if key == item.key else replace(item, key=key, name=name)

    def _loot(self, name: str) -> str:
        return self._new_names.get(fold(name), name)

    def _who(self, who: Id) -> Id:
        if who not in self._ids:
            raise Refusal("l’un de ses combattants manque dans ce fichier.")
        return self._ids[who]


def _given(entity: Creature | Encounter, new_id: Id, name: str) -> Creature | Encounter:
    return replace(entity, id=new_id, name=name)


def _item_given(item: Item, key: str, name: str) -> Item:
    return replace(item, key=key, name=name, house=True)


def _rekeyed(source: Power | TableRow, rekey: Callable[[str], str]) -> tuple[Any, ...]:
    return tuple(
        replace(each, effect=replace(each.effect, key=rekey(each.effect.key))) if each.effect else each
        for each in source.outcomes
    )


def _power_given(power: Power, key: str, name: str) -> Power:
    """Its effects bear its key, so that two powers never take each other's place on a fighter."""
    outcomes = _rekeyed(power, lambda own: own.replace(power.key, key, 1))
    return replace(power, key=key, name=name, outcomes=outcomes, house=True)


def _row_given(row: TableRow, number: int) -> TableRow:
    outcomes = _rekeyed(row, lambda own: own.replace(f"/{row.row}", f"/{number}", 1))
    return replace(row, row=number, outcomes=outcomes, house=True)
