"""The base of the dialogs that change the campaign."""

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import Dialog
from sacre_desktop.gui.kit.layouts import Part
from sacre_desktop.rules.engine.command import Command, Done


class CommandDialog(Dialog):
    """A form that ends in one command, and stays open on a refusal."""

    def __init__(
        self, desk: Desk, title: str, *parts: Part, accept: str = "Valider", cancel: str = "Annuler", width: int = 440
    ) -> None:
        super().__init__(desk.window, title, *parts, accept=accept, cancel=cancel, width=width)
        self.desk = desk

    def commit(self, command: Command) -> Done | None:
        done = self.desk.run(command, quiet=True)
        self.show_error(self.desk.refusal)
        return done
