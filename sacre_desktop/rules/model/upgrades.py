"""Brings the records of an older format up to date, for campaign files and exports alike.

An upgrader reads and writes plain JSON, and imports nothing of the model: it must do the same thing in ten years.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

Json = dict[str, Any]


class Upgrade(NamedTuple):
    convert: Callable[[Json], Json]
    """Gives a new record, and leaves its argument as it is. Records omit the fields that have their default."""
    new_kind: str | None = None

    def apply(self, record: Any) -> Any:
        """A record that it cannot make sense of stays as it is, for whoever reads it to report."""
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            return self.convert(record)
        return record


UPGRADES: dict[int, dict[str, Upgrade]] = {
    2: {},
}
"""By the format that they lead to, then by the record's kind in the format before it."""


def upgraded(kind: str, record: Any, since: int) -> Any:
    """A record written in format `since`, in today's."""
    for number, upgrades in sorted(UPGRADES.items()):
        if number > since and kind in upgrades:
            record, kind = upgrades[kind].apply(record), upgrades[kind].new_kind or kind
    return record
