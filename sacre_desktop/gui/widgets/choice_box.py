"""A drop-down list of values."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

from sacre_desktop.gui.widgets.combo_box import ComboBox


class ChoiceBox(ComboBox):
    """`(value, text)` options. The values stay in Python, since Qt would turn an enum into a plain string."""

    def __init__(self, name: str, options: Iterable[tuple[Any, str]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self._values: list[Any] = []
        for value, text in options:
            self._values.append(value)
            self.addItem(text)

    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def set_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the form past it must not change it."""
        event.ignore()
