"""Making a house item or weapon."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from sacre_desktop.gui.context import Context
from sacre_desktop.gui.house.editor import Editor
from sacre_desktop.gui.house.fields import boxed, number_in
from sacre_desktop.gui.idle_hint import IdleHint
from sacre_desktop.gui.widgets import STRETCH, DiceField, NumberField, column, holder, label, row
from sacre_desktop.gui.widgets.choice_box import ChoiceBox
from sacre_desktop.rules.base.french import listed, quote
from sacre_desktop.rules.base.limits import MAX_GOLD, MAX_SCORE
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.house.house import delete_item, save_item
from sacre_desktop.rules.house.references import users
from sacre_desktop.rules.model.rulebook import Item, ItemKind, PowerKind
from sacre_desktop.text.house import ITEM_KINDS, item_sentence


def remove_item(context: Context, key: str) -> None:
    name, owners = context.book.item(key).name, users(context.state, key)
    if context.run(delete_item(key)):
        kept = " Les exemplaires déjà portés restent ; un achat en cours de création est remboursé." if owners else ""
        context.notify(f"{quote(name)} quitte la boutique.{kept}")


class ItemEditor(Editor[Item]):
    def __init__(self, context: Context, key: str = "") -> None:
        book = context.book
        super().__init__(context, "Objet maison", ((item, item.name) for item in book.items if item.key != key))
        self._key = key
        self._kind = ChoiceBox("Sorte", ITEM_KINDS.items())
        self._price, self._bundle = NumberField("Prix en Po", 0, MAX_GOLD, 0), NumberField("Vendu par", 1, value=1)
        self._damage = DiceField("Dégâts", or_number=False)
        elements = ((element.key, element.name) for element in book.powers_of(PowerKind.ELEMENT))
        self._element = ChoiceBox("Élément", ((None, "aucun"), *elements))
        self._ranged, self._two_handed = QCheckBox("Arme de tir"), QCheckBox("À deux mains")
        self._throwable = QCheckBox("Se lance")
        self._reach, self._arrows = NumberField("Portée en m", value=0), NumberField("Flèches fournies", value=0)
        self._defense = NumberField("Bonus de VD", -MAX_SCORE, value=0)
        self._initiative = NumberField("Bonus d’Ini", -MAX_SCORE, value=0)
        self._hint = IdleHint(context, leads=False)
        self._lay_out()
        if key:
            item = book.item(key)
            self.name.setText(item.name)
            self.description.setText(item.description)
            self.load(item)
            self.offer_deletion("Supprimer", partial(remove_item, context, key))
        self.watch(self._kind, self._price, self._bundle, self._damage, self._element, self._reach, self._arrows)
        self.watch(self._ranged, self._two_handed, self._throwable, self._defense, self._initiative)

    def _lay_out(self) -> None:
        self._shot = holder(row(boxed(self._reach), boxed(self._arrows)))
        marks = row(self._ranged, self._two_handed, self._throwable, STRETCH, spacing=16)
        self._weapon = holder(column(row(boxed(self._damage), boxed(self._element), self._shot, STRETCH), marks))
        self._worn = holder(row(boxed(self._defense), boxed(self._initiative), STRETCH))
        owners = users(self.context.state, self._key) if self._key else []
        followed = [label(f"Les exemplaires déjà portés suivront : {listed(owners)}.", "small", wrap=True)]
        self.build(
            row(boxed(self._kind), boxed(self._price), boxed(self._bundle), STRETCH),
            self._weapon,
            self._worn,
            self._hint,
            *(followed if owners else []),
            width=660,
            height=600,
        )

    def fit(self) -> None:
        item = Item("?", self._kind.value())
        self._weapon.setVisible(item.kind is ItemKind.WEAPON)
        self._shot.setVisible(self._ranged.isChecked())
        self._worn.setVisible(item.wearable)
        self._hint.show_for([Stat.VD] if item.wearable and self._defense.value() else [])

    def load(self, value: Item) -> None:
        self._kind.set_value(value.kind)
        self._damage.set_value(value.damage)
        self._element.set_value(value.element)
        for field, number in (
            (self._price, value.price),
            (self._bundle, value.bundle),
            (self._reach, value.reach),
            (self._arrows, value.arrows),
            (self._defense, value.defense),
            (self._initiative, value.initiative),
        ):
            field.set_value(number)
        self._ranged.setChecked(value.ranged)
        self._two_handed.setChecked(value.two_handed)
        self._throwable.setChecked(value.throwable)

    def read(self) -> Item:
        item = Item(
            self.name.text(),
            self._kind.value(),
            price=number_in(self._price, blank=0),
            bundle=number_in(self._bundle, blank=1),
            description=self.description.text().strip(),
        )
        if item.wearable:
            item = replace(item, defense=number_in(self._defense, 0), initiative=number_in(self._initiative, 0))
        return self._armed(item) if item.kind is ItemKind.WEAPON else item

    def _armed(self, item: Item) -> Item:
        ranged = self._ranged.isChecked()
        return replace(
            item,
            damage=self._damage.dice(),
            element=self._element.value(),
            ranged=ranged,
            reach=number_in(self._reach, blank=0) if ranged else 0,
            arrows=number_in(self._arrows, blank=0) if ranged else 0,
            two_handed=self._two_handed.isChecked(),
            throwable=self._throwable.isChecked(),
        )

    def sentence(self, value: Item) -> str:
        return item_sentence(self.context.book, value)

    def saving(self, value: Item) -> Command:
        return save_item(value, self._key)
