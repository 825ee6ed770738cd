"""A choice made in one go. A combo box would commit each entry that the arrow keys pass, and some are for good."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.kit import Button, Dialog, Pick, Picker, icon, label, literal


class Choice(Button):
    """Looks like a field, and shows what is chosen."""

    def __init__(self, name: str, on_click: Callable[[], object]) -> None:
        super().__init__(name, on_click, "field")

    def show_choice(self, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleDescription(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        side = theme.px(15)
        with QPainter(self) as painter:
            icon("chevron-down", "muted").paint(
                painter, self.width() - side - 8, (self.height() - side) // 2, side, side
            )


def choose(
    parent: QWidget,
    title: str,
    picks: Sequence[Pick],
    then: Callable[[Any], object],
    note: str = "",
    current: object = None,
) -> None:
    picker = Picker(title, picks)
    start = next((place for place, pick in enumerate(picker.shown()) if pick.value == current), 0)
    picker.list.setCurrentIndex(picker.list.model().index(start, 0))

    def take() -> bool:
        if pick := picker.current():
            dialog.accept()
            then(pick.value)
        return False

    dialog = Dialog(parent.window(), title, (picker, 1), accept="Choisir", on_submit=take, width=620)
    if note:
        dialog.body.insertWidget(0, label(note, "muted", wrap=True))
    picker.picked.connect(take)
    height = dialog.sizeHint().height() - picker.list.sizeHint().height() + theme.px(30) * min(11, max(3, len(picks)))
    dialog.resize(theme.px(620), min(height + 4, parent.window().height() - 20))
    dialog.open()
    picker.list.scrollTo(picker.list.currentIndex())
