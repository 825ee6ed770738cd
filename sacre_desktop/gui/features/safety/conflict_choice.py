"""One conflict of a merge, with its two versions side by side."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QLabel, QWidget

from sacre_desktop.gui.widgets import column, label, row
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts
from sacre_desktop.gui.widgets.cards import ChoiceCard
from sacre_desktop.gui.widgets.icons import icon_pixmap
from sacre_desktop.gui.widgets.span_text import SpanLabel
from sacre_desktop.rules.merging.values import Keep
from sacre_desktop.text.merge import Question, with_differences

_SIDES = {Keep.OURS: "Ici", Keep.THEIRS: "Dans la copie"}


def _show_mark(mark: QLabel, is_chosen: bool) -> None:
    """Tells the chosen version from the one that only has the keyboard."""
    mark.setPixmap(icon_pixmap("circle-check", "accent") if is_chosen else icon_pixmap("circle", "muted"))


class ConflictChoice(QWidget):
    """Neither version is chosen at first. The words that differ stand out."""

    chosen = Signal()
    confirmed = Signal()
    """Enter has chosen the version that had the focus."""

    def __init__(self, asked: Question) -> None:
        super().__init__()
        group = QButtonGroup(self)
        self._cards: dict[Keep, ChoiceCard] = {}
        for keep, lines in zip(_SIDES, with_differences(asked.ours, asked.theirs), strict=True):
            card = self._cards[keep] = ChoiceCard(_SIDES[keep])
            card.setAccessibleName(f"{asked.title}, {_SIDES[keep].lower()}")
            card.setAccessibleDescription(asked.ours if keep is Keep.OURS else asked.theirs)
            words = SpanLabel()
            words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            card.body.insertWidget(card.body.count() - 1, words)
            words.show_lines(lines)
            mark = QLabel()
            card.header.insertWidget(0, mark)
            card.toggled.connect(partial(_show_mark, mark))
            _show_mark(mark, False)
            group.addButton(card)
            add_shortcuts(
                card,
                Action("Garder la version d’ici", partial(self._pick, Keep.OURS), "Left"),
                Action("Prendre celle de la copie", partial(self._pick, Keep.THEIRS), "Right"),
                Action("Choisir, et passer au suivant", partial(self._confirm, keep), "Return", ("Enter",)),
                focused=True,
            )
        group.buttonToggled.connect(self.chosen)
        cards = row(*((card, 1) for card in self._cards.values()), spacing=10)
        column(label(asked.title, "strong", wrap=True), cards, spacing=4, on=self)

    def value(self) -> Keep | None:
        return next((keep for keep, card in self._cards.items() if card.isChecked()), None)

    def choose(self, keep: Keep | None) -> None:
        if keep:
            self._cards[keep].setChecked(True)

    def take_focus(self) -> None:
        self._cards[self.value() or Keep.OURS].setFocus(Qt.FocusReason.OtherFocusReason)

    def _pick(self, keep: Keep) -> None:
        self.choose(keep)
        self.take_focus()

    def _confirm(self, keep: Keep) -> None:
        self.choose(keep)
        self.confirmed.emit()
