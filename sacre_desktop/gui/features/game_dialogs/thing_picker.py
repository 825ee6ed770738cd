"""A field for things typed in words, over the list of what the text may mean."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import ENTER_KEYS, restyle
from sacre_desktop.gui.widgets.picker import Pick, Picker
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.typed_things import Thing, ensure_one_thing, readings
from sacre_desktop.text.things import thing_facts, thing_name

_ROW, _MOST_ROWS = 30, 4


class ThingPicker(Picker):
    """`picked(thing)` gives a `Thing`; a text that cannot be read is refused under the field.

    While it is blank, one that is to `browse` lists the shop, and any other shrinks to its field.
    """

    def __init__(self, book: Callable[[], Rulebook], name: str, placeholder: str, *, browse: bool = False) -> None:
        super().__init__(name, placeholder=placeholder)
        self._book, self._browse = book, browse
        restyle(self.nothing, role="error")
        if not browse:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.field.textChanged.connect(self.read_again)
        self.read_again()

    def query(self) -> str:
        return ""

    def read_again(self) -> None:
        book, text, refusal = self._book(), self.field.text().strip(), ""
        things = [Thing(item, item.bundle) for item in book.items] if self._browse and not text else []
        try:
            ensure_one_thing(book, text)
            things = readings(book, text) if text else things
        except Refusal as error:
            refusal = str(error)
        self.set_picks(Pick(thing_name(thing), thing, thing_facts(book, thing)) for thing in things)
        self.refuse(refusal)
        if not self._browse:
            self.list.setVisible(bool(things))
            self.list.setFixedHeight(theme.px(_ROW) * min(len(things), _MOST_ROWS) + theme.px(10))

    def refuse(self, text: str) -> None:
        self.nothing.setText(text)
        self.nothing.setVisible(bool(text))
        self.field.setAccessibleDescription(text)

    def choice(self) -> tuple[str, int]:
        """The text and which of its readings is chosen, as the commands take them."""
        return self.field.text().strip(), self.list.currentIndex().row()

    def take(self) -> None:
        """Accepts the highlighted item."""
        self.field.setFocus()
        if pick := self.current():
            self.picked.emit(pick.value)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter on a blank field is for the form around, unless the list has been browsed."""
        blank = not self.field.text().strip() and self.list.currentIndex().row() <= 0
        if blank and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            return False
        return super().eventFilter(watched, event)
