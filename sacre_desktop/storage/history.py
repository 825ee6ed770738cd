"""Steps, and the cursor that undo and redo move along them. Every function works inside the caller's transaction."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, delete, func, insert, select, update

from ..rules.base.limits import Id
from ..rules.engine.command import Done
from ..text.log import LogLine
from . import records
from .log import encode_lines, storable
from .records import DATA, Record
from .tables import Status, head, revision, step

_REDOABLE = (step.c.status == Status.UNDONE) | (step.c.status == Status.REWOUND)
_NEXT = select(step.c.id).where(step.c.id > head.c.cursor, _REDOABLE).order_by(step.c.id).limit(1)
_HEAD = select(
    head.c.campaign,
    head.c.stamp,
    head.c.next_id,
    head.c.cursor,
    select(step.c.title).where(step.c.id == head.c.cursor).scalar_subquery(),
    _NEXT.scalar_subquery(),
    _NEXT.with_only_columns(step.c.title).scalar_subquery(),
)
_MOVE_HEAD = update(head).values(stamp=func.random())
_ADD_STEP = insert(step)
_AMEND_STEP = update(step).where(step.c.id == bindparam("key"))
_LATER = step.c.id > bindparam("after")
_DROP_UNDONE = delete(step).where(_LATER, step.c.status == Status.UNDONE)
_ABANDON_REWOUND = update(step).where(_LATER, step.c.status == Status.REWOUND).values(status=Status.ABANDONED)
_LATER_DONE = _LATER & (step.c.id <= bindparam("until")) & (step.c.status == Status.DONE)
_MARK_LATER = update(step).where(_LATER_DONE)
_LAST_DONE = select(func.max(step.c.id)).where(step.c.id <= bindparam("until"), step.c.status == Status.DONE)
_change = revision.alias("change")
_BEFORE = (
    select(_change.c.kind, _change.c.entity, _change.c.previous, DATA)
    .select_from(step.join(_change, _change.c.step == step.c.id))
    .outerjoin(revision, revision.c.id == _change.c.previous)
    .where(_LATER_DONE)
    .order_by(step.c.id.desc())
)
_AFTER = select(revision.c.kind, revision.c.entity, case((revision.c.data.is_not(None), revision.c.id)), DATA).where(
    revision.c.step == bindparam("key")
)


class Head(NamedTuple):
    campaign: str
    stamp: int
    next_id: Id
    cursor: int
    undo_title: str | None
    redo_step: int | None
    redo_title: str | None


Moved = dict[tuple[str, Id], Record | None]
"""What a move along history made of each entity that it touched; None if it is no more."""


def read_head(connection: Connection) -> Head | None:
    row = connection.execute(_HEAD).first()
    return Head(*row) if row and all(isinstance(number, int) for number in row[1:4]) else None


def add_step(connection: Connection, at: Head, done: Done, lines: tuple[LogLine, ...], *, merge: bool) -> None:
    """With `merge`, the step at the cursor takes in this one."""
    if at.redo_step:
        connection.execute(_DROP_UNDONE, {"after": at.cursor})
        connection.execute(_ABANDON_REWOUND, {"after": at.cursor})
    row = {"at": int(time.time()), "fight": done.fight, "title": storable(done.title), "lines": encode_lines(lines)}
    if merge:
        cursor = at.cursor
        connection.execute(_AMEND_STEP, {**row, "key": cursor})
    else:
        cursor = connection.execute(_ADD_STEP, {**row, "status": Status.DONE}).lastrowid
    records.write(connection, done.changes, cursor, amend=merge)
    connection.execute(_MOVE_HEAD, {"cursor": cursor, "next_id": max(at.next_id, done.state.next_id)})


def go_back(connection: Connection, at: Head, after: int, status: Status) -> Moved:
    """Undoes the steps that come after `after`, and gives them that status."""
    later = {"after": after, "until": at.cursor}
    # Newest first, so that the oldest step has the last word on each entity.
    before = {(kind, entity): (target, data) for kind, entity, target, data in connection.execute(_BEFORE, later)}
    connection.execute(_MARK_LATER, {**later, "status": status})
    connection.execute(_MOVE_HEAD, {"cursor": connection.scalar(_LAST_DONE, {"until": after}) or 0})
    return _move(connection, before)


def go_forward(connection: Connection, at: Head) -> Moved:
    redone = {"key": at.redo_step}
    after = {(kind, entity): (target, data) for kind, entity, target, data in connection.execute(_AFTER, redone)}
    connection.execute(_AMEND_STEP, {**redone, "status": Status.DONE})
    connection.execute(_MOVE_HEAD, {"cursor": at.redo_step})
    return _move(connection, after)


def _move(connection: Connection, targets: Mapping[tuple[str, Id], tuple[int | None, bytes | None]]) -> Moved:
    records.point(connection, ((*key, target) for key, (target, _) in targets.items()))
    return {key: None if target is None else Record(*key, data) for key, (target, data) in targets.items()}
