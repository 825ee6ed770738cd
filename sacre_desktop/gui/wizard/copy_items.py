"""What the hero carries, in « Recopier une fiche »."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets import ENTER_KEYS, Button, Card, ElidedLabel, clear, column, row
from sacre_desktop.gui.widgets.picker import Pick, Picker
from sacre_desktop.rules.base.limits import MAX_NAME
from sacre_desktop.rules.characters.inventory import typed_goods
from sacre_desktop.rules.model.character import Possession
from sacre_desktop.rules.model.rulebook import Item, Rulebook
from sacre_desktop.text.effects import item_facts, possession_name
from sacre_desktop.text.sources import HOUSE


class _ItemPicker(Picker):
    """The shop's items, then whatever is typed, as a thing of that name. Enter on nothing moves on."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        super().__init__("Ajouter un objet", placeholder="Épée longue, 3 torches, carte au trésor…")
        self.field.setMaxLength(MAX_NAME)
        self.field.textChanged.connect(lambda: self.offer(self.book))
        self.offer(book)

    def typed(self) -> tuple[Item | None, int | None]:
        return typed_goods(self.book, self.field.text()) if self.field.text().strip() else (None, None)

    def query(self) -> str:
        item, _ = self.typed()
        return item.name if item else ""

    def offer(self, book: Rulebook) -> None:
        self.book = book
        picks = [Pick(item.name, item, _facts(book, item)) for item in book.items]
        item, _ = self.typed()
        self.set_picks([*picks, Pick("Autre objet", item, item.name)] if item and not item.key else picks)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS and not (self.field.text() or self._browsed()):
            return False
        return super().eventFilter(watched, event)

    def _browsed(self) -> bool:
        return self.list.currentIndex().row() > 0


class ItemList(Card):
    """The first weapon, armour and shield are the ones in use, as in the shop."""

    changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__(title="Équipement", spacing=6)
        self.items: list[Possession] = []
        self._picker = _ItemPicker(book)
        self._picker.setFixedHeight(theme.px(120) + self._picker.field.sizeHint().height() + 10)
        self._picker.picked.connect(self._add)
        self._rows = column(spacing=0)
        self.body.addWidget(self._picker)
        self.body.addLayout(self._rows)

    def offer(self, book: Rulebook) -> None:
        self._picker.offer(book)

    def flush_typed(self) -> None:
        """What was typed without Enter is not lost."""
        if self._picker.query() and (pick := self._picker.current()):
            self._add(pick.value)

    def _add(self, item: Item) -> None:
        _, count = self._picker.typed()
        self._picker.field.clear()
        self.show_items([*self.items, Possession(0, item, count or item.bundle)])

    def _remove(self, index: int) -> None:
        self._picker.setFocus()
        self.show_items(self.items[:index] + self.items[index + 1 :])

    def show_items(self, items: list[Possession]) -> None:
        self.items = items
        clear(self._rows)
        for index, owned in enumerate(items):
            name = possession_name(owned)
            remove = Button(f"Retirer : {name}", partial(self._remove, index), "flat", icon="x", icon_only=True)
            self._rows.addLayout(row((ElidedLabel(name, "strong"), 1), remove))
        self.changed.emit()


def _facts(book: Rulebook, item: Item) -> str:
    return " · ".join(filter(None, (item_facts(book, item), HOUSE if item.house else "")))
