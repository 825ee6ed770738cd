"""A drop-down list of values."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker

from sacre_desktop.gui.widgets.combo_box import ComboBox


class ChoiceBox(ComboBox):
    """`(value, text)` options. The values stay in Python, since Qt would turn an enum into a plain string."""

    def __init__(self, name: str, options: Iterable[tuple[Any, str]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(16)
        self._values: list[Any] = []
        self.set_options(options)

    def set_options(self, options: Iterable[tuple[Any, str]]) -> None:
        with QSignalBlocker(self):
            self.clear()
            self._values.clear()
            for value, text in options:
                self._values.append(value)
                self.addItem(text)

    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def set_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)
