"""The figures of a simulation: victory, each hero's death and the fight's length, beside one foe fewer and one more."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from sacre_desktop.gui.prep.length_plot import LengthPlot
from sacre_desktop.gui.widgets import ElidedLabel, clear, column, label, restyle, rule, tooltip
from sacre_desktop.gui.widgets.labels import Role
from sacre_desktop.rules.base.french import of
from sacre_desktop.rules.model.character import Character
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.prep.simulation import LAST_ROUND, Tally
from sacre_desktop.text.numbers import counted
from sacre_desktop.text.preparation import margin, share

_COLUMNS = ("Un de moins", "Tel quel", "Un de plus")
_AS_IT_IS = 1
_VERDICTS = (
    (0.95, "facile", "fit"),
    (0.75, "probable", "fit"),
    (0.4, "disputée", "wounded"),
    (0.1, "douteuse", "grave"),
    (0.0, "illusoire", "grave"),
)
_NONE = "—"


class _Line(NamedTuple):
    title: str
    cells: list[QLabel]


def _cell(role: Role) -> QLabel:
    made = label(role=role)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


class OddsReport(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._heroes: Sequence[Character] = ()
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(3)
        self._length, self._plot = label(role="small", wrap=True), LengthPlot()
        column(self._grid, 8, self._length, (self._plot, 1), spacing=2, on=self)

    def lay_out(self, heroes: Sequence[Character], varied: QWidget) -> None:
        """`varied` says which foe comes and goes."""
        self._heroes = heroes
        self._grid.removeWidget(varied)
        clear(self._grid)
        self._grid.addWidget(varied, 0, 0)
        for place, title in enumerate(_COLUMNS):
            heading = _cell("strong" if place == _AS_IT_IS else "small")
            heading.setText(title)
            self._grid.addWidget(heading, 0, place + 1)
            self._grid.setColumnStretch(place + 1, 4)
        self._grid.setColumnStretch(0, 5)
        self._victory = self._line(1, "Victoire", "strong", "big")
        self._margins = self._line(2, "", "small", "small")
        self._grid.addWidget(rule(), 3, 0, 1, 4)
        self._deaths = [self._line(4 + n, f"Mort {of(hero.name)}", "muted", "strong") for n, hero in enumerate(heroes)]
        self._rounds = self._line(4 + len(heroes), "Durée médiane", "muted", "strong")

    def show_tallies(self, tallies: Sequence[Tally | None], stale: bool) -> None:
        """One for each column; None where there is no such fight."""
        for place, tally in enumerate(tallies):
            if tally and tally.runs:
                self._show_column(place, tally, stale)
            else:
                for line in (self._victory, self._margins, *self._deaths, self._rounds):
                    line.cells[place].setText("" if line is self._margins else "…" if tally else _NONE)
        tally = tallies[_AS_IT_IS] or Tally()
        self._length.setText(_length_text(tally) if tally.runs else "")
        self._plot.setAccessibleDescription(self._length.text())
        self._plot.show_tally(tally, faded=stale)

    def _line(self, row: int, title: str, aside: Role, middle: Role) -> _Line:
        caption = ElidedLabel(title, "strong" if middle == "big" else "body")
        caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._grid.addWidget(caption, row, 0)
        cells = [_cell(middle if place == _AS_IT_IS else aside) for place in range(len(_COLUMNS))]
        for place, cell in enumerate(cells):
            self._grid.addWidget(cell, row, place + 1)
        return _Line(title, cells)

    def _show_column(self, place: int, tally: Tally, stale: bool) -> None:
        wins = tally.wins[Side.HEROES]
        verdict, ink = next((word, ink) for least, word, ink in _VERDICTS if wins / tally.runs >= least)
        losses = share(tally.wins[Side.FOES], tally.runs)
        self._write(self._victory, place, share(wins, tally.runs), f"Défaite : {losses}")
        main = place == _AS_IT_IS
        restyle(self._victory.cells[place], ink="muted" if stale else ink if main else None)
        self._margins.cells[place].setText(margin(tally.margin(wins)) + (f" · {verdict}" if main else ""))
        for line, hero in zip(self._deaths, self._heroes, strict=True):
            deaths, falls = tally.dead[hero.id], share(tally.unconscious[hero.id], tally.runs)
            text = f"{share(deaths, tally.runs)} {margin(tally.margin(deaths))}"
            self._write(line, place, text, f"À terre en fin de combat, mais encore en vie : {falls}")
        self._write(self._rounds, place, counted(tally.median_rounds, "round"), "")

    def _write(self, line: _Line, place: int, text: str, more: str) -> None:
        cell = line.cells[place]
        cell.setText(text)
        cell.setAccessibleName(f"{line.title}, {_COLUMNS[place].lower()} : {text}")
        cell.setToolTip(tooltip(more))


def _length_text(tally: Tally) -> str:
    shortest, longest = tally.round_reached(0.05), tally.round_reached(0.95)
    span = f"de {shortest} à {longest} rounds" if shortest < longest else counted(longest, "round")
    text = f"Neuf combats sur dix durent {span}."
    if (draws := tally.runs - tally.wins.total()) >= tally.runs / 100:
        text += f" {share(draws, tally.runs)} n’ont pas de vainqueur : tous à terre, ou {LAST_ROUND} rounds écoulés."
    return text
