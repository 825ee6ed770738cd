"""One encounter, edited in place: every field saves itself."""

from dataclasses import replace
from functools import partial, reduce
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.flyouts.choosing import choose
from sacre_desktop.gui.features.game_dialogs.thing_picker import ThingPicker
from sacre_desktop.gui.features.pages.cited_in import CitedIn
from sacre_desktop.gui.screens.prep import actions
from sacre_desktop.gui.screens.prep.encounters.line_dialog import LineDialog
from sacre_desktop.gui.screens.prep.encounters.recruiting import recruit
from sacre_desktop.gui.screens.prep.encounters.side_card import FoldedSideCard, SideCard
from sacre_desktop.gui.screens.prep.encounters.variant_dialog import VariantDialog
from sacre_desktop.gui.screens.prep.notes_field import NotesField
from sacre_desktop.gui.widgets import (
    STRETCH,
    Button,
    ElidedLabel,
    FlowLayout,
    action_button,
    column,
    label,
    restyle,
    row,
    tooltip,
)
from sacre_desktop.gui.widgets.choice_box import ChoiceBox
from sacre_desktop.gui.widgets.number_fields import NumberField
from sacre_desktop.gui.widgets.text_fields import SavedLine
from sacre_desktop.rules.base.limits import MAX_GOLD, MAX_NAME, Id
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.model.bestiary import Encounter, Participant
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.links import Kind
from sacre_desktop.rules.model.state import State
from sacre_desktop.rules.model.typed_things import Thing
from sacre_desktop.rules.prep.encounters import (
    lines_with_party,
    save_encounter,
    with_line,
    with_participant,
    with_party,
)
from sacre_desktop.text.fighters import DIE_WORDS
from sacre_desktop.text.things import loot_reading

_SURPRISED = {
    None: "Personne n’est surpris",
    Side.HEROES: "Les héros sont surpris",
    Side.FOES: "Les adversaires sont surpris",
}


