"""The answers that a command has had so far, and those that the app gives by itself."""

from collections.abc import Callable
from typing import NamedTuple

from sacre_desktop.gui.context import Context
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.command import Command, Needs, Result, resolve
from sacre_desktop.rules.engine.requests import Answer, ChoiceRequest, DieRequest, Request
from sacre_desktop.rules.model.fight import Side

_OPENING_DICE = ("attack", "defense")


class Throw(NamedTuple):
    request: Request
    answer: Answer
    automatic: bool = False


class Answers:
    """`find` gives a fighter by his id.

    `for_foes` says that dice which nobody in the fight rolls, such as a new group's initiative, are the foes'.
    """

    def __init__(
        self, context: Context, command: Command, find: Callable[[Id], Combatant | None], *, for_foes: bool = False
    ) -> None:
        self._context, self._find, self._for_foes = context, find, for_foes
        self.command = command
        self.given: list[Throw] = []
        self.ahead: list[int] = []
        """Dice typed while another question was open. They wait for the next die to be asked for."""
        self._drawn: dict[tuple[Request, int], Answer] = {}
        self._by_hand: set[Request] = set()

    @property
    def answers(self) -> list[Answer]:
        return [throw.answer for throw in self.given]

    @property
    def typed(self) -> bool:
        return bool(self.ahead) or any(not throw.automatic for throw in self.given)

    def suppose(self, *more: Answer) -> Result:
        return resolve(self._context.state, self.command, [*self.answers, *more])

    def advance(self, earlier: list[Throw] | None = None) -> Result:
        """Goes on until the GM is needed."""
        while isinstance(result := self.suppose(), Needs):
            throw = _recalled(earlier or [], result.request) or self._automatic(result.request)
            if throw is None and isinstance(die := result.request, DieRequest) and self.ahead:
                throw = Throw(die, self.ahead.pop(0)) if die.lowest <= self.ahead[0] <= die.highest else None
            if throw is None:
                break
            self.given.append(throw)
        return result

    def replay(self) -> Result:
        """After a change of command or of campaign: the dice already typed serve again wherever they still fit."""
        earlier, self.given = [throw for throw in self.given if not throw.automatic], []
        return self.advance(earlier)

    def take_back(self) -> Throw | None:
        """Drops the GM's last answer and all that the app gave after it. None if he gave none."""
        own = [index for index, throw in enumerate(self.given) if not throw.automatic]
        if not own:
            return None
        last = self.given[own[-1]]
        self.back_to(own[-1])
        return last

    def back(self) -> None:
        """Drops the GM's last answer; if he gave none, the app's, which he may then type himself."""
        if self.ahead:
            self.ahead.pop()
        elif self.given and not self.take_back():
            self.back_to(len(self.given) - 1)

    def back_to(self, index: int) -> None:
        if self.given[index].automatic:
            self._by_hand.add(self.given[index].request)
        del self.given[index:]
        self.ahead.clear()

    def _automatic(self, request: Request) -> Throw | None:
        """Going back and forth never rolls the same die twice."""
        roller = self._context.roller
        key = request, sum(throw.request == request for throw in self.given)
        if isinstance(request, ChoiceRequest) and request.at_random:
            return Throw(request, self._drawn.setdefault(key, roller.choose(request)), automatic=True)
        if isinstance(request, DieRequest) and request not in self._by_hand and self._is_the_apps(request):
            return Throw(request, self._drawn.setdefault(key, roller.throw(request.dice)), automatic=True)
        return None

    def _is_the_apps(self, request: DieRequest) -> bool:
        who = None if request.who is None else self._find(request.who)
        return self._context.state.settings.roll_for_foes and (who.side is Side.FOES if who else self._for_foes)


def _recalled(earlier: list[Throw], request: Request) -> Throw | None:
    for throw in earlier:
        if throw.request == request or (_opening(throw.request) and _opening(throw.request) == _opening(request)):
            earlier.remove(throw)
            return Throw(request, throw.answer)
    return None


def _opening(request: Request) -> object:
    """The two first dice of an exchange stand even when its target changes."""
    is_opening = isinstance(request, DieRequest) and request.purpose in _OPENING_DICE
    return request[:2] if is_opening else None
