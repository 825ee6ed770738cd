"""Tab follows the layout, however late a row was added to it."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def order_tabs(screen: QWidget) -> None:
    for first, second in pairwise(_stops(screen)):
        QWidget.setTabOrder(first, second)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _stops(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from _stops(part.widget())
    elif part is not None and part.layout() is not None:
        yield from _stops(part.layout())
    elif part is not None and (part.focusPolicy() & Qt.FocusPolicy.TabFocus or part.property("kind") == "segment"):
        yield part
