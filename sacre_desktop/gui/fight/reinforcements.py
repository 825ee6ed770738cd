"""The line of a fight that announces its next reinforcements, and offers them once their round has come."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.actions import Action
from sacre_desktop.gui.fight import actions
from sacre_desktop.gui.fight.operations import Operations
from sacre_desktop.gui.widgets import STRETCH, ElidedLabel, action_button, restyle, row
from sacre_desktop.rules.model.bestiary import Reinforcements
from sacre_desktop.rules.prep.reinforcements import call_reinforcements, dismiss_reinforcements, next_wave
from sacre_desktop.text.preparation import wave_text


class ReinforcementsBar(QWidget):
    def __init__(self, operations: Operations) -> None:
        super().__init__()
        self._operations, self._context = operations, operations.context
        self.call = actions.CALL_REINFORCEMENTS(self._call)
        self._dismiss = actions.DISMISS_REINFORCEMENTS(self._call_off)
        self._text = ElidedLabel(role="strong")
        self._call_button = action_button(self.call, text="Les faire entrer")
        dismiss = action_button(self._dismiss, "link", text="Ils ne viendront pas")
        row(self._text, 6, self._call_button, dismiss, STRETCH, spacing=4, on=self)
        self.hide()

    def refresh(self) -> None:
        state, fight = self._context.state, self._operations.shown_fight.fight
        coming = state.find(Reinforcements, fight.id)
        self.setVisible(coming is not None)
        if coming:
            due = coming.next_round <= fight.round
            self._text.setText(wave_text(next_wave(state, fight.id), coming.next_round, due))
            restyle(self._text, ink="accent" if due else "muted")

    def entries(self) -> Iterator[Action]:
        if not self.isHidden():
            yield from (self.call, self._dismiss)

    def _call(self) -> None:
        if self._operations.panels.is_free():
            self._operations.playing.play(call_reinforcements(self._operations.shown_fight.fight.id), "Renforts")

    def _call_off(self) -> None:
        self._context.run(dismiss_reinforcements(self._operations.shown_fight.fight.id))
