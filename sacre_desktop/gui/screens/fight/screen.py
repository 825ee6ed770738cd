"""The « Combat » screen."""

from PySide6.QtWidgets import QStackedLayout, QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.core.screen import Screen
from sacre_desktop.gui.screens.fight import menu_entries
from sacre_desktop.gui.screens.fight.board import Board
from sacre_desktop.gui.screens.fight.lobby import Lobby
from sacre_desktop.gui.widgets.actions import Action


class FightScreen(Screen):
    """The board of the current fight, or the lobby. The app starts here, so neither is built until it is needed."""

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.board: Board | None = None
        self._lobby: Lobby | None = None
        self._pages = QStackedLayout(self)

    def refresh(self) -> None:
        if fight := self.context.state.current_fight:
            self.board = self.board or Board(self.context, self)
            self._show(self.board)
            self.board.refresh(fight)
            return
        if self.board:
            self.board.panels.close_panel()
        self._lobby = self._lobby or Lobby(self.context)
        self._lobby.refresh()
        self._show(self._lobby)

    def _show(self, page: QWidget) -> None:
        if self._pages.currentWidget() is not page:
            if self._pages.indexOf(page) < 0:
                self._pages.addWidget(page)
            self._pages.setCurrentWidget(page)
            self.setFocusProxy(page)
            if self.isVisible():
                page.setFocus()

    def available_actions(self) -> list[Action]:
        if self.board and self.context.state.current_fight:
            return self.board.available_actions()
        return list(filter(None, (*menu_entries.starting(self.context), *menu_entries.dice_options(self.context))))

    def print_request(self) -> PrintRequest:
        fight = self.context.state.current_fight
        return PrintRequest("roster", fight=fight.id) if fight else PrintRequest("screen")
