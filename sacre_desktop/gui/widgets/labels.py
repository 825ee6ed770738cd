"""Text that is always shown as typed, never read as HTML."""

import re
import sys
from textwrap import fill
from typing import Literal

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

Role = Literal[
    "body", "strong", "title", "heading", "brand", "big", "muted", "small", "error", "chip", "key", "bubble", "preview"
]
_HINT_ROLES = ("muted", "small", "key")
_TOOLTIP_COLUMNS = 80
_NUMBERED_NAME = re.compile(r"[^·]+ \d+")


def restyle(widget: QWidget, **properties: object) -> None:
    """Change properties that the style sheet reads: `restyle(label, role="error")`, `restyle(label, ink="fit")`."""
    changed = {name: value for name, value in properties.items() if widget.property(name) != value}
    for name, value in changed.items():
        widget.setProperty(name, value)
    if changed and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def label(text: str = "", role: Role = "body", *, wrap: bool = False, ink: str | None = None) -> QLabel:
    """A plain-text label. `ink` is one of `colors.INKS`, and follows the theme."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(key_name(text) if role in _HINT_ROLES else text)
    made.setWordWrap(wrap)
    restyle(made, role=role, ink=ink)
    return made


def chip(text: str, ink: str | None = None) -> QLabel:
    """A small rounded tag."""
    made = label(text, "chip", ink=ink)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def key_name(key: str) -> str:
    """Names a key for this system. On macOS, Qt binds Ctrl to Command, but Ctrl Tab and Ctrl Cmd stay."""
    return re.sub(r"\bCtrl\b(?!.(?:Maj.)?Tab|.Cmd)", "Cmd", key) if sys.platform == "darwin" else key


def key_cap(key: str) -> QLabel:
    """A key's name drawn as a key."""
    made = label(key, "key")
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def tooltip(text: str) -> str:
    """`text` made safe for `setToolTip` or a model's ToolTipRole. Line breaks are kept, and long lines are wrapped.

    It stays plain text, since a screen reader is given the tooltip of a control that has no description.
    """
    wrapped = "\n".join(fill(line, _TOOLTIP_COLUMNS, break_on_hyphens=False) for line in key_name(text).splitlines())
    # Qt guesses whether a tooltip is HTML. This invisible character keeps it from seeing a tag or an entity.
    return re.sub("([<&])(?=\\s*[\\w!?/])", "\\1\N{WORD JOINER}", wrapped)


def announce(widget: QWidget, text: str) -> None:
    """Has a screen reader say the text."""
    QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, text))


def literal(text: str) -> str:
    """`text` made safe for a menu entry, tab, check box or bare QPushButton, which would eat an `&`."""
    return text.replace("&", "&&")


def elided(metrics: QFontMetrics, text: str, room: int) -> str:
    """Cut at the end; but a numbered name in the middle, since its number is all that tells two bandits apart."""
    if metrics.horizontalAdvance(text) <= room:
        return text
    where = Qt.TextElideMode.ElideMiddle if _NUMBERED_NAME.fullmatch(text) else Qt.TextElideMode.ElideRight
    return metrics.elidedText(text, where, room)


class ErrorLine(QLabel):
    """Says what is wrong, and takes no room while nothing is."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        restyle(self, role="error")
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


class ElidedLabel(QLabel):
    """One line that ends in … when it lacks room, with the whole text as its tooltip. For names."""

    def __init__(self, text: str = "", role: Role = "body", *, ink: str | None = None) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        restyle(self, role=role, ink=ink)

    def minimumSizeHint(self) -> QSize:
        whole = super().minimumSizeHint()
        return QSize(min(whole.width(), 3 * whole.height()), whole.height())

    def _shown(self) -> str:
        return elided(self.fontMetrics(), self.text(), self.contentsRect().width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), self.alignment() | Qt.TextFlag.TextSingleLine, self._shown())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self._shown() != self.text():
            QToolTip.showText(event.globalPos(), tooltip(self.text()), self)
            return True
        return super().event(event)
