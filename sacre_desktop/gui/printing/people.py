"""Whose pages to print."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.context import Context
from sacre_desktop.gui.widgets import Button, FlowLayout, column, tooltip
from sacre_desktop.gui.widgets.badges import Badge
from sacre_desktop.gui.widgets.tick_list import TickList
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.model.character import Character
from sacre_desktop.text.paper import paper_changes


class People(QWidget):
    """It starts on those `asked` for, else on the party, else on everyone."""

    changed = Signal()

    def __init__(self, context: Context, asked: Collection[Id]) -> None:
        super().__init__()
        self._context = context
        self.everyone = [each.id for each in context.state.characters()]
        party = [each.id for each in context.state.party()]
        self._list = TickList("Personnages à imprimer")
        for character in self.everyone:
            self._list.add(character, "", Badge.of(context.state, character))
        self._list.set_ticked(set(asked) & set(self.everyone) or party or self.everyone)
        self._list.toggled.connect(self.changed)
        self._show_papers()
        context.changed.connect(self._show_papers)
        shortcuts = FlowLayout(
            Button("Le groupe", lambda: self._tick(party), "link", tip="Les héros présents"),
            Button("À refaire", self._tick_stale, "link", tip="Ceux du groupe qui n’ont pas de fiche à jour"),
            Button("Tous", lambda: self._tick(self.everyone), "link"),
            Button("Aucun", lambda: self._tick(()), "link"),
            spacing=0,
        )
        column(shortcuts, (self._list, 1), spacing=2, on=self)

    def chosen(self) -> list[Id]:
        return [each for each in self._list.ticked() if self._context.state.find(Character, each)]

    def _show_papers(self) -> None:
        """Beside each name, how his paper stands."""
        state = self._context.state
        for character, item in self._list.rows.items():
            if who := state.find(Character, character):
                changes = paper_changes(state, character)
                standing = "jamais imprimée" if changes is None else "périmée" if changes else "à jour"
                item.setText(f"{who.name} · fiche {standing}")
                item.setToolTip(tooltip("\n".join((item.text(), *(changes or ())))))

    def _tick_stale(self) -> None:
        state = self._context.state
        self._tick([hero.id for hero in state.party() if paper_changes(state, hero.id) != []])

    def _tick(self, characters: Collection[Id]) -> None:
        self._list.set_ticked(characters)
        self.changed.emit()
