"""Lines of toned spans on screen: as a label, or laid out once for a view to paint."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QStaticText
from PySide6.QtWidgets import QLabel

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.theme.colors import INKS
from sacre_desktop.text.log import LogLine, Span

_BOLD = ("name", "accent")


class SpanLabel(QLabel):
    """Wraps, and hides when it has nothing to say. Call `show_lines` again after a change of theme."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setWordWrap(True)

    def show_lines(self, lines: Iterable[LogLine], size: theme.FontRole | None = None) -> None:
        """`size` replaces that of its role, which is slower to change."""
        html = _html(lines)
        self.setText(f'<span style="font-size:{theme.font(size).pointSizeF()}pt">{html}</span>' if size else html)
        if self.isHidden() == bool(html):
            self.setVisible(bool(html))


def laid_out(lines: Iterable[LogLine], font: QFont, width: int, *, greyed: bool = False) -> QStaticText:
    """Wrapped at that width, in the theme of the moment. Paint it with the same font."""
    text = QStaticText(_html(lines, greyed=greyed))
    text.setTextFormat(Qt.TextFormat.RichText)
    text.setTextWidth(width)
    text.prepare(font=font)
    return text


def _html(lines: Iterable[LogLine], *, greyed: bool = False) -> str:
    return "<br>".join("".join(_styled(span, greyed) for span in line) for line in lines)


def _styled(span: Span, greyed: bool) -> str:
    ink = "muted" if greyed or span.tone == "dice" else span.tone if span.tone in INKS else "text"
    style = f"color:{getattr(theme.colors(), ink)};font-weight:{600 if span.tone in _BOLD else 400}"
    return f'<span style="{style}">{escape(span.text)}</span>'
