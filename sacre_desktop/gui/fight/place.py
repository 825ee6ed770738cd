"""The « Combat » place."""

from itertools import chain
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedLayout, QWidget

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.fight.board import Board
from sacre_desktop.gui.place import PaletteCommand, Place
from sacre_desktop.gui.print_request import PrintRequest

if TYPE_CHECKING:
    from sacre_desktop.gui.fight.lobby import Lobby


class FightPlace(Place):
    """The board of the current fight, or the lobby. The app starts here, so neither is built until it is needed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.board: Board | None = None
        self._lobby: Lobby | None = None
        self._pages = QStackedLayout(self)

    def refresh(self) -> None:
        if fight := self.desk.state.current_fight:
            self.board = self.board or Board(self.desk)
            self._show(self.board)
            self.board.refresh(fight)
            return
        from sacre_desktop.gui.fight.lobby import Lobby

        if self.board:
            self.board.panels.close_panel()
        self._lobby = self._lobby or Lobby(self.desk)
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

    def commands(self) -> list[PaletteCommand]:
        from sacre_desktop.gui.fight import offers

        board = self.board
        if board is None or self.desk.state.current_fight is None:
            return offers.for_palette(offers.starting(self.desk))
        return offers.for_palette(
            chain(offers.on_the_bar(board), offers.on_the_selection(board), offers.on_the_fight(board))
        )

    def print_request(self) -> PrintRequest:
        fight = self.desk.state.current_fight
        return PrintRequest("roster", fight=fight.id) if fight else PrintRequest("screen")
