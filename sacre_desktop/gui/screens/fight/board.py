"""A fight under way: the fighters on the left, the panel and the log on the right, and the keys that drive them."""

from collections.abc import Iterator

from PySide6.QtCore import QDeadlineTimer, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.generated.fight_board import Ui_FightBoard
from sacre_desktop.gui.screens.fight import actions, menu_entries
from sacre_desktop.gui.screens.fight.header import FightHeader
from sacre_desktop.gui.screens.fight.journal.journal import Journal
from sacre_desktop.gui.screens.fight.journal.page_slot import PageSlot
from sacre_desktop.gui.screens.fight.next_move import possible_moves
from sacre_desktop.gui.screens.fight.operations import Operations
from sacre_desktop.gui.screens.fight.panel.panel import Panel
from sacre_desktop.gui.screens.fight.panel.panels import Panels
from sacre_desktop.gui.screens.fight.playing import Playing
from sacre_desktop.gui.screens.fight.selection_bar import ON_THE_SELECTION, SelectionBar
from sacre_desktop.gui.screens.fight.shown_fight import ShownFight
from sacre_desktop.gui.screens.fight.table.table import FighterTable
from sacre_desktop.gui.screens.fight.turn_card.card import TurnCard
from sacre_desktop.gui.screens.fight.turn_card.details import Details
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import Button, typed_digit
from sacre_desktop.gui.widgets.actions import Action, pressed
from sacre_desktop.gui.widgets.popups import Menu
from sacre_desktop.rules.model.fight import Fight

_UNFOLDED = "fight_details"
"""The preference that shows the details under the turn's card."""
_SAME_WORD_MS = 1000
_ROOM_FOR_DETAILS = 600
"""The height from which the last result stays while the details show."""
_ROOM_FOR_BOTH = 420
"""The height from which the details and the journal share the space under the panel."""


