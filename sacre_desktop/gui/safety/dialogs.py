"""What the GM is told, and offered, when his file fails him."""

import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog

from sacre_desktop import locations
from sacre_desktop.campaign import Campaign, FileFault, Unwritable
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.safety.backup_schedule import shelves
from sacre_desktop.gui.widgets import Card, Dialog, label, tell
from sacre_desktop.gui.widgets.file_dialogs import CAMPAIGN_FILES, ask_file_to_save
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.storage import backups
from sacre_desktop.storage.backups import Backup
from sacre_desktop.storage.contents import describe
from sacre_desktop.text.dates import long_date

_LONGEST_REPORT = 8


def moment(at: datetime) -> str:
    return f"{long_date(at)} à {at.hour} h {at:%M}"


def report_unopened(context: Context, path: Path, refusal: Refusal) -> None:
    """Names the fault, and offers the last good backup if there is one."""
    title = f"Impossible d’ouvrir {quote(path.name)}"
    backup = backups.last_good(path, shelves(context.preferences))
    if backup is None:
        tell(context.window, title, str(refusal))
        return

    def submit() -> bool:
        try:
            open_backup(context, backup, path)
        except Refusal as failure:
            dialog.show_error(str(failure))
            return False
        return True

    dialog = Dialog(
        context.window,
        title,
        label(str(refusal), wrap=True),
        Card(
            label(f"Dernière sauvegarde en bon état : {moment(backup.at)}", "strong", wrap=True),
            label(describe(backup.path) or "", "muted", wrap=True),
            spacing=2,
        ),
        label("Elle s’ouvrira dans un nouveau fichier, sans rien remplacer.", "muted", wrap=True),
        accept="Ouvrir cette sauvegarde",
        cancel="Fermer",
        on_submit=submit,
        width=560,
    )
    dialog.open()


def open_backup(context: Context, backup: Backup, original: Path) -> None:
    """As a new file beside the original or, failing that, in the user's data folder."""
    name = f"{original.stem} (restaurée)"
    with Campaign.open(backup.path, read_only=True) as source:
        try:
            source.save_copy(path := locations.unused_path(original.parent, name, ".sacre"))
        except Unwritable:
            source.save_copy(path := locations.unused_path(locations.data_folder(), name, ".sacre"))
    opened = context.switch_to(Campaign.open(path))
    opened.notify(f"La sauvegarde du {moment(backup.at)} est ouverte : {path}")


def report_set_aside(context: Context) -> None:
    """Once for a given report: after that, it is only shown in Campagne."""
    lines = context.campaign.set_aside
    digest = zlib.crc32(ascii((context.campaign.identity, lines)).encode())
    if context.preferences.get("set_aside_read", 0) == digest:
        return
    advice = (
        "Tout le reste est ouvert, et rien n’a été effacé du fichier. "
        "Les sauvegardes, dans Campagne, contiennent peut-être ce qui manque."
    )
    dialog = tell(context.window, "Une partie de la campagne est illisible", f"{bulleted(lines)}\n\n{advice}")
    dialog.finished.connect(lambda: context.preferences.set("set_aside_read", digest))


def bulleted(lines: tuple[str, ...]) -> str:
    more = len(lines) - _LONGEST_REPORT
    shown = lines if more < 2 else (*lines[:_LONGEST_REPORT], f"Et {more} autres.")
    return "\n".join(f"• {line}" for line in shown)


def offer_copy(context: Context, title: str, fault: FileFault) -> None:
    if not any(dialog.isVisible() for dialog in context.window.findChildren(_CarryOnDialog)):
        _CarryOnDialog(context, title, fault).open()


class _CarryOnDialog(Dialog):
    def __init__(self, context: Context, title: str, fault: FileFault) -> None:
        advice = "Tout ce qui est à l’écran peut être copié ailleurs, et la partie continuer dans cette copie."
        super().__init__(
            QApplication.activeModalWidget() or context.window,
            title,
            label(str(fault), wrap=True),
            label(advice, "muted", wrap=True),
            accept="Continuer dans une copie…",
            cancel="Fermer",
            width=560,
        )
        self._context = context

    def submit(self) -> bool:
        suggested = locations.unused_path(Path.home(), f"{self._context.campaign.path.stem} (suite)", ".sacre")
        ask_file_to_save(self, "Continuer dans une copie", suggested, CAMPAIGN_FILES, self._carry_on)
        return False

    def _carry_on(self, path: Path) -> None:
        try:
            with_history = _save_what_can_be(self._context.campaign, path)
            copy = Campaign.open(path)
        except Refusal as refusal:
            self.show_error(str(refusal))
            return
        self.accept()
        for dialog in self._context.window.findChildren(QDialog):
            if dialog.isVisible():
                dialog.reject()
        opened = self._context.switch_to(copy)
        lost = "" if with_history else ", sans l’historique, qui n’a pas pu être lu"
        opened.notify(f"La partie continue dans {path}{lost}.")


def _save_what_can_be(campaign: Campaign, path: Path) -> bool:
    """True if the history could be copied too."""
    with suppress(FileFault):
        campaign.save_copy(path)
        return True
    campaign.save_present(path)
    return False
