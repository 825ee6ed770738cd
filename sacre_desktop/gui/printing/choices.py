"""The left side of the print dialog: which document, and of whom."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QListWidget, QListWidgetItem, QRadioButton, QWidget

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import (
    STRETCH,
    Button,
    FlowLayout,
    NumberField,
    captioned,
    column,
    holder,
    label,
    named,
    row,
    rule,
    tooltip,
)
from sacre_desktop.gui.print_request import Document, PrintRequest
from sacre_desktop.printing import documents
from sacre_desktop.rules.bestiary import Encounter
from sacre_desktop.rules.character import Character
from sacre_desktop.rules.fight import Fight
from sacre_desktop.rules.limits import Id
from sacre_desktop.rules.names import sort_key
from sacre_desktop.rules.refusal import Refusal
from sacre_desktop.text.paper import paper_changes

_DOCUMENTS: dict[Document, tuple[str, str]] = {
    "sheets": ("Fiches de personnage", "L’appli retient ce qu’elle imprime, et dira ce qui a changé depuis."),
    "changes": ("Billets à reporter", "À découper : ce que chaque joueur doit changer sur sa fiche."),
    "blank": ("Fiches vierges", "Les étapes et leurs dés au recto, les tables au verso."),
    "prices": ("Liste des prix", "Les objets du livre, et les vôtres."),
    "screen": ("Écran du MJ", "Les règles du combat sur deux pages, avec vos arbitrages et vos cases 11 à 20."),
    "roster": ("Combat ou rencontre", "L’ordre, les PV et les effets, pour jouer au crayon. Pour vos yeux seuls."),
}
_PLAYERS_AT_A_TABLE = 4
_ID = Qt.ItemDataRole.UserRole


class Choices(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk, request: PrintRequest) -> None:
        super().__init__()
        self._desk = desk
        self._kinds = QButtonGroup(self)
        for index, (document, (name, _)) in enumerate(_DOCUMENTS.items()):
            self._kinds.addButton(named(QRadioButton(name), name), index)
            self._kinds.button(index).setChecked(document == request.document)
        self._about = label("", "muted", wrap=True)
        self._people = self._build_people(request)
        self._secrets = named(QCheckBox("Avec les billets des dieux secrets"), "Avec les billets des dieux secrets")
        self._secrets.setToolTip(tooltip("Sur une page à part, après les fiches : à remettre discrètement."))
        self._secrets.setChecked(True)
        self._copies = NumberField("Nombre de fiches", 1, documents.MOST_COPIES, _PLAYERS_AT_A_TABLE)
        self._copies_row = holder(row(label("Nombre de fiches"), self._copies, STRETCH))
        self._rosters = self._build_rosters(request)
        self._rosters_row = holder(captioned("Lequel", self._rosters))
        options = ((self._people, 100), self._secrets, self._copies_row, self._rosters_row)
        column(column(*self._kinds.buttons(), spacing=0), rule(), self._about, *options, STRETCH, on=self)
        self.setFocusProxy(self._kinds.checkedButton())
        self._kinds.idToggled.connect(lambda _, checked: checked and self._change())
        for signal in (self._list.itemChanged, self._secrets.toggled, self._copies.textEdited, self._rosters.activated):
            signal.connect(self._change)
        self._show_options()

    @property
    def kind(self) -> Document:
        return list(_DOCUMENTS)[self._kinds.checkedId()]

    def characters(self) -> list[Id]:
        ticked = (item.data(_ID) for item in self._items() if item.checkState() is Qt.CheckState.Checked)
        return [each for each in ticked if self._desk.state.find(Character, each)]

    def document(self) -> documents.Document:
        """Raises a `Refusal` that says what to do, when there is nothing to print."""
        state = self._desk.state
        match self.kind:
            case "sheets" | "changes" if not self._list.count():
                raise Refusal(
                    "Cette campagne n’a pas encore de personnage. Vos joueurs peuvent tirer le leur sur papier."
                )
            case "sheets" | "changes" if not self.characters():
                raise Refusal("Cochez au moins un personnage.")
            case "sheets":
                return documents.sheets(state, self.characters(), self._secrets.isChecked())
            case "changes":
                return documents.changes(state, self.characters())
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
        return not (self._rosters.count() if self.kind == "roster" else self._list.count() or self.kind == "blank")

    def choose(self, document: Document) -> None:
        button = self._kinds.button(list(_DOCUMENTS).index(document))
        button.setChecked(True)
        button.setFocus()

    def show_papers(self) -> None:
        """Beside each name, how his paper stands."""
        state = self._desk.state
        with QSignalBlocker(self._list):
            for item in self._items():
                if who := state.find(Character, item.data(_ID)):
                    changes = paper_changes(state, who.id)
                    standing = "jamais imprimée" if changes is None else "périmée" if changes else "à jour"
                    item.setText(f"{who.name} · fiche {standing}")
                    item.setToolTip(tooltip("\n".join((item.text(), *(changes or ())))))

    def _build_people(self, request: PrintRequest) -> QWidget:
        state = self._desk.state
        self._list = named(QListWidget(), "Personnages à imprimer")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        everyone, party = [each.id for each in state.characters()], [each.id for each in state.party()]
        for character in everyone:
            QListWidgetItem(self._list).setData(_ID, character)
        self._tick([each for each in request.characters if each in everyone] or party or everyone)
        self.show_papers()

        def stale() -> list[Id]:
            return [each.id for each in self._desk.state.party() if paper_changes(self._desk.state, each.id) != []]

        shortcuts = FlowLayout(
            Button("Le groupe", lambda: self._tick(party), "link", tip="Les héros présents"),
            Button(
                "À refaire", lambda: self._tick(stale()), "link", tip="Ceux du groupe qui n’ont pas de fiche à jour"
            ),
            Button("Tous", lambda: self._tick(everyone), "link"),
            Button("Aucun", lambda: self._tick(()), "link"),
            spacing=0,
        )
        return holder(column(shortcuts, (self._list, 1), spacing=2))

    def _build_rosters(self, request: PrintRequest) -> QComboBox:
        state, box = self._desk.state, named(QComboBox(), "Combat ou rencontre à imprimer")
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for fight in state.all(Fight):
            box.addItem(f"Combat : {fight.name}", fight.id)
        for encounter in sorted(state.all(Encounter), key=lambda each: sort_key(each.name)):
            box.addItem(f"Rencontre : {encounter.name}", encounter.id)
        box.setCurrentIndex(max(0, box.findData(request.fight or request.encounter or state.settings.current_fight)))
        return box

    def _items(self) -> list[QListWidgetItem]:
        return [self._list.item(index) for index in range(self._list.count())]

    def _tick(self, characters: Iterable[Id]) -> None:
        wanted = set(characters)
        with QSignalBlocker(self._list):
            for item in self._items():
                item.setCheckState(Qt.CheckState.Checked if item.data(_ID) in wanted else Qt.CheckState.Unchecked)
        if self.isVisible():
            self._change()

    def _change(self) -> None:
        self._show_options()
        self.changed.emit()

    def _show_options(self) -> None:
        kind = self.kind
        self._about.setText(_DOCUMENTS[kind][1])
        self._people.setVisible(kind in ("sheets", "changes") and self._list.count() > 0)
        self._secrets.setVisible(
            kind == "sheets" and bool(documents.with_secret_god(self._desk.state, self.characters()))
        )
        self._copies_row.setVisible(kind == "blank")
        self._rosters_row.setVisible(kind == "roster" and self._rosters.count() > 0)
