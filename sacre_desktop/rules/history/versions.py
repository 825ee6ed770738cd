"""The values that the file's history holds for an entity."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sacre_desktop.rules.base.limits import Checked, Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.base.validation import from_json
from sacre_desktop.rules.model.state import ENTITY_KINDS, Key


class Version(NamedTuple):
    """One value that an entity has had."""

    order: int
    """Grows with each value written in the file, whatever its entity."""
    step: int | None
    at: int | None
    """In seconds since 1970. None for a value that the file began with."""
    undone: bool
    value: Any
    """None records a removal."""


Past = Callable[[type[Any], Id | None], Mapping[Id, Sequence[Version]]]
"""Gives the versions of one entity, or of a whole kind, oldest first."""


@dataclass(frozen=True)
class Alternative(Checked):
    """An entity's record as a merge left it, and as it would have been. An empty one stands for no entity."""

    kind: str
    entity: Id
    kept: str
    other: str

    def values(self) -> tuple[Key, Any, Any]:
        if self.kind not in ENTITY_KINDS:
            raise Refusal("Cette version est illisible.")
        kind = ENTITY_KINDS[self.kind]
        kept, other = (from_json(kind, each) if each else None for each in (self.kept, self.other))
        return (kind, self.entity), kept, other


class NotKept(NamedTuple):
    """The side of a thing's conflicts that the GM did not keep in a merge."""

    title: str
    text: str
    entities: tuple[Alternative, ...]
    written: Version
