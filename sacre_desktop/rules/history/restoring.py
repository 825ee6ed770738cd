"""Brings back what the Corbeille lists, as a new step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import MAX_NAME, Checked, Id
from sacre_desktop.rules.base.names import unused
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.campaign.pages import NewPage, import_pages, put_pages_back, write_page
from sacre_desktop.rules.engine.command import Command, command
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.history.trash import Lost, LostRow, LostText, LostThing, last_value, lost_thing
from sacre_desktop.rules.history.typed_fields import PAGE_TEXT
from sacre_desktop.rules.history.versions import Alternative, NotKept, Past
from sacre_desktop.rules.house.house import row_title
from sacre_desktop.rules.house.references import change_rules
from sacre_desktop.rules.house.row_checks import distinctive_name
from sacre_desktop.rules.merging.merge import Copy, merged
from sacre_desktop.rules.merging.values import Keep
from sacre_desktop.rules.model.bestiary import Creature, Encounter
from sacre_desktop.rules.model.book_rows import Level, Row, TableRow
from sacre_desktop.rules.model.character import Character, Condition, Notes, Paper, Portrait
from sacre_desktop.rules.model.derived_stats import rested
from sacre_desktop.rules.model.marks import BookTable
from sacre_desktop.rules.model.rulebook import House
from sacre_desktop.rules.model.scenario import Page, PageText, Picture
from sacre_desktop.rules.model.state import State
from sacre_desktop.rules.model.walker import differing, existing_only, rewritten
from sacre_desktop.rules.model.world import ChronicleLine
from sacre_desktop.rules.prep.encounters import free_name


@dataclass(frozen=True)
class Recovered(Checked):
    """Entities as they last were. They keep their ids, which are never given to anything else."""

    characters: tuple[Character, ...] = ()
    conditions: tuple[Condition, ...] = ()
    notes: tuple[Notes, ...] = ()
    portraits: tuple[Portrait, ...] = ()
    papers: tuple[Paper, ...] = ()
    creatures: tuple[Creature, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    lines: tuple[ChronicleLine, ...] = ()
    pages: tuple[Page, ...] = ()
    """A page comes before those under it."""
    texts: tuple[PageText, ...] = ()
    pictures: tuple[Picture, ...] = ()


def restoring(state: State, past: Past, lost: Lost, title: str) -> Command:
    """Gives the command that brings it back. A text whose place is gone becomes a page, under that `title`."""
    if isinstance(lost, LostThing):
        return bring_back(_with_its_parts(state, past, lost))
    if isinstance(lost, NotKept):
        return bring_version_back(lost.title, lost.entities)
    if isinstance(lost, LostRow):
        return bring_row_back(House().with_rows([(lost.table, lost.value)]))
    pictures = missing_pictures(state, past, lost.text)
    if not has_its_place(state, lost):
        shown = (state.find(Picture, key) for key in PageText(0, lost.text).pictures)
        images = {each.id: each.image for each in (*filter(None, shown), *pictures)}
        return import_pages([NewPage(title[:MAX_NAME], lost.text)], images)
    if lost.field is PAGE_TEXT:
        return write_page(lost.owner, lost.text, pictures)
    return lost.field.write(state.find(lost.field.kind, lost.owner) or lost.field.kind(lost.owner), lost.text)


def has_its_place(state: State, lost: LostText) -> bool:
    return lost.owner in state.table(lost.field.owner)


def missing_pictures(state: State, past: Past, text: str) -> tuple[Picture, ...]:
    """Finds in the history the pictures that a page's text shows and the campaign no longer has."""
    return _last_values(past, Picture, *sorted(PageText(0, text).pictures - state.table(Picture).keys()))


def _last_values(past: Past, kind: type[Any], *keys: Id) -> tuple[Any, ...]:
    return tuple(filter(None, (last_value(past, kind, key) for key in keys)))


def _with_its_parts(state: State, past: Past, lost: LostThing) -> Recovered:
    match thing := lost.value:
        case Character():
            parts = (_last_values(past, kind, thing.id) for kind in (Condition, Notes, Portrait, Paper))
            return Recovered((thing,), *parts)
        case Creature():
            return Recovered(creatures=(thing,), portraits=_last_values(past, Portrait, thing.id))
        case Encounter():
            gone = dict.fromkeys(line.who for line in thing.participants if line.who not in state.table(Creature))
            creatures = _last_values(past, Creature, *gone)
            portraits = _last_values(past, Portrait, *(each.id for each in creatures))
            return Recovered(encounters=(thing,), creatures=creatures, portraits=portraits)
        case Page():
            pages = _branch(state, past, lost)
            texts = _last_values(past, PageText, *(page.id for page in pages))
            pictures = {each.id: each for text in texts for each in missing_pictures(state, past, text.text)}
            return Recovered(pages=pages, texts=texts, pictures=tuple(pictures.values()))
    return Recovered(lines=(thing,))


