"""The ways to a new character: on the first screen, and in the banner of a draft that waits."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from sacre_desktop.gui.core import window_actions
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.safety.files import Files
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import (
    STRETCH,
    Button,
    Card,
    ChoiceCard,
    ElidedLabel,
    action_button,
    column,
    label,
    row,
    scrolled,
)
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.icons import icon_pixmap
from sacre_desktop.locations import resource
from sacre_desktop.rules.characters.creation import drop_draft, waiting_draft


def ways_to_create(context: Context, *more: Action) -> list[Action]:
    ways = (
        window_actions.CREATE_CHARACTER,
        window_actions.COPY_SHEET,
        window_actions.RANDOM_CHARACTER,
        *more,
        window_actions.IMPORT,
    )
    return [way(partial(context.trigger, way)) for way in ways]


class DraftBanner(Card):
    """Hidden unless the wizard was closed halfway."""

    def __init__(self, context: Context) -> None:
        self._name = ElidedLabel(role="strong")
        resume = Button(
            "Reprendre", partial(context.trigger, window_actions.CREATE_CHARACTER), "link", tip="Reprendre la création"
        )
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
        self._draft, self._emblem = DraftBanner(context), label()
        self._icons: dict[str, QLabel] = {}
        first, *others = ways_to_create(context)
        create, cards = Button(first.title, first.run, "primary", key="Entrée"), [*map(self._card, others)]
        how = label(first.tip, "small", wrap=True)
        title = label("Qui entre dans la légende ?", "title", wrap=True)
        text = label(
            "Cette campagne attend son premier personnage. Tout s’enregistre au fur et à mesure.", "muted", wrap=True
        )
        invitation = label(
            "Pour voir d’abord : quatre héros et un combat en cours, sans toucher à votre campagne.", "muted", wrap=True
        )
        for each in (self._emblem, title, text, how, invitation):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        ways = row(*((card, 1) for card in cards), spacing=12)
        demo = row(STRETCH, action_button(window_actions.OPEN_DEMO(Files(context).open_demo)), STRETCH)
        middle = column(
            self._emblem,
            title,
            text,
            6,
            self._draft,
            row(STRETCH, create, STRETCH),
            how,
            18,
            ways,
            18,
            invitation,
            demo,
            spacing=8,
        )
        column(scrolled(column(STRETCH, row(STRETCH, (middle, 5), STRETCH), STRETCH, margins=18)), on=self)
        self.setFocusProxy(create)

    def refresh(self) -> None:
        self._draft.refresh()
        self._emblem.setPixmap(QIcon(str(resource("icon.svg"))).pixmap(theme.px(72)))
        for name, picture in self._icons.items():
            picture.setPixmap(icon_pixmap(name, "ornament", 28))

    def _card(self, way: Action) -> ChoiceCard:
        card = ChoiceCard(way.title.rstrip("…"), detail=way.tip)
        card.setCheckable(False)
        card.body.setContentsMargins(18, 16, 14, 18)
        card.body.insertWidget(0, self._icons.setdefault(way.icon, label()))
        card.body.insertSpacing(1, 10)
        card.clicked.connect(lambda: way.run())
        return card
