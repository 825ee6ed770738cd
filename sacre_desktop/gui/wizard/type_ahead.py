"""Choosing by the first letters of a name, or by the face of a die."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from PySide6.QtGui import QFocusEvent, QKeyEvent

from sacre_desktop.gui.widgets import AZERTY_DIGITS
from sacre_desktop.gui.widgets.combo_box import ComboBox
from sacre_desktop.rules.base.names import fold
from sacre_desktop.rules.model.rulebook import Alignment, God, Guild, Race

T = TypeVar("T")


class TypeAhead:
    """Needs no timer: a letter that fits no name starts a new search."""

    typed = ""

    def add(self, letter: str, names: Mapping[T, str]) -> T | None:
        for typed in (self.typed + letter, letter):
            if (found := _named(typed, names)) is not None:
                self.typed = typed
                return found
        self.typed = ""
        return None

    def continues(self, letter: str, names: Mapping[T, str]) -> bool:
        return _named(self.typed + letter, names) is not None

    def digit(self, text: str) -> str:
        """The digit that a key stands for, if any. On AZERTY é, è, ç and à are digits, except within a name."""
        digit = text.translate(AZERTY_DIGITS)
        return digit if digit.isdecimal() and not (text.isalpha() and self.typed[:1].isalpha()) else ""


def _named(typed: str, names: Mapping[T, str]) -> T | None:
    """The first whose name begins so, else the first with a word that does."""
    wanted = " " + fold(typed) + (" " if typed.endswith(" ") else "")
    folded = {each: " " + fold(name) for each, name in names.items() if typed.strip()}
    found = [each for each, name in folded.items() if name.startswith(wanted)]
    return next(iter(found or [each for each, name in folded.items() if wanted in name]), None)


class TableChoice(ComboBox):
    """One row of a table, or `nothing`. A `rolled` table also takes the face of its die."""

    def __init__(self, nothing: str, rows: Iterable[Race | Guild | God | Alignment], *, rolled: bool = True) -> None:
        super().__init__()
        self._search, self._rolled, self._names = TypeAhead(), rolled, {0: nothing}
        self.addItem(nothing)
        for face, each in enumerate(rows, 1):
            self._names[face] = each.name
            self.addItem(f"{each.name} (dé {face})" if rolled else each.name, each.key)
        self.setMaxVisibleItems(self.count())
        self.let_shrink()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        search, text = self._search, event.text()
        if self._rolled and (digit := search.digit(text)):
            search.typed = (search.typed if search.typed == "1" else "") + digit
            self.setCurrentIndex(int(search.typed) if int(search.typed) < self.count() else 0)
        elif text.isalpha() or (text == " " and search.typed):
            if (index := search.add(text, self._names)) is not None:
                self.setCurrentIndex(index)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._search.typed = ""
        super().focusInEvent(event)
