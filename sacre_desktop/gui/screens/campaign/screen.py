"""The « Campagne » screen: a header, a list of sections, and the one that is chosen."""

from functools import partial
from typing import TypeVar, cast

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.print_request import Document, PrintRequest
from sacre_desktop.gui.core.screen import Screen, View
from sacre_desktop.gui.generated.campaign_screen import Ui_CampaignScreen
from sacre_desktop.gui.screens.campaign import actions
from sacre_desktop.gui.screens.campaign.adoption import is_outdated
from sacre_desktop.gui.screens.campaign.book import BookSection
from sacre_desktop.gui.screens.campaign.book_rows import TITLES
from sacre_desktop.gui.screens.campaign.chronicle import ChronicleSection
from sacre_desktop.gui.screens.campaign.gate import GateSection
from sacre_desktop.gui.screens.campaign.header import CampaignHeader
from sacre_desktop.gui.screens.campaign.rulings import RulingsSection
from sacre_desktop.gui.screens.campaign.section import Section
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets.actions import Action, add_shortcuts
from sacre_desktop.gui.widgets.listing import Line, Listing
from sacre_desktop.rules.campaign.gate import missing_seals
from sacre_desktop.rules.model.book_rows import PowerKind
from sacre_desktop.text.gate import seals_text
from sacre_desktop.text.numbers import counted
from sacre_desktop.text.rulings import RULINGS, departures, profile_name

_SECTIONS: dict[str, tuple[Action, type[Section]]] = {
    "chronicle": (actions.CHRONICLE, ChronicleSection),
    "gate": (actions.GATE, GateSection),
    "rulings": (actions.RULINGS, RulingsSection),
    "book": (actions.BOOK, BookSection),
}
"""The sections, by the name that `context.go(CAMPAIGN, name)` takes."""
_PRINTED: dict[str, Document] = {
    "items": "prices",
    **dict.fromkeys(PowerKind, "cards"),
    **dict.fromkeys(("races", "guilds", "gods", "alignments"), "blank"),
    "gate": "gate",
}
"""The GM's screen holds the other tables, and the back of a blank sheet those of creation."""
S = TypeVar("S", bound=Section)


class CampaignScreen(Screen):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._header, self._index = CampaignHeader(context), Listing("Sections")
        self._sections: dict[str, Section] = {}
        self._index.chosen.connect(self._show_section)
        ui = self._ui = Ui_CampaignScreen()
        ui.setupUi(self)
        ui.header_slot.addWidget(self._header)
        ui.index_slot.addWidget(self._index)
        self.setFocusProxy(self._index)
        self._search = actions.SEARCH(lambda: self._open(BookSection).search())
        add_shortcuts(self, self._search)

    def refresh(self) -> None:
        self._header.refresh()
        self._index.setFixedWidth(theme.px(164))
        summaries, lines = self._summaries(), []
        for key, (action, _) in _SECTIONS.items():
            summary, ink = summaries[key]
            lines.append(Line(key, action.title, summary, detail_ink=ink))
        self._index.show_lines(lines)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_section(self._index.value())

    def reveal(self, target: object) -> None:
        """A section's name, alone or with what it must reveal, or the key of a ruling or of a table."""
        key = "rulings" if target in RULINGS else "book" if target in TITLES else str(target)
        if isinstance(target, tuple):
            key, target = target
        if key in _SECTIONS:
            self._index.select(key)
            self._show_section(key).reveal(target)

    def view(self) -> View:
        section = self._ui.sections.currentWidget()
        if isinstance(section, BookSection):
            return View(section.shown_table())
        return View(self._index.value(), section.shown_night if isinstance(section, ChronicleSection) else None)

    def available_actions(self) -> list[Action]:
        return [
            *(action(partial(self.reveal, key)) for key, (action, _) in _SECTIONS.items()),
            *(action(partial(self.reveal, key)) for key, action in actions.GO_TO_TABLE.items()),
            self._search,
            actions.RENAME(self._header.rename),
            actions.NEW_DAY(self._header.start_day),
            actions.NEW_NIGHT(self._header.start_night),
            actions.NEW_LINE(lambda: self._open(ChronicleSection).add_line()),
            *(action(partial(self._add_row, key)) for key, action in actions.NEW_ROW.items()),
            actions.NAME_BEARER(lambda: self._open(GateSection).name_bearer()),
        ]

    def print_request(self) -> PrintRequest:
        if self._index.value() == "chronicle":
            return self._open(ChronicleSection).print_request()
        return PrintRequest(_PRINTED.get(self.view().part, "screen"))

    def _add_row(self, table: str) -> None:
        self.reveal(table)
        self._open(BookSection).add_row()

    def _open(self, kind: type[S]) -> S:
        self.reveal(next(key for key, (_, each) in _SECTIONS.items() if each is kind))
        return cast(S, self._ui.sections.currentWidget())

    def _show_section(self, key: str) -> Section:
        self.context.flush()
        if key not in self._sections:
            self._sections[key] = _SECTIONS[key][1](self.context)
            self._ui.sections.addWidget(self._sections[key])
        section = self._sections[key]
        self._ui.sections.setCurrentWidget(section)
        self._header.show_calendar(key == "chronicle")
        section.catch_up()
        return section

    def _summaries(self) -> dict[str, tuple[str, str]]:
        """The second line of each section in the list, and its ink."""
        state = self.context.state
        house, rulings, missing = state.house, state.settings.rulings, len(missing_seals(state))

        own = sum(row.house for _, row in house.all_rows())
        edited = len(house.all_rows()) - own
        counts = (own and counted(own, "ajout"), edited and counted(edited, "retouche"))
        written = ", ".join(each for each in counts if each)
        return {
            "chronicle": (f"Séance {state.settings.night} · jour {state.settings.day}", "muted"),
            "gate": (seals_text(missing), "danger" if missing else "muted"),
            "rulings": (profile_name(rulings) or counted(len(departures(rulings)), "changé"), "muted"),
            "book": ("Tables à adopter", "accent") if is_outdated(state) else (written or "Toutes les tables", "muted"),
        }
