"""Cards to choose among, by mouse, by arrows, or by the first letters of a name."""

from collections.abc import Collection, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QScrollArea, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.kit import ENTER_KEYS, ChoiceCard, label, row
from sacre_desktop.rules.names import fold

_NARROWEST_CARD, _MOST_COLUMNS = 250, 3


class OptionCard(ChoiceCard):
    """`face` is what the die must show for it. `foot` is the last row, which starts with the label `detail`."""

    def __init__(self, key: str, title: str, text: str, detail: str = "", *, tag: str = "", face: int = 0) -> None:
        super().__init__(title, text, tag=tag)
        self.key = key
        self.detail: QLabel = label(detail, "muted", wrap=True)
        self.foot = row((self.detail, 1), spacing=4)
        if face:
            self.foot.addWidget(label(f"dé {face}", "small"), 0, Qt.AlignmentFlag.AlignBottom)
        self.body.addLayout(self.foot)
        self.setAccessibleDescription(". ".join(filter(None, (tag, text, detail))))

    def nextCheckState(self) -> None:
        """The draft alone says which cards are checked."""


class CardGrid(QWidget):
    """One stop for Tab. Unless `many` can be chosen, reaching a card chooses it, and Enter or a double click confirms."""

    picked = Signal(str)
    confirmed = Signal()

    def __init__(self, cards: Iterable[OptionCard], area: QScrollArea, *, many: bool = False) -> None:
        super().__init__()
        self._area, self._many, self._typed, self._columns = area, many, "", _MOST_COLUMNS
        self.cards = list(cards)
        self.current = self.cards[0]
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(10)
        for card in self.cards:
            card.clicked.connect(partial(self._clicked, card))
            card.installEventFilter(self)
        self._arrange()
        self._make_current(self.current)

    def show_chosen(self, keys: Collection[str | None]) -> None:
        for card in self.cards:
            card.setChecked(card.key in keys)
        if not self._many and (chosen := next((card for card in self.cards if card.isChecked()), None)):
            had_focus = self.current.hasFocus()
            self._make_current(chosen)
            if had_focus:
                self.focus_current()

    def put_in_order(self, keys: list[str]) -> None:
        if keys != [card.key for card in self.cards]:
            self.cards.sort(key=lambda card: keys.index(card.key))
            self._arrange()
            self._make_current(self.cards[0])

    def focus_current(self) -> None:
        self.current.setFocus()
        self._area.ensureWidgetVisible(self.current, 0, 10)

    @property
    def searching(self) -> bool:
        return bool(self._typed)

    def search(self, letter: str) -> bool:
        """Goes to the name that has a word beginning with what was typed. A letter that fits nothing starts anew."""
        for typed in (self._typed + letter, letter):
            if typed.strip() and (card := self._named(typed)):
                self._reach(card)
                self._typed = typed
                return True
        self._typed = ""
        return False

    def _named(self, typed: str) -> OptionCard | None:
        wanted = " " + fold(typed) + (" " if typed.endswith(" ") else "")
        names = [(" " + fold(card.accessibleName()), card) for card in self.cards if card.isEnabled()]
        found = [card for name, card in names if name.startswith(wanted)]
        return next(iter(found or [card for name, card in names if wanted in name]), None)

    def _clicked(self, card: OptionCard) -> None:
        self._typed = ""
        self._make_current(card)
        self.picked.emit(card.key)

    def _reach(self, card: OptionCard) -> None:
        self._typed = ""
        self._make_current(card)
        self.focus_current()
        if not self._many:
            self.picked.emit(card.key)

    def _make_current(self, current: OptionCard) -> None:
        self.current = current
        for card in self.cards:
            card.setFocusPolicy(Qt.FocusPolicy.StrongFocus if card is current else Qt.FocusPolicy.ClickFocus)

    def _move(self, stride: int) -> None:
        start = self.cards.index(self.current)
        ahead = self.cards[start::stride][1:]
        self._reach(next((card for card in ahead if card.isEnabled()), self.current))

    def _use(self, event: QKeyEvent) -> bool:
        key = Qt.Key(event.key())
        strides = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -self._columns}
        if stride := (strides | {Qt.Key.Key_Down: self._columns}).get(key):
            self._move(stride)
        elif key == Qt.Key.Key_Space and self._typed and self._named(self._typed + " "):
            self.search(" ")
        elif key in ENTER_KEYS and not self._many:
            self.current.click()
            self.confirmed.emit()
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._use(event)
        if event.type() == QEvent.Type.MouseButtonDblClick and isinstance(watched, OptionCard) and watched.isEnabled():
            if not self._many:
                self.confirmed.emit()
            return True
        return False

    def _arrange(self) -> None:
        for card in self.cards:
            self._grid.removeWidget(card)
        for index, card in enumerate(self.cards):
            self._grid.addWidget(card, *divmod(index, self._columns))
        for index in range(_MOST_COLUMNS):
            self._grid.setColumnStretch(index, int(index < self._columns))

    def minimumSizeHint(self) -> QSize:
        # Or the grid would never get narrow enough to drop a column.
        return QSize(theme.px(_NARROWEST_CARD), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Measured on the area, which a scroll bar does not narrow: the columns cannot flicker with it.
        columns = max(1, min(_MOST_COLUMNS, self._area.width() // theme.px(_NARROWEST_CARD)))
        if columns != self._columns:
            self._columns = columns
            self._arrange()

    def hideEvent(self, event: QEvent) -> None:
        self._typed = ""
