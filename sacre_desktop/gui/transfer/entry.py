"""How the rest of the window asks for an import or an export."""

from collections.abc import Iterable
from pathlib import Path

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.transfer.export_dialog import ExportDialog
from sacre_desktop.gui.transfer.files import ask_source, ask_table_destination
from sacre_desktop.gui.transfer.import_dialog import FileImport, PasteImport
from sacre_desktop.rules.base.limits import Id


def open_import(desk: Desk, path: Path | None = None) -> None:
    """Any table or export. Without a path, asks for one."""
    desk.flush()
    if path is None:
        ask_source(desk, desk.window, lambda chosen: open_import(desk, chosen))
    else:
        FileImport(desk, path).open()


def open_paste(desk: Desk) -> None:
    desk.flush()
    PasteImport(desk).open()


def open_export(
    desk: Desk, characters: Iterable[Id] = (), creatures: Iterable[Id] = (), encounters: Iterable[Id] = ()
) -> None:
    """Those are ticked at first; if none is given, everything is."""
    desk.flush()
    ExportDialog(desk, {*characters, *creatures, *encounters}).open()


def export_table(desk: Desk, creatures: Iterable[Id] = ()) -> None:
    """Those creatures, or else the whole bestiary, as a CSV."""
    desk.flush()
    ask_table_destination(desk, set(creatures))
