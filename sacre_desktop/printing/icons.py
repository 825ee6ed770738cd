"""Lucide's icons, as vectors, for the window and the pages."""

from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from PySide6.QtSvg import QSvgRenderer


@cache
def _archive() -> ZipFile:
    return ZipFile(str(files("lucide") / "lucide.zip"))


def vector_icon(name: str, color: str, stroke: float = 2) -> QSvgRenderer:
    """`stroke` is the width of its lines, out of 24 for the whole icon."""
    source = _archive().read(f"{name}.svg").replace(b"currentColor", color.encode())
    return QSvgRenderer(source.replace(b'stroke-width="2"', f'stroke-width="{stroke}"'.encode()))
