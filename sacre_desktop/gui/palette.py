"""Ctrl+K: any command, character or rule by a few letters of its name."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence, QPaintEvent
from PySide6.QtWidgets import QFrame

from sacre_desktop.gui import theme
from sacre_desktop.gui.context import CHARACTERS, Where
from sacre_desktop.gui.rule_card import RuleCard, rule_picks
from sacre_desktop.gui.widgets import column, label, restyle, row, step_focus
from sacre_desktop.gui.widgets.picker import Pick, Picker
from sacre_desktop.gui.widgets.popups import take_over
from sacre_desktop.text import lookup

if TYPE_CHECKING:
    from sacre_desktop.gui.main_window import MainWindow


class Palette(QFrame):
    """A rule is read in the palette itself, so that looking one up never leaves the fight.

    It is a popup, which has the keyboard at once: a dialog would drop the letters typed while it appears.
    """

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self._window = window
        window.context.flush()
        restyle(self, role="notice")
        self.setAccessibleName("Rechercher")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self._picker = Picker("Rechercher", placeholder="Une commande, un personnage, une règle…")
        self._card = RuleCard()
        hint = label("↑ ↓ choisir · Entrée exécuter, ou lire la suite · Échap fermer", "small")
        column((row((self._picker, 5), (self._card, 5), spacing=12), 1), hint, margins=14, on=self)
        self._picker.highlighted.connect(self._card.describe)
        self._picker.picked.connect(self._take)
        self._complete = False
        self._picker.set_picks(self._commands([window.where]))
        self._picker.field.textChanged.connect(self._offer_everything)

    def open(self) -> None:
        window = self._window
        self.resize(min(theme.px(1000), window.width() - 40), min(theme.px(540), window.height() - 60))
        self.move(
            window.mapToGlobal(QPoint((window.width() - self.width()) // 2, (window.height() - self.height()) // 3))
        )
        self.show()
        take_over(self)
        self._picker.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._complete:
            QTimer.singleShot(0, self, self._offer_everything)

    def _offer_everything(self) -> None:
        """Once it is drawn, or at the first letter: the other screens may have yet to be built."""
        if self._complete:
            return
        self._complete = True
        window, picker = self._window, self._picker
        row = 0 if picker.query() else max(0, picker.list.currentIndex().row())
        screens = sorted(Where, key=lambda each: each is not window.where)
        picker.set_picks(
            [*self._commands(screens), *self._menu_entries(), *self._characters(), *rule_picks(window.context.state)]
        )
        picker.list.setCurrentIndex(picker.list.model().index(row, 0))

    def _commands(self, screens: list[Where]) -> Iterator[Pick]:
        """The first screen has the last word on a command that several offer."""
        offered: set[str] = set()
        for where in screens:
            screen = self._window.screen_for(where)
            screen.catch_up()
            commands = [each for each in screen.commands() if each.title.rstrip("…") not in offered]
            offered.update(each.title.rstrip("…") for each in commands)
            for command in commands:
                detail = f"{where.title} · {command.key}" if command.key else where.title
                yield Pick(command.title, partial(self._call_in, where, command.callback), detail)

    def _menu_entries(self) -> Iterator[Pick]:
        menus = self._window.menus
        for action in menus.actions:
            if action.isEnabled() and action is not menus.search:
                key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                yield Pick(action.statusTip(), action.trigger, key)

    def _characters(self) -> Iterator[Pick]:
        context = self._window.context
        for character in context.state.characters():
            yield Pick(character.name, partial(context.go, CHARACTERS, character.id), "Fiche", character.player)

    def _call_in(self, where: Where, callback: Callable[[], object]) -> None:
        if self._window.page or where is not self._window.where:
            self._window.context.go(where)
        callback()

    def _take(self, value: lookup.Entry | Callable[[], object]) -> None:
        if isinstance(value, lookup.Entry):
            self._card.read_on()
        else:
            self.close()
            value()
