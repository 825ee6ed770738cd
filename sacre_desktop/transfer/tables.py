"""A bestiary as a table: from the grids of a file, and to a CSV for French Excel."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..rules.base.french import listed, quote
from ..rules.base.limits import MAX_ROWS
from ..rules.base.names import fold
from ..rules.base.refusal import Refusal
from ..rules.model.bestiary import Creature
from ..rules.model.rulebook import Rulebook
from ..rules.model.state import State
from ..rules.sharing.bundle import Bundle, Packer
from ..text.numbers import counted
from .cells import is_sum, is_unticked, tidy
from .creature_rows import FIELDS, Cell, Row, RowReader, WrongCell
from .grids import HEADING_ROWS, TOO_MANY_ROWS, Grid, Line, column_letter
from .headers import REPEATABLE, Column, column_of

USUAL_ORDER = FIELDS[: FIELDS.index(Column.NOTES) + 1]
_MOST_PROBLEMS = 20
_MOST_NAMED = 20
_NO_HEADER = (
    "Aucune ligne d’en-tête n’a été trouvée : il faut au moins une colonne « Nom » et une colonne « PV », "
    "avec une créature par ligne."
)


class Delivery(NamedTuple):
    """What a file holds, and in French what was left out of it."""

    bundle: Bundle
    remarks: tuple[str, ...] = ()


class WrongCells(Refusal):
    """The message is the first problem; the preview lists them all, so that one visit to the file mends them."""

    def __init__(self, problems: Sequence[str]) -> None:
        others = len(problems) - 1
        least = "Au moins " if len(problems) == _MOST_PROBLEMS else ""
        more = f" {least}{counted(others, 'autre ligne est', 'autres lignes sont')} à corriger." if others else ""
        super().__init__(problems[0] + more)
        self.problems = tuple(problems)


class _Header(NamedTuple):
    line: Line
    places: dict[Column, list[int]]

    @property
    def complete(self) -> bool:
        return Column.NAME in self.places and Column.PV in self.places

    def title(self, place: int) -> str:
        return " ".join(tidy(self.line.cells[place]).split()) if place < len(self.line.cells) else ""

    def named(self, place: int) -> str:
        return f"{column_letter(place)} {quote(self.title(place))}" if self.title(place) else column_letter(place)


def _header(line: Line) -> _Header:
    places: dict[Column, list[int]] = {}
    for place, cell in enumerate(line.cells):
        if column := column_of(cell):
            places.setdefault(column, []).append(place)
    # Beside a true « Notes » column, « Commentaires » is about the table and not about the creature.
    if true := [place for place in places.get(Column.NOTES, ()) if fold(line.cells[place]).startswith("note")]:
        places[Column.NOTES] = true
    return _Header(line, places)


def _best_header(grid: Grid) -> _Header:
    best = _Header(Line(0, []), {})
    for line in grid.lines[:HEADING_ROWS]:
        header = _header(line)
        if (header.complete, len(header.places)) > (best.complete, len(best.places)):
            best = header
        elif best.complete:
            break
    return best


def _where(grid: Grid, line: Line) -> str:
    return f"Feuille {quote(grid.name)}, ligne {line.number}" if grid.name else f"Ligne {line.number}"


def read_table(grids: Sequence[Grid], book: Rulebook, headless: bool = False) -> Delivery:
    """Every sheet that has a header. With `headless`, rows that have none are taken in the usual order."""
    if not any(grid.lines for grid in grids):
        raise Refusal("Ce tableau est vide.")
    reading, headers = _Reading(book), [_best_header(grid) for grid in grids]
    if not any(header.complete for header in headers):
        grid, nearest = max(zip(grids, headers, strict=True), key=lambda pair: len(pair[1].places))
        if len(nearest.places) > 1:
            missing = Column.PV if Column.NAME in nearest.places else Column.NAME
            raise Refusal(f"{_where(grid, nearest.line)} : il manque la colonne {quote(missing)} dans l’en-tête.")
        if not headless:
            raise Refusal(_NO_HEADER)
        headers = [_header(Line(0, list(USUAL_ORDER)))]
        reading.remarks.append(f"Sans en-tête, les colonnes sont lues dans cet ordre : {', '.join(USUAL_ORDER)}.")
    for grid, header in zip(grids, headers, strict=True):
        if header.complete:
            reading.add(grid, header)
        elif grid.lines or grid.hidden:
            cause = "elle est masquée" if grid.hidden else "il lui manque une colonne « Nom » ou « PV »"
            reading.remarks.append(f"Feuille {quote(grid.name)} ignorée : {cause}.")
    return reading.delivery()


class _Reading:
    def __init__(self, book: Rulebook) -> None:
        self.remarks: list[str] = []
        self._rows = RowReader(book)
        self._found: dict[str, tuple[Creature, str]] = {}
        self._spare: dict[str, None] = {}
        self._passed: list[str] = []
        self._problems: list[str] = []

    def add(self, grid: Grid, header: _Header) -> None:
        self._begin(grid, header)
        filled: set[int] = set()
        for line in grid.lines:
            if line.number <= header.line.number:
                continue
            try:
                self._add_line(grid, header, line)
            except WrongCell as wrong:
                if (again := _header(line)).complete:
                    header = again
                    self._begin(grid, header)
                    continue
                self._problems.append(f"{_where(grid, line)}, colonne {header.named(wrong.place)} : {wrong}")
                if len(self._problems) == _MOST_PROBLEMS or self._rows.exhausted:
                    raise WrongCells(self._problems) from None
            filled.update(place for place, cell in enumerate(line.cells) if cell.strip())
        untitled = (place for place in sorted(filled) if not header.title(place))
        self._spare |= dict.fromkeys(f"{column_letter(place)} (sans titre)" for place in untitled)

    def delivery(self) -> Delivery:
        if self._problems:
            raise WrongCells(self._problems)
        if not self._found:
            raise Refusal("Ce tableau n’a aucune créature sous sa ligne d’en-tête.")
        if len(self._found) > MAX_ROWS:
            raise Refusal(TOO_MANY_ROWS)
        remarks = self.remarks + _left_out("Colonne", list(self._spare)) + _left_out("Ligne", self._passed)
        if unknown := self._rows.unknown_powers:
            remarks.append(f"Sans équivalent dans les règles, donc mis en note : {listed(map(quote, unknown))}.")
        creatures = tuple(replace(creature, id=n) for n, (creature, _) in enumerate(self._found.values(), 1))
        return Delivery(Bundle(creatures=creatures, house=self._rows.house), tuple(remarks))

    def _begin(self, grid: Grid, header: _Header) -> None:
        for column, places in header.places.items():
            if len(places) > 1 and column not in REPEATABLE:
                first, second = map(header.named, places[:2])
                raise Refusal(
                    f"{_where(grid, header.line)} : les colonnes {first} et {second} disent la même chose. "
                    "Supprimez-en une, ou changez son titre."
                )
        read = {place for places in header.places.values() for place in places}
        titles = (header.title(place) for place in range(len(header.line.cells)) if place not in read)
        self._spare |= dict.fromkeys(quote(title) for title in titles if title)

    def _add_line(self, grid: Grid, header: _Header, line: Line) -> None:
        cells = line.cells
        row: Row = {
            column: [Cell(place, cells[place] if place < len(cells) else "") for place in places]
            for column, places in header.places.items()
        }
        name, pv = row[Column.NAME][0].text, row[Column.PV][0].text
        if cells[0].lstrip().startswith(("#", "//", "```")) and not any(cell.strip().isdigit() for cell in cells[1:]):
            self._passed.append(f"{line.number} (commentaire)")
        elif is_sum(name):
            self._passed.append(f"{line.number} ({tidy(name)})")
        elif not (is_unticked(name) and is_unticked(pv) and _is_void(row)):
            _refuse_overflow(grid, header, line)
            if sum(bool(cell.strip()) for cell in cells) == 1 and name.strip():
                hint = "il manque les points de vie. Si cette ligne est un intertitre, faites-la commencer par #."
                raise WrongCell(row[Column.PV][0].place, hint)
            self._keep(self._rows.read(row), _where(grid, line), line, row)

    def _keep(self, creature: Creature, where: str, line: Line, row: Row) -> None:
        first, place = self._found.setdefault(fold(creature.name), (creature, where))
        if first != creature:
            raise WrongCell(
                row[Column.NAME][0].place,
                f"{quote(creature.name)} figure déjà plus haut ({place[0].lower()}{place[1:]}) : changez un nom.",
            )
        if first is not creature:
            self._passed.append(f"{line.number} (en double)")


def _is_void(row: Row) -> bool:
    return all(is_unticked(cell.text) for cells in row.values() for cell in cells)


def _refuse_overflow(grid: Grid, header: _Header, line: Line) -> None:
    """In a comma or semicolon file, it means that a separator in some cell has shifted the others."""
    for place in range(len(header.line.cells), len(line.cells)):
        if grid.separator in (",", ";") and line.cells[place].strip():
            raise WrongCell(
                place,
                f"{quote(line.cells[place].strip())} dépasse de l’en-tête. "
                f"Un texte qui contient {quote(grid.separator)} doit être entre guillemets droits.",
            )


def _left_out(what: str, names: list[str]) -> list[str]:
    shown = ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else ".")
    return [f"{what}s ignorées : {shown}" if names[1:] else f"{what} ignorée : {shown}"] if names else []


def write_table(state: State, creatures: Iterable[Creature]) -> bytes:
    """Semicolons, CRLF and a byte-order mark: what French Excel opens with a double click."""
    packer, writer = Packer(state), RowReader(state.get(Rulebook, 0))
    rows = []
    for creature in creatures:
        linked = packer.links.of_creature(creature)
        rows.append(writer.write(linked, packer.take_house()))
    width = len(FIELDS) + any(row[-1] for row in rows)
    text = io.StringIO()
    header: list[str] = [*FIELDS, Column.DETAILS]
    csv.writer(text, delimiter=";").writerows(row[:width] for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig")
