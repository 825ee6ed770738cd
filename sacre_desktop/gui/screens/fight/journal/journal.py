"""The fight's log, with the ways to correct a step or go back to it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.history.going_back import take_fight_back
from sacre_desktop.gui.features.history.log_view import LogView
from sacre_desktop.gui.screens.fight import actions
from sacre_desktop.gui.widgets import Card
from sacre_desktop.gui.widgets.actions import pressed
from sacre_desktop.gui.widgets.buttons import action_button
from sacre_desktop.rules.base.limits import Id


class Journal(Card):
    """`is_free()` closes the fight's open panel, or says why it cannot."""

    leaving = Signal()
    """The keyboard goes back to the fighters."""

    def __init__(self, context: Context, is_free: Callable[[], bool], parent: QWidget) -> None:
        super().__init__(title="Journal", spacing=4, parent=parent)
        self._context, self._is_free, self._fight = context, is_free, 0
        self.log = LogView(context)
        self.correct_past, self._go_back = actions.CORRECT_PAST(self._correct), actions.GO_BACK(self._take_back)
        self._back_button = action_button(self._go_back, "flat", cap=False)
        self.header.addWidget(self._back_button)
        self.header.addWidget(action_button(self.correct_past, "flat", text="Corriger un dé"))
        self.body.addWidget(self.log, 1)
        self.body.setContentsMargins(14, 6, 8, 6)
        self._back_button.hide()
        self.log.picked.connect(lambda: self._back_button.setVisible(self.log.can_go_back()))
        self.log.opened.connect(self._correct)

    def refresh(self, fight: Id) -> None:
        self._fight = fight
        self.log.follow(fight)

    def _correct(self) -> None:
        if self._is_free():
            from sacre_desktop.gui.features.history.correction_flyout import open_correction

            self.leaving.emit()
            open_correction(self._context, self._fight, self.log.entry)

    def _take_back(self) -> None:
        if (entry := self.log.entry) and self.log.can_go_back() and self._is_free():
            self.leaving.emit()
            take_fight_back(self._context, entry)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action := pressed(event, [self._go_back]):
            action.run()
        else:
            event.ignore()
