"""The present as read from the file, without the records that cannot be read."""

from sqlalchemy import Connection

from ..rules.limits import Id
from ..rules.state import State
from .records import decode, read_present


def read_state(connection: Connection, next_id: Id) -> tuple[State, tuple[str, ...]]:
    decoded = [(record, decode(record)) for record in read_present(connection)]
    state = State.of((entity for _, entity in decoded if entity is not None), next_id)
    return state, tuple(f"{record.kind} {record.entity}" for record, entity in decoded if entity is None)
