"""The window's actions, bound and sorted into the menus of the top bar."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core import window_actions as actions
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.game_dialogs.dice_roller import open_dice_roller
from sacre_desktop.gui.features.history.undoing import Undoing
from sacre_desktop.gui.features.safety.files import Files
from sacre_desktop.gui.features.transfer.entry import open_chest, open_export, open_import
from sacre_desktop.gui.screens.players.picture_file import ask_picture_to_show
from sacre_desktop.gui.screens.wizard.entry import create_random, open_copy_form, open_wizard
from sacre_desktop.gui.shell.about import show_about
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.text.history import quoted_step

TITLES = ("&Fichier", "É&dition", "&Affichage", "A&ide")


def _open_manual(window: QWidget) -> None:
    from sacre_desktop.gui.shell.manual import show_manual

    show_manual(window)


def _open_keys(window: QWidget) -> None:
    from sacre_desktop.gui.shell.keys import show_keys

    show_keys(window)


def _open_recap(context: Context) -> None:
    from sacre_desktop.gui.features.chronicle.recap import open_recap

    open_recap(context)


def _choose_profile(context: Context) -> None:
    from sacre_desktop.gui.features.odds.profile_dialog import ProfileDialog

    ProfileDialog(context).open()


def _open_backups(context: Context, files: Files) -> None:
    from sacre_desktop.gui.features.safety.backups_dialog import BackupsDialog

    BackupsDialog(context, files.ask_copy).open()


def _open_trash(context: Context) -> None:
    from sacre_desktop.gui.features.history.trash_dialog import open_trash

    open_trash(context)


class Menus:
    """The menus' entries. Each list is made when it is asked for, so it is never stale. None is a separator."""

    def __init__(self, context: Context, files: Files, undoing: Undoing, search: Action, print_here: Action) -> None:
        self._context, self._files, self._search, self._print = context, files, search, print_here
        self._undoing, self.history_enabled = undoing, True

    def entries(self, title: str) -> list[Action | None]:
        return list((self._file, self._edit, self._view, self._help)[TITLES.index(title)]())

    def every_action(self) -> Iterator[Action]:
        """Yields the actions of the menus, and those that only keys, the palette or a screen reach."""
        yield from (action for title in TITLES for action in self.entries(title) if action)
        yield actions.SAVE(self._files.reassure)
        yield actions.CREATE_CHARACTER(partial(open_wizard, self._context))
        yield actions.COPY_SHEET(partial(open_copy_form, self._context))
        yield actions.RANDOM_CHARACTER(partial(create_random, self._context))

    def history(self) -> tuple[Action, Action]:
        context = self._context
        undo, redo = quoted_step(context.campaign.undo_title), quoted_step(context.campaign.redo_title)
        return (
            actions.UNDO(self._undoing.undo, enabled=bool(undo) and self.history_enabled, subject=undo),
            actions.REDO(self._undoing.redo, enabled=bool(redo) and self.history_enabled, subject=redo),
        )

    def _file(self) -> Iterator[Action | None]:
        context, files = self._context, self._files
        yield actions.NEW_CAMPAIGN(files.ask_new)
        yield actions.OPEN(files.ask_open)
        yield from self._recent_files() or [Action("Aucune", group="Campagnes récentes", enabled=False)]
        yield actions.OPEN_DEMO(files.open_demo)
        if files.is_demo:
            yield actions.LEAVE_DEMO(files.leave_demo)
        yield None
        yield actions.IMPORT(partial(open_import, context))
        yield actions.CHEST(partial(open_chest, context))
        yield actions.EXPORT(partial(open_export, context))
        yield None
        yield actions.SAVE_COPY(files.ask_copy)
        yield actions.MERGE(files.ask_merge)
        yield actions.BACKUPS(partial(_open_backups, context, files))
        yield self._print
        yield None
        yield actions.QUIT(context.window.close)

    def _recent_files(self) -> list[Action]:
        return [
            Action(
                f"{path.stem} — {path.parent.name}",
                partial(self._files.open, path),
                group="Campagnes récentes",
                tip=str(path),
                palette="never",
            )
            for path in self._context.preferences.recent_files()
        ]

    def _edit(self) -> Iterator[Action | None]:
        yield from self.history()
        yield actions.TRASH(partial(_open_trash, self._context), enabled=self.history_enabled)
        yield from (None, self._search)
        yield actions.ROLL_DICE(partial(open_dice_roller, self._context))
        yield actions.NEW_NPC(partial(_open_npc_form, self._context))
        yield actions.CHOOSE_PROFILE(partial(_choose_profile, self._context))

    def _view(self) -> Iterator[Action | None]:
        context = self._context
        yield from (action(partial(context.go, where)) for where, action in actions.GO_TO.items())
        yield None
        yield actions.PLAYERS_SCREEN(partial(_toggle_players_screen, context))
        yield actions.SHOW_PICTURE(partial(ask_picture_to_show, context))
        yield actions.RECAP(partial(_open_recap, context))
        yield actions.NEXT_PAGE(context.turn_handout, enabled=bool(context.handout and context.handout.page_number))
        yield actions.TAKE_DOWN(partial(context.show_players, None), enabled=context.handout is not None)
        yield None
        mode, size = context.preferences.look()
        yield from self._look_choices("Thème", "theme", theme.MODES, mode)
        yield from self._look_choices("Taille du texte", "text_size", theme.TEXT_SIZES, size)

    def _look_choices(self, group: str, key: str, choices: Mapping[Any, str], current: object) -> Iterator[Action]:
        for value, text in choices.items():
            yield Action(
                text, partial(self._set_look, key, value), group=group, ticked=value == current, exclusive=group
            )

    def _set_look(self, key: str, value: object) -> None:
        self._context.preferences.set(key, value)
        theme.apply(*self._context.preferences.look())

    def _help(self) -> Iterator[Action | None]:
        window = self._context.window
        yield actions.KEYS(partial(_open_keys, window))
        yield actions.MANUAL(partial(_open_manual, window))
        yield None
        yield actions.ABOUT(partial(show_about, window))


def _toggle_players_screen(context: Context) -> None:
    from sacre_desktop.gui.screens.players.window import toggle_players_screen

    toggle_players_screen(context)


def _open_npc_form(context: Context) -> None:
    from sacre_desktop.gui.features.house.npc_form import open_npc_form

    open_npc_form(context)
