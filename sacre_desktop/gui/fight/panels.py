"""The card beside the fighters: the inspector, or the one panel that is open. Each is built on first use."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.fight.panel import Panel, Play
from sacre_desktop.gui.fight.shown_fight import ShownFight
from sacre_desktop.gui.widgets import Card
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.model.fight import Side

if TYPE_CHECKING:
    from sacre_desktop.gui.fight.exchange import ExchangePanel
    from sacre_desktop.rules.combat.attack import Attack

_P = TypeVar("_P", bound=Panel)


class Panels(Card):
    switching = Signal(object)
    """The panel that is about to show, or None for the inspector."""
    reshaped = Signal()
    aimed = Signal(int)

    def __init__(self, shown_fight: ShownFight, inspector: QWidget, play: Play) -> None:
        super().__init__(inspector)
        self._shown_fight, self._inspector, self._play = shown_fight, inspector, play
        self._built: dict[str, Panel] = {}
        self._exchange: ExchangePanel | None = None
        self.open: Panel | None = None
        self.body.setContentsMargins(14, 10, 14, 8)

    @property
    def target(self) -> int | None:
        """Whom the open exchange is against."""
        return self._exchange.wanted.on if self._exchange and self.open is self._exchange else None

    def wanted_height(self, width: int) -> int:
        edges = self.body.contentsMargins() + self.contentsMargins()
        if self.open is None:
            return 0
        return self.open.wanted_height(width - edges.left() - edges.right()) + edges.top() + edges.bottom()

    def close_panel(self) -> None:
        if self.open:
            self._switch_to(None)

    def exchange(self, wanted: "Attack") -> None:
        if self._exchange is None:
            from sacre_desktop.gui.fight.exchange import ExchangePanel

            self._exchange = ExchangePanel(self._shown_fight)
            self._exchange.aimed.connect(self.aimed)
        exchange = self._exchange
        exchange.wanted = wanted
        self._show("exchange", lambda: exchange).open_on(wanted)

    def reopen_exchange(self) -> None:
        """Takes back the exchange that was the last step, to just before its last die."""
        context, exchange = self._shown_fight.context, self._exchange
        if exchange is None or exchange.played is not context.state:
            return
        context.undo()
        if exchange.played is not context.state:
            self._switch_to(exchange)
            exchange.reopen()

    def dice(self, command: Command, title: str) -> None:
        from sacre_desktop.gui.fight.dice_panel import DicePanel

        self._show("dice", partial(DicePanel, self._shown_fight)).start(command, title)

    def amount(self, selection: list[int], *, healing: bool) -> None:
        from sacre_desktop.gui.fight.amount import AmountPanel

        build = partial(AmountPanel, self._shown_fight, self._play, healing=healing)
        self._show("healing" if healing else "damage", build).open_on(selection)

    def joining(self) -> None:
        from sacre_desktop.gui.fight.joining import JoiningPanel

        self._show("joining", partial(JoiningPanel, self._shown_fight, self._play, self._new_fighter)).open_blank()

    def _new_fighter(self, name: str, count: int, side: Side, hidden: bool) -> None:
        from sacre_desktop.gui.fight.new_fighter import NewFighterPanel

        self._show("new", partial(NewFighterPanel, self._shown_fight, self._play)).open_on(name, count, side, hidden)

    def correction(self, who: Combatant, column: str) -> None:
        from sacre_desktop.gui.fight.correction import CorrectionPanel

        self._show("correction", partial(CorrectionPanel, self._shown_fight, self._play)).open_on(who, column)

    def notes(self, character: int | None, *, rename: bool) -> None:
        from sacre_desktop.gui.fight.notes import NotesPanel

        panel = self._show("notes", partial(NotesPanel, self._shown_fight))
        panel.follow([] if character is None else [character])
        if rename:
            panel.name.setFocus()
            panel.name.selectAll()
        else:
            panel.go_on_writing()

    def _show(self, name: str, build: Callable[[], _P]) -> _P:
        if name not in self._built:
            panel = self._built[name] = build()
            panel.hide()
            panel.closed.connect(self.close_panel)
            panel.reshaped.connect(self.reshaped)
            self.body.addWidget(panel)
        self._switch_to(self._built[name])
        return cast(_P, self._built[name])

    def _switch_to(self, panel: Panel | None) -> None:
        former, self.open = self.open or self._inspector, panel
        self.switching.emit(panel)
        former.hide()
        self.reshaped.emit()
        (panel or self._inspector).show()
        if panel:
            panel.setFocus()
