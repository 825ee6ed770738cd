"""Who gets the keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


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
