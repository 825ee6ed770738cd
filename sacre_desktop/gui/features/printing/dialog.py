"""The one print dialog."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core import window_actions
from sacre_desktop.gui.core.context import PREP, Context
from sacre_desktop.gui.core.other_programs import open_outside
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.features.printing.document_choices import DocumentChoices
from sacre_desktop.gui.features.printing.options import NothingYet
from sacre_desktop.gui.features.printing.preview import PrintPreview
from sacre_desktop.gui.generated.print_dialog import Ui_PrintBody
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import (
    Button,
    Dialog,
    ElidedLabel,
    EmptyState,
    Segmented,
    add_to,
)
from sacre_desktop.gui.widgets.actions import add_shortcuts
from sacre_desktop.gui.widgets.file_dialogs import ask_file_to_save
from sacre_desktop.locations import file_stem
from sacre_desktop.printing.pages import Format, PrintedPage, on_both_sides
from sacre_desktop.printing.pdf import pdf_bytes, save_pdf
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.characters.printed_sheets import record_papers
from sacre_desktop.rules.model.character import Paper
from sacre_desktop.text.numbers import counted
from sacre_desktop.text.paper import paper_now

_FORMAT, _FOLDER = "paper_format", "pdf_folder"


class _Job(NamedTuple):
    """The pages that the preview shows, and the records that printing them would make."""

    title: str
    pages: Sequence[PrintedPage]
    paper: Format
    records: Sequence[Paper]


def _count_text(pages: Sequence[PrintedPage]) -> str:
    blanks = len(on_both_sides(pages, to_the_last=False)) - len(pages)
    backs = f", et {counted(blanks, 'verso blanc', 'versos blancs')} en PDF" if blanks else ""
    return counted(len(pages), "page") + backs


class PrintDialog(Dialog):
    """The print dialog. It stays open once a document is out, for opening it or printing the next."""

    def __init__(self, context: Context, request: PrintRequest) -> None:
        super().__init__(context.window, "Imprimer", accept="Enregistrer en PDF…", cancel="Fermer")
        self._context = context
        self._job: _Job | None = None
        self._saved = Path()
        self._choices = DocumentChoices(context, request)
        self._choices.setFixedWidth(theme.px(380))
        self._build_preview()
        self._build_buttons()
        self._choices.changed.connect(self._refresh)
        self._refresh()
        self._choices.choose(request.document)
        room = context.window.size().boundedTo(self.screen().availableSize())
        self.resize(min(theme.px(1180), room.width() - 40), min(theme.px(860), room.height() - 30))

    def _build_preview(self) -> None:
        self._format = Segmented("Format du papier", ((Format.A4, "A4"), (Format.LETTER, "Letter")))
        self._format.set_value(Format.__members__.get(self._context.preferences.get(_FORMAT, ""), Format.A4))
        self._format.chosen.connect(self._set_format)
        self.preview = PrintPreview()
        zoom = Segmented("Taille de l’aperçu", ((False, "Page entière"), (True, "Agrandie")))
        zoom.chosen.connect(self.preview.set_zoomed)
        self._to_blank = Button("Voir les fiches vierges", lambda: self._choices.choose("blank"))
        self._to_prep = Button("Préparer une rencontre", lambda: self._go_prepare("Rencontres"))
        self._to_scenario = Button("Écrire une page", lambda: self._go_prepare("Scénario"))
        self._empty = EmptyState("Rien à imprimer", "", self._to_blank, self._to_prep, self._to_scenario)
        ui = self._ui = Ui_PrintBody()
        ui.setupUi(body := QWidget())
        add_to(ui.choices_slot, self.title, (self._choices, 1))
        ui.format_slot.addWidget(self._format)
        ui.zoom_slot.addWidget(zoom)
        add_to(ui.preview_slot, (self.preview, 1), (self._empty, 1))
        self.body.addWidget(body)

    def _build_buttons(self) -> None:
        self._outcome = ElidedLabel("", "strong", ink="fit")
        self._open = Button("Ouvrir le PDF", lambda: self._reveal(self._saved), icon="external-link")
        self._open_folder = Button(
            "Ouvrir son dossier", lambda: self._reveal(self._saved.parent), icon="folder-open", icon_only=True
        )
        self._print = Button("Imprimer…", self._ask_printer, key=window_actions.PRINT.cap, icon="printer")
        add_shortcuts(self, window_actions.PRINT(self._print.click))
        for index, widget in enumerate((self._outcome, self._open, self._open_folder)):
            self.buttons.insertWidget(index, widget)
        self.buttons.insertWidget(self.buttons.indexOf(self.accept_button), self._print)

    def _refresh(self) -> None:
        state, paper, today = self._context.state, self._format.value(), date.today()
        self._report("")
        remedy = None
        try:
            document, printed = self._choices.options.document(), self._choices.options.sheets()
            records = [paper_now(state, each, today) for each in printed]
            self._job = _Job(document.title, document.pages(state, paper, today), paper, records)
            self.preview.show_pages(self._job.pages, paper)
        except Refusal as refusal:
            self._job, remedy = None, isinstance(refusal, NothingYet) and refusal.remedy
            self._empty.text.setText(str(refusal))
        self._ui.count.setText(_count_text(self._job.pages) if self._job else "")
        self._to_prep.setVisible(remedy == "preparation")
        self._to_scenario.setVisible(remedy == "scenario")
        self._to_blank.setVisible(remedy == "blank sheets")
        self._empty.setVisible(not self._job)
        self.preview.setVisible(bool(self._job))
        self._print.setEnabled(bool(self._job))
        self.accept_button.setEnabled(bool(self._job))

    def _set_format(self, paper: Format) -> None:
        self._context.preferences.set(_FORMAT, paper.name)
        self._refresh()

    def _go_prepare(self, tab: str) -> None:
        self.reject()
        self._context.go(PREP, tab)

    def submit(self) -> bool:
        if job := self._job:
            suggested = self._context.preferences.folder(_FOLDER) / f"{file_stem(job.title)}.pdf"
            ask_file_to_save(self, "Enregistrer en PDF", suggested, "PDF (*.pdf)", lambda path: self._save(job, path))
        return False

    def _save(self, job: _Job, path: Path) -> None:
        if self._deliver(job, lambda: save_pdf(path, pdf_bytes(job.pages, job.paper, job.title))):
            self._saved = path
            self._context.preferences.set(_FOLDER, str(path.parent))
            self._report(f"Enregistré : {quote(path.name)}", saved=True)
            self._open.setFocus()

    def _ask_printer(self) -> None:
        from sacre_desktop.gui.features.printing.printer import ask_printer, send

        if not (job := self._job):
            return
        try:
            ask_printer(
                self,
                job.title,
                job.paper,
                lambda printer: self._deliver(job, lambda: self._report(send(printer, job.pages, job.paper))),
            )
        except Refusal as refusal:
            self._report("")
            self.show_error(str(refusal))

    def _deliver(self, job: _Job, output: Callable[[], None]) -> bool:
        """Runs `output`, and records the sheets only if they have really gone out."""
        self._report("")
        try:
            output()
        except Refusal as refusal:
            self.show_error(str(refusal))
            return False
        if job.records:
            self._context.run(record_papers(job.records))
        return True

    def _report(self, outcome: str, saved: bool = False) -> None:
        self.show_error("")
        self._outcome.setText(outcome)
        self._open.setVisible(saved)
        self._open_folder.setVisible(saved)

    def _reveal(self, path: Path) -> None:
        if not open_outside(path):
            self.show_error(f"Aucun programme de cet ordinateur n’a pu l’ouvrir. Le PDF est ici : {self._saved}")
