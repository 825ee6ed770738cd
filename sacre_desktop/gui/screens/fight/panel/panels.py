"""The card beside the fighters: the turn's card or the one panel that is open, over the last result."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from sacre_desktop.gui.screens.fight.panel.dice_panel import DicePanel
from sacre_desktop.gui.screens.fight.panel.exchange import ExchangePanel
from sacre_desktop.gui.screens.fight.panel.last_result import LastResult
from sacre_desktop.gui.screens.fight.panel.panel import Panel
from sacre_desktop.gui.screens.fight.panel.sudden_death import SuddenDeath
from sacre_desktop.gui.screens.fight.shown_fight import ShownFight
from sacre_desktop.gui.widgets import Card
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.rules.combat.attack import Attack
from sacre_desktop.text.dice_requests import DieBox
from sacre_desktop.text.exchange import Banner
from sacre_desktop.text.results import Result

_SIDE_MARGIN = 14
_P = TypeVar("_P", bound=Panel)
_D = TypeVar("_D", bound="DicePanel")


class Panels(Card):
    """Each panel is built on first use. `under` is the layout that takes the offer to spare a hero."""

    switching = Signal(object)
    """The panel that is about to show, or None for the turn's card."""
    reshaped = Signal()
    aimed = Signal(int)
    dice_asked = Signal(object, object)
    """A dice panel, and its `Needs`."""
    dice_given = Signal(object, object)
    """A dice panel, and its `Done`, to commit."""
    backed_out = Signal()

    _turn_card: QWidget

    def __init__(self, shown_fight: ShownFight, under: QBoxLayout, parent: QWidget) -> None:
        super().__init__(parent=parent)
        self._shown_fight, self._under = shown_fight, under
        self._built: dict[str, Panel] = {}
        self._exchange: ExchangePanel | None = None
        self._result = LastResult(shown_fight.context.preferences)
        self._banner: Banner | None = None
        self._dice: Sequence[DieBox] = ()
        self._sudden_death: SuddenDeath | None = None
        self.open: Panel | None = None
        self.is_compact = False
        """Whether the turn's card goes without its result, to leave room for the details."""
        self.body.setContentsMargins(_SIDE_MARGIN, 8, _SIDE_MARGIN, 8)
        self.body.setSpacing(4)
        self.body.addWidget(self._result)

    def set_turn_card(self, card: QWidget) -> None:
        self._turn_card = card
        # Stretched, it would be painted again whenever the result under it gains or loses a line.
        self.body.insertWidget(0, card, 1, Qt.AlignmentFlag.AlignTop)

    @property
    def target(self) -> int | None:
        """Returns the defender of the open exchange."""
        return self._exchange.wanted.on if self._exchange and self.open is self._exchange else None

    def wanted_height(self, width: int) -> int:
        edges = self.body.contentsMargins() + self.contentsMargins()
        inner = width - edges.left() - edges.right()
        height = self.open.wanted_height(inner) if self.open else _height_for(self._turn_card, inner)
        if not self._result.isHidden():
            height += _height_for(self._result, inner) + self.body.spacing()
        return height + edges.top() + edges.bottom()

    def height_under(self, width: int) -> int:
        """Returns the height of the card under the panel, with the gap above it."""
        card = self._sudden_death
        return card.heightForWidth(width) + self._under.spacing() if card and not card.isHidden() else 0

    def is_free(self) -> bool:
        """Closes the open panel, unless that would lose what the GM has typed."""
        if self.open and self.open.holds_work():
            title = self.open.title.text()
            self._shown_fight.context.refuse(f"« {title} » n’est pas terminé : finissez, ou abandonnez avec Échap.")
            return False
        self.close_panel()
        return True

    def close_panel(self) -> None:
        if self.open:
            self.show_last_dice(None)
            self._switch_to(None)

    def show_last_dice(self, banner: Banner | None, dice: Sequence[DieBox] = (), *, sound: bool = False) -> None:
        self._banner, self._dice = banner, dice
        self.show_result()
        if banner and sound:
            self._result.sound()

    def show_result(self) -> None:
        """Under a panel, the result stays only while the app chains steps, which the GM has had no time to read."""
        asks = self.open if isinstance(self.open, DicePanel) else None
        on_the_card = self.open is None and not self.is_compact
        # Under the banner of the exchange being asked, the former result would read as its own.
        is_overtaken = self._banner and not self._dice
        result = self._shown_fight.result if on_the_card or (asks and asks.in_series and not is_overtaken) else Result()
        banner, dice = (self._banner, self._dice) if on_the_card or asks else (None, ())
        if self._result.show_for(result, banner, dice, self.width() - 2 * _SIDE_MARGIN):
            self.reshaped.emit()

    def show_sudden_deaths(self, reprieve: Action) -> None:
        names = [who.name for who in self._shown_fight.just_killed]
        if names and self._sudden_death is None:
            self._sudden_death = SuddenDeath(reprieve)
            self._under.addWidget(self._sudden_death)
        if self._sudden_death:
            self._sudden_death.show_for(names)

    def exchange(self, wanted: Attack) -> ExchangePanel:
        if self._exchange is None:
            self._exchange = self._with_dice(ExchangePanel)
            self._exchange.aimed.connect(self.aimed)
        exchange = self._exchange
        exchange.wanted = wanted
        return self.show_panel("exchange", lambda: exchange)

    def dice(self) -> DicePanel:
        return self.show_panel("dice", partial(self._with_dice, DicePanel))

    def show_panel(self, name: str, build: Callable[[], _P]) -> _P:
        """`build` is called the first time that this name is shown."""
        if name not in self._built:
            panel = self._built[name] = build()
            panel.hide()
            panel.closed.connect(self.close_panel)
            panel.reshaped.connect(self.reshaped)
            self.body.insertWidget(0, panel, 1)
        if self.open is not self._built[name]:
            self._switch_to(self._built[name])
        return cast(_P, self._built[name])

    def _with_dice(self, kind: type[_D]) -> _D:
        panel = kind(self._shown_fight)
        panel.question.asked.connect(partial(self.dice_asked.emit, panel))
        panel.question.backed_out.connect(self.backed_out)
        panel.answered.connect(partial(self.dice_given.emit, panel))
        return panel

    def _switch_to(self, panel: Panel | None) -> None:
        former, self.open = self.open or self._turn_card, panel
        self.switching.emit(panel)
        # Otherwise the card is laid out again for each part that shows.
        self.body.setEnabled(False)
        former.hide()
        self.show_result()
        self.reshaped.emit()
        self.body.setEnabled(True)
        (panel or self._turn_card).show()
        if panel:
            panel.setFocus()


def _height_for(widget: QWidget, width: int) -> int:
    return widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
