"""The GM's operations in a fight. The keys, the buttons, the menus and the palette call these."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from sacre_desktop.gui.core import window_actions
from sacre_desktop.gui.core.context import CHARACTERS
from sacre_desktop.gui.core.flyouts.choosing import choose_then
from sacre_desktop.gui.features.game_dialogs.reprieve import grant_reprieve
from sacre_desktop.gui.screens.fight import actions
from sacre_desktop.gui.screens.fight.panel.amount import AmountPanel
from sacre_desktop.gui.screens.fight.panel.panels import Panels
from sacre_desktop.gui.screens.fight.playing import Playing
from sacre_desktop.gui.screens.fight.series import (
    Series,
    both_sides_stand,
    fast_pace,
    foes_turns,
    group_attack,
    turn_and_fallen_foes,
)
from sacre_desktop.gui.screens.fight.shown_fight import ShownFight
from sacre_desktop.gui.screens.fight.table.table import FighterTable
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.badges import Badge
from sacre_desktop.gui.widgets.picker import Pick
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.characters.health import stabilise
from sacre_desktop.rules.combat import fights, roster
from sacre_desktop.rules.combat.attack import Attack, attack
from sacre_desktop.rules.combat.splitting import send_to_fight
from sacre_desktop.rules.combat.targeting import NOBODY, default_target
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.prep.reinforcements import call_reinforcements


class Operations:
    """`bound` gives the function of each declared action. What is not on screen at first is imported on first use."""

    def __init__(self, shown_fight: ShownFight, table: FighterTable, panels: Panels, playing: Playing) -> None:
        self.shown_fight, self.context = shown_fight, shown_fight.context
        self._table, self._panels, self._playing, self._is_free = table, panels, playing, panels.is_free
        self.aim: Id | None = None
        """The one fighter whom the GM has selected since the last step."""
        functions: dict[Action, Callable[[], object]] = {
            actions.ATTACK: self.attack,
            actions.NEXT_TURN: self.next_turn,
            actions.FOES_TURNS: self.foes_turns,
            actions.FOES_TURNS_ALL_DICE: partial(self.foes_turns, all_dice=True),
            actions.DELAY: self.delay,
            actions.DAMAGE: self.damage,
            actions.HEAL: partial(self.damage, healing=True),
            actions.EFFECT: self.effect,
            actions.POWER: lambda: self._power(self._active()),
            actions.REPEAT_RUNE: self.repeat_rune,
            actions.ADD: self.add,
            actions.CALL_REINFORCEMENTS: self.call_reinforcements,
            actions.RISK: self.risk,
            actions.ROLL_DICE: self.roll_dice,
            actions.PLAYERS_SCREEN: partial(self.context.trigger, window_actions.PLAYERS_SCREEN),
            actions.END: self.end,
            actions.CORRECT: self.correct,
            actions.STABILISE: self.stabilise,
            actions.REPRIEVE: self.reprieve,
            actions.HIDE: self.switch_hiding,
            actions.NOTES: self.notes,
            actions.GIVE_TURN: self.give_turn,
            actions.ATTACK_OUT_OF_TURN: self.attack_out_of_turn,
            actions.POWER_OUT_OF_TURN: lambda: self._power(self._selected()),
            actions.SWITCH_FOLD: self.switch_fold,
            actions.MOVE_UP: partial(self.move, -1),
            actions.MOVE_DOWN: partial(self.move, 1),
            actions.REMOVE: lambda: self.on_selection(partial(roster.remove_fighters, self._fight)),
        }
        self.bound = {action: action(function) for action, function in functions.items()}

    @property
    def _fight(self) -> Id:
        return self.shown_fight.fight.id

    def selection(self) -> list[Id]:
        """Returns the selected fighters, and tells the GM if there are none."""
        selected = self._table.selected()
        if not selected:
            self.context.refuse("Choisissez d’abord un combattant, ou ajoutez-en un avec +.")
        return selected

    def current(self) -> Combatant | None:
        return self.shown_fight.find(self._table.current())

    def attackers(self) -> list[Combatant]:
        """The selected foes who can attack."""
        selected = (self.shown_fight.battle.members[each] for each in self._table.selected())
        return [who for who in selected if who.side is Side.FOES and who.conscious and not who.out]

    def target_of(self, attacker: Combatant) -> Combatant | None:
        """The enemy whom the GM has just selected, else the one that the rules preselect."""
        if attacker.out:
            return None
        battle, aim = self.shown_fight.battle, self.shown_fight.find(self.aim)
        # A player's click on a hostage is seldom meant as an attack, and one digit could set it off.
        is_spared = aim and aim.side is Side.NEUTRAL and attacker.side is Side.HEROES
        if aim and aim.conscious and aim.side is not attacker.side and not is_spared:
            return aim
        return default_target(battle, attacker) or (aim if aim and aim.conscious and aim is not attacker else None)

    def _selected(self) -> Combatant | None:
        return self.current() if self.selection() else None

    def _active(self) -> Combatant | None:
        active = self.shown_fight.battle.marker
        if active is None:
            self.context.refuse("Personne n’est en état de jouer : ajoutez un combattant avec +.")
        return active

    def on_selection(self, command: Callable[[list[Id]], Command]) -> None:
        if self._is_free() and (selected := self.selection()):
            self._playing.play(command(selected))

    def call_reinforcements(self) -> None:
        if self._is_free():
            self._playing.play(call_reinforcements(self._fight), "Renforts")

    def attack(self) -> None:
        if len(attackers := self.attackers()) > 1 and self.shown_fight.battle.active in attackers:
            self._attack_together(attackers)
        else:
            self._attack(self._active())

    def attack_out_of_turn(self) -> None:
        if len(attackers := self.attackers()) > 1:
            self._attack_together(attackers)
        else:
            self._attack(self._selected())

    def _attack(self, attacker: Combatant | None, spell: str | None = None) -> None:
        if attacker and self._is_free() and (target := self._target_or_refusal(attacker)):
            command = attack(Attack(self._fight, attacker.id, target.id, spell=spell))
            if self._is_fast and attacker is self.shown_fight.battle.active:
                self._playing.ask_then_play(self._chain(command))
            else:
                self._playing.ask(command)

    @property
    def _is_fast(self) -> bool:
        return self.context.state.settings.fast_pace

    def _chain(self, first: Command | None = None) -> Series:
        return fast_pace(self.context.state, self._fight, self.context.random.random, first)

    def takes_a_die(self) -> bool:
        """Says whether a digit, with no panel open, is the die of the active hero's attack."""
        battle = self.shown_fight.battle
        is_a_heros_turn = battle.active is not None and battle.active.side is Side.HEROES
        return self._is_fast and is_a_heros_turn and bool(battle.attacks_left) and both_sides_stand(battle)

    def _target_or_refusal(self, attacker: Combatant) -> Combatant | None:
        if (target := self.target_of(attacker)) is None and attacker.side is Side.NEUTRAL:
            target = next((who for who in self.shown_fight.battle.order if who.conscious and who is not attacker), None)
        if target is None:
            self.context.refuse(f"{attacker.name} n’a aucun ennemi debout. + en ajoute, T termine le combat.")
        return target

    def _attack_together(self, attackers: list[Combatant]) -> None:
        def play(target: Id) -> None:
            ids = [who.id for who in attackers]
            self._playing.play_series(group_attack(self.context.state, self._fight, ids, target))

        if self._is_free() and (target := self._target_or_refusal(attackers[0])):
            hint = "Ceux qui n’ont pas encore joué prennent leur tour maintenant. L’appli lance leurs dés."
            enemies = self.shown_fight.battle.enemies(attackers[0])
            self._choose(f"Qui ces {len(attackers)} adversaires attaquent-ils ?", enemies, play, hint, target.id)

    def _choose(
        self,
        title: str,
        among: list[Combatant],
        then: Callable[[Id], object],
        hint: str,
        current: Id | None,
        nobody: str = "",
    ) -> None:
        badge = partial(Badge.of_fighter, self.context.state)
        picks = [Pick(who.name, who.id, f"{who.pv} / {who.max_pv} PV", badge=badge(who)) for who in among]
        choose_then(self.context, title, [*picks, *([Pick(nobody, NOBODY)] if nobody else [])], then, hint, current)

    def next_turn(self) -> None:
        if not self._is_free():
            return
        if self._is_fast:
            self._playing.play_series(self._chain(fights.next_turn(self._fight)))
        elif self.context.state.settings.roll_tables:
            self._playing.play_series(turn_and_fallen_foes(self.context.state, self._fight))
        else:
            self._playing.play(fights.next_turn(self._fight), "Fin du tour")

    def foes_turns(self, *, all_dice: bool = False) -> None:
        """Plays the foes' turns. It first ends the turn of a hero who has acted, but never of one who has yet to."""
        battle = self.shown_fight.battle
        if not self._is_free() or (active := self._active()) is None:
            return
        if not both_sides_stand(battle):
            self.context.refuse("Un camp n’a plus personne debout. + en ajoute, T termine le combat.")
        elif active.side is Side.HEROES and battle.attacks_left:
            self.context.refuse(f"{active.name} peut encore attaquer : A attaque, N termine son tour.")
        elif self._is_fast and not all_dice:
            self._playing.play_series(self._chain())
        else:
            chance = self.context.random.random
            self._playing.play_series(foes_turns(self.context.state, self._fight, chance, all_dice=all_dice))

    def delay(self) -> None:
        if self._is_free() and self._active():
            later = {who.id for who in self.shown_fight.battle.still_to_play()}
            self._playing.play(fights.delay_turn(self._fight, self.aim if self.aim in later else None))

    def give_turn(self) -> None:
        if self._is_free() and (who := self._selected()):
            self._playing.play(fights.give_turn(self._fight, who.id))

    def change_tactics(self, **change: Any) -> None:
        """The whole selection gets the tactics of the fighter that the menu showed, with that change."""
        if who := self._selected():
            self.on_selection(partial(roster.set_tactics, self._fight, tactics=replace(who.tactics, **change)))

    def choose_leader(self) -> None:
        def follow(leader: Id) -> None:
            self.on_selection(partial(roster.set_leader, self._fight, leader=leader or None))

        if (who := self._selected()) and who.fighter:
            allies, hint = self.shown_fight.battle.allies(who), "La sélection prendra la fuite s’il tombe."
            allies.sort(key=lambda ally: -ally.max_pv)
            self._choose("Qui est le chef ?", allies, follow, hint, who.fighter.leader, nobody="Personne")

    def switch_fold(self) -> None:
        if (who := self._selected()) and not self._table.switch_fold():
            self.context.refuse(f"{who.name} n’est pas dans un groupe d’au moins trois combattants identiques.")

    def damage(self, *, healing: bool = False) -> None:
        if self._is_free() and (selected := self.selection()):
            build = partial(AmountPanel, self.shown_fight, self._playing.play, healing=healing)
            self._panels.show_panel("healing" if healing else "damage", build).open_on(selected)

    def add(self) -> None:
        if self._is_free():
            from sacre_desktop.gui.screens.fight.panel.joining import JoiningPanel

            build = partial(JoiningPanel, self.shown_fight, self._playing.play_series, self._new_fighter)
            self._panels.show_panel("joining", build).open_blank()

    def _new_fighter(self, name: str, count: int, side: Side, hidden: bool) -> None:
        from sacre_desktop.gui.screens.fight.panel.new_fighter import NewFighterPanel

        build = partial(NewFighterPanel, self.shown_fight, self._playing.play)
        self._panels.show_panel("new", build).open_on(name, count, side, hidden)

    def correct(self, stat: Stat | None = Stat.PV) -> None:
        if self._is_free() and (who := self._selected()):
            from sacre_desktop.gui.screens.fight.panel.correction import CorrectionPanel

            build = partial(CorrectionPanel, self.shown_fight, self._playing.play)
            self._panels.show_panel("correction", build).open_on(who, stat)

    def notes(self, *, rename: bool = False) -> None:
        if not self._is_free():
            return
        from sacre_desktop.gui.screens.fight.panel.notes import NotesPanel

        who, panel = self.current(), self._panels.show_panel("notes", partial(NotesPanel, self.shown_fight))
        panel.follow([who.id] if who else [])
        if rename:
            panel.name.setFocus()
            panel.name.selectAll()
        else:
            panel.go_on_writing()

    def stabilise(self) -> None:
        self.on_selection(stabilise)

    def reprieve(self, *, selection: bool = False) -> None:
        """Leaves at 0 PV the heroes who have just been killed outright, else the selection."""
        killed = [] if selection else [who.id for who in self.shown_fight.just_killed]
        if self._is_free() and (dead := killed or self.selection()):
            grant_reprieve(self.context, dead)

    def switch_hiding(self) -> None:
        if who := self._selected():
            self.on_selection(partial(roster.set_hidden, self._fight, hidden=not who.hidden))

    def send_to(self, destination: Id | None) -> None:
        self.on_selection(partial(send_to_fight, self._fight, destination=destination))

    def move(self, step: int) -> None:
        order = self.shown_fight.battle.order
        if (who := self._selected()) and 0 <= (place := order.index(who) + step) < len(order):
            self.move_to(who.id, place)

    def move_to(self, character: Id, place: int) -> None:
        if self._is_free():
            self._playing.play(roster.move_fighter(self._fight, character, place))
            self._panels.aimed.emit(character)

    def open_sheet(self) -> None:
        if who := self._selected():
            self.context.go(CHARACTERS, who.id)

    def effect(self) -> None:
        if self._is_free() and (selected := self.selection()):
            from sacre_desktop.gui.features.game_dialogs.effects import pick_effect

            pick_effect(self.context, selected, self._fight)

    def open_effect(self, character: Id, key: str) -> None:
        from sacre_desktop.gui.features.game_dialogs.effects import open_effect

        open_effect(self.context, character, key, self._fight)

    def _power(self, caster: Combatant | None) -> None:
        if caster and self._is_free():
            selected = self._table.selected()
            targets = [] if selected == [caster.id] else selected
            from sacre_desktop.gui.features.game_dialogs.powers import pick_power

            pick_power(self.context, caster.id, targets, self._fight, partial(self._attack, caster))

    def repeat_rune(self) -> None:
        if self._is_free() and (caster := self._active()):
            from sacre_desktop.gui.features.game_dialogs.powers import repeat_last

            repeat_last(self.context, caster.id, self._fight)

    def risk(self) -> None:
        """Opens on the active fighter against his target, as an attack does, unless others are selected to roll."""
        if not self._is_free() or not (selected := self.selection()):
            return
        active = self.shown_fight.battle.marker
        target = self.target_of(active) if active and active.conscious else None
        duel = (active.id, target.id) if active and target and selected in ([active.id], [target.id]) else None
        from sacre_desktop.gui.screens.fight.panel.check import CheckPanel

        build = partial(CheckPanel, self.shown_fight, self._playing.play)
        self._panels.show_panel("check", build).open_on(selected, duel)

    def roll_dice(self) -> None:
        from sacre_desktop.gui.features.game_dialogs.dice_roller import open_dice_roller

        open_dice_roller(self.context, self._fight)

    def resurrect(self) -> None:
        if who := self._selected():
            from sacre_desktop.gui.features.game_dialogs.resurrection import open_resurrection

            open_resurrection(self.context, who.id, self._fight)

    def end(self) -> None:
        if self._is_free():
            from sacre_desktop.gui.features.game_dialogs.end_fight import open_end_of_fight

            open_end_of_fight(self.context, self._fight)
