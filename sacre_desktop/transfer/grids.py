"""A table as the user's spreadsheet shows it, whatever file it came from."""

from typing import NamedTuple

from ..rules.base.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from ..rules.base.refusal import Refusal

HEADING_ROWS = 100
"""How many filled rows may come before the header."""
TOO_MANY_ROWS = f"Ce tableau est trop long : la limite est de {MAX_ROWS} lignes."
TOO_WIDE = f"Ce tableau est trop large : la limite est de {MAX_COLUMNS} colonnes."
TOO_MANY_CELLS = f"Ce tableau est trop grand : la limite est de {MAX_CELLS} cellules."


class Line(NamedTuple):
    number: int
    cells: list[str]


class Grid(NamedTuple):
    """Only the rows that hold something. A workbook's sheet has a `name`; a text has a `separator`."""

    lines: list[Line]
    name: str = ""
    separator: str = ""
    hidden: bool = False


class Budget:
    """Stops a reader as soon as the file, all sheets together, is past a limit."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def count(self, cells: list[str]) -> None:
        self._rows += 1
        self._cells += len(cells)
        if len(cells) > MAX_COLUMNS:
            raise Refusal(TOO_WIDE)
        if self._rows > MAX_ROWS + HEADING_ROWS:
            raise Refusal(TOO_MANY_ROWS)
        if self._cells > MAX_CELLS:
            raise Refusal(TOO_MANY_CELLS)


def column_letter(index: int) -> str:
    """A for 0, AA for 26."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
