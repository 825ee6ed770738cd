"""Damage or healing typed for the selection, with what it will do shown beforehand."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from sacre_desktop.gui.fight.dice_strip import PAD_FACES, FacePad
from sacre_desktop.gui.fight.panel import Panel, Play
from sacre_desktop.gui.fight.shown_fight import ShownFight
from sacre_desktop.gui.span_text import SpanLabel
from sacre_desktop.gui.widgets import ENTER_KEYS, STRETCH, Button, NumberField, column, restyle, row
from sacre_desktop.rules.base.french import listed, of
from sacre_desktop.rules.characters.health import damage, heal
from sacre_desktop.rules.engine.command import Command, Refused, resolve
from sacre_desktop.text.exchange import progress
from sacre_desktop.text.log import Span


class AmountPanel(Panel):
    def __init__(self, shown_fight: ShownFight, play: Play, *, healing: bool) -> None:
        super().__init__(shown_fight)
        self._play, self._healing = play, healing
        self._selection: list[int] = []
        self._field = NumberField("Points de soin" if healing else "Points de dégâts", 1)
        restyle(self._field, role="big")
        self._preview, pad = SpanLabel(), FacePad()
        pad.offer(1, PAD_FACES)
        buttons = column(Button("Soigner" if healing else "Infliger", self.submit, "primary", key="Entrée"), spacing=4)
        if not healing:
            buttons.addWidget(Button("Directs, sans End ni PB", lambda: self._apply(direct=True), key="Maj Entrée"))
        self.body.addLayout(row(self._field, buttons, STRETCH, spacing=12, margins=(0, 6, 0, 0)))
        self.body.addWidget(pad)
        self.body.addWidget(self._preview)
        self.setFocusProxy(self._field)
        self._field.textChanged.connect(self._foresee)
        pad.chosen.connect(lambda amount: self._field.setText(str(amount)))

    def open_on(self, selection: list[int]) -> None:
        self._field.reset()
        self.follow(selection)

    def follow(self, selection: list[int]) -> None:
        self._selection = selection
        names = listed(self.shown_fight.battle.members[each].name for each in selection)
        self.title.setText(f"Soin {of(names)}" if self._healing else f"Dégâts à {names}")
        self._foresee()

    def refresh(self) -> None:
        if all(map(self.shown_fight.find, self._selection)):
            self._foresee()
        else:
            self.closed.emit()

    def holds_work(self) -> bool:
        return bool(self._field.text())

    def submit(self) -> None:
        self._apply(direct=False)

    def _command(self, amount: int, *, direct: bool = False) -> Command:
        return heal(self._selection, amount) if self._healing else damage(self._selection, amount, direct)

    def _foresee(self) -> None:
        amount = self._field.value()
        if amount is None:
            self._preview.show_lines([(Span("↑ ↓ : changer de sélection · Échap : abandonner", "muted"),)])
        elif isinstance(result := resolve(self.context.state, self._command(amount)), Refused):
            self._preview.show_lines([(Span(result.reason, "danger"),)])
        else:
            self._preview.show_lines(progress(self.context.book, result.events, None))

    def _apply(self, *, direct: bool) -> None:
        if self._field.check() and (amount := self._field.value()):
            self._play(self._command(amount, direct=direct), self.title.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._apply(direct=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)
