"""The ways to a new character: on the first screen, and in the banner of a draft that waits."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import STRETCH, Button, Card, ChoiceCard, ElidedLabel, column, label, row, scrolled
from sacre_desktop.gui.main_window import MainWindow
from sacre_desktop.rules.creation import drop_draft, waiting_draft


def open_wizard(desk: Desk) -> None:
    from sacre_desktop.gui.wizard import entry

    entry.open_wizard(desk)


def open_copy_form(desk: Desk) -> None:
    from sacre_desktop.gui.wizard import entry

    entry.open_copy_form(desk)


def create_random(desk: Desk) -> None:
    from sacre_desktop.gui.wizard import entry

    entry.create_random(desk)


def open_import(desk: Desk) -> None:
    from sacre_desktop.gui.transfer import entry

    entry.open_import(desk)


WAYS = {
    "Créer un personnage": (open_wizard, "Neuf étapes, dans l’ordre du livre, avec vos dés ou ceux de l’appli."),
    "Recopier une fiche": (open_copy_form, "Il existe déjà sur papier : un seul formulaire, et ses scores tels quels."),
    "Personnage au hasard": (create_random, "Un clic, et il est prêt à jouer, équipement compris."),
    "Importer": (open_import, "Des personnages exportés d’une autre campagne."),
}


class DraftBanner(Card):
    """Hidden unless the wizard was closed halfway."""

    def __init__(self, desk: Desk) -> None:
        self._name = ElidedLabel(role="strong")
        resume = Button("Reprendre", partial(open_wizard, desk), "link", tip="Reprendre la création")
        drop = Button("Abandonner l’ébauche", lambda: desk.run(drop_draft()), "flat", icon="x", icon_only=True)
        words = column(label("Création en cours", "small"), self._name, spacing=0)
        super().__init__(row((words, 1), resume, drop, spacing=0))
        self.body.setContentsMargins(12, 6, 4, 6)
        self._desk = desk

    def refresh(self) -> None:
        draft = waiting_draft(self._desk.state)
        self._name.setText((draft and draft.name.strip()) or "Sans nom")
        self.setVisible(draft is not None)


class Welcome(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._draft = DraftBanner(desk)
        cards = [self._card(title) for title in WAYS]
        demo = Button("Ouvrir la démonstration", self._open_demo, icon="swords")
        texts = (
            label("Le Sacre", "brand"),
            label("Qui entre dans la légende ?", "title", wrap=True),
            label("Cette campagne n’a pas encore de personnage. Tout s’enregistre au fur et à mesure.", wrap=True),
        )
        invitation = label(
            "Pour voir d’abord : quatre héros et un combat en cours, sans toucher à votre campagne.", "muted", wrap=True
        )
        for text in (*texts, invitation):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        ways = (row(*((card, 1) for card in pair), spacing=10) for pair in (cards[:2], cards[2:]))
        middle = column(*texts, 14, self._draft, *ways, 14, invitation, row(STRETCH, demo, STRETCH), spacing=10)
        column(scrolled(column(STRETCH, row(STRETCH, (middle, 3), STRETCH), STRETCH, margins=18)), on=self)
        self.setFocusProxy(cards[0])

    def refresh(self) -> None:
        self._draft.refresh()

    def _card(self, title: str) -> ChoiceCard:
        start, text = WAYS[title]
        card = ChoiceCard(title, detail=text)
        card.setCheckable(False)
        card.body.setContentsMargins(18, 14, 18, 14)
        card.clicked.connect(lambda: start(self._desk))
        return card

    def _open_demo(self) -> None:
        assert isinstance(self._desk.window, MainWindow)
        self._desk.window.files.open_demo()
