"""A character's possessions, his purse and his arrows."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.game_dialogs.powers import use_possession
from sacre_desktop.gui.features.game_dialogs.thing_picker import ThingPicker
from sacre_desktop.gui.screens.sheet import actions
from sacre_desktop.gui.screens.sheet.panel import SheetPanel
from sacre_desktop.gui.screens.sheet.parts import Rows, Toggle, listed_row
from sacre_desktop.gui.screens.sheet.possession_editor import PossessionEditor
from sacre_desktop.gui.screens.sheet.shop import Shop
from sacre_desktop.gui.screens.sheet.trade import GiveDialog, SellDialog
from sacre_desktop.gui.widgets import STRETCH, Button, Card, action_button, chip, column, label, named, row
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.rules.base.limits import MAX_GOLD
from sacre_desktop.rules.characters.inventory import discard, equip, find_typed, repair, set_arrows, set_gold
from sacre_desktop.rules.combat.item_use import recharge, why_unusable
from sacre_desktop.rules.model.character import Possession
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.text.character import worn
from sacre_desktop.text.effects import item_facts, possession_name
from sacre_desktop.text.emblems import item_emblem
from sacre_desktop.text.house import secret_text
from sacre_desktop.text.rulings import idle_armour_text
from sacre_desktop.text.sources import gm_mark


class Equipment(SheetPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._gold = self.number("Bourse", set_gold, high=MAX_GOLD)
        self._arrows, self._arrows_caption = self.number("Flèches", set_arrows), label("Flèches", "muted")
        self._rows: Rows[tuple[Possession, Rulings]] = Rows(column(spacing=0), lambda shown: self._row(*shown))
        self._nothing = label("Les mains vides. Passez à la boutique, ou tapez un objet trouvé.", "muted", wrap=True)
        self._found = ThingPicker(lambda: context.book, "Objet trouvé", "Trouvé : 3 torches, ou 2d6 Po…")
        self._found.picked.connect(self._add_found)
        giving = Button("Donner des Po", self._give_gold, "flat", icon="hand-coins", icon_only=True)
        self._found.put_beside(
            Button("Ajouter l’objet", self._found.take, icon="plus", icon_only=True),
            action_button(actions.SHOP(self._open_shop)),
        )
        card = Card(2, self._found, 2, self._rows, self._nothing, STRETCH, title="Équipement", spacing=4)
        card.header.addLayout(
            row(
                self._arrows_caption,
                self._arrows,
                4,
                label("Bourse", "muted"),
                self._gold,
                label("Po", "muted"),
                giving,
                spacing=4,
            )
        )
        card.body.setContentsMargins(14, 8, 14, 10)
        column(card, on=self)

    def fill(self) -> None:
        inventory = self.who.character.inventory
        self._gold.set_value(self.who.character.gold)
        self._arrows.set_value(self.who.arrows)
        for widget in (self._arrows_caption, self._arrows):
            widget.setVisible(bool(self.who.arrows) or any(owned.item.ranged for owned in inventory))
        self._rows.show_values([(owned, self.context.state.rulings()) for owned in inventory])
        self._nothing.setVisible(not inventory)

    def _open_shop(self) -> None:
        Shop(self.context, self.who.id).open()

    def _row(self, owned: Possession, rulings: Rulings) -> QWidget:
        book, item = self.context.book, owned.item
        tick = None
        if item.wearable:
            tick = Toggle(f"Équiper : {item.name}", partial(self._equip, owned), bare=True, on=owned.equipped)
        runes = (book.power(key).title for key in owned.runes)
        facts = " · ".join(filter(None, (worn(owned), item_facts(book, item, rulings), *runes)))
        ending: list[QWidget] = [chip(mark)] if (mark := gm_mark(item)) else []
        if owned.broken or owned.corrosion or owned.thrown:
            mend = "Réparer" if owned.broken or owned.corrosion else "Ramasser"
            ending.append(Button(mend, lambda: self.play(repair(self.who.id, owned.id)), "link"))
            ending[-1].setAccessibleName(f"{mend} : {item.name}")
        if item.outcomes and not why_unusable(owned):
            ending.append(named(Button("Utiliser", partial(self._use, owned), "link"), f"Utiliser : {item.name}"))
        ending.append(MenuButton(f"Actions : {item.name}", partial(self._entries, owned), "flat"))
        name, idle = possession_name(owned), idle_armour_text(rulings, item)
        tip = f"{item.description}\n{idle}".strip()
        return listed_row(
            tick,
            name,
            facts,
            *ending,
            strong=owned.equipped,
            dimmed=bool(idle),
            below=secret_text(item),
            tip=tip,
            emblem=item_emblem(item),
        )

    def _entries(self, owned: Possession) -> list[Action | None]:
        context, who = self.context, self.who.id
        consume: list[Action] = [Action("En consommer un", lambda: self.play(discard(who, owned.id, 1)))]
        refill: list[Action] = [Action("Recharger", lambda: self.play(recharge(who, owned.id)))]
        return [
            *(consume if owned.item.stacks else ()),
            *(refill if owned.spent else ()),
            Action("Donner…", lambda: GiveDialog.open_for(context, who, owned)),
            Action("Vendre…", lambda: SellDialog(context, who, owned).open()),
            Action("Modifier…", partial(self._edit, owned)),
            None,
            Action("Jeter", lambda: self.play(discard(who, owned.id))),
        ]

    def _equip(self, owned: Possession, on: bool) -> None:
        self.play(equip(self.who.id, owned.id, on))

    def _use(self, owned: Possession) -> None:
        use_possession(self.context, self.who.id, owned)

    def _edit(self, owned: Possession) -> None:
        PossessionEditor(self.context, self.who.id, owned).open()

    def _give_gold(self) -> None:
        GiveDialog.open_for(self.context, self.who.id, None)

    def _add_found(self) -> None:
        if self.context.run(find_typed(self.who.id, *self._found.choice())):
            self._found.field.clear()
