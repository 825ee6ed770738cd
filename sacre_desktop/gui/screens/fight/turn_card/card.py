"""The turn's card: who acts and on whom, the turn's reminder, and the gold button."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.screens.fight import actions, menu_entries
from sacre_desktop.gui.screens.fight.next_move import next_move, possible_moves
from sacre_desktop.gui.screens.fight.operations import Operations
from sacre_desktop.gui.screens.fight.series import standing
from sacre_desktop.gui.screens.fight.turn_card.duel import Duel
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import STRETCH, Button, ElidedLabel, action_button, column, restyle, row
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.gui.widgets.painted_text import cut
from sacre_desktop.gui.widgets.span_text import SpanLabel
from sacre_desktop.rules.base.french import of
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.text.fighters import reminder
from sacre_desktop.text.log import Span

_UNDER_THE_GOLD = (actions.ATTACK, actions.POWER, actions.NEXT_TURN)
_LONGEST_TITLE = 290


class TurnCard(QWidget):
    def __init__(self, operations: Operations, unfold: Button, parent: QWidget) -> None:
        super().__init__(parent)
        self._operations, self._shown_fight = operations, operations.shown_fight
        self._turn, self.duel, self._reminder = ElidedLabel("", "title"), Duel(operations.shown_fight), SpanLabel()
        self._gold = Button("", lambda: next_move(operations).run(), "primary")
        restyle(self._gold, role="main")
        self._others = {action: action_button(operations.bound[action], "flat") for action in _UNDER_THE_GOLD}
        for button in (*self._others.values(), unfold):
            restyle(button, role="small")
        rest = MenuButton("Autres actions du tour", partial(menu_entries.on_the_turn, operations), "flat")
        top = row((self._turn, 1), unfold, rest, spacing=0)
        others = row(STRETCH, *self._others.values(), STRETCH, spacing=0)
        column(top, self.duel, self._reminder, self._gold, others, spacing=5, on=self)

    def refresh(self) -> None:
        operations, battle = self._operations, self._shown_fight.battle
        active, move, possible = battle.marker, next_move(operations), possible_moves(operations)
        awaits_fighters = move.key == actions.ADD.key and not battle.begun
        if move.key == actions.END.key:
            self._turn.setText("Victoire" if standing(battle, Side.HEROES) else "Défaite")
        else:
            self._turn.setText(f"Au tour {of(active.name)}" if active and not awaits_fighters else "Avant le combat")
        if active and move.key == actions.END.key and active.side is Side.FOES and not standing(battle, Side.FOES):
            self.duel.show_pair(None, None)
        else:
            self.duel.show_pair(active, operations.target_of(active) if active and active.conscious else None)
        lines = [] if awaits_fighters else reminder(battle)
        if operations.takes_a_die():
            lines[0] += (Span(" · tapez son dé", "muted"),)
        self._reminder.show_lines(lines)
        self._gold.set_key(move.cap)
        title = cut(move.label, "heading", theme.px(_LONGEST_TITLE))
        if title != self._gold.accessibleName():
            self._gold.set_text(title)
        for action, button in self._others.items():
            button.setVisible(action in possible and action.key != move.key)
