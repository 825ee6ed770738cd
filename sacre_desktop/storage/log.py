"""The steps as the GM reads them, a page at a time."""

import json
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, func, select

from ..rules.base.limits import Id
from ..text.log import LogLine, Span
from .tables import Status, revision, step


class LogEntry(NamedTuple):
    id: int
    title: str
    at: datetime
    """In local time."""
    lines: tuple[LogLine, ...]
    """Never empty: a step without events has its title."""
    undone: bool
    fight: Id | None = None


POSITION = func.coalesce(step.c.origin, step.c.id)
_SHOWN = step.c["id", "title", "at", "lines", "status", "fight"]


def storable(text: str) -> str:
    """Without the lone surrogates that an undecodable file name leaves in a text."""
    return text.encode(errors="replace").decode()


def encode_lines(lines: tuple[LogLine, ...]) -> str:
    return storable(json.dumps(lines, ensure_ascii=False, separators=(",", ":")))


def read_log(
    connection: Connection, fight: Id | None, subject: Id | None, before: int | None, limit: int
) -> list[LogEntry]:
    query = _page(fight is not None, subject is not None, before is not None)
    wanted = {"fight": fight, "subject": subject, "before": before, "limit": limit}
    return [_entry(row) for row in connection.execute(query, wanted)]


@cache
def _page(of_fight: bool, of_subject: bool, older: bool) -> Select[Any]:
    query = select(*_SHOWN)
    order: ColumnElement[Any] = POSITION if of_fight else step.c.id
    if of_subject:
        # Ids are unique across kinds, except that what belongs to a character shares his.
        order = revision.c.step
        query = (
            query.join_from(revision, step, order == step.c.id)
            .where(revision.c.entity == bindparam("subject"))
            .group_by(order)
        )
    if of_fight:
        query = query.where(step.c.fight == bindparam("fight"))
    if older:
        query = query.where(order < bindparam("before"))
    return query.order_by(order.desc()).limit(bindparam("limit"))


def read_steps_after(connection: Connection, step_id: int) -> list[LogEntry]:
    query = select(step).where(step.c.id > step_id, step.c.status == Status.DONE).order_by(step.c.id.desc())
    return [_entry(row) for row in connection.execute(query)]


def _entry(row: Row[Any]) -> LogEntry:
    title = str(row.title)
    try:
        at = datetime.fromtimestamp(row.at)
        lines = tuple(tuple(Span(str(text), str(tone)) for text, tone in line) for line in json.loads(row.lines))
    except (ValueError, TypeError, OverflowError, OSError, RecursionError):
        at, lines = datetime(1970, 1, 1), ()
    return LogEntry(row.id, title, at, lines or ((Span(title),),), row.status != Status.DONE, row.fight)
