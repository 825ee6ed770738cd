"""A file dropped on the window: a campaign is opened, anything else is imported."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

if TYPE_CHECKING:
    from sacre_desktop.gui.main_window import MainWindow


def dragged_file(data: QMimeData) -> Path | None:
    urls = data.urls()
    return Path(urls[0].toLocalFile()) if len(urls) == 1 and urls[0].isLocalFile() else None


def take_file(window: "MainWindow", path: Path) -> None:
    from sacre_desktop.gui.transfer.entry import open_import

    if path.suffix.lower() == ".sacre":
        window.files.open(path)
    else:
        open_import(window.context, path)
