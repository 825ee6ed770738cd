"""The settings that this computer remembers between runs, apart from any campaign."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLockFile, QSettings

from sacre_desktop import locations
from sacre_desktop.gui.theme import theme

RECENT_FILES = 8
_LOCK_MS = 1000
_Value = TypeVar("_Value")


class Preferences:
    """JSON values by key, in an INI file. A missing or broken value reads as its default."""

    def __init__(self) -> None:
        self._settings = QSettings(str(locations.config_folder() / "preferences.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: _Value) -> _Value:
        """The stored value if it has the type of `default`."""
        try:
            value: _Value = json.loads(str(self._settings.value(key)))
        except (ValueError, RecursionError):
            return default
        return value if type(value) is type(default) else default

    def set(self, key: str, value: object) -> None:
        self._settings.setValue(key, json.dumps(value))
        self._settings.sync()

    def update(self, key: str, make: Callable[[], object]) -> None:
        """Stores `make()`, which may read what other processes have stored: none of them updates meanwhile."""
        with suppress(OSError):
            locations.config_folder().mkdir(parents=True, exist_ok=True)
        lock = QLockFile(str(locations.config_folder() / "update.lock"))
        lock.tryLock(_LOCK_MS)
        try:
            self._settings.sync()
            self.set(key, make())
        finally:
            lock.unlock()

    def look(self) -> tuple[str, int]:
        """The arguments of `theme.apply`."""
        mode, size = self.get("theme", "system"), self.get("text_size", 100)
        return mode if mode in theme.MODES else "system", size if size in theme.TEXT_SIZES else 100

    def folder(self, key: str) -> Path:
        """The one stored there if it still exists, else the user's documents."""
        wanted = (self.get(key, ""), str(locations.documents_folder()))
        # Unlike Path.is_dir, os.path.isdir never raises.
        return Path(next(filter(os.path.isdir, wanted), Path.home()))

    def recent_files(self) -> list[Path]:
        """Latest first. On a first start, the campaigns that an earlier installation has left."""
        self._settings.sync()
        stored: list[object] = self.get("recent_files", []) or [str(each) for each in locations.former_campaigns()]
        return [Path(each) for each in stored if isinstance(each, str) and each and "\0" not in each]

    def last_campaign(self) -> Path | None:
        return next((path for path in self.recent_files() if path != locations.provisional_campaign()), None)

    def remember_file(self, path: Path, rank: int = 0) -> None:
        def listed() -> list[str]:
            files = [each for each in self.recent_files() if each != path.absolute()]
            files.insert(rank, path.absolute())
            return [str(each) for each in files[:RECENT_FILES]]

        if listed() != self.get("recent_files", [""]):
            self.update("recent_files", listed)
