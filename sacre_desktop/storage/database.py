"""An open campaign file, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, StaticPool
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import create_engine

from ..rules.names import quote
from . import files
from .faults import Unwritable, explained, gone
from .migrations import LADDER, climb, version_of


def wrap(driver: sqlite3.Connection) -> Connection:
    return create_engine("sqlite://", creator=lambda: driver, poolclass=StaticPool).connect()


class Database:
    """No lock is held between transactions, so a crash leaves none and other windows are never in the way."""

    def __init__(self, path: Path, *, read_only: bool) -> None:
        self.path, self.read_only = path, read_only
        self._attach()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with explained(self.path, writing=False):
            self._follow_replacement()
            with self._transaction("BEGIN"):
                yield self._connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Committed, and on disk, when the block ends."""
        if self.read_only:
            raise Unwritable(f"Le fichier {quote(self.path.name)} est ouvert en lecture seule.")
        with explained(self.path, writing=True):
            if not self._follow_replacement():
                raise gone(self.path)
            with self._transaction("BEGIN IMMEDIATE"):
                yield self._connection

    def copy_to(self, path: Path) -> None:
        files.copy(self._driver, self.path, path, replace=True)

    def close(self) -> None:
        with suppress(SQLAlchemyError):
            self._connection.close()
        self._driver.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self._driver.execute(begin)
        try:
            yield
            self._driver.commit()
        except BaseException:
            with suppress(sqlite3.Error):
                self._driver.rollback()
            raise

    def _attach(self) -> None:
        identity = self._identify()
        driver = files.connect_to_campaign(self.path)
        if version_of(driver) < len(LADDER):
            with closing(driver):
                driver = self._migrated(driver)
        self._identity, self._driver, self._connection = identity, driver, wrap(driver)

    def _migrated(self, old: sqlite3.Connection) -> sqlite3.Connection:
        with explained(self.path, writing=True):
            if self.read_only:
                in_memory = sqlite3.connect(":memory:", isolation_level=None)
                old.backup(in_memory)
                climb(in_memory)
                return in_memory
            climb(old)
        return files.connect_to_campaign(self.path)

    def _identify(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_dev, status.st_ino

    def _follow_replacement(self) -> bool:
        """A synced folder or a restore puts another file under the same name. False if there is none at all."""
        identity = self._identify()
        if identity not in (None, self._identity):
            driver, connection = self._driver, self._connection
            self._attach()
            with suppress(SQLAlchemyError):
                connection.close()
            driver.close()
        return identity is not None