class EncounterEditor(QWidget):
    """`name` is for the owner to place."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._id = context, 0
        self.name = SavedLine(context, "Nom de la rencontre", required=True, quiet=True, role="title")
        self.name.setMaxLength(MAX_NAME)
        self.name.saves(lambda state, key, text: _edit(state, key, name=text))
        self._die = ChoiceBox("Dé de la rencontre", ((die, f"Combat au {word}") for die, word in DIE_WORDS.items()))
        self._die.activated.connect(lambda: self._change(die=self._die.value()))
        self._surprised = ChoiceBox("Camp surpris", _SURPRISED.items())
        self._surprised.setToolTip(tooltip("Un camp surpris n’attaque pas au round 1."))
        self._surprised.activated.connect(lambda: self._change(surprised=self._surprised.value()))
        self._party = QCheckBox("Tout le groupe")
        self._party.setToolTip(tooltip("Les héros présents le jour du combat, quels qu’ils soient."))
        self._party.clicked.connect(lambda wanted: self._save(with_party(context.state, self._present(), wanted)))
        self.add_foes = action_button(actions.ADD_FOES(lambda: self._recruit(Side.FOES)))
        add_allies = Button("Ajouter des alliés", lambda: self._recruit(Side.HEROES), "link", icon="plus")
        add_neutrals = Button(
            "Neutres", lambda: self._recruit(Side.NEUTRAL), "link", icon="plus", tip="Ajouter un otage, un cheval…"
        )
        self._neutrals = SideCard(context, Side.NEUTRAL, "Neutres", "")
        self._camps = (
            SideCard(context, Side.FOES, "Adversaires", "Personne pour l’instant.", self.add_foes),
            FoldedSideCard(
                context, Side.HEROES, "Héros et alliés", "Personne de ce côté.", self._party, add_allies, add_neutrals
            ),
            self._neutrals,
        )
        for camp in self._camps:
            camp.edited.connect(self._change_line)
            camp.tactics_asked.connect(self._ask_tactics)
            camp.variant_asked.connect(self._ask_variant)

        self._cited = CitedIn(context)
        column(
            *self._camps,
            FlowLayout(self._die, self._surprised),
            (self._briefing(), 1),
            self._cited,
            spacing=8,
            margins=(0, 0, 2, 0),
            on=self,
        )

    def show_encounter(self, wanted: Id) -> None:
        if wanted != self._id:
            self._context.flush()
            self._gold.reset()
        state = self._context.state
        self._id, encounter = wanted, state.get(Encounter, wanted)
        self.name.load(encounter.name, wanted)
        self._cited.show_for(Kind.ENCOUNTER, wanted, encounter.name)
        self._notes.load(encounter.notes, wanted)
        self._loot.load("\n".join(encounter.loot), wanted)
        self._gold.set_value(encounter.gold)
        self._die.set_value(encounter.die)
        self._surprised.set_value(encounter.surprised)
        self._party.setChecked(encounter.with_party)
        scene, lines = Scene.reading(state), lines_with_party(state, encounter)
        for camp in self._camps:
            camp.show_lines(scene, lines)
        self._neutrals.setVisible(any(line.side is Side.NEUTRAL for _, line in lines))

    def has_foes(self) -> bool:
        return any(line.side is Side.FOES for line in self._present().participants)

    def _briefing(self) -> QGridLayout:
        context = self._context
        self._notes = NotesField(context, "Notes de la rencontre", placeholder="Le lieu, ce qu’ils veulent…")
        self._notes.saves(lambda state, key, text: _edit(state, key, notes=text))
        self._loot = NotesField(context, "Butin", placeholder="Un objet par ligne : 3 torches, ou 2d6 Po, ou hache 1d8")
        self._loot_read = ElidedLabel(role="small")
        self._loot.textChanged.connect(self._read_loot)
        self._loot.saves(lambda state, key, text: _edit(state, key, loot=_loot_lines(text)))
        self._gold = NumberField("Or du butin", 0, MAX_GOLD, context=context, optional=True)
        self._gold.edited.connect(lambda gold: self._change(gold=gold or 0))
        shop = Button("Objet", self._ask_item, "link", icon="plus", tip="Ajouter un objet au butin")
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.addWidget(label("Notes", "heading"), 0, 0)
        grid.addWidget(self._notes, 1, 0)
        grid.addLayout(row(label("Butin", "heading"), STRETCH, shop, self._gold, label("Po", "muted"), spacing=4), 0, 1)
        grid.addLayout(column((self._loot, 1), self._loot_read, spacing=2), 1, 1)
        for half in range(2):
            grid.setColumnStretch(half, 1)
        grid.setRowStretch(1, 1)
        return grid

    def _read_loot(self) -> None:
        text, readable = loot_reading(self._context.book, _loot_lines(self._loot.text()))
        self._loot_read.setText(f"Compris : {text}" if text and readable else text)
        restyle(self._loot_read, ink=None if readable else "danger")

    def _ask_item(self) -> None:
        picker = ThingPicker(lambda: self._context.book, "Objet", "3 torches, ou 2d6 Po, ou hache 1d8…", browse=True)

        def take(thing: Thing) -> bool:
            return self._change(loot=(*self._present().loot, thing.text))

        choose(self._context, "Ajouter au butin", picker, take)

    def _recruit(self, side: Side) -> None:
        def take(lines: list[Participant]) -> bool:
            return self._save(reduce(partial(with_participant, self._context.state), lines, self._present()))

        recruit(self._context, side, take)

    def _ask_tactics(self, line: Participant) -> None:
        LineDialog(self._context, self._id, line).open()

    def _ask_variant(self, line: Participant) -> None:
        VariantDialog(self._context, self._id, line).open()

    def _change_line(self, old: Participant, new: Participant | None) -> None:
        if self._id in self._context.state.table(Encounter):
            self._save(with_line(self._context.state, self._present(), old, new))

    def _present(self) -> Encounter:
        return self._context.state.get(Encounter, self._id)

    def _change(self, **changes: Any) -> bool:
        return self._id in self._context.state.table(Encounter) and self._save(replace(self._present(), **changes))

    def _save(self, encounter: Encounter) -> bool:
        return bool(self._context.run(save_encounter(encounter)))


def _edit(state: State, encounter: Id, **changes: Any) -> Command:
    return save_encounter(replace(state.get(Encounter, encounter), **changes))


def _loot_lines(text: str) -> tuple[str, ...]:
    """A line too long for a name goes on in the next, rather than be refused and lost."""
    lines = (line.strip() for line in text.splitlines())
    return tuple(line[start : start + MAX_NAME] for line in lines for start in range(0, len(line), MAX_NAME))
