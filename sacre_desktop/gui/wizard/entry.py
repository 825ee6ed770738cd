"""The three ways to a new character."""

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.wizard.drafting import completed, create
from sacre_desktop.rules.characters.creation import create_character
from sacre_desktop.rules.model.character import Draft


def open_wizard(desk: Desk) -> None:
    """On the draft that waits in the campaign, if there is one."""
    from sacre_desktop.gui.wizard.page import Wizard

    desk.show_page(Wizard(desk))
    if desk.state.find(Draft, 0):
        desk.notify("Voici l’ébauche qui attendait. « Recommencer » repart d’une page blanche.")


def open_copy_form(desk: Desk) -> None:
    """A form closed halfway comes back as it was left."""
    from sacre_desktop.gui.wizard.copy_form import CopyForm

    (desk.window.findChild(CopyForm, CopyForm.__name__) or CopyForm(desk)).open()


def create_random(desk: Desk) -> None:
    create(desk, create_character(completed(desk, Draft())))
