"""Decides when the open campaign is backed up, and where."""

import time
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.preferences import Preferences
from sacre_desktop.gui.features.safety.background import in_background
from sacre_desktop.storage import backups
from sacre_desktop.storage.faults import FileFault

SECONDS_BETWEEN_BACKUPS = 15 * 60
_AFTER_THE_REPAINT_MS = 200
_SECOND_FOLDER = "second_backup_folder"


def second_folder(preferences: Preferences) -> Path | None:
    named = preferences.get(_SECOND_FOLDER, "")
    return Path(named) if named and "\0" not in named else None


def searched_roots(preferences: Preferences) -> list[Path]:
    second = second_folder(preferences)
    return [*backups.local_roots(), *([backups.second_root(second)] if second else [])]


class BackupSchedule(QObject):
    """Backs up on opening, on closing, and with the first step a quarter of an hour after the last backup."""

    finished = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self.faults: list[FileFault] = []
        """The causes of the last attempt's failure, in each folder where it failed."""
        self.second_is_absent = False
        """Whether the last attempt found the second folder missing."""
        self._last = time.time()
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_THE_REPAINT_MS)
        self._soon.timeout.connect(self.back_up)
        # Counted from when the window is built, which alone can take that long.
        QTimer.singleShot(0, self._soon, self._soon.start)
        context.campaign.subscribe(self._stepped)
        context.closing.connect(self.back_up)

    @staticmethod
    def of(context: Context) -> "BackupSchedule | None":
        """The demo has none."""
        return next((child for child in context.children() if isinstance(child, BackupSchedule)), None)

    def set_second_folder(self, folder: Path | None) -> None:
        self._context.preferences.set(_SECOND_FOLDER, str(folder or ""))
        self.back_up()

    def back_up(self) -> None:
        self._soon.stop()
        self._last = time.time()
        in_background(
            partial(_back_up, self._context.campaign.path, second_folder(self._context.preferences)), self, self._done
        )

    def _stepped(self) -> None:
        if abs(time.time() - self._last) >= SECONDS_BETWEEN_BACKUPS and not self._soon.isActive():
            self._soon.start()

    def _done(self, outcome: tuple[list[FileFault], bool]) -> None:
        self.faults, self.second_is_absent = outcome
        self.finished.emit()


def _back_up(path: Path, second: Path | None) -> tuple[list[FileFault], bool]:
    """The faults, and whether the second folder is absent."""
    now, faults = datetime.now(), []
    try:
        backups.on_this_computer(lambda root: backups.take(path, root, now))
    except FileFault as fault:
        faults.append(fault)
    absent = second is not None and not is_there(second)
    try:
        if second and not absent:
            backups.take(path, backups.second_root(second), now)
    except FileFault as fault:
        faults.append(fault)
    return faults, absent


def is_there(folder: Path) -> bool:
    """A stick may be absent, and that is no fault."""
    try:
        return folder.is_dir()
    except OSError:
        return False
