"""A passing message over the bottom of the window, which takes neither the focus nor a key."""

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets import label, restyle, row
from sacre_desktop.gui.widgets.labels import key_name

_SHORTEST_MS, _MS_PER_LETTER, _LONGEST_TEXT = 4000, 55, 600


class Notice(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        restyle(self, role="notice")
        self._window = window
        self._label = label(wrap=True)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        row(self._label, margins=(14, 9, 14, 9), on=self)
        self.hide()

    @classmethod
    def of(cls, window: QWidget) -> "Notice":
        """The window's one notice."""
        return next((child for child in window.children() if isinstance(child, cls)), None) or cls(window)

    def text(self) -> str:
        return self._label.text() if self.isVisible() else ""

    def say(self, text: str, *, refusal: bool) -> None:
        text = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
        self._label.setText(key_name(text))
        restyle(self, refusal=refusal)
        self.show()
        self.raise_()
        self._place()
        self._window.installEventFilter(self)
        self._timer.start(_SHORTEST_MS + _MS_PER_LETTER * len(text))
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, text))

    def setVisible(self, visible: bool) -> None:
        if not visible:
            self._timer.stop()
            self._window.removeEventFilter(self)
        super().setVisible(visible)

    def _place(self) -> None:
        room = self._window.size()
        width = min(
            self._label.fontMetrics().size(0, self._label.text()).width() + 36, theme.px(680), room.width() - 24
        )
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, max(0, room.height() - height - theme.px(84)), width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
