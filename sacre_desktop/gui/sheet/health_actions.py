"""What befalls a character outside the tracker, on the tracker's own keys."""

from collections.abc import Callable

from sacre_desktop.gui.context import Context
from sacre_desktop.gui.screen import PaletteCommand
from sacre_desktop.gui.sheet.panel import SheetPanel
from sacre_desktop.gui.widgets import Button, FlowLayout
from sacre_desktop.rules.characters.health import stabilise


class CareBar(SheetPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._actions: list[tuple[PaletteCommand, Button]] = []
        self._flow = FlowLayout(on=self)
        self._for_the_living = (
            self._add("Dégâts", lambda: self._amount(healing=False), "D"),
            self._add("Soin", lambda: self._amount(healing=True), "S"),
            self._add("Effet", self._effect, "E"),
            self._add("Rune ou capacité", self._power, "R"),
            self._add("Action risquée", self._risk, "J"),
        )
        self._repose = self._add("Se reposer", self._rest)
        self._stabilise = self._add("Stabiliser", self._make_stable, "B", urgent=True)
        self._resurrect = self._add("Ressusciter", self._bring_back, urgent=True)

    def fill(self) -> None:
        for button in self._for_the_living:
            button.setEnabled(not self.who.dead)
        self._repose.setVisible(self.who.clock is None and not self.who.dead)
        self._stabilise.setVisible(self.who.clock is not None)
        self._resurrect.setVisible(self.who.dead)

    def commands(self) -> list[PaletteCommand]:
        return [command for command, button in self._actions if button.isEnabled() and not button.isHidden()]

    def press(self, key: str) -> bool:
        command = next((command for command, _ in self._actions if key and command.key == key), None)
        if command and self.who.dead:
            self.context.refuse(f"{self.who.name} : un mort ne peut qu’être ressuscité.")
        elif command:
            command.callback()
        return command is not None

    def _add(self, title: str, act: Callable[[], object], key: str = "", *, urgent: bool = False) -> Button:
        button = Button(title, act, "primary" if urgent else "normal", key=key)
        self._actions.append((PaletteCommand(title, act, key), button))
        self._flow.addWidget(button)
        return button

    def _amount(self, *, healing: bool) -> None:
        from sacre_desktop.gui.sheet.amount import AmountFlyout

        AmountFlyout(self.context, self.who.id, healing=healing)

    def _effect(self) -> None:
        from sacre_desktop.gui.game_dialogs.effects import pick_effect

        pick_effect(self.context, (self.who.id,))

    def _power(self) -> None:
        from sacre_desktop.gui.game_dialogs.powers import pick_power

        pick_power(self.context, self.who.id, ())

    def _risk(self) -> None:
        from sacre_desktop.gui.game_dialogs.risk import open_risk

        open_risk(self.context, (self.who.id,))

    def _rest(self) -> None:
        from sacre_desktop.gui.game_dialogs.rest import open_rest

        open_rest(self.context, (self.who.id,))

    def _make_stable(self) -> None:
        self.play(stabilise((self.who.id,)))

    def _bring_back(self) -> None:
        from sacre_desktop.gui.game_dialogs.resurrection import open_resurrection

        open_resurrection(self.context, self.who.id)
