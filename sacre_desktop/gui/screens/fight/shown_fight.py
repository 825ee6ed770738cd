"""The fight on screen, as every part of the tracker reads it."""

from sacre_desktop.gui.core.context import Context
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.characters.reprieve import killed_outright
from sacre_desktop.rules.engine.battle import Battle
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.model.character import Character, Condition
from sacre_desktop.rules.model.fight import Fight
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.text.results import Result, last_exchange_result, result_since


class ShownFight:
    """The fight on screen. A fighter whom a step left alone stays the same object, and is not worked out again."""

    battle: Battle

    def __init__(self, context: Context) -> None:
        self.context = context
        self._known: dict[Id, tuple[Condition, Combatant]] = {}
        self._state = context.state
        self._killed: list[Id] = []
        self._last_read: tuple[Id, int, int] | None = None
        """The fight, the last step and the count of rewrites, as of the last reading."""
        self._results: dict[int, Result] = {}
        """What was shown after each step of this fight."""
        self.result = Result()

    def read(self, fight: Fight) -> None:
        state, book = self.context.state, self.context.book
        characters, conditions = state.table(Character), state.table(Condition)
        before, self._state = self._state, state
        if conditions is not before.table(Condition):
            self._killed = killed_outright(before, state)
        known = {}
        for each, fighter in state.fighters(fight.id).items():
            condition, who = self._known.get(each, (None, None))
            if (
                who is None
                or condition is not conditions[each]
                or who.character is not characters[each]
                or who.book is not book
            ):
                who = Combatant(book, characters[each], conditions[each])
                who.set_fighter(fighter)
            elif who.fighter is not fighter:
                who = who.copy()
                who.set_fighter(fighter)
            known[each] = conditions[each], who
        self._known = known
        self._follow(Battle(fight, {each: who for each, (_, who) in known.items()}))

    def _follow(self, battle: Battle) -> None:
        """Only play is told by what it changed. An undo brings back the result of then, or else the last exchange's."""
        step, rewrites = self.context.campaign.last_step, self.context.campaign.rewrites
        last, self._last_read = self._last_read, (battle.fight.id, step, rewrites)
        if last is None or last[0] != battle.fight.id:
            self._results, self.result = {}, last_exchange_result(battle)
        elif step < last[1] or rewrites != last[2]:
            self.result = self._results.get(step) or last_exchange_result(battle)
        else:
            self.result = result_since(self.battle, battle) or self.result
        self.battle, self._results[step] = battle, self.result

    @property
    def just_killed(self) -> list[Combatant]:
        """The heroes whom the last change of anyone's condition killed outright."""
        return list(filter(None, map(self.find, self._killed)))

    @property
    def fight(self) -> Fight:
        return self.battle.fight

    @property
    def rulings(self) -> Rulings:
        return self.context.state.rulings(self.fight)

    def find(self, character: Id | None) -> Combatant | None:
        return None if character is None else self.battle.members.get(character)
