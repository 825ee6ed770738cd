"""The order of a round, and the marker that goes down it."""

from ..base.refusal import Refusal
from ..engine.active_effects import end_of_turn, start_of_turn
from ..engine.battle import Battle
from ..engine.combatant import Combatant
from ..engine.events import RoundBegan
from ..engine.scene import Scene
from ..model.fight import Side


def rank(scene: Scene, who: Combatant) -> int:
    rolled = scene.rulings.initiative == "rolled" and who.fighter
    return who.ini + (rolled.initiative_die if rolled else 0)


def _precedence(battle: Battle, who: Combatant) -> tuple[int, bool, int]:
    return -battle.ranks[who.id], who.side is not Side.HEROES, who.fighter.id if who.fighter else 0


def take_place(scene: Scene, battle: Battle, who: Combatant) -> None:
    """A newcomer acts in this round only if his place comes after the active fighter."""
    battle.ranks[who.id] = rank(scene, who)
    own = _precedence(battle, who)
    place = next((i for i, other in enumerate(battle.order) if _precedence(battle, other) > own), len(battle.order))
    battle.order.insert(place, who)
    if not battle.begun:
        rewind_marker(battle)
    elif battle.active is None:
        battle.waiting = battle.order[place:]
        _reach_next(battle)
    elif place > battle.order.index(battle.active):
        battle.waiting = [other for other in battle.order if other is who or other in battle.waiting]


def leave_place(scene: Scene, battle: Battle, who: Combatant) -> None:
    del battle.members[who.id]
    battle.order.remove(who)
    battle.waiting = [other for other in battle.waiting if other is not who]
    if not battle.begun:
        rewind_marker(battle)
    elif battle.active is who:
        pass_marker(scene, battle)


def move_place(battle: Battle, who: Combatant, place: int) -> None:
    """Whoever has had his turn does not get another, and whoever has not keeps it."""
    battle.order.remove(who)
    battle.order.insert(max(0, place), who)
    battle.waiting = [other for other in battle.order if other in battle.waiting]
    if not battle.begun:
        rewind_marker(battle)


def rewind_marker(battle: Battle) -> None:
    battle.waiting = list(battle.order)
    _reach_next(battle)


def end_turn(scene: Scene, battle: Battle) -> None:
    active = battle.active
    if active is None or active.dead or active.out:
        if not _anyone_in(battle):
            raise Refusal("Plus personne n’est en état de jouer dans ce combat.")
    else:
        end_of_turn(scene, active)
    battle.begun = True
    if scene.fallen:
        # The clock of one who has bled out counts from his next turn, which may be the very next.
        battle.active = None
        scene.start_clocks()
    pass_marker(scene, battle)


def pass_marker(scene: Scene, battle: Battle) -> None:
    if not _reach_next(battle) and _anyone_in(battle):
        battle.round += 1
        fix_order(scene, battle)
        scene.events.append(RoundBegan(battle.round))


def fix_order(scene: Scene, battle: Battle) -> None:
    battle.ranks = {who.id: rank(scene, who) for who in battle.order}
    if not battle.fight.keep_order:
        battle.order.sort(key=lambda who: _precedence(battle, who))
    rewind_marker(battle)


def _anyone_in(battle: Battle) -> bool:
    return any(not who.dead and not who.out for who in battle.order)


def _reach_next(battle: Battle) -> bool:
    battle.attacks_made, battle.attacks_forfeit = 0, False
    waiting = battle.waiting
    while waiting:
        who = waiting.pop(0)
        if not who.dead and not who.out:
            battle.active = who
            if battle.begun:
                start_of_turn(who)
            return True
    battle.active = None
    return False
