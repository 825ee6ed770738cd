"""Leaving at 0 PV a hero who has just been killed outright."""

from collections.abc import Sequence

from sacre_desktop.gui.actions import Action
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.widgets import Card, action_button, label, row
from sacre_desktop.rules.base.french import listed
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.characters.reprieve import killed_outright, leave_at_zero
from sacre_desktop.rules.model.character import Character, Condition


def grant_reprieve(context: Context, characters: Sequence[Id]) -> None:
    """The app rolls their clocks, so that it takes one input and the players never see the death."""
    clock = context.book.wound[WoundState.UNCONSCIOUS].clock
    context.run(leave_at_zero(characters), [context.roller.throw(clock) for _ in characters] if clock else ())


class ReprieveBanner(Card):
    """Shows from a hero's sudden death until another fighter's condition changes."""

    def __init__(self, context: Context, action: Action) -> None:
        self._context, self._state = context, context.state
        self.killed: list[Id] = []
        self._text = label(role="heading", ink="danger", wrap=True)
        super().__init__(row((self._text, 1), action_button(action, "primary")))
        self.body.setContentsMargins(14, 6, 6, 6)
        self.hide()

    def refresh(self) -> None:
        before, state = self._state, self._context.state
        self._state = state
        if state.table(Condition) is before.table(Condition):
            return
        self.killed = killed_outright(before, state)
        if self.killed:
            names = listed(state.get(Character, each).name for each in self.killed)
            self._text.setText(f"{names} {'meurent' if len(self.killed) > 1 else 'meurt'} sur le coup.")
        self.setVisible(bool(self.killed))
