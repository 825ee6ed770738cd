"""All that the GM can do in a fight. The keys, the buttons, the menus and the palette call these."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sacre_desktop.gui.context import CHARACTERS
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.combat import fights, roster
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.command import Command

if TYPE_CHECKING:
    from sacre_desktop.gui.fight.board import Board


class Operations:
    """Whatever is not on screen at the start is imported on first use."""

    def __init__(self, board: "Board") -> None:
        self._board, self._shown_fight, self._context = board, board.shown_fight, board.shown_fight.context

    @property
    def _fight(self) -> Id:
        return self._shown_fight.fight.id

    def selection(self) -> list[Id]:
        """If there is none, says so."""
        selected = self._board.table.selected()
        if not selected:
            self._context.refuse("Choisissez d’abord un combattant, ou ajoutez-en un avec +.")
        return selected

    def _selected(self) -> Combatant | None:
        return self._shown_fight.find(self._board.table.current()) if self.selection() else None

    def _active(self) -> Combatant | None:
        active = self._shown_fight.battle.marker
        if active is None:
            self._context.refuse("Personne n’est en état de jouer : ajoutez un combattant avec +.")
        return active

    def on_selection(self, command: Callable[[list[Id]], Command]) -> None:
        if self._board.is_free() and (selected := self.selection()):
            self._board.play(command(selected))

    def attack(self) -> None:
        self._attack(self._active())

    def attack_out_of_turn(self) -> None:
        self._attack(self._selected())

    def _attack(self, attacker: Combatant | None, spell: str | None = None) -> None:
        from sacre_desktop.rules.combat.attack import Attack

        if attacker is None or not self._board.is_free():
            return
        if target := self._board.target_of(attacker):
            self._board.panels.exchange(Attack(self._fight, attacker.id, target.id, spell=spell))
        else:
            self._context.refuse(f"{attacker.name} n’a aucun ennemi debout. + en ajoute, T termine le combat.")

    def next_turn(self) -> None:
        if self._board.is_free():
            self._board.play(fights.next_turn(self._fight), "Fin du tour")

    def damage(self, *, healing: bool = False) -> None:
        if self._board.is_free() and (selected := self.selection()):
            self._board.panels.amount(selected, healing=healing)

    def heal(self) -> None:
        self.damage(healing=True)

    def add(self) -> None:
        if self._board.is_free():
            self._board.panels.joining()

    def correct(self, column: str = "PV") -> None:
        if self._board.is_free() and (who := self._selected()):
            self._board.panels.correction(who, column)

    def notes(self, *, rename: bool = False) -> None:
        if self._board.is_free():
            self._board.panels.notes(self._board.table.current(), rename=rename)

    def stabilise(self) -> None:
        from sacre_desktop.rules.characters.health import stabilise

        self.on_selection(stabilise)

    def remove(self) -> None:
        self.on_selection(partial(roster.remove_fighters, self._fight))

    def switch_hiding(self) -> None:
        if who := self._selected():
            self.on_selection(partial(roster.set_hidden, self._fight, hidden=not who.hidden))

    def switch_side(self) -> None:
        if (who := self._selected()) and who.side:
            self.on_selection(partial(roster.set_side, self._fight, side=who.side.other))

    def move(self, step: int) -> None:
        order = self._shown_fight.battle.order
        if (who := self._selected()) and 0 <= (place := order.index(who) + step) < len(order):
            self.move_to(who.id, place)

    def move_to(self, character: Id, place: int) -> None:
        if self._board.is_free():
            self._board.play(roster.move_fighter(self._fight, character, place))
            self._board.select(character)

    def open_sheet(self) -> None:
        if who := self._selected():
            self._context.go(CHARACTERS, who.id)

    def effect(self) -> None:
        from sacre_desktop.gui.game_dialogs.effects import pick_effect

        if self._board.is_free() and (selected := self.selection()):
            pick_effect(self._context, selected, self._fight)

    def open_effect(self, character: Id, key: str) -> None:
        from sacre_desktop.gui.game_dialogs.effects import open_effect

        open_effect(self._context, character, key, self._fight)

    def power(self) -> None:
        self._power(self._active())

    def power_out_of_turn(self) -> None:
        self._power(self._selected())

    def _power(self, caster: Combatant | None) -> None:
        from sacre_desktop.gui.game_dialogs.powers import pick_power

        if caster and self._board.is_free():
            selected = self._board.table.selected()
            targets = [] if selected == [caster.id] else selected
            pick_power(self._context, caster.id, targets, self._fight, partial(self._attack, caster))

    def repeat_rune(self) -> None:
        from sacre_desktop.gui.game_dialogs.powers import repeat_last

        if self._board.is_free() and (caster := self._active()):
            repeat_last(self._context, caster.id, self._fight)

    def risk(self) -> None:
        from sacre_desktop.gui.game_dialogs.risk import open_risk

        if self._board.is_free() and (selected := self.selection()):
            open_risk(self._context, selected, self._fight)

    def roll_dice(self) -> None:
        from sacre_desktop.gui.game_dialogs.dice_roller import open_dice_roller

        open_dice_roller(self._context, self._fight)

    def resurrect(self) -> None:
        from sacre_desktop.gui.game_dialogs.resurrection import open_resurrection

        if who := self._selected():
            open_resurrection(self._context, who.id, self._fight)

    def players_screen(self) -> None:
        from sacre_desktop.gui.players.window import toggle_players_screen

        toggle_players_screen(self._context)

    def end(self) -> None:
        from sacre_desktop.gui.game_dialogs.end_fight import open_aftermath

        if self._board.is_free():
            open_aftermath(self._context, self._fight)