def _branch(state: State, past: Past, top: LostThing) -> tuple[Page, ...]:
    """Lists the page, and those under it that were lost by the same step."""
    lost = (lost_thing(state, versions) for versions in past(Page, None).values())
    others = [each.value for each in lost if each and each.loss.step == top.loss.step and each.value != top.value]
    branch = [top.value]
    for parent in branch:
        branch += (page for page in others if page.parent == parent.id)
    return tuple(branch)


@command
def bring_back(scene: Scene, things: Recovered) -> str:
    """Leaves out what they refer to and no longer exists. A name that has since been taken gets a number."""
    templates: list[Creature | Encounter] = [*things.creatures, *things.encounters]
    named: list[Any] = [*things.encounters, *things.characters, *things.creatures, *things.pages, *things.lines]
    if not named or any(each.id in scene.state.table(type(each)) for each in named):
        raise Refusal("Cet élément n’est plus dans la corbeille.")
    for character in things.characters:
        _put_character_back(scene, character, next((it for it in things.conditions if it.id == character.id), None))
    for each in templates:
        state = scene.state
        name = free_name(each.name, state.table(type(each)).values())
        scene.put(replace(rewritten(each, existing_only(state)), name=name))
    scene.put(*things.notes, *things.portraits, *things.papers, *things.lines)
    put_pages_back(scene, things.pages, things.texts, things.pictures)
    first = named[0]
    scene.created = first.id
    if isinstance(first, ChronicleLine):
        return "Récupération d’une ligne de la chronique"
    return f"Récupération de {quote(first.title if isinstance(first, Page) else first.name)}"


def _put_character_back(scene: Scene, former: Character, condition: Condition | None) -> None:
    existing = existing_only(scene.state)
    name = unused(former.name, (each.name for each in scene.state.characters()))
    who = replace(rewritten(former, existing), name=name)
    if former.god and not who.god:
        who = replace(who, secret_god=False, favour=False, favour_pv=None)
    full = rested(scene.book, who)
    scene.put(who, rewritten(condition, existing) if condition else full)
    # The rules may have changed since, and lowered his maximum.
    back = scene.who(who.id)
    back.pv = min(back.pv, back.max_pv)


@command
def bring_row_back(scene: Scene, rows: House) -> str:
    """`rows` holds the one row, which takes the place of any that has its key."""
    if not rows.all_rows():
        raise Refusal("Cet élément n’est plus dans la corbeille.")
    table, row = rows.all_rows()[0]
    state, row = scene.state, _under_a_free_name(scene, table, replace(row, hidden=False))
    with_it = state.changed({(House, 0): state.house.with_rows([(table, row)])})
    change_rules(scene, rewritten(with_it.house, existing_only(with_it)))
    return f"Récupération : {row_title(table, row)}"


@command
def bring_version_back(scene: Scene, title: str, entities: Sequence[Alternative]) -> str:
    """Takes the other side of a merge's conflicts after all. What has changed elsewhere since then stays."""
    state, values = scene.state, [each.values() for each in entities]
    kept = state.changed({key: value for key, value, _ in values})
    other = state.changed({key: value for key, _, value in values})
    after = merged(Copy(kept), Copy(state), Copy(other), lambda _: Keep.THEIRS).state
    if not (keys := differing(state, after)):
        raise Refusal("Cette version est déjà celle de la campagne.")
    for kind, key in keys:
        if (entity := after.find(kind, key)) is None:
            scene.drop(kind, key)
        else:
            scene.put(entity)
    return f"Récupération : {title}"


def _under_a_free_name(scene: Scene, table: BookTable, row: Row) -> Row:
    others = [each for each in scene.book.with_hidden().rows(table) if each.key != row.key]
    if isinstance(row, TableRow | Level) or distinctive_name(row) not in map(distinctive_name, others):
        return row
    return replace(row, name=unused(row.name, (each.name for each in others)))
