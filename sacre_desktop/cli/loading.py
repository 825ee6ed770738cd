"""Loading the large libraries is most of a start. This makes it a fifth shorter."""

import builtins
import gc
import importlib
from collections.abc import Iterator
from contextlib import contextmanager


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
