"""The « Préparation » screen: encounters under one tab, the bestiary under the other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedLayout

from sacre_desktop.gui.context import PREP, Context
from sacre_desktop.gui.prep.bestiary import Bestiary
from sacre_desktop.gui.prep.encounters import Encounters
from sacre_desktop.gui.prep.tab import Tab, cap
from sacre_desktop.gui.print_request import PrintRequest
from sacre_desktop.gui.screen import PaletteCommand, Screen
from sacre_desktop.gui.widgets import STRETCH, Segmented, column, row, tooltip
from sacre_desktop.rules.model.bestiary import Creature, Encounter

_KEYS = {"Rencontres": "Ctrl+R", "Bestiaire": "Ctrl+B"}
_MOST_IN_PALETTE = 500
"""A larger bestiary would slow Ctrl+K in mid-fight, and is better searched in its own tab."""


class PrepScreen(Screen):
    """`reveal` takes the id of a creature or of an encounter, or the title of a tab."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._encounters, self._bestiary = Encounters(context), Bestiary(context)
        self._halves: dict[str, Tab] = dict(zip(_KEYS, (self._encounters, self._bestiary), strict=True))
        self._tabs = Segmented("Partie de la préparation", [(title, title) for title in _KEYS])
        self._tabs.setToolTip(tooltip("\n".join(f"{title} : {cap(key)}" for title, key in _KEYS.items())))
        self._tabs.chosen.connect(self._show)
        self._stack = QStackedLayout()
        header = row(self._tabs, STRETCH)
        column(header, (self._stack, 1), spacing=10, margins=(18, 12, 18, 12), on=self)
        for title, half in self._halves.items():
            self._stack.addWidget(half)
            header.addWidget(half.toolbar)
            QShortcut(QKeySequence(_KEYS[title]), self, partial(self.reveal, title))
        self._show("Rencontres" if context.state.table(Encounter) or not context.state.table(Creature) else "Bestiaire")

    def reveal(self, target: object) -> None:
        state = self.context.state
        if target in state.table(Creature) or target in state.table(Encounter):
            self._show("Bestiaire" if target in state.table(Creature) else "Rencontres").reveal(target)
        elif isinstance(target, str) and target in self._halves:
            self._show(target).take_focus()

    def commands(self) -> list[PaletteCommand]:
        found = [PaletteCommand(title, partial(self.reveal, title), cap(key)) for title, key in _KEYS.items()]
        for title, half in self._halves.items():
            found += [replace(each, callback=partial(self._call, title, each.callback)) for each in half.commands()]
        creatures = self.context.state.table(Creature).values()
        if len(creatures) > _MOST_IN_PALETTE:
            return found
        return found + [
            PaletteCommand(f"Créature : {each.name}", partial(self.context.go, PREP, each.id)) for each in creatures
        ]

    def print_request(self) -> PrintRequest:
        return self._encounters.print_request()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.focusWidget() is None:
            self._halves[self._tabs.value()].take_focus()

    def _call(self, title: str, callback: Callable[[], object]) -> None:
        self._show(title)
        callback()

    def _show(self, title: str) -> Tab:
        self.context.flush()
        shown = self._halves[title]
        self._tabs.set_value(title)
        # Hiding comes first: side by side, even for an instant, the two toolbars would widen the window.
        for half in sorted(self._halves.values(), key=lambda each: each is shown):
            half.toolbar.setVisible(half is shown)
        self._stack.setCurrentWidget(shown)
        shown.catch_up()
        return shown
