"""The way back from a character, a creature, an encounter or a rule to the pages that link to it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core.context import PREP, Context
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import Button, FlowLayout, clear, label, row
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.gui.widgets.painted_text import cut
from sacre_desktop.rules.model.links import Kind, LinkTarget
from sacre_desktop.rules.model.scenario import Page, PageText, link_key
from sacre_desktop.text.pages import directory

_MOST_BUTTONS = 3
_WIDEST_TITLE = 190


class CitedIn(QWidget):
    """Hidden while no page cites it. A `compact` one is a single button, whose menu lists the pages."""

    def __init__(self, context: Context, *, compact: bool = False) -> None:
        super().__init__()
        self._context, self._compact = context, compact
        self._shown: dict[Page, str] = {}
        self._buttons = row(on=self) if compact else FlowLayout(spacing=2, on=self)
        self.hide()

    def show_for(self, kind: Kind, pin: object, name: str) -> None:
        """`pin` is an entity's id, or the key of a row of the book."""
        self.show_targets([LinkTarget(kind, str(pin), name)])

    def show_targets(self, targets: list[LinkTarget]) -> None:
        pages = {page: target.name for target in targets for page in self._citing(target)}
        if pages == self._shown:
            return
        self._shown = pages
        clear(self._buttons)
        self.setVisible(bool(pages))
        entries = [Action(page.title, partial(self._context.go, PREP, (page.id, name))) for page, name in pages.items()]
        if entries and self._compact:
            self._buttons.addWidget(MenuButton("Cité dans…", lambda: entries, "link", icon="", icon_only=False))
        elif entries:
            self._list(entries)

    def _citing(self, target: LinkTarget) -> list[Page]:
        state, key = self._context.state, link_key(target.name)
        if not any(key in text.links for text in state.table(PageText).values()):
            return []
        return directory(state).citing(state, target)

    def _list(self, entries: list[Action]) -> None:
        self._buttons.addWidget(label("Cité dans", "muted"))
        for entry in entries[:_MOST_BUTTONS]:
            title = cut(entry.title, "body", theme.px(_WIDEST_TITLE))
            self._buttons.addWidget(Button(title, entry.run, "link", tip=entry.title))
        if others := entries[_MOST_BUTTONS:]:
            self._buttons.addWidget(MenuButton("Autres pages qui le citent", lambda: others, "flat"))
