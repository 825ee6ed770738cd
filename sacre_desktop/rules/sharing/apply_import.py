"""Taking a bundle into the campaign, as one step."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..base.french import quote
from ..base.refusal import Refusal
from ..engine.command import command
from ..engine.scene import Scene
from ..house.house import save_item, save_power
from ..model.character import Character, Notes, Portrait
from ..model.rulebook import TableRow
from ..model.rulebook_checks import check_book
from ..model.state import Entity
from .bundle import Bundle
from .import_plan import Kind, PlannedImport, Resolution, Slot, plan_import

_COUNTED = {Kind.CHARACTER: "personnage", Kind.CREATURE: "créature", Kind.ENCOUNTER: "rencontre"}


def tally(kinds: Sequence[Kind]) -> str:
    """« 1 personnage, 4 créatures et 2 éléments maison »."""
    counts = [(kinds.count(kind), word, "") for kind, word in _COUNTED.items()]
    counts.append((sum(kind not in _COUNTED for kind in kinds), "élément", " maison"))
    *first, last = [f"{count} {word}{'s' * (count > 1)}{rest}" for count, word, rest in counts if count] or ["rien"]
    return f"{', '.join(first)} et {last}" if first else last


@command
def import_bundle(
    scene: Scene, bundle: Bundle, usual: Resolution = Resolution.SKIP, chosen: Mapping[Slot, Resolution] | None = None
) -> str:
    entering = [each for each in plan_import(scene.state, bundle, usual, chosen) if each.enters]
    if not entering:
        raise Refusal("Il n’y a rien de nouveau à importer.")
    _extend_house(scene, [each for each in entering if each.kind not in _COUNTED])
    entities: list[Entity] = []
    shown = [each for each in entering if each.kind in _COUNTED]
    for arrival in shown:
        value = arrival.value
        if arrival.fate is not Resolution.REPLACE:
            scene.new_id()
        if arrival.kind is Kind.CHARACTER:
            entities += filter(None, (value.character, value.condition, value.notes, value.portrait))
        else:
            entities.append(value)
    replaced = [each.value.id for each in shown if each.kind is Kind.CHARACTER and each.fate is Resolution.REPLACE]
    for kind in (Character, Notes, Portrait):
        scene.drop(kind, *replaced)
    scene.put(*entities)
    if shown:
        scene.created = next(each for each in shown if each.kind is shown[-1].kind).value.id
    if entering[1:]:
        return f"Import : {tally([each.kind for each in entering])}"
    return f"Import de {quote(entering[0].value.name)}"


def _extend_house(scene: Scene, entering: list[PlannedImport]) -> None:
    if not entering:
        return
    house = scene.state.house
    costs = {each.value.key: each.value.pm for each in entering if each.kind is Kind.COST}

    def added(kind: Kind) -> list[PlannedImport]:
        return [each for each in entering if each.kind is kind and each.fate is not Resolution.REPLACE]

    def rows(kind: Kind, present: tuple[TableRow, ...]) -> tuple[TableRow, ...]:
        coming = [each.value for each in entering if each.kind is kind]
        return tuple({row.row: row for row in (*present, *coming)}.values())

    house = replace(
        house,
        items=(*house.items, *(each.value for each in added(Kind.ITEM))),
        powers=(*house.powers, *(each.value for each in added(Kind.POWER))),
        criticals=rows(Kind.CRITICAL, house.criticals),
        fumbles=rows(Kind.FUMBLE, house.fumbles),
        costs=(house.costs or {}) | costs or None,
    )
    scene.put(house)
    # As if the GM had edited them, so that the copies which his own characters carry follow.
    for each in entering:
        if each.fate is Resolution.REPLACE and each.kind is Kind.POWER:
            save_power(each.value, each.present.key).play(scene)
        elif each.fate is Resolution.REPLACE and each.kind is Kind.ITEM:
            save_item(each.value, each.present.key).play(scene)
    check_book(scene.book)
