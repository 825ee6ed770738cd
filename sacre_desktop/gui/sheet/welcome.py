"""The ways to a new character: on the first screen, and in the banner of a draft that waits."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.files import Files
from sacre_desktop.gui.widgets import STRETCH, Button, Card, ChoiceCard, ElidedLabel, column, icon, label, row, scrolled
from sacre_desktop.locations import resource
from sacre_desktop.rules.characters.creation import drop_draft, waiting_draft


def open_wizard(context: Context) -> None:
    from sacre_desktop.gui.wizard import entry

    entry.open_wizard(context)


def open_copy_form(context: Context) -> None:
    from sacre_desktop.gui.wizard import entry

    entry.open_copy_form(context)


def create_random(context: Context) -> None:
    from sacre_desktop.gui.wizard import entry

    entry.create_random(context)


def open_import(context: Context) -> None:
    from sacre_desktop.gui.transfer import entry

    entry.open_import(context)


class Way(NamedTuple):
    title: str
    start: Callable[[Context], None]
    icon: str
    text: str


WAYS = (
    Way("Créer un personnage", open_wizard, "wand-sparkles", "Neuf étapes, dans l’ordre du livre, avec vos dés."),
    Way("Recopier une fiche", open_copy_form, "notebook-pen", "Un héros qui existe déjà sur papier, tel qu’il est."),
    Way("Personnage au hasard", create_random, "dices", "Un clic : il est prêt à jouer, équipement compris."),
    Way("Importer", open_import, "file-input", "Des personnages venus d’une autre campagne."),
)


class DraftBanner(Card):
    """Hidden unless the wizard was closed halfway."""

    def __init__(self, context: Context) -> None:
        self._name = ElidedLabel(role="strong")
        resume = Button("Reprendre", partial(open_wizard, context), "link", tip="Reprendre la création")
        drop = Button("Abandonner l’ébauche", lambda: context.run(drop_draft()), "flat", icon="x", icon_only=True)
        words = column(label("Création en cours", "small"), self._name, spacing=0)
        super().__init__(row((words, 1), resume, drop, spacing=0))
        self.body.setContentsMargins(12, 6, 4, 6)
        self._context = context

    def refresh(self) -> None:
        draft = waiting_draft(self._context.state)
        self._name.setText((draft and draft.name.strip()) or "Sans nom")
        self.setVisible(draft is not None)


class Welcome(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._draft, self._emblem = DraftBanner(context), label()
        self._icons: dict[str, QLabel] = {}
        cards = [self._card(way) for way in WAYS]
        title = label("Qui entre dans la légende ?", "title", wrap=True)
        text = label(
            "Cette campagne attend son premier personnage. Tout s’enregistre au fur et à mesure.", "muted", wrap=True
        )
        invitation = label(
            "Pour voir d’abord : quatre héros et un combat en cours, sans toucher à votre campagne.", "muted", wrap=True
        )
        for each in (self._emblem, title, text, invitation):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        ways = row(*((card, 1) for card in cards), spacing=12)
        demo = row(STRETCH, Button("Ouvrir la démonstration", Files(context).open_demo), STRETCH)
        middle = column(self._emblem, title, text, 18, self._draft, ways, 22, invitation, demo, spacing=10)
        column(scrolled(column(STRETCH, row(STRETCH, (middle, 14), STRETCH), STRETCH, margins=18)), on=self)
        self.setFocusProxy(cards[0])

    def refresh(self) -> None:
        self._draft.refresh()
        self._emblem.setPixmap(QIcon(str(resource("icon.svg"))).pixmap(theme.px(96)))
        for name, picture in self._icons.items():
            picture.setPixmap(icon(name, "accent").pixmap(theme.px(28)))

    def _card(self, way: Way) -> ChoiceCard:
        card = ChoiceCard(way.title, detail=way.text)
        card.setCheckable(False)
        card.body.setContentsMargins(18, 16, 14, 18)
        card.body.insertWidget(0, self._icons.setdefault(way.icon, label()))
        card.body.insertSpacing(1, 10)
        card.clicked.connect(lambda: way.start(self._context))
        return card
