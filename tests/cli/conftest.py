import json
from typing import NamedTuple

import pytest

from sacre_desktop.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        assert self.status == 2 and self.err.count("\n") == 1, self
        return self.err.replace("\u00a0", " ")


@pytest.fixture
def sacre(capsys, tmp_path):
    """Runs the command in this process. A dict among the arguments is written to a JSON file."""

    def run(*arguments):
        given = tmp_path / "donné.json"
        for argument in arguments:
            if isinstance(argument, dict):
                given.write_text(json.dumps(argument), encoding="utf-8")
        status = main([str(given if isinstance(each, dict) else each) for each in arguments])
        return Ran(status, *capsys.readouterr())

    return run
