"""Text to rows of cells: CSV, TSV, pasted rows and Markdown tables.

The `csv` module either refuses what people type (`"Le Borgne" Jack`, a space after a closing quote) or lets an
unclosed quote swallow the rest of the file without a word, so the cells are cut here.
"""

import re
from collections.abc import Iterator
from itertools import islice

from ..rules.base.limits import MAX_COLUMNS, MAX_LINE
from ..rules.base.refusal import Refusal
from .grids import HEADING_ROWS, TOO_MANY_ROWS, TOO_WIDE, Budget, Grid, Line, column_letter
from .headers import recognised

SEPARATORS = ("\t", ";", ",", "|")
SPACES = " "
"""The separator of a table whose columns are lined up by hand."""
_ANNOUNCED = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)
_FILLED_LINE = re.compile(r"[^\n]+")
_GAP = re.compile(r"\t+| {2,}")
_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[-=+:| ]+")
_EMPHASIS = re.compile(r"(\*\*|__|`)(.*)\1", re.DOTALL)
_SPREADSHEET_ROWS = 2**20


def with_line_feeds(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_delimited(text: str) -> Grid:
    text = with_line_feeds(text)
    if announced := _ANNOUNCED.match(text):
        # A spreadsheet does not show this line, so it is not counted.
        text = text[announced.end() :]
    if text.count("\n") > _SPREADSHEET_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    separator, header = _separator(text)
    separator = announced[1] if announced and announced[1] != '"' else separator
    if separator == SPACES:
        rows: Iterator[list[str]] = (_GAP.split(line.strip(), MAX_COLUMNS) for line in text.split("\n"))
    elif separator == "|" and (header.lstrip().startswith("|") or " | " in header):
        rows = map(_markdown_cells, text.split("\n"))
    else:
        rows = _records(text, separator)
    lines, budget = [], Budget()
    for number, cells in enumerate(rows, 1):
        if any(cells):
            budget.count(cells)
            lines.append(Line(number, cells))
    return Grid(lines, separator=separator)


def _separator(text: str) -> tuple[str, str]:
    """The one that cuts the most column names out of a line, and that line. Failing any, the commonest."""
    first = [line[0][:MAX_LINE] for line in islice(_FILLED_LINE.finditer(text), 5 * HEADING_ROWS)]
    best, found = 1, None
    for line in first:
        cuts = {separator: line.split(separator, MAX_COLUMNS) for separator in SEPARATORS} | {SPACES: _GAP.split(line)}
        for separator, cells in cuts.items():
            if (score := recognised(cells)) > best:
                best, found = score, (separator, line)
        if best > 3:
            break
    sample = "".join(first)
    return found or ("\t" if "\t" in sample else max(SEPARATORS, key=sample.count), sample)


def _markdown_cells(line: str) -> list[str]:
    line = line.strip()
    if "|" not in line or _RULE.fullmatch(line):
        return []
    cells = (cell.strip() for cell in _BAR.split(line.removeprefix("|").removesuffix("|"), MAX_COLUMNS))
    plain = (marked[2] if (marked := _EMPHASIS.fullmatch(cell)) else cell for cell in cells)
    return [cell.replace("\\|", "|").replace("<br>", "\n") for cell in plain]


def _records(text: str, separator: str) -> Iterator[list[str]]:
    stop = re.escape(separator)
    cell = re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?={stop}|\n|\Z)|([^{stop}\n]*+)')
    void = re.compile(rf'(?:[{stop} ]++|"")*+(?:\n|\Z)')
    at = number = 0
    while at < len(text):
        number += 1
        if rest := void.match(text, at):
            at = rest.end()
            yield []
            continue
        end = text.find("\n", at)
        line = text[at : len(text) if end < 0 else end]
        if '"' not in line:
            at += len(line) + 1
            yield _plain_cells(line, separator)
            continue
        cells: list[str] = []
        while found := cell.match(text, at):
            quoted, bare = found.groups()
            if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
                raise Refusal(f"Ligne {number}, colonne {column_letter(len(cells))} : un guillemet n’est pas refermé.")
            cells.append(quoted.replace('""', '"') if bare is None else bare)
            at = found.end() + 1
            if text[at - 1 : at] != separator:
                break
            if len(cells) == MAX_COLUMNS:
                if not (rest := void.match(text, at)):
                    raise Refusal(TOO_WIDE)
                at = rest.end()
                break
        yield cells


def _plain_cells(line: str, separator: str) -> list[str]:
    """Excel writes a separator for every column that was ever formatted, up to 16,384."""
    cells = line.split(separator, MAX_COLUMNS)
    if len(cells) > MAX_COLUMNS and not cells[-1].strip(separator):
        return line.rstrip(separator).split(separator)
    return cells
