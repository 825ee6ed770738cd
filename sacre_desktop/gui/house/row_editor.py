"""Writing one of the rows 11 to 20."""

from functools import partial

from sacre_desktop.gui.context import Context
from sacre_desktop.gui.house.editor import Editor
from sacre_desktop.gui.house.outcome_rows import OutcomeRows
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.house.house import TABLE_NAMES, Table, erase_row, outcome_kinds, save_row
from sacre_desktop.rules.model.rulebook import TableRow
from sacre_desktop.text.house import TABLE_SUBJECTS, row_sentence


class RowEditor(Editor[TableRow]):
    def __init__(self, context: Context, table: Table, number: int) -> None:
        rows = context.book.tables[table]
        models = ((row, f"{row.row}. {row.name}") for _, row in sorted(rows.items()) if row.row != number)
        super().__init__(context, f"{TABLE_NAMES[table]} {number}", models)
        self._table, self._number = table, number
        self._outcomes = OutcomeRows(context.book, outcome_kinds(table), TABLE_SUBJECTS[table])
        self.build(self._outcomes, height=660)
        if written := rows.get(number):
            self.name.setText(written.name)
            self.description.setText(written.description)
            self.load(written)
            self.offer_deletion("Libérer la case", partial(context.run, erase_row(table, number)))
        self.watch(self._outcomes)

    def load(self, value: TableRow) -> None:
        self._outcomes.set_values(value.outcomes)

    def read(self) -> TableRow:
        return TableRow(self._number, self.name.text(), self.description.text().strip(), self._outcomes.values())

    def sentence(self, value: TableRow) -> str:
        return row_sentence(self._table, value)

    def saving(self, value: TableRow) -> Command:
        return save_row(self._table, value)
