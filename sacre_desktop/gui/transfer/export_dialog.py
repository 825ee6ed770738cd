"""Choosing what to send to another campaign."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem

from sacre_desktop.gui import theme
from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import Button, Card, Dialog, SearchField, label, row, tooltip
from sacre_desktop.gui.transfer.files import ask_destination
from sacre_desktop.rules.arrivals import Kind
from sacre_desktop.rules.bestiary import Creature, Encounter
from sacre_desktop.rules.character import Character
from sacre_desktop.rules.importing import tally
from sacre_desktop.rules.limits import Id
from sacre_desktop.rules.names import matches, quote, sort_key
from sacre_desktop.rules.parcel import NO_HOUSE, Parcel, pack
from sacre_desktop.transfer.exchange import save_export

_ID = Qt.ItemDataRole.UserRole
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class _Checklist(Card):
    def __init__(self, title: str, things: Sequence[Character | Creature | Encounter], ticked: set[Id]) -> None:
        self.list = QListWidget()
        super().__init__((self.list, 1), title=title)
        self.list.setAccessibleName(title)
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._toggle)
        space = QShortcut(QKeySequence("Space"), self.list, context=Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(self._toggle_current)
        self.items: list[QListWidgetItem] = []
        for thing in sorted(things, key=lambda each: sort_key(each.name)):
            item = QListWidgetItem(thing.name, self.list)
            # The whole row toggles, so the box must not do it a second time.
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            item.setData(_ID, thing.id)
            item.setToolTip(tooltip(thing.name))
            item.setCheckState(_TICKS[thing.id in ticked or not ticked])
            self.items.append(item)
        if not things:
            self.hide()

    @staticmethod
    def _toggle(item: QListWidgetItem) -> None:
        item.setCheckState(_TICKS[item.checkState() is Qt.CheckState.Unchecked])

    def _toggle_current(self) -> None:
        if item := self.list.currentItem():
            self._toggle(item)

    def ticked(self) -> list[Id]:
        return [item.data(_ID) for item in self.items if item.checkState() is Qt.CheckState.Checked]


class ExportDialog(Dialog):
    def __init__(self, desk: Desk, ticked: set[Id]) -> None:
        state = desk.state
        self._desk = desk
        self._lists = [
            _Checklist("Personnages", state.characters(), ticked),
            _Checklist("Créatures", state.all(Creature), ticked),
            _Checklist("Rencontres", state.all(Encounter), ticked),
        ]
        search = SearchField()
        search.textChanged.connect(self._filter)
        tools = row(
            (search, 1),
            Button("Tout cocher", lambda: self._tick_shown(True)),
            Button("Tout décocher", lambda: self._tick_shown(False)),
        )
        self._whole_house = QCheckBox("Joindre tout le contenu maison, même inutilisé, tables comprises")
        self._whole_house.setAccessibleName("Joindre tout le contenu maison")
        self._summary = label("", "strong", wrap=True)
        caution = label(
            "Une rencontre emporte ses créatures et ses PNJ ; une fiche, son portrait et ses notes, même secrètes.",
            "muted",
            wrap=True,
        )
        lists = row(*((each, 1) for each in self._lists), spacing=10)
        super().__init__(
            desk.window,
            "Exporter vers une autre campagne",
            *(tools, (lists, 1), self._whole_house, self._summary, caution),
            accept="Exporter…",
        )
        if state.house == NO_HOUSE:
            self._whole_house.hide()
        self._whole_house.toggled.connect(self._show_summary)
        for each in self._lists:
            each.list.itemChanged.connect(self._show_summary)
            if first := next((item for item in each.items if item.data(_ID) in ticked), None):
                each.list.setCurrentItem(first)
        room = self.screen().availableSize()
        self.resize(min(theme.px(860), room.width() - 40), min(theme.px(560), room.height() - 60))
        self._show_summary()

    def submit(self) -> bool:
        parcel = self._parcel()
        chosen = [item.text() for each in self._lists for item in each.items if item.checkState() is _TICKS[True]]
        name = chosen[0] if len(chosen) == 1 else f"{self._desk.state.settings.name} - export"

        def save(path: Path) -> None:
            save_export(path, parcel)
            self._desk.notify(f"Export enregistré dans {quote(path.name)} : {_contents(parcel)}.")
            self.accept()

        ask_destination(self._desk, self, name, ".json", "Export du Sacre (*.json)", save)
        return False

    def _parcel(self) -> Parcel:
        characters, creatures, encounters = (each.ticked() for each in self._lists)
        return pack(self._desk.state, characters, creatures, encounters, self._whole_house.isChecked())

    def _filter(self, query: str) -> None:
        for each in self._lists:
            for item in each.items:
                item.setHidden(not matches(query, item.text()))

    def _tick_shown(self, on: bool) -> None:
        for each in self._lists:
            each.list.blockSignals(True)
            for item in each.items:
                if not item.isHidden():
                    item.setCheckState(_TICKS[on])
            each.list.blockSignals(False)
        self._show_summary()

    def _show_summary(self) -> None:
        parcel = self._parcel()
        self.accept_button.setEnabled(parcel != Parcel())
        if parcel != Parcel():
            self._summary.setText(f"Le fichier contiendra {_contents(parcel)}.")
        elif any(each.items for each in self._lists):
            self._summary.setText("Cochez ce que vous voulez exporter.")
        else:
            self._summary.setText("Cette campagne n’a encore ni personnage, ni créature, ni rencontre.")


def _contents(parcel: Parcel) -> str:
    house = parcel.house
    own = sum(map(len, (house.items, house.powers, house.criticals, house.fumbles, house.costs or {})))
    return tally(
        [Kind.CHARACTER] * len(parcel.characters)
        + [Kind.CREATURE] * len(parcel.creatures)
        + [Kind.ENCOUNTER] * len(parcel.encounters)
        + [Kind.ITEM] * own
    )
