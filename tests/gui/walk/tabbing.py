"""Goes round a window with the Tab key."""

from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QScrollArea, QTextBrowser

from tests.gui.contrast import contrast
from tests.gui.walk.checks import ancestors, describe, is_control, pixels, place_of, shown

_MOST_LINKS = 50
_SMALLEST_MARK = 30
"""In pixels: more than a text cursor."""


def tab_faults(window, proven):
    """`proven` holds the kinds of control whose focus has been seen to show; they are not photographed again."""
    wanted = [
        each
        for each in shown(window)
        if is_control(each) and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    if not wanted:
        return
    start, stops = window.focusWidget(), []
    if start is None:
        yield "nothing has the keyboard"
    while (stop := _tab(window)) not in stops:
        stops.append(stop)
        if stop.visibleRegion().isEmpty():
            QApplication.processEvents()
        if stop.visibleRegion().isEmpty():
            yield f"Tab goes to {describe(stop)}, which is out of sight"
        elif _kind(stop) not in proven and len(wanted) > 1 and not _is_empty_list(stop):
            proven.add(_kind(stop))
            if not _shows_focus(stop):
                yield f"{describe(stop)} does not show that it has the keyboard"
    if stop is not stops[0] or (len(stops) == 1 and len(set(map(_group, wanted))) > 1):
        yield f"Tab does not come back: it is caught at {describe(stop)}"
    reached = {_group(each) for each in stops}
    yield from (f"Tab never reaches {describe(each)}" for each in wanted if _group(each) not in reached)
    yield from _disorder(stops)
    if start:
        start.setFocus()


def _tab(window):
    """In a page of text, Tab first goes from link to link."""
    former = window.focusWidget() or window
    for _ in range(_MOST_LINKS if isinstance(former, QTextBrowser) else 1):
        QTest.keyClick(former, Qt.Key.Key_Tab)
        if window.focusWidget() is not former:
            break
    return window.focusWidget() or window


def _group(control):
    """The arrows, not Tab, go from one to the next of the buttons that exclude each other."""
    return (control.group() if isinstance(control, QAbstractButton) else None) or control


def _is_empty_list(control):
    return isinstance(control, QAbstractItemView) and not control.model().rowCount()


def _kind(control):
    checked = isinstance(control, QAbstractButton) and control.isChecked()
    return type(control), control.property("kind"), control.property("role"), checked


def _shows_focus(control):
    def photograph():
        return pixels(control.window().grab(place_of(control)).toImage(), QRectF(control.rect()))

    focused = photograph()
    control.clearFocus()
    blurred = photograph()
    control.setFocus(Qt.FocusReason.TabFocusReason)
    changes = [pair for pair in zip(focused, blurred, strict=False) if pair[0] != pair[1]]
    plain = {pair for pair in set(changes) if contrast(*(QColor(each & 0xFFFFFF).name() for each in pair)) >= 2}
    return sum(pair in plain for pair in changes) >= _SMALLEST_MARK


def _disorder(stops):
    """Tab goes right or down, or up to a column further right, but for the one step that starts the round again."""
    backwards = []
    for first, second in pairwise([*stops, stops[0]]):
        here, there = _place_beside(first, second), _place_beside(second, first)
        if there.top() < here.bottom() and there.left() <= here.left() and first is not second:
            backwards.append(f"from {describe(first)} to {describe(second)}")
    if len(backwards) > 1:
        yield f"Tab goes backwards {' and '.join(backwards)}"


def _place_beside(control, other):
    """Seen from outside, what scrolls stands where its area does."""
    areas = [each for each in ancestors(control) if isinstance(each, QScrollArea) and not each.isAncestorOf(other)]
    return place_of(areas[-1] if areas else control)
