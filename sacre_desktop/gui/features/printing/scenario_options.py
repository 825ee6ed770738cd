"""The print dialog's options for the scenario, and for a handout."""

from PySide6.QtWidgets import QCheckBox

from sacre_desktop.gui.core.bookmark import last_page
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.features.printing.options import NothingYet, Options
from sacre_desktop.gui.widgets import STRETCH, captioned, column, named
from sacre_desktop.gui.widgets.combo_box import ComboBox
from sacre_desktop.printing import documents, page_documents
from sacre_desktop.printing.scenario import handouts_in
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.outline import outline
from sacre_desktop.rules.model.scenario import Page

_NO_HANDOUT = (
    "Cette page n’a ni encadré ni image, et le reste de son texte est pour vous seul. "
    "Mettez dans un encadré ce que les joueurs peuvent lire."
)


class _PageOptions(Options):
    def __init__(self, context: Context, request: PrintRequest, or_all: bool) -> None:
        super().__init__(context)
        self.pages = named(ComboBox(), "Page à imprimer")
        self.pages.let_shrink()
        if or_all:
            self.pages.addItem("Tout le scénario", None)
        for page, depth in outline(context.state):
            self.pages.addItem("\u2003" * depth + page.title, page.id)
        self.pages.setCurrentIndex(max(0, self.pages.findData(request.page or last_page(context))))

    def page(self) -> Id | None:
        if not self.context.state.table(Page):
            raise NothingYet("Le scénario n’a encore aucune page.", "scenario")
        page: Id | None = self.pages.currentData()
        return page


class ScenarioOptions(_PageOptions):
    def __init__(self, context: Context, request: PrintRequest) -> None:
        super().__init__(context, request, or_all=True)
        self._below, self._rosters = (
            named(QCheckBox(text), text) for text in ("Avec ses sous-pages", "Avec ses PNJ, créatures et rencontres")
        )
        for box in (self._below, self._rosters):
            box.setChecked(True)
            box.toggled.connect(self.changed)
        self.pages.activated.connect(self._choose_page)
        if context.state.table(Page):
            column(captioned("Quelle page", self.pages), self._below, self._rosters, STRETCH, on=self)
            self._choose_page()

    def document(self) -> documents.Document:
        below, cited = self._below.isChecked(), self._rosters.isChecked()
        return page_documents.scenario(self.context.state, self.page(), below, cited)

    def _choose_page(self) -> None:
        page = self.page()
        self._below.setVisible(page is not None and len(outline(self.context.state, page)) > 1)
        self.changed.emit()


class HandoutOptions(_PageOptions):
    def __init__(self, context: Context, request: PrintRequest) -> None:
        super().__init__(context, request, or_all=False)
        self._parts = named(ComboBox(), "Passage à imprimer")
        self._parts.let_shrink()
        self._parts.activated.connect(self.changed)
        self.pages.activated.connect(self._choose_page)
        if context.state.table(Page):
            column(captioned("Quelle page", self.pages), captioned("Quoi", self._parts), STRETCH, on=self)
            self._choose_page()

    def document(self) -> documents.Document:
        page = self.page() or 0
        if not self._parts.count():
            raise Refusal(_NO_HANDOUT)
        return page_documents.handout(self.context.state, page, self._parts.currentData())

    def _choose_page(self) -> None:
        self._parts.clear()
        for rank, (name, _) in enumerate(handouts_in(self.context.state, self.pages.currentData())):
            self._parts.addItem(name, rank)
        self._parts.setEnabled(bool(self._parts.count()))
        self.changed.emit()
