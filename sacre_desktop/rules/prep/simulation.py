"""A fight played to its end by chance alone, through the same exchanges and turns as at the table."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from math import sqrt

from ..base.limits import Id
from ..combat.exchange import exchange
from ..combat.turns import end_turn, fix_order
from ..engine.battle import Battle
from ..engine.combatant import Combatant
from ..engine.requests import Roller
from ..engine.scene import Scene
from ..model.character import Character, Condition
from ..model.fight import Fight, Side
from ..model.rulebook import Rulebook
from ..model.state import Entity, State

LAST_ROUND = 100
_Z_95 = 1.96


@dataclass
class Tally:
    """Counts of runs. Its size does not depend on how many there were."""

    runs: int = 0
    wins: Counter[Side] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    """How many runs ended in each round."""
    dead: Counter[Id] = field(default_factory=Counter)
    unconscious: Counter[Id] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.wins += other.wins
        self.rounds += other.rounds
        self.dead += other.dead
        self.unconscious += other.unconscious

    @property
    def median_rounds(self) -> int:
        return self.round_reached(0.5)

    def round_reached(self, part: float) -> int:
        """The first round by which that part of the runs has ended."""
        ended = 0
        for length in sorted(self.rounds):
            ended += self.rounds[length]
            if ended >= part * self.runs:
                return length
        return 0

    def margin(self, count: int) -> float:
        """Half the 95 % interval around `count / runs` (Agresti and Coull's, which is not 0 for a count of 0)."""
        runs = self.runs + _Z_95**2
        share = (count + _Z_95**2 / 2) / runs
        return _Z_95 * sqrt(share * (1 - share) / runs)


@dataclass(frozen=True)
class Match:
    """One fight at its start, with no more of the campaign than it needs: it is sent to other processes."""

    entities: tuple[Entity, ...]
    fight: Id
    given_dice: frozenset[Id]

    @staticmethod
    def of(state: State, fight: Id, given_dice: Collection[Id] = ()) -> "Match":
        """Under rolled initiative, each run rolls again for all but the fighters of `given_dice`."""
        fighters = state.fighters(fight)
        entities: list[Entity] = [state.get(Rulebook, 0), state.house, state.settings, state.get(Fight, fight)]
        for who, fighter in fighters.items():
            entities += (fighter, state.get(Character, who), state.get(Condition, who))
        return Match(tuple(entities), fight, frozenset(given_dice))


class Arena:
    """Plays a match again and again. `chance` gives a float from 0 up to 1."""

    def __init__(self, match: Match, chance: Callable[[], float]) -> None:
        self._roller = Roller(chance)
        self._scene = Scene(State.of(match.entities), self._roller, narrated=False)
        self._start = self._scene.enter(match.fight)
        self._start.begun = True
        self._given_dice = match.given_dice

    def play(self, tally: Tally) -> None:
        scene = self._scene
        battle = scene.battle = self._start.copy()
        scene.events.clear()
        if scene.rulings.initiative == "rolled":
            self._roll_initiative(battle)
        length = self._fight(battle)
        tally.runs += 1
        tally.rounds[length] += 1
        standing = [side for side in Side if _standing(battle, side)]
        if len(standing) == 1:
            tally.wins[standing[0]] += 1
        for who in battle.order:
            if not who.conscious:
                (tally.dead if who.dead else tally.unconscious)[who.id] += 1

    def _roll_initiative(self, battle: Battle) -> None:
        """One roll serves a group, as at the table."""
        faces: dict[object, int] = {}
        for who in battle.members.values():
            if who.fighter and who.id not in self._given_dice:
                group = (who.side, who.fighter.group) if who.fighter.group else who.id
                face = faces.setdefault(group, int(self._roller.throw(battle.die)))
                who.set_fighter(replace(who.fighter, initiative_die=face))
        fix_order(self._scene, battle)

    def _fight(self, battle: Battle) -> int:
        """The round in which it ends."""
        scene, chance = self._scene, self._roller.chance
        length = battle.round
        # One fighter known to stand on each side spares a look at all of them after each blow.
        hero, foe = _standing(battle, Side.HEROES), _standing(battle, Side.FOES)
        while hero and foe and battle.round <= LAST_ROUND:
            length, active = battle.round, battle.active
            if active and battle.attacks_left:
                enemies = battle.enemies(active)
                exchange(scene, battle, active, enemies[int(chance() * len(enemies))])
                if scene.fallen:
                    scene.start_clocks()
            else:
                end_turn(scene, battle)
            if not hero.conscious:
                hero = _standing(battle, Side.HEROES)
            if not foe.conscious:
                foe = _standing(battle, Side.FOES)
        return length


def _standing(battle: Battle, side: Side) -> Combatant | None:
    for who in battle.order:
        if who.side is side and who.conscious and not who.out:
            return who
    return None
