"""The players' screen: a window that only shows, so that the GM's keyboard stays with the fight."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
    QShortcut,
)
from PySide6.QtWidgets import QApplication, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.handout import Handout
from sacre_desktop.gui.players.painting import paint_view
from sacre_desktop.gui.widgets import STRETCH, Button, column, holder, row
from sacre_desktop.rules.combat.players_view import PlayersView, players_view
from sacre_desktop.text.players import spoken

FULL_SCREEN_KEY = "F11"
_BUTTONS_MS = 4000


def players_screen(context: Context) -> "PlayersScreen | None":
    """The one that is open on this campaign."""
    windows = (each for each in QApplication.topLevelWidgets() if isinstance(each, PlayersScreen))
    return next((each for each in windows if each.context is context and each.isVisible()), None)


def toggle_players_screen(context: Context) -> None:
    """It fills the second screen if there is one."""
    if screen := players_screen(context):
        screen.close()
        return
    screen = PlayersScreen(context)
    screen.show()
    if screen.isFullScreen():
        context.notify(f"L’écran des joueurs occupe le second écran. {FULL_SCREEN_KEY} le met en fenêtre.")
    else:
        context.notify(f"Faites glisser l’écran des joueurs sur le téléviseur, puis {FULL_SCREEN_KEY} : plein écran.")


def show_handout(context: Context, handout: Handout | None) -> None:
    if handout and not players_screen(context):
        toggle_players_screen(context)
    if screen := players_screen(context):
        screen.handout = handout
        screen.update()


class PlayersScreen(QWidget):
    """It has no parent, so that it neither floats over the GM's window nor is minimised with it."""

    def __init__(self, context: Context) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.context = context
        self.view = PlayersView("", ())
        self.handout: Handout | None = None
        self.setWindowTitle("Écran des joueurs — Le Sacre")
        self.setAccessibleName("Écran des joueurs")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 270)
        self._fill = Button("Plein écran", self.toggle_full_screen, key=FULL_SCREEN_KEY)
        self._buttons = holder(row(self._fill, Button("Fermer", self.close)))
        column(row(STRETCH, self._buttons), STRETCH, margins=12, on=self)
        self._buttons.hide()
        self.setMouseTracking(True)
        self._stillness = QTimer(self, singleShot=True, interval=_BUTTONS_MS)
        self._stillness.timeout.connect(self._buttons.hide)
        self._shortcut = QShortcut(QKeySequence(FULL_SCREEN_KEY), context.window)
        # The lambda also keeps this parentless window alive for as long as its shortcut.
        self._shortcut.activated.connect(lambda: self.toggle_full_screen())
        context.changed.connect(self._refresh)
        context.closing.connect(self.close)
        theme.signals.changed.connect(self.update)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._give_way)
        self._refresh()
        self._take_place(next((each for each in application.screens() if each is not context.window.screen()), None))

    def toggle_full_screen(self) -> None:
        # showFullScreen() would take the keyboard.
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._fill.set_text("En fenêtre" if self.isFullScreen() else "Plein écran")

    def _take_place(self, second: QScreen | None) -> None:
        room = (second or self.context.window.screen()).availableGeometry()
        self.resize(room.size() * 0.6)
        self.move(room.center() - self.rect().center())
        if second:
            self.setScreen(second)
            self.toggle_full_screen()

    def _give_way(self) -> None:
        """With the TV unplugged, it would cover the GM's own screen."""
        if self.isFullScreen() and len(QGuiApplication.screens()) < 2:
            self.toggle_full_screen()

    def _refresh(self) -> None:
        if (view := players_view(self.context.state)) != self.view:
            self.view = view
            self.setAccessibleDescription(spoken(self.context.book, view))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_view(painter, self.rect(), self.context.book, self.view)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._buttons.show()
        self._stillness.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._shortcut.setEnabled(False)
        self._shortcut.deleteLater()
        super().closeEvent(event)
