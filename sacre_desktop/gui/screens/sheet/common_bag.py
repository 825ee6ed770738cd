"""The party's common purse and bag."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.game_dialogs.thing_picker import ThingPicker
from sacre_desktop.gui.screens.sheet.parts import Rows, listed_row
from sacre_desktop.gui.screens.sheet.trade import TakeDialog
from sacre_desktop.gui.widgets import STRETCH, Button, Card, column, label
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.gui.widgets.number_fields import TallyField
from sacre_desktop.rules.base.limits import MAX_GOLD
from sacre_desktop.rules.characters.party import discard_from_bag, find_for_party, set_common_gold, share_common_gold
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.model.character import Possession
from sacre_desktop.text.effects import item_facts, possession_name
from sacre_desktop.text.emblems import item_emblem


class CommonBagCard(Card):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._gold = TallyField("Bourse commune", 0, MAX_GOLD, context=context)
        self._gold.edited.connect(lambda gold: context.run(set_common_gold(gold)))
        self._share = Button("Partager", self._share_gold, tip="À parts égales entre les héros présents")
        self._found = ThingPicker(
            lambda: context.book, "Trouvé par le groupe", "Trouvé : 10 rations, ou 2d6 Po, ou une carte…"
        )
        self._found.picked.connect(self._add_found)
        self._rows: Rows[Possession] = Rows(column(spacing=0), self._row)
        self._empty = label(
            "Le sac est vide. Un héros y met un objet depuis sa fiche, par « Donner… ».", "muted", wrap=True
        )
        super().__init__(self._found, self._rows, self._empty, STRETCH, title="En commun", spacing=6)
        for widget in (label("Bourse", "muted"), self._gold, label("Po", "muted"), self._share):
            self.header.addWidget(widget)

    def refresh(self) -> None:
        bag = self._context.state.common_bag
        self._gold.set_value(bag.gold)
        self._rows.show_values(bag.things)
        self._empty.setVisible(not bag.things)

    def _play(self, command: Command) -> bool:
        if done := self._context.run(command):
            self._context.announce(done, or_title=False)
        return done is not None

    def _share_gold(self) -> None:
        self._context.flush()
        self._play(share_common_gold([hero.id for hero in self._context.state.party()]))

    def _add_found(self) -> None:
        if self._play(find_for_party(*self._found.choice())):
            self._found.field.clear()

    def _row(self, owned: Possession) -> QWidget:
        item = owned.item
        give = Button("Donner…", lambda: TakeDialog(self._context, owned).open(), "link")
        give.setAccessibleName(f"Donner : {item.name}")
        menu = MenuButton(f"Actions : {item.name}", partial(self._entries, owned), "flat")
        facts = item_facts(self._context.book, item)
        return listed_row(
            None,
            possession_name(owned),
            facts,
            give,
            menu,
            strong=False,
            tip=item.description,
            emblem=item_emblem(item),
        )

    def _entries(self, owned: Possession) -> list[Action]:
        one = Action("En consommer un", lambda: self._play(discard_from_bag(owned.id, 1)))
        return [*([one] if owned.count > 1 else []), Action("Jeter", lambda: self._play(discard_from_bag(owned.id)))]
