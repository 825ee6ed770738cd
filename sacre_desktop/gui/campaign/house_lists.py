"""The GM's own items, and his own powers."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QStackedWidget

from sacre_desktop.gui.campaign.section import Section
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.house.item_editor import ItemEditor, remove_item
from sacre_desktop.gui.house.power_editor import PowerEditor, remove_power
from sacre_desktop.gui.widgets import (
    STRETCH,
    Button,
    Card,
    ElidedLabel,
    EmptyState,
    NumberField,
    clear,
    column,
    label,
    row,
    scrolled,
)
from sacre_desktop.gui.widgets.listing import Line, Listing
from sacre_desktop.rules.base.french import listed
from sacre_desktop.rules.base.names import sort_key
from sacre_desktop.rules.house.house import set_cost
from sacre_desktop.rules.house.references import users_by_key
from sacre_desktop.rules.model.rulebook import Guild
from sacre_desktop.text.house import HOUSE_POWER_KINDS, item_sentence, power_sentence
from sacre_desktop.text.sources import HOUSE


class _Shelf(Card):
    """A list of house content, or what to do while there is none."""

    def __init__(
        self, name: str, empty: EmptyState, edit: Callable[[str], object], remove: Callable[[str], object]
    ) -> None:
        self._stack = QStackedWidget()
        super().__init__((self._stack, 1))
        self._list = Listing(name, opens=True)
        self._list.opened.connect(edit)
        self._list.erased.connect(remove)
        self._stack.addWidget(empty)
        self._stack.addWidget(self._list)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self._list.show_lines(sorted(lines, key=lambda line: sort_key(line.title)))
        self._stack.setCurrentIndex(1 if lines else 0)


def _with_users(sentence: str, names: list[str] | None) -> str:
    return f"{sentence} — {listed(names)}" if names else sentence


class ItemsSection(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        empty = EmptyState(
            "Aucun objet maison",
            "Une lame runique, une armure d’écailles, une potion : partez d’un objet du livre ou d’une page blanche.",
            Button("Créer un objet…", self.edit, "primary"),
        )
        self._shelf = _Shelf("Objets maison", empty, self.edit, partial(remove_item, context))
        about = "Ils se vendent à la boutique, se portent sur une fiche et arment les créatures."
        new = Button("Nouvel objet…", self.edit, icon="plus")
        self.lay_out("Objets et armes", HOUSE, about, (self._shelf, 1), buttons=(new,))

    def refresh(self) -> None:
        context, owners = self.context, users_by_key(self.context.state)
        self._shelf.show_lines(
            [
                Line(item.key, item.name, _with_users(item_sentence(context.book, item), owners.get(item.key)), HOUSE)
                for item in context.state.house.items
            ]
        )

    def edit(self, key: str = "") -> None:
        ItemEditor(self.context, key).open()


class PowersSection(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        empty = EmptyState(
            "Aucun sort maison",
            "Le livre n’a pas de grimoire : écrivez le vôtre.",
            Button("Créer un sort…", self.edit, "primary"),
        )
        self._shelf = _Shelf("Sorts et capacités maison", empty, self.edit, partial(remove_power, context))
        self._guilds: tuple[Guild, ...] = ()
        self._costs: dict[str, NumberField] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(0, 1)
        note = label("Le livre ne leur donne pas de coût : tout autre que 0 est maison.", "small", wrap=True)
        costs = Card(note, (scrolled(column(self._grid, STRETCH)), 1), title="PM des capacités de guilde", spacing=4)
        costs.setStyleSheet("QLineEdit { padding: 3px 7px; } QLineEdit:focus { padding: 2px 6px; }")
        about = "Qui les connaît les lance par la touche R : l’appli prend les PM et applique les effets."
        new = Button("Nouveau sort…", self.edit, icon="plus")
        self.lay_out(
            "Sorts et capacités", HOUSE, about, (row((self._shelf, 5), (costs, 3), spacing=12), 1), buttons=(new,)
        )

    def refresh(self) -> None:
        context, knowers, lines = self.context, users_by_key(self.context.state), []
        for power in context.state.house.powers:
            tag = f"{HOUSE_POWER_KINDS.get(power.kind, 'Pouvoir')} {HOUSE} · {power.cost} PM"
            lines.append(Line(power.key, power.name, _with_users(power_sentence(power), knowers.get(power.key)), tag))
        self._shelf.show_lines(lines)
        if context.book.guilds != self._guilds:
            self._list_abilities()
        for key, field in self._costs.items():
            field.set_value(context.book.power(key).cost)

    def edit(self, key: str = "") -> None:
        PowerEditor(self.context, key).open()

    def _list_abilities(self) -> None:
        clear(self._grid)
        self._guilds, self._costs = self.context.book.guilds, {}
        for line, (key, guild) in enumerate({guild.ability: guild for guild in self._guilds}.items()):
            name = self.context.book.power(key).name
            field = self._costs[key] = NumberField(f"Coût en PM : {name}", context=self.context)
            field.edited.connect(partial(self._set_cost, key))
            self._grid.addLayout(row(ElidedLabel(name), (ElidedLabel(guild.name, "small"), 1)), line, 0)
            self._grid.addWidget(field, line, 1)

    def _set_cost(self, key: str, cost: int) -> None:
        self.context.run(set_cost(key, cost))
