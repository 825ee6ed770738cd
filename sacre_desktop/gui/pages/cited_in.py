"""The way back from a character, a creature or an encounter to the pages that link to it."""

from functools import partial

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.actions import Action
from sacre_desktop.gui.context import PREP, Context
from sacre_desktop.gui.widgets import Button, FlowLayout, clear, elided, label
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.model.links import Directory, Kind, Target
from sacre_desktop.rules.model.scenario import Page, PageText, link_key

_MOST_BUTTONS = 3
_WIDEST_TITLE = 190


class CitedIn(QWidget):
    """Hidden while no page cites it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: tuple[str, list[Page]] = ("", [])
        self._flow = FlowLayout(spacing=2, on=self)
        self.hide()

    def show_for(self, kind: Kind, entity: Id, name: str) -> None:
        state, key = self._context.state, link_key(name)
        named = any(key in text.links for text in state.table(PageText).values())
        pages = Directory(state).citing(state, Target(kind, str(entity), name)) if named else []
        if (name, pages) == self._shown:
            return
        self._shown = (name, pages)
        clear(self._flow)
        self.setVisible(bool(pages))
        entries = [Action(page.title, partial(self._context.go, PREP, (page.id, name))) for page in pages]
        if entries:
            self._flow.addWidget(label("Cité dans", "muted"))
        for entry in entries[:_MOST_BUTTONS]:
            title = elided(QFontMetrics(theme.font()), entry.title, theme.px(_WIDEST_TITLE))
            self._flow.addWidget(Button(title, entry.run, "link", tip=entry.title))
        if others := entries[_MOST_BUTTONS:]:
            self._flow.addWidget(MenuButton("Autres pages qui le citent", lambda: others, "flat"))
