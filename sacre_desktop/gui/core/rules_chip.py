"""The chip that names the rules in force, and the question that a new campaign is asked about them."""

from functools import partial

from sacre_desktop.gui.core import window_actions
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.widgets import Button, tooltip
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.model.fight import Fight
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.text.rulings import idle_text, profile_name


def ask_profile_if_due(context: Context) -> None:
    """Asks a new campaign for its profile. Call it once a shop or the fight's screen is in view."""
    if context.state.settings.profile_due:
        context.trigger(window_actions.CHOOSE_PROFILE)


class RulesChip(Button):
    """Opens the choice of profile. Its screen calls `refresh`."""

    def __init__(self, context: Context) -> None:
        super().__init__("", partial(context.trigger, window_actions.CHOOSE_PROFILE), "chip")
        self._context = context
        self._rulings: Rulings | None = None
        self.refresh()

    def refresh(self, fight: Fight | None = None) -> None:
        rulings = self._context.state.rulings(fight)
        if rulings == self._rulings:
            return
        self._rulings, name = rulings, profile_name(rulings)
        self.set_text(f"Règles : {name}" if name else "Règles sur mesure")
        self.setToolTip(tooltip(f"{idle_text(rulings, Stat)}\nCliquez pour changer de règles.".strip()))
