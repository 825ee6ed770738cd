"""What « Combat » shows when no fight is on: the ways to start one, or to go back to one."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.context import CHARACTERS, PREP, Context
from sacre_desktop.gui.widgets import (
    STRETCH,
    Button,
    Card,
    ElidedLabel,
    EmptyState,
    clear,
    column,
    holder,
    row,
    scrolled,
)
from sacre_desktop.rules.base.french import listed
from sacre_desktop.rules.combat.fights import start_fight, switch_fight
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.model.bestiary import Encounter
from sacre_desktop.rules.model.fight import Fight
from sacre_desktop.rules.prep.encounters import line_up, start_encounter
from sacre_desktop.text.numbers import counted


class Lobby(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        start = Button("Nouveau combat", lambda: context.run(start_fight()), "primary", key="Entrée")
        self._heroes = Button("Créer des héros", lambda: context.go(CHARACTERS))
        self._empty = EmptyState(
            "Aucun combat en cours", "", start, Button("Préparer une rencontre", lambda: context.go(PREP)), self._heroes
        )
        self._cards = column(spacing=12)
        self._lists = holder(self._cards)
        middle = row(STRETCH, (self._lists, 3), STRETCH)
        column(scrolled(column(STRETCH, self._empty, middle, STRETCH, margins=18)), on=self)
        self.setFocusProxy(start)

    def refresh(self) -> None:
        state = self._context.state
        scene = Scene.reading(state)
        party = listed(hero.name for hero in state.party() if not scene.who(hero.id).dead)
        who = f"Un nouveau combat commence avec {party}" if party else "Aucun héros n’est présent pour l’instant"
        self._empty.text.setText(f"{who}. La touche + fera entrer les adversaires.")
        self._heroes.setVisible(not party)
        self._lists.setMaximumWidth(theme.px(720))
        clear(self._cards)
        paused = [
            (fight.name, f"round {fight.round} · {counted(len(fight.order), 'combattant')}", switch_fight(fight.id))
            for fight in state.all(Fight)
        ]
        prepared = [(each.name, self._summary(each), start_encounter(each.id)) for each in state.encounters()]
        self._add_card("Combats en pause", "Reprendre", paused)
        self._add_card("Rencontres préparées", "Lancer", prepared)

    def _summary(self, encounter: Encounter) -> str:
        fighters = sum(line.count for _, line in line_up(self._context.state, encounter))
        return f"d{encounter.die} · {counted(fighters, 'combattant')}"

    def _add_card(self, title: str, verb: str, lines: list[tuple[str, str, Command]]) -> None:
        if not lines:
            return
        card = Card(title=title)
        for name, detail, command in lines:
            button = Button(verb, partial(self._context.run, command))
            button.setAccessibleName(f"{verb} {name}")
            card.body.addLayout(row((ElidedLabel(name, "strong"), 1), ElidedLabel(detail, "muted"), button, spacing=12))
        self._cards.addWidget(card)
