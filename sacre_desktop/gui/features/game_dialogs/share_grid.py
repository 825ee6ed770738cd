"""One grid for all that a fight brings: a column for each hero and for the common bag, a line for each thing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.game_dialogs.thing_picker import ThingPicker
from sacre_desktop.gui.features.game_dialogs.ticks import ticked
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import ENTER_KEYS, Button, Card, ElidedLabel, label, named, restyle, rule
from sacre_desktop.gui.widgets.number_fields import DieField, NumberField
from sacre_desktop.rules.base.limits import MAX_GOLD, Id
from sacre_desktop.rules.characters.inventory import even_shares
from sacre_desktop.rules.engine.battle import Battle
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.fight_end.end_fight import (
    Settlement,
    experience_won,
    is_defeat,
    learners,
    proposed_experience,
    victors,
)
from sacre_desktop.rules.fight_end.loot import BAG, LootEntry, as_loot, loot_name, loot_of, purse_of
from sacre_desktop.rules.model.typed_things import COINS, Thing
from sacre_desktop.text.numbers import number

Cell = NumberField | QCheckBox
_COLUMN_WIDTH = 84
_MOST = 999_999
"""Wide enough for any hoard, and narrow enough for a column."""


class ShareGrid(Card):
    refused = Signal(str)

    def __init__(self, context: Context, scene: Scene, battle: Battle) -> None:
        super().__init__(title="Butin et récompenses")
        self._random, self._victors, gold = context.random, [who.id for who in victors(battle)], purse_of(scene, battle)
        self._takers, self._learners = [*self._victors, BAG], [who.id for who in learners(battle)]
        self._names = {who.id: who.name for who in learners(battle)} | {BAG: "Sac commun"}
        self._lost = is_defeat(battle)
        self._grid = QGridLayout()
        self._grid.setColumnStretch(0, 1)
        self._grid.setVerticalSpacing(5)
        self._loot: list[tuple[LootEntry, Mapping[Id, Cell], DieField | None]] = []
        self._lines: list[list[Cell]] = []
        headings = {key: self._heading(name) for key, name in self._names.items()}
        self._add_line(label(), self._heading("Montant"), headings, self._heading("Laissé"))

        most = MAX_GOLD if gold > _MOST else _MOST
        self._purse = NumberField("Po à partager", 0, most, gold or None, optional=True, placeholder="0")
        self._gold, self._gold_left = self._numbers("Po", most, self._takers), label()
        self._add_line(label("Pièces d’or, en tout"), self._purse, self._gold, self._gold_left)
        self._experience: dict[Id, NumberField] = {}
        if self._learners:
            self._add_experience(battle)
        self._levels = {} if context.book.levels else self._boxes("Niveau supérieur", self._victors)
        if self._levels:
            self._add_line(label("Niveau supérieur"), None, self._levels)
        self._purse.textChanged.connect(self._split_gold)
        if not self._lost:
            _bag_takes_the_rest(self._gold, lambda: self._purse.value() or 0, self._purse)
        for field in self._gold.values():
            field.textChanged.connect(self._count_gold)
        if self._lost:
            self._count_gold()
        else:
            self._split_gold()

        self._grid.addWidget(rule(), self._grid.rowCount(), 0, 1, -1)
        for entry in loot_of(scene, battle):
            # A PNJ's things are not lost by being left: they stay on his sheet.
            self._add_loot(entry, taken=not self._lost and entry.owner is None)
        self._more = ThingPicker(
            lambda: context.book, "Autre trouvaille", "Autre trouvaille : 3 potions, ou 2d6 Po, ou hache 1d8…"
        )
        self._more.picked.connect(self._add_found)
        self.body.addLayout(self._grid)
        self._more.put_beside(Button("Ajouter", self._more.take))
        self.body.addWidget(self._more)
        self.body.addStretch()

    def check(self) -> bool:
        """Whether the grid can be used as it is. If not, it says why."""
        if self.is_typing():
            readable = self._more.current() is not None
            self._more.take()
            self.refused.emit(
                "Cette trouvaille vient d’être ajoutée : dites qui la prend, puis terminez." if readable else ""
            )
            return False
        for _, _, die in self._loot:
            if die and not die.text().strip() and not self._lost:
                die.roll()
        if not all(each.check() for line in self._lines for each in line if isinstance(each, NumberField)):
            return False
        if self._purse.value() and (left := self._gold_to_give()) < 0:
            self.refused.emit(f"Les parts dépassent de {-left} Po ce qu’il y a à partager.")
            return False
        return True

    def is_typing(self) -> bool:
        return bool(self._more.field.text().strip())

    def added_to(self, settlement: Settlement) -> Settlement:
        return replace(
            settlement,
            shares=[(_rolled(entry, die), _amounts(cells)) for entry, cells, die in self._loot],
            gold=_amounts(self._gold),
            experience=_amounts(self._experience),
            promoted=ticked(self._levels),
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes down a line: typed after a number out of habit, it must not end the fight half shared."""
        below = [*(line[0] for line in self._lines[1:]), self._more]
        following = (then for line, then in zip(self._lines, below, strict=True) if self.focusWidget() in line)
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif then := next(following, None):
            then.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def _heading(self, text: str) -> QLabel:
        heading = ElidedLabel(text, "small")
        heading.setMaximumWidth(theme.px(_COLUMN_WIDTH))
        return heading

    def _add_experience(self, battle: Battle) -> None:
        """Adds the experience fields. The common amount goes to the heroes; an allied PNJ gets only his own field's."""
        proposed, won = proposed_experience(battle), experience_won(battle)
        share = min(MAX_GOLD, max(proposed.values(), default=0))
        most = MAX_GOLD if share > _MOST else _MOST
        each = NumberField("Expérience pour chacun", 0, most, share or None, optional=True, placeholder="0")
        self._experience = self._numbers("Expérience", most, self._learners)

        def spread() -> None:
            for who in proposed or self._experience:
                self._experience[who].set_value(each.value())

        each.textChanged.connect(spread)
        spread()
        self._add_line(
            label(f"Expérience : {number(won)}, soit à chacun" if share else "Expérience, à chacun", wrap=True),
            each,
            self._experience,
        )

    def _numbers(self, what: str, most: int, people: Iterable[Id]) -> dict[Id, NumberField]:
        return {who: NumberField(f"{what} : {self._names[who]}", 0, most, optional=True) for who in people}

    def _boxes(self, what: str, people: Iterable[Id]) -> dict[Id, QCheckBox]:
        return {who: named(QCheckBox(), f"{what} : {self._names[who]}") for who in people}

    def _add_line(
        self, title: QWidget, total: QWidget | None, by_person: Mapping[Id, QWidget], left: QWidget | None = None
    ) -> None:
        line, cells = self._grid.rowCount(), [by_person.get(who) for who in self._names]
        self._grid.addWidget(title, line, 0, 1, 1 if total else 2)
        for place, cell in enumerate((total, *cells, left), 1):
            if cell:
                self._grid.addWidget(cell, line, place, Qt.AlignmentFlag.AlignCenter)
                self._grid.setColumnMinimumWidth(place, theme.px(60))
        if controls := [cell for cell in (total, *cells) if isinstance(cell, Cell)]:
            self._lines.append(controls)

    def _add_loot(self, entry: LootEntry, taken: bool = True) -> Sequence[Cell]:
        """Adds a thing's line. If it is `taken`, what nobody claims goes to the common bag."""
        name, left = loot_name(entry), label()
        cells: Mapping[Id, Cell]
        die = DieField(f"Dés : {name}", self._random, entry.dice) if entry.dice else None
        if entry.quantity == 1:
            cells = boxes = self._boxes(name, self._takers)
            for box in boxes.values():
                restyle(box, role="exclusive")
                box.toggled.connect(partial(_leave_to_one, list(boxes.values()), box))
                box.toggled.connect(lambda: _show_left(left, 1 - len(ticked(boxes))))
            _show_left(left, 1)
            boxes[BAG].setChecked(taken)
        else:
            cells = fields = self._numbers(
                name, MAX_GOLD if entry.quantity > _MOST else entry.quantity or _MOST, self._takers
            )

            def count_left() -> None:
                _show_left(left, _rolled(entry, die).quantity - sum(_amounts(fields).values()))

            def split_coins() -> None:
                if entry.item == COINS and taken and self._victors:
                    for who, share in even_shares(_rolled(entry, die).quantity, self._victors).items():
                        fields[who].set_value(share or None)
                count_left()

            if taken:
                _bag_takes_the_rest(fields, lambda: _rolled(entry, die).quantity, die)
            for field in fields.values():
                field.textChanged.connect(count_left)
            if die:
                die.setPlaceholderText(str(die.dice.bare))
                die.textChanged.connect(split_coins)
                die.entered.connect(lambda: next(iter(fields.values())).setFocus(Qt.FocusReason.TabFocusReason))
            split_coins()
        self._loot.append((entry, cells, die))
        title = f"{name} · {entry.item.damage}" if entry.item.damage else name
        self._add_line(ElidedLabel(title), die, cells, left)
        return self._lines[-1]

    def _add_found(self, thing: Thing) -> None:
        first = self._add_loot(as_loot(thing))[0]
        self._more.field.clear()
        first.show()
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def _split_gold(self) -> None:
        shares = even_shares(self._purse.value() or 0, self._victors) if self._victors else {}
        for who, share in shares.items():
            self._gold[who].set_value(share or None)
        self._count_gold()

    def _gold_to_give(self) -> int:
        return (self._purse.value() or 0) - sum(_amounts(self._gold).values())

    def _count_gold(self) -> None:
        _show_left(self._gold_left, self._gold_to_give() if self._purse.value() else 0)


