"""The bottom line of the window: where the campaign is saved, and the step that undo would take back."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontMetrics
from PySide6.QtWidgets import QHBoxLayout

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets import Button, ElidedLabel, tooltip


class _HistoryButton(Button):
    def __init__(self, action: QAction, key: str) -> None:
        super().__init__("", action.trigger, "flat", key=key)
        self._action = action
        action.changed.connect(self._follow)

    def _follow(self) -> None:
        whole = self._action.statusTip()
        metrics = QFontMetrics(theme.font("small"))
        shown = metrics.elidedText(whole, Qt.TextElideMode.ElideRight, theme.px(330))
        self.set_text(shown if shown == whole else f"{shown} »")
        self.setVisible(self._action.isEnabled())


class StatusBar:
    def __init__(self, layout: QHBoxLayout, undo: QAction, redo: QAction) -> None:
        self._saved = ElidedLabel(role="small")
        self._saved.setContentsMargins(0, 4, 0, 4)
        layout.addWidget(self._saved, 1)
        layout.addWidget(_HistoryButton(redo, "Ctrl Y"))
        layout.addWidget(_HistoryButton(undo, "Ctrl Z"))

    def show_file(self, path: Path, *, throw_away: bool) -> None:
        kept = "Démonstration · rien n’est conservé, sauf par Fichier › Enregistrer une copie"
        self._saved.setText(kept if throw_away else f"Enregistré · {path.name}")
        self._saved.setToolTip(tooltip(str(path)))
