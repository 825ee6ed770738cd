"""Rows 11 to 20 of both tables."""

from functools import partial

from sacre_desktop.gui.campaign.section import Section
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.house.row_editor import RowEditor
from sacre_desktop.gui.widgets import Card, row
from sacre_desktop.gui.widgets.listing import Line, Listing
from sacre_desktop.rules.house.house import TABLE_NAMES, Table, erase_row
from sacre_desktop.rules.model.rulebook import FIRST_HOUSE_ROW, TABLE_ROWS
from sacre_desktop.text.house import row_sentence
from sacre_desktop.text.sources import HOUSE


class TablesSection(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._lists = {table: Listing(f"{name}s maison", opens=True) for table, name in TABLE_NAMES.items()}
        cards = row(spacing=12)
        for table, listing in self._lists.items():
            listing.opened.connect(partial(self._edit, table))
            listing.erased.connect(partial(self._erase, table))
            cards.addWidget(Card((listing, 1), title=f"{TABLE_NAMES[table]}s", spacing=2), 1)
        about = "Les cases 11 à 20 sont à vous. Elles sortent au d20, ou en tapant leur numéro, et s’appliquent seules."
        self.lay_out("Critiques et maladresses", HOUSE, about, (cards, 1))

    def refresh(self) -> None:
        for table, listing in self._lists.items():
            listing.show_lines([self._line(table, number) for number in range(FIRST_HOUSE_ROW, TABLE_ROWS + 1)])

    def _line(self, table: Table, number: int) -> Line:
        if written := self.context.book.tables[table].get(number):
            return Line(number, f"{number}. {written.name}", row_sentence(table, written), HOUSE)
        return Line(number, f"{number}. Case libre : écrire…", ink="muted")

    def _edit(self, table: Table, number: int) -> None:
        RowEditor(self.context, table, number).open()

    def _erase(self, table: Table, number: int) -> None:
        self.context.run(erase_row(table, number))
