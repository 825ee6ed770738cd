"""Start the window."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from sacre_desktop import locations
from sacre_desktop.campaign import Campaign
from sacre_desktop.gui.core.preferences import Preferences
from sacre_desktop.gui.features.safety import files
from sacre_desktop.gui.features.safety.rescue import back_up_unsaved_text
from sacre_desktop.gui.features.safety.shutdown import save_on_shutdown
from sacre_desktop.gui.shell.errors import ErrorReporter, log_native_crashes
from sacre_desktop.gui.shell.main_window import MainWindow
from sacre_desktop.gui.theme import theme
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.world import Settings

_AFTER_START_MS = 1000


def start(path: Path | None, demo: bool) -> MainWindow:
    app = QApplication([locations.APP_FOLDER])
    app.setDesktopFileName(locations.APP_FOLDER)
    app.setWindowIcon(QIcon(str(locations.resource("icon.svg"))))
    log_native_crashes()
    window = open_window(path, demo)
    save_on_shutdown(app, lambda: back_up_unsaved_text(window.context))
    sys.excepthook = ErrorReporter(app).report
    QTimer.singleShot(_AFTER_START_MS, window, _load_palette)
    if sys.platform == "darwin":
        app.installEventFilter(FinderOpener(window))
    return window


def _load_palette() -> None:
    """Reads what Ctrl+K needs before it is pressed: its modules, and the chest's tables."""
    from sacre_desktop.gui.shell import palette  # noqa: F401
    from sacre_desktop.transfer.chest_pages import chest_pages

    chest_pages()


def serve(window: MainWindow) -> int:
    """Show the window until it is closed, and return the exit status."""
    status = QApplication.exec()
    window.close()
    return status


def open_window(path: Path | None, demo: bool = False) -> MainWindow:
    """On the demo, or that file, or the last campaign. If it cannot be opened, on the provisional one, saying why."""
    preferences = Preferences()
    theme.apply(*preferences.look())
    wanted = path or preferences.last_campaign() or next(filter(os.path.lexists, _default_paths()), None)
    failure = None
    try:
        campaign = files.demo_campaign() if demo else Campaign.open(wanted) if wanted else _first_campaign()
    except Refusal as refusal:
        campaign, failure = files.provisional_campaign(), refusal
    window = MainWindow(campaign, preferences)
    window.show()
    if wanted and failure:
        window.files.report_unopened(wanted, failure)
    return window


def _default_paths() -> list[Path]:
    return [folder / f"{Settings.name}.sacre" for folder in (locations.campaigns_folder(), locations.data_folder())]


def _first_campaign() -> Campaign:
    for path in _default_paths():
        with suppress(Refusal):
            return Campaign.open(path, create=True)
    return files.throw_away_campaign(Settings.name)


class FinderOpener(QObject):
    """macOS hands over a double-clicked file as an event. It sends Python's own script that way too."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file().lower().endswith(".sacre"):
            self._window.files.open(Path(event.file()))
        return False
