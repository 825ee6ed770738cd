"""Buttons, and the row of buttons of which one is chosen."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
)

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import icons
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.labels import key_name, literal, restyle, tooltip
from sacre_desktop.gui.widgets.painted_text import CENTRE, text_width, write

Kind = Literal["normal", "primary", "flat", "link", "danger", "segment", "choice", "chip", "field"]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ICON_INKS = {"primary": "on_gold", "danger": "danger", "flat": "muted", "link": "accent"}


class Button(QPushButton):
    """A button whose text is literal, and which Enter presses when it has the focus.

    `key` only draws a key cap: the shortcut is the caller's. `icon` is a lucide name. With `icon_only`, `text` is
    the tooltip and accessible name. A click leaves the keyboard focus where it was (Tab still reaches the button),
    after making the field being edited save itself.
    """

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        kind: Kind = "normal",
        *,
        key: str = "",
        icon: str = "",
        icon_only: bool = False,
        tip: str = "",
    ) -> None:
        super().__init__()
        self._key, self._icon_name, self._icon_only = key_name(key), icon, icon_only
        restyle(self, kind=kind, iconOnly=icon_only)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.set_text(text)
        if tip:
            self.setToolTip(tooltip(tip))
        self._tint()
        self.pressed.connect(self._save_edited_field)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def set_text(self, text: str) -> None:
        self.setAccessibleName(text)
        if self._icon_only:
            self.setToolTip(tooltip(text))
        else:
            self.setText(literal(text))

    def set_key(self, key: str) -> None:
        if key_name(key) != self._key:
            self._key = key_name(key)
            self.updateGeometry()
            self.update()

    def setMenu(self, menu: QMenu) -> None:
        super().setMenu(menu)
        restyle(self, hasMenu=not self._icon_only)

    def _save_edited_field(self) -> None:
        flush = getattr(self.window().focusWidget(), "flush", None)
        if flush:
            flush()

    def _tint(self) -> None:
        if self._icon_name:
            ink = _ICON_INKS.get(self.property("kind"), "text")
            self.setIcon(icons.icon(self._icon_name, ink, spaced=not self._icon_only))
            self.setIconSize(QSize(theme.px(16 if self._icon_only else 20), theme.px(16)))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._tint()
        super().changeEvent(event)

    def set_kind(self, kind: Kind) -> None:
        if kind != self.property("kind"):
            restyle(self, kind=kind)
            self._tint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def _cap_width(self) -> int:
        return text_width(self._key, "small") + theme.px(11)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._cap_width() + theme.px(6) if self._key else 0, 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._key:
            self._paint_with_key()
        else:
            super().paintEvent(event)
        if self.hasFocus() and self.property("kind") == "primary":
            self._paint_focus_gap()

    def _paint_focus_gap(self) -> None:
        """A light frame would hardly show against the gold."""
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.color("window"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5), 3.5, 3.5)

    def _paint_with_key(self) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        inside = self.style().subElementRect(QStyle.SubElement.SE_PushButtonContents, option, self)
        width, height = self._cap_width(), theme.px(17)
        cap = QRect(inside.right() - width, (self.height() - height) // 2, width, height)
        ink = "disabled" if not self.isEnabled() else "on_gold" if self.property("kind") == "primary" else "muted"
        with QStylePainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButtonBevel, option, painter, self)
            option.rect = inside.adjusted(0, 0, -width - theme.px(6), 0)
            self.style().drawControl(QStyle.ControlElement.CE_PushButtonLabel, option, painter, self)
            _paint_key_cap(painter, cap, self._key, ink)


def action_button(
    action: Action, kind: Kind = "normal", *, text: str = "", cap: bool = True, icon_only: bool = False
) -> Button:
    """The button of a bound action. `text` replaces its title; without `cap`, its key is in the tooltip."""
    text, drawn = text or action.title, cap and not icon_only
    tip = f"{action.tip or text} ({action.cap})" if action.key and not drawn else action.tip
    return Button(
        text, action.run, kind, key=action.cap if drawn else "", icon=action.icon, icon_only=icon_only, tip=tip
    )


def _paint_key_cap(painter: QPainter, cap: QRect, key: str, ink: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    write(painter, cap.adjusted(1, 1, 0, 0), key, "small", ink, CENTRE)
    painter.setOpacity(0.6)
    painter.drawRoundedRect(cap.toRectF().translated(0.5, 0.5), 4, 4)


class Segmented(QFrame):
    """A few `(value, text)` options side by side, one of them chosen. `chosen(value)` fires for the user only."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Iterable[tuple[Any, str]]) -> None:
        super().__init__()
        restyle(self, role="segments")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._values: list[Any] = []
        self._group = QButtonGroup(self)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(0)
        for index, (value, text) in enumerate(options):
            button = Button(text, kind="segment")
            button.setCheckable(True)
            button.setChecked(index == 0)
            button.setAccessibleDescription(name)
            self._values.append(value)
            self._group.addButton(button, index)
            layout.addWidget(button)
        self._announced = 0
        self._group.idToggled.connect(self._toggled)

    def value(self) -> Any:
        return self._values[self._group.checkedId()]

    def set_value(self, value: Any) -> None:
        self._announced = self._values.index(value)
        self._group.button(self._announced).setChecked(True)

    def _toggled(self, index: int, checked: bool) -> None:
        if checked and index != self._announced:
            self._announced = index
            self.chosen.emit(self._values[index])
