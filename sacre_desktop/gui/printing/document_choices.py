"""The left side of the print dialog: which document, and of whom."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QRadioButton, QWidget

from sacre_desktop.gui.context import Context
from sacre_desktop.gui.print_request import Document, PrintRequest
from sacre_desktop.gui.printing.people import People
from sacre_desktop.gui.widgets import STRETCH, NumberField, captioned, column, holder, label, named, row, rule, tooltip
from sacre_desktop.gui.widgets.combo_box import ComboBox
from sacre_desktop.printing import documents
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.fight import Fight

_DOCUMENTS: dict[Document, tuple[str, str]] = {
    "sheets": ("Fiches de personnage", "L’appli retient ce qu’elle imprime, et dira ce qui a changé depuis."),
    "changes": ("Billets à reporter", "À découper : ce que chaque joueur doit changer sur sa fiche."),
    "blank": ("Fiches vierges", "Les étapes et leurs dés au recto, les tables au verso."),
    "prices": ("Liste des prix", "Les objets du livre, et les vôtres."),
    "screen": ("Écran du MJ", "Les règles du combat sur deux pages, avec vos arbitrages et vos cases 11 à 20."),
    "roster": (
        "Combat ou rencontre",
        "L’ordre, les PV et les effets, pour jouer au crayon. Pour vos yeux seuls.",
    ),
}
_PLAYERS_AT_A_TABLE = 4


class DocumentChoices(QWidget):
    changed = Signal()

    def __init__(self, context: Context, request: PrintRequest) -> None:
        super().__init__()
        self._context = context
        self._kinds = QButtonGroup(self)
        for index, (document, (name, _)) in enumerate(_DOCUMENTS.items()):
            self._kinds.addButton(named(QRadioButton(name), name), index)
            self._kinds.button(index).setChecked(document == request.document)
        self._about = label("", "muted", wrap=True)
        self.people = People(context, request.characters)
        self._secrets = named(QCheckBox("Avec les billets des dieux secrets"), "Avec les billets des dieux secrets")
        self._secrets.setToolTip(tooltip("Sur une page à part, après les fiches : à remettre discrètement."))
        self._secrets.setChecked(True)
        self._copies = NumberField("Nombre de fiches", 1, documents.MOST_COPIES, _PLAYERS_AT_A_TABLE)
        self._copies_row = holder(row(label("Nombre de fiches"), self._copies, STRETCH))
        self._rosters = self._build_rosters(request)
        self._rosters_row = holder(captioned("Lequel", self._rosters))
        options = ((self.people, 100), self._secrets, self._copies_row, self._rosters_row)
        column(column(*self._kinds.buttons(), spacing=0), rule(), self._about, *options, STRETCH, on=self)
        self._kinds.idToggled.connect(lambda _, checked: self._change() if checked else None)
        for signal in (self.people.changed, self._secrets.toggled, self._copies.textEdited, self._rosters.activated):
            signal.connect(self._change)
        self._show_options()

    @property
    def kind(self) -> Document:
        return list(_DOCUMENTS)[self._kinds.checkedId()]

    def document(self) -> documents.Document:
        """Raises a `Refusal` that says what to do, when there is nothing to print."""
        state = self._context.state
        match self.kind:
            case "sheets" | "changes" if not self.people.everyone:
                raise Refusal(
                    "Cette campagne n’a pas encore de personnage. Vos joueurs peuvent tirer le leur sur papier."
                )
            case "sheets" | "changes" if not self.people.chosen():
                raise Refusal("Cochez au moins un personnage.")
            case "sheets":
                return documents.sheets(state, self.people.chosen(), self._secrets.isChecked())
            case "changes":
                return documents.changes(state, self.people.chosen())
            case "blank" if copies := self._copies.value():
                return documents.blank(state, copies)
            case "blank":
                raise Refusal(self._copies.refusal())
            case "prices":
                return documents.prices(state)
            case "screen":
                return documents.screen(state)
            case "roster" if self._rosters.count():
                return documents.roster(state, self._rosters.currentData())
        raise Refusal("Il n’y a encore ni combat ni rencontre.")

    def is_empty(self) -> bool:
        """Whether the campaign has nothing yet of what this document shows."""
        return not (self._rosters.count() if self.kind == "roster" else self.people.everyone or self.kind == "blank")

    def choose(self, document: Document) -> None:
        button = self._kinds.button(list(_DOCUMENTS).index(document))
        button.setChecked(True)
        button.setFocus()

    def _build_rosters(self, request: PrintRequest) -> QComboBox:
        state, box = self._context.state, named(ComboBox(), "Combat ou rencontre à imprimer")
        box.let_shrink()
        for fight in state.all(Fight):
            box.addItem(f"Combat : {fight.name}", fight.id)
        for encounter in state.encounters():
            box.addItem(f"Rencontre : {encounter.name}", encounter.id)
        box.setCurrentIndex(max(0, box.findData(request.fight or request.encounter or state.settings.current_fight)))
        return box

    def _change(self) -> None:
        self._show_options()
        self.changed.emit()

    def _show_options(self) -> None:
        kind = self.kind
        self._about.setText(_DOCUMENTS[kind][1])
        self.people.setVisible(kind in ("sheets", "changes") and bool(self.people.everyone))
        self._secrets.setVisible(
            kind == "sheets" and bool(documents.with_secret_god(self._context.state, self.people.chosen()))
        )
        self._copies_row.setVisible(kind == "blank")
        self._rosters_row.setVisible(kind == "roster" and self._rosters.count() > 0)
