"""What the GM can do with the present turn, and what he most likely does next."""

from dataclasses import replace

from sacre_desktop.gui.screens.fight import actions
from sacre_desktop.gui.screens.fight.operations import Operations
from sacre_desktop.gui.screens.fight.series import both_sides_stand, standing
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.rules.combat.magic import lasting_rune
from sacre_desktop.rules.model.bestiary import Reinforcements
from sacre_desktop.rules.model.fight import Side


def next_move(operations: Operations) -> Action:
    """Returns the action of the gold button, under the title that it bears there."""
    bound, battle = operations.bound, operations.shown_fight.battle
    sides, active = {who.side for who in battle.order}, battle.marker
    if not both_sides_stand(battle):
        coming = operations.context.state.find(Reinforcements, battle.fight.id)
        if coming and coming.next_round <= battle.round and standing(battle, Side.HEROES):
            return bound[actions.CALL_REINFORCEMENTS]
        if battle.exchanges or sides >= {Side.HEROES, Side.FOES}:
            return replace(bound[actions.END], title="Terminer le combat")
        return replace(bound[actions.ADD], subject="des héros" if Side.FOES in sides else "des adversaires")
    if active and active.side is Side.FOES:
        following = next(iter(battle.still_to_play()), None)
        if battle.attacks_left or (following and following.side is Side.FOES):
            return bound[actions.FOES_TURNS]
    elif active and battle.attacks_left and (target := operations.target_of(active)):
        return replace(bound[actions.ATTACK], subject=target.name)
    return bound[actions.NEXT_TURN]


def possible_moves(operations: Operations) -> list[Action]:
    """Lists the turn's actions that would not be refused."""
    battle = operations.shown_fight.battle
    if (active := battle.marker) is None:
        return []
    foes_can_play = both_sides_stand(battle) and (active.side is Side.FOES or not battle.attacks_left)
    possible = {
        actions.ATTACK: battle.attacks_left and operations.target_of(active),
        actions.POWER: active.conscious and not active.out,
        actions.REPEAT_RUNE: active.conscious and lasting_rune(active),
        actions.NEXT_TURN: True,
        actions.DELAY: battle.may_delay,
        actions.FOES_TURNS: foes_can_play,
        actions.FOES_TURNS_ALL_DICE: foes_can_play,
    }
    return [operations.bound[action] for action, can in possible.items() if can]
