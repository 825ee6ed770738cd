"""The scenario: its tree of pages, the selected one, and its links."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core import window_actions
from sacre_desktop.gui.core.bookmark import last_page, remember_page
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.core.screen import View
from sacre_desktop.gui.features.history.trash_dialog import open_page_versions
from sacre_desktop.gui.features.odds.automatic import AutomaticOdds
from sacre_desktop.gui.features.odds.kept import kept_odds
from sacre_desktop.gui.features.pages import links
from sacre_desktop.gui.features.transfer import scenario as files
from sacre_desktop.gui.features.transfer.entry import open_export
from sacre_desktop.gui.screens.prep import actions
from sacre_desktop.gui.screens.prep.scenario.links_panel import LinksPanel
from sacre_desktop.gui.screens.prep.scenario.page_panel import PagePanel
from sacre_desktop.gui.screens.prep.scenario.tree import PageTree, Place
from sacre_desktop.gui.screens.prep.tab import Tab
from sacre_desktop.gui.widgets import Button, EmptyState, action_button, holder, row
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts
from sacre_desktop.gui.widgets.menu_button import MenuButton, with_menu
from sacre_desktop.gui.widgets.popups import Menu
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.campaign.pages import NEW_TITLE, add_page, delete_page, move_page
from sacre_desktop.rules.model.outline import outline
from sacre_desktop.rules.model.scenario import Page
from sacre_desktop.transfer.scenario_file import MARKDOWN_SUFFIXES

_MOVES = {
    actions.PAGE_UP: Qt.ArrowType.UpArrow,
    actions.PAGE_DOWN: Qt.ArrowType.DownArrow,
    actions.PAGE_IN: Qt.ArrowType.RightArrow,
    actions.PAGE_OUT: Qt.ArrowType.LeftArrow,
}


class ScenarioTab(Tab):
    """`reveal` takes the id of a page, alone or with words to find in it."""

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._tree, self._links = PageTree(), LinksPanel(context)
        self._panel = PagePanel(context, MenuButton("Autres actions sur la page", self._more_menu, "flat"))
        self._odds = AutomaticOdds(context, self)
        self._odds.found.connect(self._show_selection)
        self._bind_actions()
        self._exchange = with_menu(Button("Importer, exporter"), self._exchange_menu)
        self._new_button = action_button(self._new, "primary", cap=False)
        self.toolbar = holder(row(self._exchange, self._new_button))
        empty = EmptyState(
            "Aucune page",
            "Écrivez ici vos soirées, vos scènes et vos lieux. Une page connaît le jeu : elle cite vos personnages, "
            "lance ses dés et ses rencontres, et se lit à côté d’un combat.",
            Button("Écrire une page", self._create, "primary"),
            action_button(self._import),
        )
        self.fill(empty, self._tree, row((self._tree, 19), (self._panel, 63), (self._links, 18), spacing=12))
        self.setAcceptDrops(True)
        self._tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._tree.customContextMenuRequested.connect(self._open_menu)
        self._tree.chosen.connect(self._choose)
        self._tree.moved.connect(self._move)
        self._panel.reader.rollers = self._links.party.selected
        self._panel.reader.page_wanted.connect(self._tree.select)

    def _bind_actions(self) -> None:
        context, panel = self.context, self._panel
        self._new, self._new_below = actions.NEW_PAGE(self._create), actions.NEW_SUBPAGE(self._create_below)
        self._import = actions.IMPORT_PAGES(partial(files.ask_import, context))
        self._import_folder = actions.IMPORT_FOLDER(partial(files.ask_folder_import, context))
        self._paste = actions.PASTE_PAGES(partial(files.paste, context))
        self._toggle, self._rename = actions.READ_OR_WRITE(panel.toggle_writing), actions.RENAME_PAGE(panel.focus_title)
        self._delete, self._played = actions.DELETE(self._delete_page), actions.PLAYED(panel.toggle_played)
        self._moves = [action(partial(self._step, direction)) for action, direction in _MOVES.items()]
        add_shortcuts(self, self._new, self._toggle, self._rename, actions.START(self._launch))
        enter = Action("Aller au texte", panel.focus_text, "Return", ("Enter",))
        add_shortcuts(self._tree, self._delete, self._played, self._paste, enter, *self._moves, focused=True)
        add_shortcuts(panel.reader, Action("Revenir aux pages", self._tree.setFocus, "Esc"), focused=True)

    def refresh(self) -> None:
        self._tree.show_pages(self.context.state, partial(last_page, self.context))
        self._show_selection()

    def reveal(self, target: object) -> None:
        page, words = target if isinstance(target, tuple) else (target, "")
        self._tree.select(page)
        self._panel.focus_text()
        if words:
            self._panel.go_to(words)

    def view(self) -> View:
        return View(subject=self._tree.value())

    def available_actions(self) -> list[Action]:
        found = [self._new, self._import, self._import_folder, self._paste]
        if self._tree.value():
            found += [self._toggle, *filter(None, self._page_menu()), self._export_all()]
            found += self._panel.editor.tools if self._panel.writing else ()
            found += self._links.party.care if self.context.state.party() else ()
        return found

    def print_request(self) -> PrintRequest:
        return PrintRequest("scenario", page=self._tree.value())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(len(urls) == 1 and urls[0].toLocalFile().lower().endswith(MARKDOWN_SUFFIXES))

    def dropEvent(self, event: QDropEvent) -> None:
        files.import_file(self.context, Path(event.mimeData().urls()[0].toLocalFile()))

    def _page_menu(self) -> list[Action | None]:
        context, page = self.context, self.context.state.find(Page, self._tree.value())
        if page is None:
            return [self._new]
        moves = zip(self._moves, _MOVES.values(), strict=True)
        return [
            self._new_below,
            self._rename,
            Action("Versions précédentes…", partial(open_page_versions, context, page.id)),
            self._played(self._played.run, ticked=page.played),
            *(
                Action(f"Lancer {quote(it.name)}", partial(links.launch, context, it.id))
                for it in self._links.encounters()
            ),
            None,
            *(move(move.run, enabled=self._tree.place_towards(direction) is not None) for move, direction in moves),
            None,
            Action("Imprimer la page…", lambda: context.open_print(self.print_request()), window_actions.PRINT.key),
            Action("Imprimer pour les joueurs…", partial(context.open_print, PrintRequest("handout", page=page.id))),
            Action("Exporter la page…", partial(files.ask_export, context, page.id)),
            Action("Exporter pour un autre MJ…", partial(self._export_adventure, page.id)),
            None,
            self._delete(self._delete.run, subject="la page"),
        ]

    def _more_menu(self) -> list[Action | None]:
        exchanges = (replace(each, group="Importer, exporter") for each in self._exchange_menu() if each)
        return [*self._page_menu(), None, *exchanges]

    def _exchange_menu(self) -> list[Action | None]:
        return [self._import, self._import_folder, self._paste, None, self._export_all()]

    def _export_all(self) -> Action:
        export = partial(files.ask_export, self.context, None)
        return Action("Exporter tout le scénario…", export, enabled=self._tree.value() is not None)

    def _export_adventure(self, top: Id) -> None:
        open_export(self.context, pages=[page.id for page, _ in outline(self.context.state, top)])

    def _open_menu(self, point: QPoint) -> None:
        menu = Menu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setAccessibleName("Actions sur la page")
        menu.fill(self._page_menu())
        menu.popup(self._tree.viewport().mapToGlobal(point))

    def _choose(self) -> None:
        self.context.flush()
        self._show_selection()
        remember_page(self.context, self._tree.value())

    def _show_selection(self) -> None:
        page = self.context.state.find(Page, self._tree.value())
        self.show_filled(page is not None)
        self._exchange.setVisible(page is None)
        self._new_button.set_kind("primary" if page else "normal")
        if page:
            self._panel.show_page(page)
            self._links.show_page(page)
        setups = (links.setup_of(self.context.state, each.id) for each in self._links.encounters() if page)
        self._odds.want(setup for setup in setups if setup and not kept_odds(setup))

    def _create(self) -> None:
        current = self._tree.value()
        self._create_at(self._tree.place_after(current) if current else (None, None))

    def _create_below(self) -> None:
        self._create_at((self._tree.value(), None))

    def _create_at(self, place: Place) -> None:
        self.context.flush()
        if done := self.context.run(add_page(NEW_TITLE, *place)):
            self._tree.select(done.made)
            self._panel.set_writing(True)
            self._panel.focus_title()

    def _delete_page(self) -> None:
        self.context.flush()
        if (page := self._tree.value()) and (done := self.context.run(delete_page(page))):
            self.context.notify(f"{done.title}. Ctrl Z pour annuler.")

    def _step(self, direction: Qt.ArrowType) -> None:
        if (page := self._tree.value()) and (place := self._tree.place_towards(direction)):
            self._move(page, *place)

    def _move(self, page: Id, parent: Id | None, before: Id | None) -> None:
        self.context.flush()
        self.context.run(move_page(page, parent, before))

    def _launch(self) -> None:
        """Launches the page's encounter, or offers a menu if it has several."""
        self.context.flush()
        encounters = self._links.encounters() if self._tree.value() else []
        if len(encounters) == 1:
            links.launch(self.context, encounters[0].id)
        elif encounters:
            self._open_menu(self._tree.visualRect(self._tree.currentIndex()).bottomLeft())
