"""The window's actions, bound and sorted into the menus of the top bar."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib import import_module
from typing import Any

from sacre_desktop.gui import theme
from sacre_desktop.gui import window_actions as actions
from sacre_desktop.gui.actions import Action
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.files import Files

TITLES = ("&Fichier", "É&dition", "&Affichage", "A&ide")
_LONGEST_STEP = 70


def _lazy(module: str, function: str, argument: object) -> Callable[[], object]:
    """Imports its module only when it runs, to keep start-up short."""
    return lambda: getattr(import_module(f"sacre_desktop.gui.{module}"), function)(argument)


def _quoted_step(title: str | None) -> str:
    if not title:
        return ""
    short = title if len(title) <= _LONGEST_STEP else f"{title[:_LONGEST_STEP]}…"
    # Guillemets do not nest.
    inner = re.sub(r"\s?»", "”", re.sub(r"«\s?", "“", short))
    return f"« {inner} »"


class Menus:
    """Each list is made when it is asked for, so it is never stale. None is a separator."""

    def __init__(self, context: Context, files: Files, search: Action, print_here: Action) -> None:
        self._context, self._files, self._search, self._print = context, files, search, print_here
        self.history_enabled = True

    def entries(self, title: str) -> list[Action | None]:
        return list((self._file, self._edit, self._view, self._help)[TITLES.index(title)]())

    def every_action(self) -> list[Action]:
        """Those of the menus, and those that only keys, the palette or a screen reach."""
        context = self._context
        return [
            *(action for title in TITLES for action in self.entries(title) if action),
            actions.SAVE(self._files.reassure),
            actions.CREATE_CHARACTER(_lazy("wizard.entry", "open_wizard", context)),
            actions.COPY_SHEET(_lazy("wizard.entry", "open_copy_form", context)),
            actions.RANDOM_CHARACTER(_lazy("wizard.entry", "create_random", context)),
        ]

    def history(self) -> tuple[Action, Action]:
        context = self._context
        undo, redo = _quoted_step(context.campaign.undo_title), _quoted_step(context.campaign.redo_title)
        return (
            actions.UNDO(context.undo, enabled=bool(undo) and self.history_enabled, subject=undo),
            actions.REDO(context.redo, enabled=bool(redo) and self.history_enabled, subject=redo),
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
        yield actions.IMPORT(_lazy("transfer.entry", "open_import", context))
        yield actions.CHEST(_lazy("transfer.entry", "open_chest", context))
        yield actions.EXPORT(_lazy("transfer.entry", "open_export", context))
        yield None
        yield actions.SAVE_COPY(files.ask_copy)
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
        yield from (*self.history(), None, self._search)
        yield actions.ROLL_DICE(_lazy("game_dialogs.dice_roller", "open_dice_roller", self._context))
        yield actions.NEW_NPC(_lazy("npc_form", "open_npc_form", self._context))

    def _view(self) -> Iterator[Action | None]:
        context = self._context
        yield from (action(partial(context.go, where)) for where, action in actions.GO_TO.items())
        yield None
        yield actions.PLAYERS_SCREEN(_lazy("players.window", "toggle_players_screen", context))
        yield actions.SHOW_PICTURE(_lazy("players.picture_file", "ask_picture_to_show", context))
        yield actions.TAKE_DOWN(partial(context.show_players, None), enabled=context.handout is not None)
        yield None
        mode, size = context.preferences.look()
        yield from self._look_choices("Thème", "theme", theme.MODES, mode)
        yield from self._look_choices("Taille du texte", "text_size", theme.TEXT_SIZES, size)

    def _look_choices(self, group: str, key: str, choices: Mapping[Any, str], current: object) -> Iterator[Action]:
        for value, text in choices.items():
            yield Action(text, partial(self._set_look, key, value), group=group, ticked=value == current)

    def _set_look(self, key: str, value: object) -> None:
        self._context.preferences.set(key, value)
        theme.apply(*self._context.preferences.look())

    def _help(self) -> Iterator[Action | None]:
        window = self._context.window
        yield actions.KEYS(_lazy("keys", "show_keys", window))
        yield actions.MANUAL(_lazy("manual", "show_manual", window))
        yield None
        yield actions.ABOUT(_lazy("about", "show_about", window))
