"""Finds what the file's history holds and its present does not: the Corbeille stores nothing of its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, cast

from sacre_desktop.rules.base.edits import erased
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.history.typed_fields import PAGE_TEXT, TYPED_FIELDS, TypedField
from sacre_desktop.rules.history.versions import Alternative, NotKept, Past, Version
from sacre_desktop.rules.model.bestiary import Creature, Encounter
from sacre_desktop.rules.model.book_rows import Row
from sacre_desktop.rules.model.character import Character, Role
from sacre_desktop.rules.model.marks import BookTable
from sacre_desktop.rules.model.rulebook import House
from sacre_desktop.rules.model.scenario import Page, PageText
from sacre_desktop.rules.model.state import State
from sacre_desktop.rules.model.world import ChronicleLine

_LONGEST_TYPO = 8
_WHOLE_KINDS = (Character, Creature, Encounter, Page, ChronicleLine)


class LostThing(NamedTuple):
    """A character, a creature, an encounter, a page or a line of the chronicle that was deleted or undone."""

    value: Any
    loss: Version
    """Its removal or, if its making was undone, its first version."""


class LostRow(NamedTuple):
    table: BookTable
    value: Row
    written: Version


class LostText(NamedTuple):
    field: TypedField
    owner: Id
    text: str
    written: Version
    is_typo: bool = False
    """A later version lacks only a few of its characters."""


Lost = LostThing | LostRow | LostText | NotKept


def read_once(past: Past) -> Past:
    return cast(Past, cache(past))


def in_trash(state: State, past: Past, not_kept: Sequence[NotKept] = ()) -> list[list[Lost]]:
    """Lists each lost thing, and the lost versions of each row and text. The latest loss comes first in both."""
    past = read_once(past)
    found = [*_things(state, past), *_rows(state, past), *_texts(state, past)]
    latest = {(each.title, each.text): each for each in not_kept}.values()
    found += ((each.written.order, [each]) for each in latest if _is_absent(state, each))
    return [group for _, group in sorted(found, key=lambda each: -each[0])]


def page_versions(state: State, past: Past, page: Id) -> list[LostText]:
    """Lists every other text that the page has had, newest first."""
    present = state.find(PageText, page) or PageText(page)
    texts = _first_written(PAGE_TEXT, page, past(PageText, page).get(page, ()))
    return [each for each in reversed(texts) if each.text != present.text]


def last_value(past: Past, kind: type[Any], key: Id) -> Any:
    """Gives the latest value that an entity had, or None."""
    return _last(past(kind, key).get(key, ()))


def lost_thing(state: State, versions: Sequence[Version]) -> LostThing | None:
    """Gives the entity that had these versions, if it is gone. A creature's copy in a fight does not count."""
    value = _last(versions)
    if (
        value is None
        or value.id in state.table(type(value))
        or (isinstance(value, Character) and value.role is Role.FOE)
    ):
        return None
    removals = (each for each in reversed(versions) if each.value is None and not each.undone)
    return LostThing(value, next(removals, versions[0]))


def _last(versions: Sequence[Version]) -> Any:
    """Gives the latest value, among those that were not undone if there are any."""
    written = [each for each in versions if each.value is not None]
    return max(written, key=lambda each: (not each.undone, each.order)).value if written else None


def _is_absent(state: State, version: NotKept) -> bool:
    with suppress(Refusal):
        return any(state.find(*key) != other for key, _, other in map(Alternative.values, version.entities))
    return False


def _things(state: State, past: Past) -> Iterator[tuple[int, list[Lost]]]:
    for kind in _WHOLE_KINDS:
        # Things lost together share an order, so that a page stays ahead of those under it.
        orders: dict[int | None, int] = {}
        for versions in past(kind, None).values():
            lost = lost_thing(state, versions)
            if lost and not (isinstance(lost.value, ChronicleLine) and not lost.value.text.strip()):
                yield orders.setdefault(versions[-1].step, versions[-1].order), [lost]


def _rows(state: State, past: Past) -> Iterator[tuple[int, list[Lost]]]:
    present = {(table, row.key): _wording(row) for table, row in state.house.all_rows()}
    lost: dict[tuple[BookTable, str], list[LostRow]] = {}
    lost_at: dict[tuple[BookTable, str], int] = {}
    for version in past(House, None).get(0, ()):
        for table, row in version.value.all_rows() if version.value else ():
            key, wording = (table, row.key), _wording(row)
            if (row.house or row.edited) and wording != present.get(key):
                known = lost.setdefault(key, [])
                if all(wording != _wording(each.value) for each in known):
                    known.append(LostRow(table, row, version))
                lost_at[key] = version.order
    return ((lost_at[key], [*reversed(rows)]) for key, rows in lost.items())


def _wording(row: Row) -> Row:
    """Gives the row without the marks that hiding it changes."""
    return replace(row, hidden=False, changed=())


def _texts(state: State, past: Past) -> Iterator[tuple[int, list[Lost]]]:
    long_fields = [field for field in TYPED_FIELDS if not field.one_line]
    reachable = {field.read(each) for field in long_fields for each in state.table(field.kind).values()}
    for field in TYPED_FIELDS:
        for owner, versions in past(field.kind, None).items():
            if owner in state.table(field.owner):
                held = state.find(field.kind, owner)
            elif field.one_line:
                continue
            else:
                is_listed = field.owner in _WHOLE_KINDS and lost_thing(state, past(field.owner, None).get(owner, ()))
                held = _last(versions) if is_listed else None
            lost = _with_erased_words(field, owner, versions, field.read(held) if held else "")
            if held is None and owner not in state.table(field.owner):
                lost = [each for each in lost if each.text not in reachable]
            if not field.one_line:
                reachable.update(field.read(each.value) for each in versions if each.value)
            if lost:
                later = (each.order for each in versions if each.order > lost[0].written.order)
                yield next(later, lost[0].written.order), [*lost]


def _with_erased_words(field: TypedField, owner: Id, versions: Sequence[Version], kept: str) -> list[LostText]:
    """Lists the versions, newest first, but for those that were only added to."""
    texts = _first_written(field, owner, versions)
    if field.one_line:
        # A thing is often made under a name that the app gave it.
        texts = [each for each in texts if each.written is not versions[0]]
    lost: list[LostText] = []
    later = kept
    for each in reversed(texts):
        if erased(each.text, kept) and not (lost and not erased(each.text, lost[-1].text)):
            is_typo = not each.written.undone and erased(each.text, later) <= min(_LONGEST_TYPO, len(each.text) // 2)
            lost.append(each._replace(is_typo=is_typo))
            later = later if is_typo else each.text
    return lost


def _first_written(field: TypedField, owner: Id, versions: Sequence[Version]) -> list[LostText]:
    texts: dict[str, LostText] = {}
    for version in versions:
        if version.value and (text := field.read(version.value)).strip():
            texts.setdefault(text, LostText(field, owner, text, version))
    return list(texts.values())
