"""Lines of toned spans on screen: as a label, or laid out once for a view to paint."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QLabel

from sacre_desktop.gui import theme
from sacre_desktop.gui.colors import INKS
from sacre_desktop.text.log import LogLine

_BOLD = ("name", "accent")


def _ink(tone: str) -> str:
    return tone if tone in INKS else "muted" if tone == "dice" else "text"


class SpanLabel(QLabel):
    """Wraps, and hides when it has nothing to say. Call `show_lines` again after a change of theme."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setWordWrap(True)

    def show_lines(self, lines: Iterable[LogLine]) -> None:
        colors = theme.colors()
        html = "<br>".join(
            "".join(
                f'<span style="color:{getattr(colors, _ink(tone))};font-weight:{600 if tone in _BOLD else 400}">'
                f"{escape(text)}</span>"
                for text, tone in line
            )
            for line in lines
        )
        self.setText(html)
        if self.isHidden() == bool(html):
            self.setVisible(bool(html))


class SpanBlock:
    """The same lines wrapped at one width, in the theme of the moment."""

    def __init__(self, lines: Iterable[LogLine], font: QFont, width: int, *, greyed: bool = False) -> None:
        text, ranges, start = "", [], 0
        for line in lines:
            if text:
                text, start = text + "\u2028", start + 1
            for words, tone in line:
                # Qt counts in UTF-16 units.
                length = len(words.encode("utf-16-le", "replace")) // 2
                ranges.append(_styled(start, length, "muted" if greyed else _ink(tone), tone in _BOLD))
                text, start = text + words, start + length
        layout = self._layout = QTextLayout(text, font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        self.height = 0
        while (wrapped := layout.createLine()).isValid():
            wrapped.setLineWidth(width)
            wrapped.setPosition(QPointF(0, self.height))
            self.height += round(wrapped.height())
        layout.endLayout()

    def draw(self, painter: QPainter, x: int, y: int) -> None:
        self._layout.draw(painter, QPointF(x, y))


def _styled(start: int, length: int, ink: str, bold: bool) -> QTextLayout.FormatRange:
    style = QTextCharFormat()
    style.setForeground(theme.color(ink))
    if bold:
        style.setFontWeight(QFont.Weight.DemiBold)
    styled = QTextLayout.FormatRange()
    styled.start, styled.length, styled.format = start, length, style
    return styled
