"""Who gets the keyboard."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLayout, QScrollArea, QWidget


def tab_stops(screen: QWidget) -> list[QWidget]:
    """The controls inside `screen` that Tab can reach now, in its order."""
    stops = []
    each = screen.nextInFocusChain()
    while each is not None and each is not screen:
        takes_tab = each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()
        if takes_tab and screen.isAncestorOf(each) and each.isVisibleTo(screen) and each.isEnabled():
            stops.append(each)
        each = each.nextInFocusChain()
    return stops


def give_focus(screen: QWidget) -> None:
    """To the screen's focus proxy, else to the control that had it last, else to its first."""
    last = screen.focusWidget()
    if screen.focusProxy():
        screen.setFocus()
    elif last and last is not screen and last.isVisibleTo(screen) and last.isEnabled():
        last.setFocus()
    else:
        next(iter(tab_stops(screen)), screen).setFocus()


def order_tabs(screen: QWidget) -> None:
    """Makes Tab follow the layouts. Qt's own order is that of creation, which rows made later would break."""
    for first, second in pairwise(_controls(screen)):
        QWidget.setTabOrder(first, second)


def _controls(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _controls(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from _controls(part.widget())
    elif isinstance(part, QAbstractButton):
        # Even one that Tab skips for now: in a group, the stop moves with the choice.
        yield part
    elif part is not None and part.layout() is not None:
        yield from _controls(part.layout())
    elif part is not None and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
