"""The exchange panel: the dice, and one key for each thing that can differ from the last exchange."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from sacre_desktop.gui.core.asking.controller import Asking
from sacre_desktop.gui.screens.fight.panel.dice_panel import DicePanel
from sacre_desktop.gui.screens.fight.panel.options import Choice, CyclingOption, ModifierEntry, option_button
from sacre_desktop.gui.screens.fight.shown_fight import ShownFight
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import FlowLayout, label
from sacre_desktop.gui.widgets.painted_text import cut, text_width
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.stats import total
from sacre_desktop.rules.combat.attack import Attack, attack, attack_chances, attack_modifiers
from sacre_desktop.rules.combat.attack_options import Arm, arms_of
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.command import Command, Done, Needs
from sacre_desktop.rules.engine.requests import DieRequest
from sacre_desktop.rules.model.book_rows import PowerKind
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.text.dice_requests import DieBox, die_box
from sacre_desktop.text.exchange import chances_text
from sacre_desktop.text.fighters import attacks_text, causes, defences_text, weapon_text
from sacre_desktop.text.numbers import signed

_BESIDE_TITLE = 65
"""The margins and the button that closes the panel."""


def _title(attacker: str, defender: str, width: int) -> str:
    """Cuts the names and never the verb. A short name leaves its room to the other."""
    room = width - theme.px(_BESIDE_TITLE) - text_width(" attaque ", "title")
    attacker = cut(attacker, "title", max(room // 2, room - text_width(defender, "title")))
    return f"{attacker} attaque {cut(defender, 'title', room - text_width(attacker, 'title'))}"


class ExchangePanel(DicePanel):
    aimed = Signal(int)
    wanted: Attack

    def __init__(self, shown_fight: ShownFight) -> None:
        super().__init__(shown_fight)
        self._turn: object = None
        self._modifiers = {"attack": 0, "defense": 0}
        self._target = CyclingOption("Cible", "C", self._targets, self._change)
        self._arm = CyclingOption("Arme", "W", self._arms, self._change)
        self._element = CyclingOption("Élément", "L", self._elements, self._change)
        self._modifier = option_button("Modificateur", "M", self._ask_modifier)
        self._no_riposte = option_button("Sans riposte", "X", self._switch_riposte)
        self._no_riposte.setCheckable(True)
        self._entry = ModifierEntry()
        self._entry.given.connect(self._set_modifiers)
        self._entry.left.connect(self._leave_modifiers)
        self._facts, self._causes = label(role="small", wrap=True), label(role="small", wrap=True)
        self.question.box_for, self.question.boxes_after = self._box, self._boxes_after
        self.under_title(self._facts)
        self.above_body(self._entry)
        self.body.insertWidget(0, self._causes)
        options = FlowLayout(self._target, self._arm, self._modifier, self._no_riposte, self._element, spacing=2)
        self.above_footer(options)
        self._keys: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Up: lambda: self._step_target(-1),
            Qt.Key.Key_Down: lambda: self._step_target(1),
            Qt.Key.Key_C: self._target.cycle,
            Qt.Key.Key_W: self._arm.cycle,
            Qt.Key.Key_L: self._element.cycle,
            Qt.Key.Key_M: self._ask_modifier,
            Qt.Key.Key_X: self._switch_riposte,
        }

    def start(self, command: Command, asking: Asking[Done], title: str) -> None:
        """Starts asking for the exchange in `wanted`, which is the command's."""
        self.command, asking.attempt, self._turn = command, self.attempt, self._present_turn()
        self._entry.hide()
        self.question.start_held(asking)

    def refresh(self) -> None:
        if self._present_turn() == self._turn:
            super().refresh()
        else:
            self.closed.emit()

    def holds_work(self) -> bool:
        return self.in_series or self.question.has_dice()

    def follow(self, selection: list[int]) -> None:
        if len(selection) == 1 and any(who.id == selection[0] for who in self._opponents()):
            self._change(on=selection[0], no_riposte=None)
        else:
            self.aimed.emit(self.wanted.on)

    def _present_turn(self) -> object:
        return self.shown_fight.fight.round, self.shown_fight.fight.active

    @property
    def _attacker(self) -> Combatant:
        return self.shown_fight.battle.members[self.wanted.by]

    @property
    def _defender(self) -> Combatant:
        return self.shown_fight.battle.members[self.wanted.on]

    def _opponents(self) -> list[Combatant]:
        return [who for who in self.shown_fight.battle.order if who.conscious and who.id != self.wanted.by]

    def _targets(self) -> list[Choice]:
        battle = self.shown_fight.battle
        enemies = battle.enemies(self._attacker)
        enemies = [*enemies, *battle.standing(Side.NEUTRAL)] if enemies else self._opponents()
        return [Choice(who.name, {"on": who.id, "no_riposte": None}, who.id == self.wanted.on) for who in enemies]

    def _step_target(self, step: int) -> None:
        ids: Sequence[Id] = [who.id for who in self._opponents()]
        self._change(on=ids[(ids.index(self.wanted.on) + step) % len(ids)], no_riposte=None)

    def _arms(self) -> list[Choice]:
        arms, wanted = arms_of(self._attacker), self.wanted
        if wanted.spell and (spell := Arm(spell=self.context.book.power(wanted.spell))) not in arms:
            arms.append(spell)
        choices = []
        for arm in arms:
            change = {"weapon": arm.weapon, "throw": arm.throw, "spell": arm.spell.key if arm.spell else None}
            choices.append(Choice(self._arm_text(arm), change, replace(wanted, **change) == wanted))  # type: ignore[arg-type]
        return choices

    def _arm_text(self, arm: Arm) -> str:
        if arm.spell:
            return f"{arm.spell.name} {arm.spell.weapon}" + (f" · {arm.spell.cost} PM" if arm.spell.cost else "")
        if arm.item:
            return f"{'Lancer : ' if arm.throw else ''}{arm.item.name} {arm.item.damage}"
        return weapon_text(self._attacker)

    def _elements(self) -> list[Choice]:
        elements = [(power.name, power.key) for power in self.context.book.powers_of(PowerKind.ELEMENT)]
        return [
            Choice(name, {"element": key}, key == self.wanted.element) for name, key in [("Aucun", None), *elements]
        ]

    def _is_without_riposte(self) -> bool:
        fighter = self._attacker.fighter
        kept = fighter is not None and self.wanted.on in fighter.no_riposte
        return kept if self.wanted.no_riposte is None else self.wanted.no_riposte

    def _switch_riposte(self) -> None:
        self._change(no_riposte=not self._is_without_riposte())

    def _ask_modifier(self) -> None:
        wanted = self.wanted
        self._entry.ask((self._attacker.name, wanted.modifier), (self._defender.name, wanted.defense_modifier))
        self.reshaped.emit()

    def _leave_modifiers(self) -> None:
        self.setFocus()
        self._entry.hide()
        self.reshaped.emit()

    def _set_modifiers(self, attacker: int, defender: int) -> None:
        self._change(modifier=attacker, defense_modifier=defender)

    def _change(self, **changes: Any) -> None:
        self.wanted = replace(self.wanted, **changes)
        self.command = attack(self.wanted)
        self.question.resume()
        self.question.replay()
        if self.isVisible() and self._entry.isHidden():
            self.setFocus()

    def _box(self, request: DieRequest) -> DieBox:
        if request.purpose not in self._modifiers:
            return die_box(request)
        modifier = self._modifiers[request.purpose]
        return DieBox(request.label, f"d{request.dice.sides}" + (f" {signed(modifier)}" if modifier else ""))

    def _boxes_after(self, request: DieRequest) -> list[DieBox]:
        defense = self._box(DieRequest("defense", request.dice, self._defender.name))
        return {"attack": [defense, DieBox("arme", "")], "defense": [DieBox("arme", "")]}.get(request.purpose, [])

    def show_progress(self, needs: Needs) -> None:
        battle, wanted, attacker, defender = self.shown_fight.battle, self.wanted, self._attacker, self._defender
        terms = attack_modifiers(self.context.state, wanted)
        self._modifiers = dict(zip(self._modifiers, map(total, terms), strict=True))
        facts = [attacks_text(battle, attacker) if battle.active is attacker else "Hors tour"]
        if chances := attack_chances(self.context.state, wanted):
            facts.append(chances_text(chances))
        opening = not isinstance(needs.request, DieRequest) or needs.request.purpose in self._modifiers
        lines = [f"{who.name} : {causes(own)}" for who, own in zip((attacker, defender), terms, strict=True) if own]
        lines += (f"{who.name} : {defences_text(who)}" for who in (attacker, defender) if who.defences)
        self.title.setText(_title(attacker.name, defender.name, (self.parentWidget() or self).width()))
        self._facts.setText(" · ".join(facts))
        self._causes.setText("\n".join(lines))
        self._causes.setVisible(opening and bool(lines))
        self._arm.show_choice()
        self._element.show_choice(unless="Aucun")
        given = [signed(each) for each in (wanted.modifier, wanted.defense_modifier)]
        self._modifier.set_text(
            f"MJ {' / '.join(given)}" if wanted.modifier or wanted.defense_modifier else "Modificateur"
        )
        self._no_riposte.setChecked(self._is_without_riposte())
        self._no_riposte.set_text("Sans riposte : oui" if self._is_without_riposte() else "Sans riposte")
        self.aimed.emit(wanted.on)
        super().show_progress(needs)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self._keys and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._keys[event.key()]()
        else:
            super().keyPressEvent(event)
