"""Reads every value that entities have had, those of undone steps included."""

import json
from contextlib import suppress
from itertools import groupby

from sqlalchemy import Connection, select
from sqlmodel import col

from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.history.versions import Alternative, NotKept, Version
from sacre_desktop.rules.model.state import Entity
from sacre_desktop.storage.patches import DATA, expanded, whole
from sacre_desktop.storage.records import KIND_NAMES, Record, decode
from sacre_desktop.storage.tables import RevisionRow, Status, StepRow

_VERSIONS = (
    select(col(RevisionRow.id), col(RevisionRow.entity), DATA, col(StepRow.id), col(StepRow.at), col(StepRow.status))
    .outerjoin_from(RevisionRow, StepRow, col(StepRow.id) == col(RevisionRow.step))
    .where(col(StepRow.status).is_distinct_from(Status.NOT_KEPT))
    .order_by(col(RevisionRow.id))
)
_NOT_KEPT = (
    select(col(StepRow.id), col(StepRow.at), col(StepRow.title), col(StepRow.lines), col(RevisionRow.id))
    .add_columns(col(RevisionRow.kind), col(RevisionRow.entity), DATA)
    .join_from(StepRow, RevisionRow, col(StepRow.id) == col(RevisionRow.step))
    .where(col(StepRow.status) == Status.NOT_KEPT)
    .order_by(col(RevisionRow.id))
)


def read_versions(connection: Connection, kind: type[Entity], entity: Id | None) -> dict[Id, list[Version]]:
    """Reads those of one entity, or of the whole kind, oldest first. An unreadable one is left out."""
    name = KIND_NAMES[kind]
    query = _VERSIONS.where(col(RevisionRow.kind) == name)
    if entity is not None:
        query = query.where(col(RevisionRow.entity) == entity)
    versions: dict[Id, list[Version]] = {}
    records: dict[int, bytes] = {}
    for key, owner, data, step, at, status in connection.execute(query):
        value = None
        if data is not None:
            # A patch's base is an earlier revision of the same entity, which has just been read.
            records[key] = expanded(data, lambda base: records.get(base, b""))[0].encode()
            if (value := decode(Record(name, owner, records[key]))) is None:
                continue
        undone = status not in (None, Status.DONE)
        versions.setdefault(owner, []).append(Version(key, step, at if isinstance(at, int) else None, undone, value))
    return versions


def read_not_kept(connection: Connection) -> list[NotKept]:
    """Reads them oldest first. An unreadable one is left out."""
    found = []
    for (step, at, title, lines), run in groupby(connection.execute(_NOT_KEPT).all(), lambda row: row[:4]):
        rows = list(run)
        records = [(whole(connection, row[-1]) or b"").decode(errors="replace") for row in rows]
        with suppress(ValueError, LookupError, TypeError):
            pairs = zip(rows[::2], records[::2], records[1::2], strict=True)
            entities = tuple(Alternative(row.kind, row.entity, kept, other) for row, kept, other in pairs)
            written = Version(rows[0][4], step, at if isinstance(at, int) else None, True, None)
            found.append(NotKept(str(title), str(json.loads(lines)[0][0][0]), entities, written))
    return found
