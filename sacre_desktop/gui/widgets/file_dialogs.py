"""Asking for a file. Tests answer with `gm.choose_file(path)`."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QChildEvent, Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QMessageBox, QSplitter, QToolButton, QTreeView, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets.icons import icon

_SIZE_AND_TYPE = (1, 2)
_TOOL_ICONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus",
    "listModeButton": "layout-grid",
    "detailModeButton": "list",
}

CAMPAIGN_FILES = "Campagnes du Sacre (*.sacre)"


class _FileDialog(QFileDialog):
    def childEvent(self, event: QChildEvent) -> None:
        """Qt's own question before replacing a file would read its name as HTML."""
        if event.polished() and isinstance(question := event.child(), QMessageBox):
            question.setTextFormat(Qt.TextFormat.PlainText)
        super().childEvent(event)


def ask_file_to_open(parent: QWidget, title: str, folder: Path, kinds: str, then: Callable[[Path], object]) -> None:
    """`kinds` is a Qt name filter: `"Campagnes (*.sacre)"`. `then` is not called if the GM cancels."""
    dialog = _FileDialog(parent, title, str(folder), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, then)


def ask_file_to_save(parent: QWidget, title: str, suggested: Path, kinds: str, then: Callable[[Path], object]) -> None:
    """The dialog adds the suggested suffix to a bare name, and asks before naming a file that exists."""
    dialog = _FileDialog(parent, title, str(suggested.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.selectFile(suggested.name)
    _open(dialog, then)


def ask_folder(parent: QWidget, title: str, folder: Path, then: Callable[[Path], object]) -> None:
    dialog = _FileDialog(parent, title, str(folder))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(dialog, then)


def _open(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    _dress(dialog)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def _dress(dialog: QFileDialog) -> None:
    """For where the system has no dialog of its own. Qt's translation misses these two labels."""
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, "Dossier :")
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, "Type :")
    dialog.setViewMode(QFileDialog.ViewMode.List)
    dialog.resize(theme.px(820), theme.px(480))
    dialog.setSizeGripEnabled(False)
    if splitter := dialog.findChild(QSplitter):
        splitter.setSizes([theme.px(190), theme.px(600)])
    if details := dialog.findChild(QTreeView):
        details.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        details.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in _SIZE_AND_TYPE:
            details.hideColumn(column)
    for button in dialog.findChildren(QToolButton):
        if button.objectName() in _TOOL_ICONS:
            button.setIcon(icon(_TOOL_ICONS[button.objectName()]))
