"""D and S on the sheet: a number, with what it will do shown as it is typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from sacre_desktop.gui.asking.flyout import Flyout
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.span_text import SpanLabel
from sacre_desktop.gui.widgets import ENTER_KEYS, STRETCH, Button, NumberField, column, holder, restyle, row
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.characters.health import damage, heal
from sacre_desktop.rules.engine.command import Command, Refused, resolve
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.text.events import story


class AmountFlyout(Flyout):
    def __init__(self, context: Context, character: Id, *, healing: bool) -> None:
        super().__init__(context, "Soin" if healing else "Dégâts", None, (620, 250))
        self._character, self._healing = character, healing
        who = Scene.reading(context.state).who(character)
        self.subtitle.setText(f"{who.name} · {who.pv} / {who.max_pv} PV · {who.pb} PB")
        self._amount = NumberField("PV rendus" if healing else "Dégâts reçus", 1)
        restyle(self._amount, role="big")
        self._amount.textChanged.connect(self._preview)
        self._outcome = SpanLabel()
        buttons = row(STRETCH, Button("Soigner" if healing else "Infliger", self._apply, "primary", key="Entrée"))
        if not healing:
            direct = Button("Directs, sans End ni PB", lambda: self._apply(direct=True), key="Maj Entrée")
            buttons.insertWidget(1, direct)
        self.turn_to(holder(column(row(self._amount, (self._outcome, 1), spacing=14), STRETCH, buttons)))

    def _command(self, amount: int, direct: bool = False) -> Command:
        return heal((self._character,), amount) if self._healing else damage((self._character,), amount, direct)

    def _preview(self) -> None:
        amount = self._amount.value()
        result = resolve(self.context.state, self._command(amount)) if amount else None
        self._outcome.show_lines(
            [] if result is None or isinstance(result, Refused) else story(self.context.book, result.events)
        )

    def _apply(self, direct: bool = False) -> None:
        if self._amount.check():
            self.play(self._command(self._amount.value() or 0, direct))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self._amount.isVisible():
            self._apply(direct=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)
