"""Loading the large libraries is most of a start. This makes it shorter."""

import builtins
import gc
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any


@contextmanager
def lasting() -> Iterator[None]:
    """For a block whose objects live to the end: the collector leaves them alone, meanwhile and afterwards."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def load_qt() -> None:
    """Without PySide6's import hook, which reads the source of every later module in search of `__feature__`."""
    plain = builtins.__import__
    importlib.import_module("PySide6.QtGui")
    builtins.__import__ = plain


def load_sql() -> None:
    """Without asyncio and the network modules under it, which SQLAlchemy imports for drivers that are not ours."""
    stand_in = _Postponed("asyncio")
    sys.modules.setdefault("asyncio", stand_in)
    try:
        importlib.import_module("sqlalchemy.dialects.sqlite")
    finally:
        stand_in.withdraw()


class _Postponed(ModuleType):
    """Imports the real module the day that it is used."""

    def withdraw(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]

    def iscoroutine(self, value: object) -> object:
        """The one name that SQLAlchemy reads while it loads."""
        return self.__getattr__("iscoroutine")(value)

    def __getattr__(self, name: str) -> Any:
        self.withdraw()
        return getattr(importlib.import_module(self.__name__), name)
