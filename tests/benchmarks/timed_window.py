"""A window under timed keys. Only what the command imports is imported, so that a first key pays its real cost."""

import statistics

from tests.benchmarks.timing import seconds

# isort: split
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from sacre_desktop.cli.loading import collector_paused
from sacre_desktop.gui.shell.app import start

SAMPLES = 15
CONTROL = Qt.KeyboardModifier.ControlModifier


class TimedWindow:
    def __init__(self, window):
        self.window, self.context = window, window.context
        window.showNormal()
        window.resize(1366, 740)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        """The time until it is drawn."""
        front = QApplication.activePopupWidget() or self.window

        def act():
            QTest.keyClick(front.focusWidget() or front, key, modifier)
            QApplication.processEvents()
            QApplication.processEvents()

        return seconds(act)

    def edit(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        before = self.context.state
        took = self.press(key, modifier)
        assert self.context.state is not before
        self.context.undo()
        return took


def first_palette(path):
    """In a new process: its time, and that of the next turn, saved and drawn."""
    with collector_paused():  # As the command opens its window.
        table = TimedWindow(start(path, False))
    table.window.activateWindow()
    QTest.qWait(1500)
    key = statistics.median(table.edit(Qt.Key.Key_N) for _ in range(SAMPLES))
    first = table.press(Qt.Key.Key_K, CONTROL) + table.press("b")
    QApplication.activePopupWidget().close()
    table.window.close()
    return first, key
