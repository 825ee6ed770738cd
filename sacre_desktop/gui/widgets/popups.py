"""Popups for a GM who types without looking."""

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, Qt
from PySide6.QtGui import QCursor, QHoverEvent
from PySide6.QtWidgets import QMenu, QWidget


def take_over(popup: QWidget) -> None:
    """Call it once the popup is shown."""
    # Under X11, the keys queued for a popup that holds the keyboard die with it. Qt passes it the window's anyway.
    popup.windowHandle().setKeyboardGrabEnabled(False)
    if owner := popup.parentWidget():
        _end_hover(owner.window())


def _end_hover(window: QWidget) -> None:
    """While a popup is open, Qt does not tell the control under the mouse that it has left, so it would stay lit."""
    if lit := window.childAt(window.mapFromGlobal(QCursor.pos())):
        outside = QPointF(-1, -1)
        lit.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        QCoreApplication.sendEvent(lit, QHoverEvent(QEvent.Type.HoverLeave, outside, outside, outside))


class Menu(QMenu):
    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        if visible:
            take_over(self)
