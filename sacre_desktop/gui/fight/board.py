"""A fight under way: the fighters on the left, the panel and the log on the right, and the keys that drive them."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.fight.header import Header
from sacre_desktop.gui.fight.inspector import Inspector
from sacre_desktop.gui.fight.journal import Journal
from sacre_desktop.gui.fight.operations import Operations
from sacre_desktop.gui.fight.panel import Panel
from sacre_desktop.gui.fight.panels import Panels
from sacre_desktop.gui.fight.shown_fight import ShownFight
from sacre_desktop.gui.fight.table import FighterTable
from sacre_desktop.gui.widgets import Button, FlowLayout, column, holder, label, row, typed_digit
from sacre_desktop.rules.combat.targeting import default_target
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.model.fight import Fight

_MARGIN = 10
_CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class Board(QWidget):
    """A letter acts only if it comes up to here, and a text field keeps its own: none fires while the GM writes."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self.shown_fight = context, ShownFight(context)
        self._turn: tuple[int, ...] = ()
        self._aim: int | None = None
        self._playing = False
        operations = self.operations = Operations(self)
        self.bar_operations: tuple[tuple[str, str, Callable[[], object]], ...] = (
            ("Attaquer", "A", operations.attack),
            ("Dégâts", "D", operations.damage),
            ("Soin", "S", operations.heal),
            ("Effet", "E", operations.effect),
            ("Rune ou capacité", "R", operations.power),
            ("Ajouter", "+", operations.add),
        )
        self._keys = self._key_map()
        self._header, self.table = Header(self), FighterTable(self.shown_fight)
        self._more = Button("Plus", self._list_more, key="P", tip="Tout le reste : corriger, cacher, camp, reddition…")
        buttons = [Button(title, operation, key=key) for title, key, operation in self.bar_operations]
        bar = FlowLayout(*buttons, self._more, Button("Terminer", operations.end, key="T"), spacing=6)
        self._inspector = Inspector(self.shown_fight, operations)
        self.panels, self.journal = Panels(self.shown_fight, self._inspector, self.play), Journal(context)
        self._no_foe = label(
            "Appuyez sur + pour faire entrer les adversaires : « 5 band », ou un nom nouveau.",
            "muted",
            wrap=True,
        )
        self._side = holder(column(self.panels, (self.journal, 1), spacing=10))
        self._side.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        left = column(self._header, (self.table, 1), self._no_foe, bar, spacing=6)
        row((left, 1), self._side, spacing=14, margins=(18, _MARGIN, 18, _MARGIN), on=self)
        self.setFocusProxy(self.table)
        self._connect()

    def _key_map(self) -> dict[str, Callable[[], object]]:
        operations = self.operations
        return {key: operation for _, key, operation in self.bar_operations} | {
            "=": operations.add,
            "N": operations.next_turn,
            "C": operations.correct,
            "B": operations.stabilise,
            "H": operations.switch_hiding,
            "F": operations.repeat_rune,
            "J": operations.risk,
            "L": operations.roll_dice,
            "O": operations.notes,
            "P": self._list_more,
            "V": operations.players_screen,
            "T": operations.end,
            "Maj A": operations.attack_out_of_turn,
            "Maj R": operations.power_out_of_turn,
        }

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
        self.panels.aimed.connect(self.select)
        self.journal.log.rewound.connect(lambda: self.setFocus())

    def refresh(self, fight: Fight) -> None:
        if self._turn[:1] != (fight.id,):
            self.panels.close_panel()
        self.shown_fight.read(fight)
        battle, self._aim = self.shown_fight.battle, None
        self._header.refresh()
        self.table.refresh()
        turn, self._turn = self._turn, (fight.id, fight.round, fight.active or 0)
        if turn != self._turn and battle.active:
            self.table.select(battle.active.id)
        self._no_foe.setVisible(len({who.side for who in battle.order}) < 2 and not fight.begun)
        self._fit()
        if self.panels.open and not self._playing:
            self.panels.open.refresh()
        self._show_selection()
        self.journal.refresh(fight.id)

    def play(self, command: Command, title: str = "") -> None:
        """Ends the open panel's work with that command. Its dice are asked for in the panel, never in a dialog."""
        self._playing = True
        try:
            done = self._context.run(command, ask=lambda: self.panels.dice(command, title))
        finally:
            self._playing = False
        if done:
            self.panels.close_panel()

    def is_free(self) -> bool:
        """Closes the open panel, unless that would lose what the GM has typed."""
        panel = self.panels.open
        if panel and panel.holds_work():
            self._context.refuse(f"« {panel.title.text()} » n’est pas terminé : finissez, ou abandonnez avec Échap.")
            return False
        self.panels.close_panel()
        return True

    def target_of(self, attacker: Combatant) -> Combatant | None:
        """The enemy whom the GM has just selected, else the one that the rules preselect."""
        battle, aim = self.shown_fight.battle, self.shown_fight.find(self._aim)
        if aim and aim.conscious and aim.side is not attacker.side:
            return aim
        return default_target(battle, attacker) or (aim if aim and aim.conscious and aim is not attacker else None)

    def select(self, character: int) -> None:
        self.table.select(character)
        self._show_selection()

    def _picked(self) -> None:
        selected = self.table.selected()
        self._aim = selected[0] if len(selected) == 1 else None
        if (panel := self.panels.open) and selected:
            panel.follow(selected)
            panel.setFocus()
        self._show_selection()

    def _show_selection(self) -> None:
        active = self.shown_fight.battle.marker
        target = self.target_of(active) if active and active.conscious else None
        self.table.show_target(self.panels.target or (target.id if target else None))
        if self.panels.open is None:
            self._inspector.show_for(self.shown_fight.find(self.table.current()), len(self.table.selected()))

    def _switching(self, panel: Panel | None) -> None:
        self.setFocusProxy(panel or self.table)
        if panel is None:
            self.table.setFocus()
            self._show_selection()

    def _fit(self) -> None:
        """The card keeps one size unless a panel needs more, so that little moves under the GM's eyes."""
        room = max(0, self.height() - 2 * _MARGIN)
        width = min(max(theme.px(420), self.width() * 30 // 100), self.width() * 38 // 100)
        height = max(min(theme.px(352), room * 68 // 100), self.panels.wanted_height(width))
        has_log = room - height >= max(theme.px(100), self.journal.minimumSizeHint().height() + _MARGIN)
        self.journal.setVisible(has_log)
        self._side.setFixedWidth(width)
        self.panels.setFixedSize(width, height if has_log else room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _list_more(self, at: QPoint | None = None) -> None:
        from sacre_desktop.gui.fight import menu_entries

        if self.is_free():
            self._show_selection()
            menu = menu_entries.KeyedMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu_entries.fill(menu, menu_entries.on_the_selection(self))
            menu.popup(at or self._more.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 2)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, panel = event.key(), self.panels.open
        if event.modifiers() & _CHORD:
            if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.operations.move(-1 if key == Qt.Key.Key_Up else 1)
            else:
                event.ignore()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.table.keyPressEvent(event)
        elif event.isAutoRepeat():
            return
        elif key == Qt.Key.Key_Escape:
            self.panels.close_panel()
            self.table.setFocus()
        elif typed_digit(event):
            self._take_digit(event)
        elif key == Qt.Key.Key_Backspace and panel is None:
            self.panels.reopen_exchange()
        elif operation := self._operation_for(event):
            if panel is None or self.is_free():
                operation()
        else:
            event.ignore()

    def _operation_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        if event.key() == Qt.Key.Key_Delete:
            return self.operations.remove
        name = event.text().upper()
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        return (self._keys.get(f"Maj {name}") if shifted else None) or self._keys.get(name)

    def _take_digit(self, event: QKeyEvent) -> None:
        """A die typed while the keyboard had wandered off still reaches the open panel."""
        panel = self.panels.open
        if panel is None:
            self._context.notify(
                "Aucun dé n’est attendu. A ouvre un échange ; Retour arrière rouvre celui qui vient de finir."
            )
        elif not panel.hasFocus():
            panel.setFocus()
            QApplication.sendEvent(panel.focusWidget(), event.clone())
