"""Fonts, icons and pictures, shared by the window and the printed pages."""

import builtins

import PySide6  # noqa: F401

# PySide6 hooks each later import to read and keep the module's source, for `__feature__` switches that we do not use.
# Its probing also makes a circular import in pydantic.
builtins.__import__ = vars(builtins)["__orig_import__"]