class Board(QWidget):
    """A letter acts only if it comes up to here, and a text field keeps its own: none fires while the GM writes."""

    def __init__(self, context: Context, parent: QWidget) -> None:
        # As for a `Screen`, the large parts are made in their parent.
        super().__init__(parent)
        ui = self._ui = Ui_FightBoard()
        ui.setupUi(self)
        shown_fight = self.shown_fight = ShownFight(context)
        self._context = context
        self._turn: tuple[int, ...] = ()
        self._stray_digit = QDeadlineTimer(0)
        self.table, self.panels = FighterTable(shown_fight, self), Panels(shown_fight, ui.offer_slot, ui.side)
        self._playing = Playing(shown_fight, self.panels)
        operations = self.operations = Operations(shown_fight, self.table, self.panels, self._playing)
        self._header = FightHeader(operations, self._options, self)
        self._unfold = Button("Détails", self._switch_details, "flat", tip="Les autres scores, les objets et les notes")
        self._unfold.setCheckable(True)
        self._unfold.setChecked(context.preferences.get(_UNFOLDED, False))
        self._card = TurnCard(operations, self._unfold, self.panels)
        self._details: Details | None = None
        self.journal = Journal(context, self.panels.is_free, ui.side)
        self._page = PageSlot(context, self, ui.frame, ui.journal_slot)
        self._page.switched.connect(self._fit)
        self.journal.header.insertWidget(1, self._page.button)
        more = actions.MORE(self._list_more)
        self._keyed = [*operations.bound.values(), more, self.journal.correct_past]
        self._bar = SelectionBar(operations, more, self)
        ui.bar_slot.addWidget(self._bar)
        self.panels.set_turn_card(self._card)
        ui.header_slot.addWidget(self._header)
        ui.table_slot.addWidget(self.table)
        ui.panel_slot.addWidget(self.panels)
        ui.journal_slot.addWidget(self.journal)
        self.setFocusProxy(self.table)
        self._connect()

    def _connect(self) -> None:
        table, operations = self.table, self.operations
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(lambda point: self._list_more(table.viewport().mapToGlobal(point)))
        table.picked.connect(self._picked)
        table.effect_clicked.connect(operations.open_effect)
        table.number_opened.connect(operations.correct)
        table.dropped.connect(operations.move_to)
        self.panels.switching.connect(self._switching)
        self.panels.reshaped.connect(self._fit)
        self.panels.aimed.connect(self._select)
        self._card.duel.chosen.connect(self._select)
        self.journal.leaving.connect(lambda: self.setFocus())

    def refresh(self, fight: Fight) -> None:
        if self._turn[:1] != (fight.id,):
            self.panels.close_panel()
        self.shown_fight.read(fight)
        battle, self.operations.aim = self.shown_fight.battle, None
        self._header.refresh()
        self.table.refresh()
        self._page.refresh()
        turn, self._turn = self._turn, (fight.id, fight.round, fight.active or 0)
        if turn != self._turn and battle.active:
            self.table.select(battle.active.id)
        self.panels.show_sudden_deaths(self.operations.bound[actions.REPRIEVE])
        self._playing.refresh()
        self._show_selection()
        self._fit()
        self.journal.refresh(fight.id)

    def available_actions(self) -> list[Action]:
        bound = self.operations.bound
        entries = (
            *possible_moves(self.operations),
            *map(bound.get, (*ON_THE_SELECTION, actions.ADD, actions.PLAYERS_SCREEN)),
            self.journal.correct_past,
            self._page.switch,
            *menu_entries.on_the_selection(self.operations),
            *self._options(),
        )
        return [entry for entry in entries if entry]

    def _options(self) -> Iterator[Action | None]:
        return menu_entries.on_the_fight(self.operations)

    def _select(self, character: int) -> None:
        self.table.select(character)
        self._show_selection()

    def _picked(self) -> None:
        selected = self.table.selected()
        self.operations.aim = selected[0] if len(selected) == 1 else None
        if (panel := self.panels.open) and selected:
            panel.follow(selected)
            panel.setFocus()
        self._show_selection()

    def _show_selection(self) -> None:
        active = self.shown_fight.battle.marker
        target = self.operations.target_of(active) if active and active.conscious else None
        self.table.fighters.show_target(self.panels.target or (target.id if target else None))
        self._bar.show_selection(list(filter(None, map(self.shown_fight.find, self.table.selected()))))
        if self.panels.open is None:
            self._card.refresh()
            if self._unfold.isChecked():
                self._built_details().show_for(self.operations.current())

    def _built_details(self) -> Details:
        if self._details is None:
            self._details = Details(self.operations, self._ui.side)
            self._ui.journal_slot.insertWidget(0, self._details)
        return self._details

    def _switch_details(self) -> None:
        self._context.preferences.set(_UNFOLDED, self._unfold.isChecked())
        self._show_selection()
        self._fit()

    def _switching(self, panel: Panel | None) -> None:
        self.setFocusProxy(panel or self.table)
        if panel is None:
            self.table.setFocus()
            self._show_selection()

    def _fit(self) -> None:
        """The card keeps one size unless a panel needs more, so that little moves under the GM's eyes."""
        gap, margins = self._ui.side_column.spacing(), self._ui.frame.contentsMargins()
        page, rest = self._page, self.width() - self._page.column_width
        width = min(max(theme.px(420), rest * 30 // 100), rest * 38 // 100)
        whole = max(0, self.height() - margins.top() - margins.bottom())
        self.panels.setFixedWidth(width)
        self.panels.is_compact = self._unfold.isChecked() and whole < theme.px(_ROOM_FOR_DETAILS)
        self.panels.show_result()
        room = whole - self.panels.height_under(width)
        usual = 0 if (page.hides_journal or self._unfold.isChecked()) and not self.panels.open else 350
        height = max(min(theme.px(usual), whole * 68 // 100), self.panels.wanted_height(width))
        has_room = room - height >= max(theme.px(100), self.journal.minimumSizeHint().height() + gap)
        has_details = has_room and self._unfold.isChecked() and self.panels.open is None
        has_log = has_room and (not has_details or room - height >= theme.px(_ROOM_FOR_BOTH))
        if self._details:
            self._details.setVisible(has_details)
        self.journal.setVisible(has_log and not page.hides_journal)
        page.place(width, has_log)
        self._ui.side.setFixedWidth(width)
        self.panels.setFixedHeight(max(0, height if has_room else room))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _list_more(self, at: QPoint | None = None) -> None:
        if self.panels.is_free():
            self._show_selection()
            menu = Menu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.fill(menu_entries.on_the_selection(self.operations))
            menu.popup(at or self._bar.more.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 2)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, panel, action = event.key(), self.panels.open, pressed(event, self._keyed)
        follows_digit, self._stray_digit = not self._stray_digit.hasExpired(), QDeadlineTimer(0)
        if follows_digit and action == actions.DAMAGE:
            # The `d` of `2d6` would open the damage form, and the rest would hurt the selection.
            return
        if action is None and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.table.keyPressEvent(event)
        elif event.isAutoRepeat() and action not in (actions.MOVE_UP, actions.MOVE_DOWN):
            return
        elif key == Qt.Key.Key_Escape:
            self.panels.close_panel()
            self.table.setFocus()
        elif typed_digit(event) or (key == Qt.Key.Key_Space and panel is None and self.operations.takes_a_die()):
            self._take_digit(event)
        elif key == Qt.Key.Key_Backspace and panel is None and action is None:
            self._playing.reopen_exchange()
        elif panel and (action or event.text().isalpha()) and panel.stops_typing():
            return
        elif action is None:
            event.ignore()
        elif self.panels.is_free():
            action.run()

    def _take_digit(self, event: QKeyEvent) -> None:
        """A die typed while the keyboard had wandered off still reaches the open panel, or opens the attack."""
        panel = self.panels.open
        if panel is None and self.operations.takes_a_die():
            self.operations.attack()
            if opened := self.panels.open:
                QApplication.sendEvent(opened.focusWidget(), event.clone())
        elif panel is None:
            self._stray_digit = QDeadlineTimer(_SAME_WORD_MS)
            advice = "A ouvre un échange ; Retour arrière rouvre celui qui vient de finir."
            self._context.notify(f"Aucun dé n’est attendu. {advice}", until_change=True)
        elif not panel.hasFocus():
            panel.setFocus()
            QApplication.sendEvent(panel.focusWidget(), event.clone())
