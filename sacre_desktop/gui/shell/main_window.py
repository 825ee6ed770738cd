"""The one window: four screens under a top bar, over a status bar."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

from PySide6.QtCore import QByteArray, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenuBar, QSizePolicy, QWidget

from sacre_desktop.campaign import Campaign
from sacre_desktop.gui.core import window_actions
from sacre_desktop.gui.core.context import CHARACTERS, FIGHT, Context, Where
from sacre_desktop.gui.core.preferences import Preferences
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.core.rules_chip import ask_profile_if_due
from sacre_desktop.gui.core.screen import Screen, View
from sacre_desktop.gui.features.history.undoing import Undoing
from sacre_desktop.gui.features.safety.files import Files
from sacre_desktop.gui.features.safety.guard import Guard
from sacre_desktop.gui.features.transfer.dropping import dragged_file, take_file
from sacre_desktop.gui.generated.main_window import Ui_MainWindow
from sacre_desktop.gui.shell.menus import TITLES, Menus
from sacre_desktop.gui.shell.status_bar import StatusBar
from sacre_desktop.gui.widgets import action_button, give_focus, step_focus, tooltip
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts
from sacre_desktop.gui.widgets.popups import Menu
from sacre_desktop.rules.base.french import quote


def _screen_class(where: Where) -> Callable[[Context, QWidget], Screen]:
    """Imports that screen, which start-up does not need until it is opened."""
    match where:
        case Where.CHARACTERS:
            from sacre_desktop.gui.screens.sheet.screen import CharactersScreen

            return CharactersScreen
        case Where.FIGHT:
            from sacre_desktop.gui.screens.fight.screen import FightScreen

            return FightScreen
        case Where.PREP:
            from sacre_desktop.gui.screens.prep.screen import PrepScreen

            return PrepScreen
        case Where.CAMPAIGN:
            from sacre_desktop.gui.screens.campaign.screen import CampaignScreen

            return CampaignScreen


class MainWindow(QMainWindow):
    """Owns the open campaign. Each campaign gets a new Context and new screens."""

    def __init__(self, campaign: Campaign, preferences: Preferences, random: Random | None = None) -> None:
        super().__init__()
        self.preferences = preferences
        self._random = random or Random()
        self._screens: dict[Where, Screen] = {}
        self.page: QWidget | None = None
        self._ui = Ui_MainWindow()
        self._ui.setupUi(self)
        keys = {action: action(partial(self._trigger, action)) for action in window_actions.TABLE if action.key}
        history = keys.pop(window_actions.UNDO), keys.pop(window_actions.REDO)
        (self._dice_key,) = add_shortcuts(self, keys.pop(window_actions.ROLL_DICE))
        add_shortcuts(self, *keys.values())
        self._history_keys = add_shortcuts(self, *history)
        for key in self._history_keys:
            # Held down, it would run through the places that it stops to show.
            key.setAutoRepeat(False)
        take_down = window_actions.TAKE_DOWN(lambda: self.context.show_players(None))
        turn = window_actions.NEXT_PAGE(lambda: self.context.turn_handout())
        self._status = StatusBar(self._ui.status_row, *history, take_down, turn)
        self._fill_top_bar()
        self._restore_geometry()
        self.setAcceptDrops(True)
        self._take(campaign)
        if self.menu_bar.isNativeMenuBar():
            # macOS hides a menu for as long as it is empty, so it would never be asked to fill itself.
            for menu in self.menu_bar.findChildren(Menu):
                menu.aboutToShow.emit()

    def switch_to(self, campaign: Campaign) -> Context:
        """Close the open campaign and show this one."""
        self._release()
        self._take(campaign)
        return self.context

    def screen_for(self, where: Where) -> Screen:
        """Returns that screen, imported and built on first use."""
        if where not in self._screens:
            self._screens[where] = _screen_class(where)(self.context, self._ui.screens)
            self._ui.screens.addWidget(self._screens[where])
        return self._screens[where]

    @property
    def where(self) -> Where:
        return list(Where)[self._ui.screen_tabs.currentIndex()]

    def print_here(self) -> None:
        shown = self.page or self.screen_for(self.where)
        self.context.open_print(shown.print_request() if isinstance(shown, Screen) else PrintRequest("sheets"))

    def open_palette(self) -> None:
        from sacre_desktop.gui.shell.palette import Palette

        self.context.flush()
        shown = self.page or self.screen_for(self.where)
        # A theme cannot be turned off, and a word of the last step's title must not find « Annuler ».
        of_window = [replace(action, ticked=None, subject="") for action in self.menus.every_action()]
        here = shown.available_actions() if isinstance(shown, Screen) else []
        Palette(self.context, [*here, *of_window], self._run_in).open()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            if not self.files.may_leave(self.close):
                event.ignore()
                return
            self.preferences.set("geometry", bytes(self.saveGeometry().toHex().data()).decode())
            self._release()
        event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dragged_file(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dragged_file(event.mimeData()):
            # As a copy, so that the file stays where it is; and later, since the file manager waits for this call.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            QTimer.singleShot(0, self, lambda: take_file(self.context, path))

    def _fill_top_bar(self) -> None:
        tabs = self._ui.screen_tabs
        tabs.setExpanding(False)
        tabs.setUsesScrollButtons(False)
        for where in Where:
            tabs.setTabToolTip(tabs.addTab(where.title), tooltip(window_actions.GO_TO[where].cap))
        tabs.currentChanged.connect(self._tab_chosen)
        self.menu_bar = QMenuBar(self)
        self.menu_bar.setAccessibleName("Menus")
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for title in TITLES:
            self.menu_bar.addMenu(Menu(self.menu_bar, partial(self._menu_entries, title), title))
        search = action_button(window_actions.SEARCH(self.open_palette), "flat", text="Rechercher")
        self._ui.top_row.addWidget(self.menu_bar, 0, Qt.AlignmentFlag.AlignVCenter)
        self._ui.top_row.addWidget(search)

    def _in_front(self) -> tuple[Where, View]:
        return self.where, self.screen_for(self.where).view()

    def _menu_entries(self, title: str) -> list[Action | None]:
        return self.menus.entries(title)

    def _trigger(self, action: Action) -> None:
        # Undo and redo come first, since listing the menus reads the recent files from the disk.
        self._run_among(action, chain(self.menus.history(), self.menus.every_action()))

    def _run_in(self, where: Where, action: Action) -> None:
        self.context.go(where)
        self._run_among(action, self.screen_for(where).available_actions())

    def _run_among(self, action: Action, available: Iterable[Action]) -> None:
        if bound := next((each for each in available if each == action), None):
            bound.run()
        else:
            self.context.refuse(f"{quote(action.title.rstrip('…'))} n’est pas possible pour l’instant.")

    def _tab_chosen(self) -> None:
        by_arrow_keys = self._ui.screen_tabs.hasFocus()
        self.context.go(self.where)
        if by_arrow_keys:
            self._ui.screen_tabs.setFocus()

    def _restore_geometry(self) -> None:
        saved = QByteArray.fromHex(self.preferences.get("geometry", "").encode(errors="replace"))
        if not self.restoreGeometry(saved) and self.screen().availableSize().width() <= self.width():
            # Resized first, or it would be laid out at one size and then at the other.
            self.resize(self.screen().availableSize())
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _take(self, campaign: Campaign) -> None:
        self.context = Context(campaign, self, self.preferences, self._random, self.switch_to)
        self.files = Files(self.context)
        self.guard = Guard(self.context, back_up=not self.files.is_demo)
        search, print_here = window_actions.SEARCH(self.open_palette), window_actions.PRINT(self.print_here)
        self.menus = Menus(self.context, self.files, Undoing(self.context, self._in_front), search, print_here)
        self.context.print_asked.connect(self._open_print)
        self.context.triggered.connect(self._trigger)
        self.context.handout_changed.connect(self._show_handout)
        self.context.changed.connect(self._show_campaign)
        self.guard.status_changed.connect(self._show_saving)
        self.context.went.connect(self._show_screen)
        self.context.page_changed.connect(self._show_page)
        self.files.remember()
        self._show_campaign()
        self._ui.screens.show()
        self.context.go(FIGHT if self.context.state.current_fight else CHARACTERS)

    def _release(self) -> None:
        self.context.flush()
        self._show_page(None)
        # Hidden while the campaign is still open, since losing the focus can make a field save.
        self._ui.screens.hide()
        for screen in self._screens.values():
            self._ui.screens.removeWidget(screen)
            screen.deleteLater()
        self._screens.clear()
        self.context.close()
        self.files.discard_demo()
        self.context.deleteLater()

    def _open_print(self, request: PrintRequest) -> None:
        from sacre_desktop.gui.features.printing.dialog import PrintDialog

        PrintDialog(self.context, request).open()

    def _show_handout(self) -> None:
        self._status.show_handout(self.context.handout)
        if self.context.handout:
            from sacre_desktop.gui.screens.players.window import open_players_screen

            open_players_screen(self.context)

    def _show_history(self) -> None:
        # Under a page, an undo would change what the GM cannot see.
        self.menus.history_enabled = self.page is None
        self._enable_dice_key()
        history = self.menus.history()
        self._status.show_history(*history)
        for shortcut, action in zip(self._history_keys, history, strict=True):
            shortcut.setEnabled(action.enabled)

    def _enable_dice_key(self) -> None:
        """A page may take letters to choose by name, and a fight has its own L, which writes in its journal."""
        fighting = self.where is FIGHT and self.context.state.current_fight is not None
        self._dice_key.setEnabled(self.page is None and not fighting)

    def _show_campaign(self) -> None:
        self.setWindowTitle(f"{self.context.state.settings.name} — Le Sacre")
        self._show_history()
        self._show_saving()

    def _show_saving(self) -> None:
        status, is_warning = self.guard.status()
        if self.files.is_demo:
            status, is_warning = "Démonstration · rien n’est conservé, sauf par Fichier › Enregistrer une copie", False
        elif self.files.is_provisional and not is_warning:
            status, is_warning = "Campagne provisoire · rouvrez la vôtre par Fichier › Campagnes récentes", True
        self._status.show_file(self.context.campaign.path, status, is_warning)

    def _show_screen(self, where: Where, target: object) -> None:
        self._show_page(None)
        with QSignalBlocker(self._ui.screen_tabs):
            self._ui.screen_tabs.setCurrentIndex(list(Where).index(where))
        self._enable_dice_key()
        screen = self.screen_for(where)
        self._ui.screens.setCurrentWidget(screen)
        screen.catch_up()
        give_focus(screen)
        if target is not None:
            screen.reveal(target)
        fight = self.context.state.current_fight
        if where is FIGHT and self.isVisible() and not (fight and fight.rulings):
            ask_profile_if_due(self.context)

    def _show_page(self, page: QWidget | None) -> None:
        old, self.page = self.page, page
        if old is page:
            return
        if page:
            self._ui.pages.addWidget(page)
        self._ui.pages.setCurrentWidget(page or self._ui.screens_page)
        if old:
            self._ui.pages.removeWidget(old)
            old.deleteLater()
        self._show_history()
        give_focus(page or self.screen_for(self.where))
