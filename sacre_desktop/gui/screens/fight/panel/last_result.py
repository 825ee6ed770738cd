"""The foot of the panel: a critical or fumble, what the last steps did, and their dice."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from sacre_desktop.gui.core.preferences import Preferences
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import ElidedLabel, column, label, named, restyle, rule
from sacre_desktop.gui.widgets.painted_text import text_width
from sacre_desktop.gui.widgets.span_text import SpanLabel
from sacre_desktop.text.dice_requests import DieBox
from sacre_desktop.text.exchange import Banner
from sacre_desktop.text.log import plain
from sacre_desktop.text.results import Result

SOUND = "table_sound"
"""The preference that sounds a critical or fumble."""
_MOST_DICE = 5


class LastResult(QWidget):
    """Hidden while it has nothing to say."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._shown: object = None
        self._banner, self._dice = label(role="heading", wrap=True), label(wrap=True)
        self._cause, self._lines = ElidedLabel(role="small"), named(SpanLabel(), "Dernier résultat")
        restyle(self._lines, role="heading")
        self._dice.setTextFormat(Qt.TextFormat.RichText)
        column(rule(), 6, self._banner, self._cause, self._lines, self._dice, spacing=0, on=self)
        self.hide()

    def show_for(self, result: Result, banner: Banner | None, dice: Sequence[DieBox], width: int) -> bool:
        """Returns whether anything has changed."""
        former, self._shown = self._shown, (result, banner, tuple(dice), theme.colors(), theme.px(100), width)
        if former == self._shown:
            return False
        if not (banner or dice or result.lines or result.cause):
            # Its labels keep their text and style, which are slow to change and often come back the same.
            self.hide()
            return True
        self._banner.setText(banner.text if banner else "")
        self._banner.setVisible(banner is not None)
        restyle(self._banner, ink=banner and banner.ink)
        self._cause.setText(result.cause or "Dernier résultat")
        self._cause.setVisible(bool(result.cause or result.lines) and not banner and not dice)
        fits = text_width(plain(result.lines), "title") < width
        self._lines.show_lines(result.lines, size="title" if fits and not result.lines[1:] else None)
        self._dice.setText(" &nbsp; ".join(map(_die_html, dice[-_MOST_DICE:])))
        self._dice.setVisible(bool(dice))
        self.show()
        return True

    def sound(self) -> None:
        if self._preferences.get(SOUND, False):
            QApplication.beep()


def _die_html(box: DieBox) -> str:
    colors, small, big = theme.colors(), theme.font("small").pointSizeF(), theme.font("big").pointSizeF()
    look = f"color:{colors.accent};font-style:italic" if box.by_app else f"color:{colors.text}"
    name = escape(box.name if len(box.name) <= 16 else f"{box.name[:11]}…{box.name[-4:]}").replace(" ", "&nbsp;")
    return (
        f'<span style="font-size:{small}pt;color:{colors.muted}">{name}</span>&nbsp;'
        f'<span style="font-size:{big}pt;font-weight:600;{look}">{box.face}</span>'
    )
