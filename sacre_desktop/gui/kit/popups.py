"""Popups for a GM who types without looking."""

from PySide6.QtWidgets import QMenu, QWidget


def release_keyboard(popup: QWidget) -> None:
    """Under X11, the keys queued for a popup that holds the keyboard die with it. Qt passes it the window's anyway."""
    popup.windowHandle().setKeyboardGrabEnabled(False)


class Menu(QMenu):
    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        if visible:
            release_keyboard(self)
