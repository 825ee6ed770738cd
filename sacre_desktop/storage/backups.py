"""Backups: whole campaign files, checked before they get their name, in one folder per campaign file."""

import os
import re
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from .. import locations
from . import files
from .faults import FileFault, damaged, explained

LATEST_KEPT = 10
_ONE_KEPT_PER = (
    (timedelta(days=2), "%Y-%m-%d %H"),
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(weeks=13), "%G week %V"),
    (timedelta.max, "%Y-%m"),
)
_TIME = "%Y-%m-%d %Hh%Mm%S.%f"
_BEFORE_MIGRATION = " avant migration"
_NAME = re.compile(rf"(\S+ \S+) ([0-9a-f]+)({_BEFORE_MIGRATION})?\.sacre")
_CLOCK_SLACK = timedelta(hours=2)


class Backup(NamedTuple):
    at: datetime
    path: Path
    campaign: str
    before_migration: bool


def own_shelf() -> Path:
    return locations.data_folder() / "Sauvegardes"


def second_shelf(folder: Path) -> Path:
    return folder / "Sauvegardes du Sacre"


def folder_of(path: Path, shelf: Path) -> Path:
    """Named after the path, which is all that is known of a file too damaged to be read."""
    return shelf / f"{locations.file_stem(path.stem)} {zlib.crc32(os.fsencode(os.path.realpath(path))):08x}"


def take(path: Path, shelf: Path, now: datetime, *, before_migration: bool = False) -> Backup:
    """Backs up that campaign file, unless the newest backup already holds the same, and thins the older ones.

    It has a connection of its own, for any thread. Raises `Damaged` if the campaign fails SQLite's check.
    """
    folder = folder_of(path, shelf)
    # Not `connect_to_campaign`: closing the file that it peeks at would release the locks of the window's thread.
    with explained(path, writing=False), closing(files.connect(path)) as source:
        campaign, stamp = _identity(source, path)
        earlier = [backup for backup in _in(folder) if backup.campaign == campaign]
        if earlier and not before_migration and _holds(earlier[0], stamp):
            return earlier[0]
        name = f"{now.strftime(_TIME)} {campaign}{_BEFORE_MIGRATION if before_migration else ''}.sacre"
        backup = Backup(now, folder / name, campaign, before_migration)
        with explained(folder, writing=True):
            folder.mkdir(parents=True, exist_ok=True)
        files.copy(source, path, backup.path, replace=True)
    with suppress(OSError):
        os.utime(backup.path, (now.timestamp(),) * 2)
        _clear(folder, superfluous([backup, *earlier], now), now)
    return backup


def superfluous(backups: list[Backup], now: datetime) -> list[Backup]:
    """Of those, newest first, all but the latest few and the last of each hour, day, week or month as they age."""
    periods, spare = set(), []
    for rank, backup in enumerate(backups):
        period = next(backup.at.strftime(form) for age, form in _ONE_KEPT_PER if now - backup.at < age)
        if period in periods and rank >= LATEST_KEPT and not backup.before_migration:
            spare.append(backup)
        periods.add(period)
    return spare


def find(path: Path, shelves: Iterable[Path], campaign: str | None = None) -> list[Backup]:
    """Newest first: those made of that path, and those of the same campaign under a former name or place."""
    found: list[Backup] = []
    for shelf in shelves:
        own = folder_of(path, shelf)
        found += _in(own)
        with suppress(OSError):
            others = [folder for folder in shelf.iterdir() if folder != own]
            found += (backup for folder in others for backup in _in(folder) if backup.campaign == campaign)
    return sorted(found, reverse=True)


def last_good(path: Path, shelves: Iterable[Path]) -> Backup | None:
    """For a file that cannot be opened."""
    return next((backup for backup in find(path, shelves) if _is_whole(backup)), None)


def _in(folder: Path) -> list[Backup]:
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if parts := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(parts[1], _TIME), path, parts[2], bool(parts[3])))
    return sorted(found, reverse=True)


def _identity(connection: sqlite3.Connection, path: Path) -> tuple[str, int]:
    row = connection.execute("SELECT campaign, stamp FROM head").fetchone()
    if row is None or not re.fullmatch("[0-9a-f]{16}", str(row[0])):
        raise damaged(path)
    return row[0], row[1]


def _is_whole(backup: Backup) -> bool:
    with (
        suppress(FileFault),
        explained(backup.path, writing=False),
        closing(files.connect_to_campaign(backup.path)) as connection,
    ):
        files.ensure_whole(connection, backup.path)
        return True
    return False


def _holds(backup: Backup, stamp: int) -> bool:
    with suppress(FileFault, sqlite3.Error), closing(files.connect(backup.path)) as connection:
        return _identity(connection, backup.path)[1] == stamp and _is_whole(backup)
    return False


def _clear(folder: Path, spare: list[Backup], now: datetime) -> None:
    for backup in spare:
        # One that was written to later has been opened as a campaign, and played in.
        if _written(backup.path) < backup.at + _CLOCK_SLACK:
            backup.path.unlink()
    for left_by_a_crash in folder.glob(".*.part"):
        if _written(left_by_a_crash) < now - _CLOCK_SLACK:
            left_by_a_crash.unlink()


def _written(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime)
