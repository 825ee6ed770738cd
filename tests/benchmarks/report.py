"""What a benchmark gives: a figure beside its baseline, from the same run."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    baseline: str
    measured: float
    reference: float
    unit: str
    limit: float

    @property
    def ratio(self):
        return self.measured / self.reference
