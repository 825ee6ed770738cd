"""The bottom line of the window: where the campaign is saved, and the step that undo would take back."""

from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout

from sacre_desktop.gui.core.handout import Handout
from sacre_desktop.gui.core.notice import Notice
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import Button, ElidedLabel, action_button, restyle, tooltip
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.painted_text import cut


class _HistoryButton(Button):
    def __init__(self, action: Action) -> None:
        super().__init__("", action.run, "flat", key=action.cap)

    def follow(self, action: Action) -> None:
        shown = cut(action.label, "small", theme.px(330))
        self.set_text(shown if shown == action.label else f"{shown} »")
        self.setVisible(action.enabled)


class StatusBar:
    def __init__(self, layout: QHBoxLayout, undo: Action, redo: Action, take_down: Action, turn: Action) -> None:
        self._saved = ElidedLabel(role="small")
        self._saved.setContentsMargins(0, 4, 0, 4)
        self._file: object = None
        self._undo, self._redo = _HistoryButton(undo), _HistoryButton(redo)
        layout.addWidget(self._saved, 1)
        self._turn = action_button(turn, "link")
        self._turn.hide()
        layout.addWidget(self._turn)
        self._take_down = action_button(take_down, "link")
        self._take_down.hide()
        layout.addWidget(self._take_down)
        layout.addWidget(self._redo)
        layout.addWidget(self._undo)

    def show_history(self, undo: Action, redo: Action) -> None:
        self._undo.follow(undo)
        self._redo.follow(redo)

    def show_handout(self, handout: Handout | None) -> None:
        self._take_down.setVisible(handout is not None)
        number = handout.page_number if handout else ""
        self._turn.set_text(f"Page suivante ({number})")
        self._turn.setVisible(bool(number))

    def show_file(self, path: Path, status: str, is_warning: bool) -> None:
        former, self._file = self._file, (path, status, is_warning)
        if former == self._file:
            return
        self._saved.setText(status)
        self._saved.setToolTip(tooltip(f"{status}\n{path}" if is_warning else str(path)))
        restyle(self._saved, ink="danger" if is_warning else None)
        Notice.of(self._saved.window()).spare = None if is_warning else self._saved
