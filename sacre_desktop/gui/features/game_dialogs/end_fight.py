"""Ending a fight: what it cost, what is left to settle, and who gets what."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from sacre_desktop.gui.core.command_dialog import CommandDialog
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.game_dialogs.level_up import open_level_up
from sacre_desktop.gui.features.game_dialogs.share_grid import ShareGrid
from sacre_desktop.gui.features.game_dialogs.ticks import name_box, refill_boxes, ticked
from sacre_desktop.gui.features.game_dialogs.wound_choices import fate_box, lift_box
from sacre_desktop.gui.widgets import Card, ElidedLabel, FlowLayout, chip, column, label, row, rule, scrolled
from sacre_desktop.gui.widgets.badges import Badge, BadgeView
from sacre_desktop.gui.widgets.choice_box import ChoiceBox
from sacre_desktop.rules.base.french import listed, quote
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.characters.fates import fates_for
from sacre_desktop.rules.characters.levels import rising_heroes
from sacre_desktop.rules.combat.fights import fight_title
from sacre_desktop.rules.combat.roster import OUT_WORDS
from sacre_desktop.rules.engine.battle import Battle
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.fight_end.end_fight import (
    Settlement,
    end_fight,
    foe_tally,
    lasting_members,
    paused_with,
    survivors_worth_keeping,
    untended,
    victors,
)
from sacre_desktop.rules.fight_end.loot import loot_of, purse_of
from sacre_desktop.rules.model.character import Paper
from sacre_desktop.rules.model.state import State
from sacre_desktop.text.numbers import counted, number


def open_end_of_fight(context: Context, fight: Id) -> None:
    context.flush()
    _EndOfFight(context, fight).open()


class _EndOfFight(CommandDialog):
    def __init__(self, context: Context, fight: Id) -> None:
        scene = Scene.reading(context.state)
        battle = scene.enter(fight)
        super().__init__(
            context, fight_title("Fin", battle.fight), accept="Terminer le combat", cancel="Reprendre le combat"
        )
        self._fight, self._were_rising = fight, [hero.id for hero in rising_heroes(context.state)]
        self._wounds = _Wounds(context.state, battle)
        shares = bool(victors(battle) or loot_of(scene, battle) or purse_of(scene, battle))
        self._grid = ShareGrid(context, scene, battle)
        self._grid.refused.connect(self.show_error)
        self._printed = [who.id for who in lasting_members(battle) if context.state.find(Paper, who.id)]
        self._paper = QCheckBox("Voir ensuite quoi reporter sur les fiches papier")
        self._paper.setChecked(bool(self._printed))
        anyone_stays = bool(lasting_members(battle) or survivors_worth_keeping(battle))
        left, right = scrolled(self._wounds), scrolled(self._grid)
        self.body.addLayout(_summary(battle))
        if warning := _paused_warning(context, battle):
            self.body.addWidget(label(warning, wrap=True, ink="wounded"))
        if dying := [who.name for who in untended(battle)]:
            warning = f"Défaite : personne n’est là pour soigner {listed(dying)}. Sauf autre choix, c’est la mort."
            self.body.addWidget(label(warning, wrap=True, ink="danger"))
        self.body.addLayout(row((left, 4), (right, 9), spacing=10), 1)
        if not anyone_stays:
            left.hide()
        if not anyone_stays and not shares:
            self.body.addWidget(label("Personne n’a de fiche ici : rien à soigner, ni à partager.", wrap=True))
        self.buttons.insertWidget(0, self._paper)
        self._paper.setVisible(bool(self._printed))
        if not shares:
            right.hide()
        self.accept_on_control_enter()
        if shares:
            self.buttons.insertWidget(1, label("Dans la grille, Entrée descend · Ctrl Entrée termine", "small"))
        self.accept_button.setFocus()
        self._may_be_dropped = self._settlement(), False
        if anyone_stays or shares:
            self.fit_in_window(*((1200, 620) if shares else (560, 440)))

    def submit(self) -> object:
        if not self._grid.check():
            return False
        return self.commit(end_fight(self._fight, self._settlement()))

    def _settlement(self) -> Settlement:
        return self._grid.added_to(self._wounds.settlement())

    def reject(self) -> None:
        """Warns once before it drops what the GM has entered."""
        entered = self._settlement(), self._grid.is_typing()
        if entered == self._may_be_dropped:
            super().reject()
        else:
            self._may_be_dropped = entered
            self.show_error("Ce que vous avez saisi ici sera perdu. Échap de nouveau reprend le combat quand même.")

    def accept(self) -> None:
        super().accept()
        self.context.notify("Le combat est terminé. Ctrl Z le rouvre tel qu’il était.")
        then = partial(_show_paper_changes, self.context, self._printed if self._paper.isChecked() else [])
        if rising := [hero.id for hero in rising_heroes(self.context.state) if hero.id not in self._were_rising]:
            open_level_up(self.context, rising, then)
        else:
            then()


def _show_paper_changes(context: Context, characters: list[Id]) -> None:
    if characters:
        from sacre_desktop.gui.features.printing.paper_sync import open_changes

        open_changes(context, characters)


def _summary(battle: Battle) -> FlowLayout:
    length = f"{counted(battle.round, 'round')} · {counted(battle.exchanges, 'échange')}"
    tally = [chip(f"{word} × {count}") for word, count in foe_tally(battle).items()]
    return FlowLayout(label(length + (" · Adversaires :" if tally else ""), "muted"), *tally, spacing=6)


def _paused_warning(context: Context, battle: Battle) -> str:
    shared = {who: paused_with(context.state, battle.fight.id, who.id) for who in lasting_members(battle)}
    names = [who.name for who, fights in shared.items() if fights]
    if not names:
        return ""
    where = listed(dict.fromkeys(quote(fight.name) for fights in shared.values() for fight in fights))
    verb = "combattent" if len(names) > 1 else "combat"
    return f"{listed(names)} {verb} aussi dans {where}, en pause : ce que vous réglez ici y vaudra aussi."


class _Wounds(Card):
    def __init__(self, state: State, battle: Battle) -> None:
        super().__init__(title="Blessures et effets")
        self._fates: dict[Id, ChoiceBox] = {}
        self._effects: dict[tuple[Id, str], QCheckBox] = {}
        members, self._untended = lasting_members(battle), untended(battle)
        for who in members:
            self._add(who, Badge.of(state, who.id))
        self._refills = refill_boxes((Stat.PB, Stat.END))
        self._pick_up = name_box("Ramasser les armes lancées", True)
        self._kept = {who.id: name_box(who.name, False, _why_kept(who)) for who in survivors_worth_keeping(battle)}
        self.body.addLayout(FlowLayout(label("Remettre au maximum :", "muted"), *self._refills.values(), spacing=6))
        self.body.addWidget(self._pick_up)
        self._pick_up.setVisible(any(owned.thrown for who in members for owned in who.character.inventory))
        if self._kept:
            self.body.addLayout(FlowLayout(label("Garder comme PNJ :", "muted"), *self._kept.values(), spacing=6))
        self.body.addStretch()

    def _add(self, who: Combatant, badge: Badge) -> None:
        arrival = who.fighter.arrival_pv if who.fighter else who.pv
        change = f"{arrival} → " if arrival != who.pv else ""
        points = label(f"PV {change}{number(who.pv)} / {who.max_pv}")
        wrong = _state_text(who)
        state = FlowLayout(*([label(wrong, ink=who.state.value)] if wrong else []), spacing=6)
        lines = column(row(BadgeView(24, badge), (ElidedLabel(who.name, "strong"), 1), points), state, spacing=2)
        self.body.addLayout(lines)
        if fates := fates_for(who, who in self._untended):
            self._fates[who.id] = fate_box(who, fates)
            state.addWidget(self._fates[who.id])
        if who.effects and not who.dead:
            effects = FlowLayout(label("Effets à retirer :", "muted"), spacing=6)
            lines.addLayout(effects)
            for effect in who.effects:
                self._effects[who.id, effect.key] = lift_box(who, effect)
                effects.addWidget(self._effects[who.id, effect.key])
        self.body.addWidget(rule())

    def settlement(self) -> Settlement:
        fates = {who: box.value() for who, box in self._fates.items()}
        return Settlement(
            fates, ticked(self._effects), ticked(self._refills), self._pick_up.isChecked(), ticked(self._kept)
        )


def _why_kept(who: Combatant) -> str:
    return OUT_WORDS[who.out].lower() if who.out else "" if who.conscious else who.wound.name.lower()


def _state_text(who: Combatant) -> str:
    """Words what is wrong with him, if anything."""
    if who.state is WoundState.FIT:
        return OUT_WORDS[who.out] if who.out else ""
    words = who.wound.name
    if who.clock:
        words = f"Meurt dans {counted(who.clock, 'tour')}"
    elif who.state is WoundState.GRAVE:
        words += ", saigne"
    return f"{words}, {OUT_WORDS[who.out].lower()}" if who.out else words