def _bag_takes_the_rest(
    fields: Mapping[Id, NumberField], quantity: Callable[[], int], total: NumberField | None
) -> None:
    """Keeps the bag's field equal to what the others leave, until the GM types in it."""
    bag, others = fields[BAG], {who: field for who, field in fields.items() if who != BAG}
    expected: int | None = None

    def follow() -> None:
        nonlocal expected
        if bag.value() == expected:
            expected = max(0, quantity() - sum(_amounts(others).values())) or None
            bag.set_value(expected)

    for field in filter(None, (*others.values(), total)):
        field.textChanged.connect(follow)
    follow()


def _rolled(entry: LootEntry, die: DieField | None) -> LootEntry:
    if entry.dice and die and (faces := die.value()):
        return entry._replace(quantity=max(1, entry.dice.total(faces)), dice=None)
    return entry


def _amounts(cells: Mapping[Id, Cell]) -> dict[Id, int]:
    return {who: int(c.isChecked()) if isinstance(c, QCheckBox) else c.value() or 0 for who, c in cells.items()}


def _leave_to_one(boxes: Sequence[QCheckBox], changed: QCheckBox, checked: bool) -> None:
    for box in boxes:
        if checked and box is not changed:
            box.setChecked(False)


def _show_left(shown: QLabel, left: int) -> None:
    shown.setText(number(left))
    restyle(shown, ink="danger" if left < 0 else "wounded" if left else "muted")
