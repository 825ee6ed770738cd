"""Making a house spell or ability, and saying who knows it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from sacre_desktop.gui import theme
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.house.editor import Editor
from sacre_desktop.gui.house.fields import boxed, number_in
from sacre_desktop.gui.house.outcome_rows import OutcomeRows
from sacre_desktop.gui.house.trait_rows import TraitRows
from sacre_desktop.gui.widgets import STRETCH, Card, DiceField, NumberField, label, row
from sacre_desktop.gui.widgets.choice_box import ChoiceBox
from sacre_desktop.gui.widgets.tick_list import TickList
from sacre_desktop.rules.base.french import listed, quote
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.house.house import TOGGLE_TRAITS, can_repeat, delete_power, outcome_kinds, save_power
from sacre_desktop.rules.house.references import users
from sacre_desktop.rules.model.rulebook import Power, PowerKind, Use
from sacre_desktop.text.house import HOUSE_POWER_KINDS, POWER_SUBJECTS, power_sentence

_USES = {Use.CAST: "se lance, sans jet", Use.EXCHANGE: "attaque, par un échange", Use.TOGGLE: "s’active et dure"}
_TARGETS = {"one": "une cible", "many": "plusieurs cibles", "none": "le lanceur"}
_LIMITS = {None: "à volonté", "turn": "une fois par tour", "night": "une fois par séance"}


def remove_power(context: Context, key: str) -> None:
    name, knowers = context.book.power(key).name, users(context.state, key)
    if context.run(delete_power(key)):
        context.notify(f"{quote(name)} n’existe plus" + (f" pour {listed(knowers)}." if knowers else "."))


class PowerEditor(Editor[Power]):
    def __init__(self, context: Context, key: str = "") -> None:
        book = context.book
        models = (each for each in book.powers if each.key != key and (each.outcomes or each.traits or each.weapon))
        super().__init__(context, "Sort ou capacité maison", ((power, power.title) for power in models))
        self._key, self._base = key, book.power(key) if key else Power("new", "new", PowerKind.SPELL, targets="one")
        self._kind, self._cost = ChoiceBox("Sorte", HOUSE_POWER_KINDS.items()), NumberField("Coût en PM", value=0)
        self._use, self._targets = ChoiceBox("Emploi", _USES.items()), ChoiceBox("Vise", _TARGETS.items())
        self._limit, self._weapon = (
            ChoiceBox("Fréquence", _LIMITS.items()),
            DiceField("Dés de l’attaque", or_number=False),
        )
        self._repeats = QCheckBox("Ses dégâts se relancent tant que dure son effet sur le lanceur")
        self._outcomes = OutcomeRows(book, outcome_kinds(None), POWER_SUBJECTS)
        self._traits = TraitRows(book, TOGGLE_TRAITS)
        self._aim, self._dice = boxed(self._targets), boxed(self._weapon)
        choices = (*map(boxed, (self._kind, self._cost, self._limit, self._use)), self._aim, self._dice)
        parts = (row(*choices, STRETCH), self._outcomes, self._traits, self._repeats)
        self.build(*parts, width=1060, height=680, aside=self._learners_card())
        if key:
            self.name.setText(self._base.name)
            self.description.setText(self._base.description)
            self._kind.set_value(self._base.kind)
            self.load(self._base)
            self.offer_deletion("Supprimer", partial(remove_power, context, key))
        self.watch(self._cost, self._use, self._targets, self._limit, self._weapon)
        self.watch(self._repeats, self._outcomes, self._traits)

    def _learners_card(self) -> Card:
        characters, self._learners = self.context.state.characters(), TickList("Connu de")
        for character in characters:
            self._learners.add(character.id, character.name)
        self._learners.set_ticked([character.id for character in characters if self._key in character.powers])
        self._learners.toggled.connect(self.preview)
        elsewhere = label("Il se donne aussi depuis une fiche, ou à une créature du bestiaire.", "small", wrap=True)
        card = Card((self._learners, 1), elsewhere, title="Connu de")
        card.setFixedWidth(theme.px(170))
        return card

    def fit(self) -> None:
        use = self._use.value()
        self._aim.setVisible(use is Use.CAST)
        with suppress(Refusal):
            self._repeats.setVisible(use is Use.CAST and can_repeat(self._outcomes.values()))
        self._dice.setVisible(use is Use.EXCHANGE)
        self._outcomes.setVisible(use is not Use.TOGGLE)
        self._traits.setVisible(use is Use.TOGGLE)

    def load(self, value: Power) -> None:
        self._cost.set_value(value.cost)
        self._use.set_value(value.use)
        self._targets.set_value(value.targets)
        self._limit.set_value(value.once_per)
        self._weapon.set_value(value.weapon)
        self._repeats.setChecked(value.repeats)
        self._outcomes.set_values(value.outcomes)
        self._traits.set_values(value.traits)

    def read(self) -> Power:
        use = self._use.value()
        outcomes = () if use is Use.TOGGLE else self._outcomes.values()
        return replace(
            self._base,
            name=self.name.text(),
            description=self.description.text().strip(),
            kind=self._kind.value(),
            cost=number_in(self._cost, blank=0),
            once_per=self._limit.value(),
            use=use,
            targets=self._targets.value() if use is Use.CAST else "one" if use is Use.EXCHANGE else "none",
            weapon=self._weapon.dice() if use is Use.EXCHANGE else None,
            repeats=use is Use.CAST and can_repeat(outcomes) and self._repeats.isChecked(),
            outcomes=outcomes,
            traits=self._traits.values() if use is Use.TOGGLE else (),
        )

    def sentence(self, value: Power) -> str:
        return f"{value.cost} PM. {power_sentence(value)}"

    def saving(self, value: Power) -> Command:
        return save_power(value, self._key, self._learners.ticked())
