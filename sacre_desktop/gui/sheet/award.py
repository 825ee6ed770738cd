"""Experience, a level or a rank, for one hero or for the party."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from sacre_desktop.gui.command_dialog import CommandDialog
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.widgets import LineEdit, NumberField, form, label
from sacre_desktop.rules.base.french import listed
from sacre_desktop.rules.base.limits import MAX_GOLD, MAX_NAME, Id
from sacre_desktop.rules.characters.progression import award
from sacre_desktop.rules.model.character import Character


class AwardDialog(CommandDialog):
    def __init__(self, context: Context, characters: Sequence[Id]) -> None:
        names = listed(context.state.get(Character, each).name for each in characters)
        super().__init__(context, "Récompenser", label(names, "muted", wrap=True), accept="Récompenser")
        self._characters = characters
        self._experience = NumberField("Expérience gagnée", 0, MAX_GOLD, optional=True)
        self._level = QCheckBox("Un niveau de plus")
        self._rank = LineEdit("Nouveau grade", placeholder="inchangé")
        self._rank.setMaxLength(MAX_NAME)
        self.body.addLayout(form(("Expérience", self._experience), ("Niveau", self._level), ("Grade", self._rank)))

    def submit(self) -> object:
        if not self._experience.check():
            return False
        gains = (self._experience.value() or 0, int(self._level.isChecked()), self._rank.text().strip() or None)
        if not any(gains):
            self.show_error("Donnez de l’expérience, un niveau ou un grade.")
            return False
        if done := self.commit(award(self._characters, *gains)):
            self.context.announce(done, or_title=False)
        return done
