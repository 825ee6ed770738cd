"""The « Préparation » place."""

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import STRETCH, column, label
from sacre_desktop.gui.place import Place


class PrepPlace(Place):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        column(label("Préparation", "title"), STRETCH, margins=(18, 12, 18, 12), on=self)
