"""The « Personnages » place."""

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import STRETCH, column, label
from sacre_desktop.gui.place import Place


class CharactersPlace(Place):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        column(label("Personnages", "title"), STRETCH, margins=(18, 12, 18, 12), on=self)
