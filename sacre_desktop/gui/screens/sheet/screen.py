"""The « Personnages » screen: the list on the left, the chosen sheet on the right."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core import window_actions
from sacre_desktop.gui.core.context import FIGHT, Context
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.core.screen import Screen, View
from sacre_desktop.gui.generated.characters_screen import Ui_CharactersScreen
from sacre_desktop.gui.screens.sheet import actions
from sacre_desktop.gui.screens.sheet.character_list import CharacterList
from sacre_desktop.gui.screens.sheet.party import PartyActions
from sacre_desktop.gui.screens.sheet.sheet_view import SheetView
from sacre_desktop.gui.screens.sheet.welcome import DraftBanner, Welcome, ways_to_create
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import Button, add_to, give_focus
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts, pressed
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.gui.widgets.text_fields import SearchField
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.model.character import Character, Role

if TYPE_CHECKING:
    from sacre_desktop.gui.screens.sheet.party_view import PartyView


class CharactersScreen(Screen):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.shown: Id | None = None
        self._known: set[Id] = set()
        self._welcome, self._draft = Welcome(context), DraftBanner(context)
        self._search = SearchField("Chercher un personnage", "Nom, joueur, guilde…")
        self._list, self.sheet = CharacterList(context), SheetView(context)
        self._party = PartyActions(context)
        self._to_fight = Button("", partial(context.go, FIGHT), "primary")
        self._overview: PartyView | None = None
        self._overview_shown = False
        ways = ways_to_create(context, window_actions.NEW_NPC)
        create = Button(ways[0].title, ways[0].run, icon="plus")
        others = MenuButton("Autres façons de créer", lambda: ways, icon="chevron-down")
        ui = self._ui = Ui_CharactersScreen()
        ui.setupUi(self)
        add_to(ui.create_row, (create, 1), others)
        add_to(ui.search_slot, self._draft, self._search)
        ui.list_slot.addWidget(self._list)
        ui.next_slot.addWidget(self._to_fight)
        ui.sheet_slot.addWidget(self.sheet)
        ui.pages.insertWidget(0, self._welcome)
        self._search.textChanged.connect(self._searched)
        self._search.went_down.connect(self._list.setFocus)
        self._search.returnPressed.connect(self._list.setFocus)
        self._list.chosen.connect(self._show)
        self._list.party_chosen.connect(partial(self._show_overview, True))
        self._list.deleting.connect(self._on_the_sheet(self.sheet.delete))
        self._list.entering.connect(self._enter)
        self.sheet.copied.connect(self.reveal)
        add_shortcuts(
            ui.filled,
            actions.SEARCH(self._start_search),
            actions.DUPLICATE(self._on_the_sheet(self.sheet.duplicate)),
            actions.NEXT_TAB(self._on_the_sheet(partial(self.sheet.leaf, 1))),
            actions.PREVIOUS_TAB(self._on_the_sheet(partial(self.sheet.leaf, -1))),
        )

    def refresh(self) -> None:
        before = self._list.ids
        self._list.refresh(self._search.text())
        self.shown = self._next_shown(before)
        page = self._welcome if self.shown is None else self._ui.filled
        if self.shown is None:
            self._welcome.refresh()
        else:
            self._ui.side.setFixedWidth(theme.px(150) + 130)
            self._draft.refresh()
            self._ui.nobody.setVisible(not self._list.ids)
            self._list.select(None if self._overview_shown else self.shown)
            self._fill_right_side(self.shown)
            self._to_fight.set_text("Reprendre le combat" if self.context.state.current_fight else "Passer au combat")
            self._to_fight.set_kind("normal" if not self._overview_shown and self.sheet.is_urgent else "primary")
        self.setFocusProxy(self._welcome if self.shown is None else self._list)
        if page is not self._ui.pages.currentWidget():
            self._ui.pages.setCurrentWidget(page)
            if self.isVisible():
                self.setFocus()

    def _fill_right_side(self, character: Id) -> None:
        if self._overview_shown and self._overview is None:
            from sacre_desktop.gui.screens.sheet.party_view import PartyView

            self._overview = PartyView(self.context, self._party)
            self._ui.sheet_slot.addWidget(self._overview)
        self.sheet.setVisible(not self._overview_shown)
        if self._overview:
            self._overview.setVisible(self._overview_shown)
        if self._overview and self._overview_shown:
            self._overview.refresh()
        else:
            self.sheet.show_character(Scene.reading(self.context.state).who(character))

    def _toggle_overview(self) -> None:
        self._list.setFocus()
        self._show_overview(not self._overview_shown)

    def _show_overview(self, shown: bool) -> None:
        self.context.flush()
        if shown:
            self._search.clear()
        self._overview_shown = shown
        self.invalidate()

    def _enter(self) -> None:
        if self._overview and self._overview_shown:
            give_focus(self._overview)
        else:
            self.sheet.enter()

    def _on_the_sheet(self, act: Callable[[], object]) -> Callable[[], object]:
        """The sheet's keys do nothing while the overview hides it."""
        return lambda: self._overview_shown or act()

    def reveal(self, target: object) -> None:
        """A character's id, alone or with the title of a tab of his sheet."""
        if isinstance(target, tuple):
            self.reveal(target[0])
            self.sheet.turn_to(target[1])
        if isinstance(target, int) and target in self._known:
            if target not in self._list.ids:
                self._search.clear()
            self._show(target)

    def view(self) -> View:
        return View(subject=None if self._overview_shown else self.shown)

    def available_actions(self) -> list[Action]:
        if self.shown is None:
            return []
        of_sheet = [] if self._overview_shown else self.sheet.available_actions()
        return [*of_sheet, actions.OVERVIEW(self._toggle_overview), *self._party.every()]

    def print_request(self) -> PrintRequest:
        if self.shown is None:
            return PrintRequest("blank")
        return PrintRequest("sheets", () if self._overview_shown else (self.shown,))

    def _next_shown(self, listed_before: list[Id]) -> Id | None:
        """One who has just appeared, as when a deletion is undone; else the same; else the one who took his place."""
        known = {each.id for each in self.context.state.table(Character).values() if each.role is not Role.FOE}
        arrived, self._known = known - self._known, known
        listed = self._list.ids
        if len(arrived) == 1:
            return arrived.pop()
        if self.shown in known:
            return self.shown
        place = listed_before.index(self.shown) if self.shown and self.shown in listed_before else 0
        return listed[min(place, len(listed) - 1)] if listed else min(known, default=None)

    def _show(self, character: Id) -> None:
        self.context.flush()
        self.shown, self._overview_shown = character, False
        self.invalidate()

    def _start_search(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    def _searched(self, query: str) -> None:
        self._list.refresh(query)
        found = self._list.ids
        if self.shown is not None:
            self._show(self.shown if self.shown in found or not found else found[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter gets here only if no text field took it, so Escape leads out of them all, back to the list."""
        if self.shown is not None and event.key() == Qt.Key.Key_Escape:
            self._list.setFocus()
            if self._overview:
                self._overview.clear_selection()
        elif self._overview and self._overview_shown and (action := pressed(event, self._overview.care)):
            action.run()
        elif self.shown is not None and pressed(event, [actions.OVERVIEW]):
            self._toggle_overview()
        elif self.shown is None or self._overview_shown or not self.sheet.press(event):
            super().keyPressEvent(event)
