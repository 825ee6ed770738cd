"""Layouts written as expressions: `column(title, row(name, STRETCH, button), on=self)`."""

from typing import Literal, TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from sacre_desktop.gui.widgets.labels import label, literal, restyle
from sacre_desktop.gui.widgets.views import give_own_viewport

STRETCH: Literal["stretch"] = "stretch"
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | Literal["stretch"]
"""A widget or layout; the same with its stretch factor; a gap in pixels; or STRETCH."""
Margins = int | tuple[int, int, int, int]
_Box = TypeVar("_Box", bound=QBoxLayout)
_Widget = TypeVar("_Widget", bound=QWidget)


def row(*parts: Part, spacing: int = 8, margins: Margins = 0, on: QWidget | None = None) -> QHBoxLayout:
    """Side by side. `on` makes it that widget's layout."""
    return _fill(QHBoxLayout(on) if on else QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Margins = 0, on: QWidget | None = None) -> QVBoxLayout:
    """One above the other. `on` makes it that widget's layout."""
    return _fill(QVBoxLayout(on) if on else QVBoxLayout(), parts, spacing, margins)


def _fill(box: _Box, parts: tuple[Part, ...], spacing: int, margins: Margins) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*(margins if isinstance(margins, tuple) else (margins,) * 4))
    return add_to(box, *parts)


def add_to(box: _Box, *parts: Part) -> _Box:
    """Appends to a layout, such as an empty slot of a form of `ui/`."""
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if isinstance(item, QWidget):
            box.addWidget(item, stretch)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        elif isinstance(item, int):
            box.addSpacing(item)
        else:
            box.addStretch(1)
    return box


def form(*rows: tuple[str, QWidget | QLayout], on: QWidget | None = None) -> QFormLayout:
    """Captions and their fields. A field with no accessible name takes its caption."""
    layout = QFormLayout(on) if on else QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(12)
    layout.setVerticalSpacing(8)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, field in rows:
        layout.addRow(_caption(text, field, small=False), field)
    return layout


def captioned(text: str, field: QWidget) -> QVBoxLayout:
    """A field under its small caption, which becomes its accessible name if it has none."""
    return column(_caption(text, field, small=True), field, spacing=2)


def _caption(text: str, field: QWidget | QLayout, *, small: bool) -> QWidget:
    caption = label(text, "small" if small else "muted")
    if isinstance(field, QWidget):
        caption.setText(literal(text))
        caption.setBuddy(field)
        named(field, field.accessibleName() or text)
    return caption


def named(widget: _Widget, name: str) -> _Widget:
    """`widget`, with this accessible name."""
    widget.setAccessibleName(name)
    return widget


def holder(layout: QLayout, parent: QWidget | None = None) -> QWidget:
    """A bare widget around a layout, to hide or stack it."""
    widget = QWidget(parent)
    widget.setLayout(layout)
    return widget


def scrolled(content: QWidget | QLayout) -> QScrollArea:
    """`content` in a frameless area that scrolls when it lacks room, and follows the keyboard focus."""
    area = QScrollArea()
    give_own_viewport(area)
    inner = content if isinstance(content, QWidget) else holder(content, area.viewport())
    if inner.property("role") is None:
        restyle(inner, role="scrolled")
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(inner)
    inner.setAutoFillBackground(False)
    return area


def rule() -> QFrame:
    """A thin horizontal line."""
    line = QFrame()
    restyle(line, role="rule")
    line.setFixedHeight(1)
    return line


def clear(layout: QLayout) -> None:
    """Empties a layout and deletes its widgets. Safe from inside one of their own signals."""
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)
            inner.deleteLater()


class FlowLayout(QLayout):
    """Widgets left to right, wrapping like words. For chips and rows of buttons."""

    def __init__(self, *widgets: QWidget, spacing: int = 8, on: QWidget | None = None) -> None:
        super().__init__(on)
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self.invalidate()
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def sizeHint(self) -> QSize:
        width = sum(item.sizeHint().width() + self.spacing() for item in self._items if not item.isEmpty())
        return QSize(max(0, width - self.spacing()), self.minimumSize().height())

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        lines: list[list[tuple[QLayoutItem, int, QSize]]] = []
        x = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint()
            if not lines or x + size.width() > width:
                lines.append([])
                x = 0
            lines[-1].append((item, x, size))
            x += size.width() + self.spacing()
        places = []
        y = 0
        for line in lines:
            height = max(size.height() for _, _, size in line)
            places += [(item, QRect(QPoint(x, y + (height - size.height()) // 2), size)) for item, x, size in line]
            y += height + self.spacing()
        return places
