"""Commands on the GM's own rows, items and powers."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Literal, TypeVar

from ..base.french import listed, quote
from ..base.limits import MAX_NAME, Id
from ..base.names import fold
from ..base.refusal import Refusal
from ..characters.progression import forget_power, learn_power
from ..engine.command import command
from ..engine.scene import Scene
from ..model.effects import HIT_SHAPING, Outcome, OutcomeKind, Target, TraitKind
from ..model.rulebook import FIRST_HOUSE_ROW, TABLE_ROWS, House, Item, Power, Rulebook, TableRow, by_key
from ..model.rulebook_checks import check_book
from .references import change_rules, follow_item, follow_power, users, with_item_followed, with_power_followed

Table = Literal["critical", "fumble"]
TABLE_NAMES: dict[Table, str] = {"critical": "Critique", "fumble": "Maladresse"}
TOGGLE_TRAITS = tuple(kind for kind in TraitKind if kind not in (TraitKind.NEXT_ROLL, TraitKind.BLEED))
"""A toggle is never spent and does not tick."""
_ROOM_FOR_A_SUFFIX = 20
_Row = TypeVar("_Row", bound=Item | Power | TableRow)


def house_key(name: str) -> str:
    return f"house-{fold(name).replace(' ', '-')}"[: MAX_NAME - _ROOM_FOR_A_SUFFIX]


def outcome_kinds(table: Table | None) -> list[OutcomeKind]:
    """What a row of that table may do, or with none a power."""
    return [kind for kind in OutcomeKind if table == "critical" or kind not in HIT_SHAPING]


def can_repeat(outcomes: Collection[Outcome]) -> bool:
    """Like the rune Feu, it deals damage and leaves an effect on its caster."""
    lingers = any(each.effect and each.target is Target.SELF for each in outcomes)
    return lingers and any(each.kind is OutcomeKind.DAMAGE for each in outcomes)


def _swapped(rows: tuple[_Row, ...], old: _Row | None, new: _Row | None) -> tuple[_Row, ...]:
    """In its place, or else last."""
    swapped = [new if row is old else row for row in rows] if old else [*rows, new]
    return tuple(row for row in swapped if row)


def _checked(scene: Scene, house: House) -> House:
    check_book(scene.state.get(Rulebook, 0).with_house(house))
    return house


def _free_name(name: str, others: Iterable[str]) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal("Il faut un nom.")
    if any(house_key(other) == house_key(name) for other in others):
        raise Refusal(f"Le nom {quote(name)} est déjà pris : choisissez-en un autre.")
    return name


def _with_own_effects(outcomes: Iterable[Outcome], owner: str) -> tuple[Outcome, ...]:
    """Each is an effect of its own, even when copied from the book. The first on its author bears the owner's key."""
    keyed = list(outcomes)
    lasting = [(index, each, each.effect) for index, each in enumerate(keyed) if each.effect]
    own = next((index for index, each, _ in lasting if each.target is Target.SELF), None)
    for rank, (index, outcome, effect) in enumerate(lasting, 1):
        keyed[index] = replace(outcome, effect=replace(effect, key=owner if index == own else f"{owner}/{rank}"))
    return tuple(keyed)


def _with_row(scene: Scene, table: Table, number: int, new: TableRow | None) -> None:
    if not FIRST_HOUSE_ROW <= number <= TABLE_ROWS:
        raise Refusal(f"Seules les cases {FIRST_HOUSE_ROW} à {TABLE_ROWS} sont au MJ.")
    house, old = scene.state.house, scene.book.tables[table].get(number)
    if table == "critical":
        house = replace(house, criticals=_swapped(house.criticals, old, new))
    else:
        house = replace(house, fumbles=_swapped(house.fumbles, old, new))
    scene.put(_checked(scene, house))


@command
def save_row(scene: Scene, table: Table, row: TableRow) -> str:
    name, outcomes = _free_name(row.name, ()), _with_own_effects(row.outcomes, f"house/{table}/{row.row}")
    _with_row(scene, table, row.row, replace(row, name=name, outcomes=outcomes, house=True))
    return f"{TABLE_NAMES[table]} {row.row} : {name}"


@command
def erase_row(scene: Scene, table: Table, number: int) -> str:
    """The effects that it has already given run their course."""
    _with_row(scene, table, number, None)
    return f"{TABLE_NAMES[table]} {number} : case libérée"


def _swap_item(scene: Scene, old: Item | None, new: Item | None) -> None:
    house = scene.state.house
    house = _checked(scene, replace(house, items=_swapped(house.items, old, new)))
    change_rules(scene, house, lambda who: with_item_followed(who.character, old, new) if old else who.character)
    if old:
        follow_item(scene, old, new)


@command
def save_item(scene: Scene, item: Item, former_key: str = "") -> str:
    """The copies already carried follow, unless the GM has altered them."""
    old = by_key(scene.state.house.items, former_key) if former_key else None
    name = _free_name(item.name, (other.name for other in scene.book.items if other is not old))
    _swap_item(scene, old, replace(item, name=name, key=house_key(name), house=True))
    return f"Objet maison : {name}"


@command
def delete_item(scene: Scene, key: str) -> str:
    """It leaves the shop; whoever carries one keeps it."""
    item = by_key(scene.state.house.items, key)
    _swap_item(scene, item, None)
    return f"Objet maison supprimé : {item.name}"


def _effect_keys(power: Power | None) -> list[str]:
    return [each.effect.key for each in power.outcomes if each.effect] if power else []


def _swap_power(scene: Scene, old: Power | None, new: Power | None) -> None:
    house = scene.state.house
    house = _checked(scene, replace(house, powers=_swapped(house.powers, old, new)))
    effects = {key: new.key + key.removeprefix(old.key) for key in _effect_keys(old)} if old and new else {}
    change_rules(
        scene, house, lambda who: with_power_followed(who, who.character, old, new, effects) if old else who.character
    )
    if old:
        follow_power(scene, old, new)


@command
def save_power(scene: Scene, power: Power, former_key: str = "", learners: Collection[Id] | None = None) -> str:
    """With `learners`, they are from now on the characters who know it."""
    old = by_key(scene.state.house.powers, former_key) if former_key else None
    name = _free_name(power.name, (other.title for other in scene.book.powers if other is not old))
    key = house_key(name)
    new = replace(power, name=name, key=key, outcomes=_with_own_effects(power.outcomes, key), house=True)
    if new.repeats and not can_repeat(new.outcomes):
        raise Refusal("Pour se relancer, il lui faut des dégâts, et un effet durable sur le lanceur.")
    _swap_power(scene, old, new)
    if learners is not None:
        for who in scene.state.characters():
            if (who.id in learners) != (key in who.powers):
                (learn_power if who.id in learners else forget_power)(who.id, key).play(scene)
    return f"Pouvoir maison : {name}"


@command
def delete_power(scene: Scene, key: str) -> str:
    """Those who knew it forget it; its effects under way run their course."""
    power = by_key(scene.state.house.powers, key)
    if names := users(scene.state, key):
        scene.note(None, f"{power.name} : oublié par {listed(names)}.")
    _swap_power(scene, power, None)
    return f"Pouvoir maison supprimé : {power.name}"


@command
def set_cost(scene: Scene, key: str, cost: int) -> str:
    """What one of the book's abilities costs in this campaign."""
    house, power = scene.state.house, scene.state.get(Rulebook, 0).power(key)
    costs = {other: pm for other, pm in (house.costs or {}).items() if other != key}
    scene.put(replace(house, costs=(costs if cost == power.cost else costs | {key: cost}) or None))
    return f"{power.title} coûte {cost} PM"
