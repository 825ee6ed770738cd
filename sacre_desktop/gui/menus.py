"""The menus of the top bar. Their actions are also the window's shortcuts and the palette's first commands."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy

from sacre_desktop.gui import theme
from sacre_desktop.gui.context import Where
from sacre_desktop.gui.widgets import literal, tooltip

if TYPE_CHECKING:
    from sacre_desktop.gui.main_window import MainWindow

_LONGEST_STEP = 70


def _inner_quotes(text: str) -> str:
    """Guillemets do not nest."""
    return re.sub(r"\s?»", "”", re.sub(r"«\s?", "“", text))


class Menus:
    """An action's `statusTip` is its whole name, as the palette and the status bar show it."""

    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.actions: list[QAction] = []
        self.bar = QMenuBar(window)
        self.bar.setAccessibleName("Menus")
        self.bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._fill_file(self.bar.addMenu("&Fichier"))
        self._fill_edit(self.bar.addMenu("É&dition"))
        self._fill_view(self.bar.addMenu("&Affichage"))
        self._fill_help(self.bar.addMenu("A&ide"))

    def add(self, menu: QMenu, text: str, callback: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(literal(text))
        action.setStatusTip(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: callback())
        # On the window too, so that the keys work while a page hides the top bar.
        self._window.addAction(action)
        self.actions.append(action)
        return action

    def show_history(self) -> None:
        campaign = self._window.context.campaign
        for action, verb, step in (
            (self.undo, "Annuler", campaign.undo_title),
            (self.redo, "Rétablir", campaign.redo_title),
        ):
            if step and len(step) > _LONGEST_STEP:
                step = step[:_LONGEST_STEP] + "…"
            text = f"{verb} « {_inner_quotes(step)} »" if step else verb
            action.setText(literal(text))
            action.setStatusTip(text)
            # Under a page, an undo would change what the GM cannot see.
            action.setEnabled(bool(step) and self._window.page is None)

    def _fill_file(self, menu: QMenu) -> None:
        window = self._window
        self.add(menu, "Nouvelle campagne…", lambda: window.files.ask_new(), "Ctrl+N")
        self.add(menu, "Ouvrir…", lambda: window.files.ask_open(), "Ctrl+O")
        self._recent = menu.addMenu("Campagnes récentes")
        self._recent.setToolTipsVisible(True)
        self._recent.aboutToShow.connect(self._list_recent_files)
        self.add(menu, "Ouvrir la démonstration", lambda: window.files.open_demo())
        leave = self.add(menu, "Quitter la démonstration", lambda: window.files.leave_demo())
        self._window.context_opened.connect(lambda: leave.setVisible(window.files.is_demo))
        menu.addSeparator()
        self.add(menu, "Importer…", self._import, "Ctrl+I")
        self.add(menu, "Exporter…", self._export)
        menu.addSeparator()
        self.add(menu, "Enregistrer une copie…", lambda: window.files.ask_copy(), "Ctrl+Shift+S")
        self.add(menu, "Imprimer…", self._window.print_here, "Ctrl+P")
        menu.addSeparator()
        self.add(menu, "Quitter", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        habit = QAction(self._window)
        habit.setShortcut(QKeySequence("Ctrl+S"))
        habit.triggered.connect(lambda: window.files.reassure())
        self._window.addAction(habit)

    def _list_recent_files(self) -> None:
        self._recent.clear()
        for path in self._window.preferences.recent_files():
            action = self._recent.addAction(literal(f"{path.stem} — {path.parent.name}"))
            action.setToolTip(tooltip(str(path)))
            action.triggered.connect(lambda _=False, path=path: self._window.files.open(path))
        if self._recent.isEmpty():
            self._recent.addAction("Aucune").setEnabled(False)

    def _fill_edit(self, menu: QMenu) -> None:
        self.undo = self.add(menu, "Annuler", lambda: self._window.context.undo(), "Ctrl+Z")
        self.redo = self.add(menu, "Rétablir", lambda: self._window.context.redo(), "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self.search = self.add(menu, "Rechercher…", self._open_palette, "Ctrl+K")

    def _fill_view(self, menu: QMenu) -> None:
        for where in Where:
            self.add(menu, where.title, partial(self._go, where), where.key).setStatusTip(f"Aller à : {where.title}")
        menu.addSeparator()
        mode, size = self._window.preferences.look()
        self._add_look_choice(menu.addMenu("Thème"), "theme", theme.MODES, mode)
        self._add_look_choice(menu.addMenu("Taille du texte"), "text_size", theme.TEXT_SIZES, size)

    def _add_look_choice(self, menu: QMenu, key: str, choices: Mapping[Any, str], current: object) -> None:
        group = QActionGroup(menu)
        for value, text in choices.items():
            action = group.addAction(self.add(menu, text, partial(self._set_look, key, value)))
            action.setStatusTip(f"{menu.title()} : {text.lower()}")
            action.setCheckable(True)
            action.setChecked(value == current)

    def _fill_help(self, menu: QMenu) -> None:
        self.add(menu, "Les touches", self._show_keys, "F1")
        self.add(menu, "Manuel", self._show_manual)
        menu.addSeparator()
        self.add(menu, "À propos", self._show_about).setMenuRole(QAction.MenuRole.AboutRole)

    def _go(self, where: Where) -> None:
        self._window.context.go(where)

    def _set_look(self, key: str, value: object) -> None:
        self._window.preferences.set(key, value)
        theme.apply(*self._window.preferences.look())

    def _import(self) -> None:
        from sacre_desktop.gui.transfer.entry import open_import

        open_import(self._window.context)

    def _export(self) -> None:
        from sacre_desktop.gui.transfer.entry import open_export

        open_export(self._window.context)

    def _open_palette(self) -> None:
        from sacre_desktop.gui.palette import Palette

        Palette(self._window).open()

    def _show_keys(self) -> None:
        from sacre_desktop.gui.keys import show_keys

        show_keys(self._window)

    def _show_manual(self) -> None:
        from sacre_desktop.gui.manual import show_manual

        show_manual(self._window)

    def _show_about(self) -> None:
        from sacre_desktop.gui.about import show_about

        show_about(self._window)
