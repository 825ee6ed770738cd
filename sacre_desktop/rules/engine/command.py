"""Every change is a command, and `resolve` is the one way to play it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

from ..base.limits import Id
from ..base.refusal import Refusal
from ..base.validation import ensure_within_limits
from ..model.links import relinked
from ..model.state import Changes, State
from .events import Event
from .requests import Answer, Request, Script, Source, Unanswered
from .scene import Scene

P = ParamSpec("P")


class Command(NamedTuple):
    play: Callable[[Scene], str]


class Done(NamedTuple):
    state: State
    title: str
    events: tuple[Event, ...]
    changes: Changes
    fight: Id | None
    """The fight in whose log this step belongs."""
    created: Id | None
    """The character, fight or other entity that the command made, for the screen to select."""

    @property
    def made(self) -> Id:
        """`created`, for a command that always makes something."""
        assert self.created is not None
        return self.created


class Needs(NamedTuple):
    request: Request
    events: tuple[Event, ...]
    """What has happened so far, so that the arithmetic can be shown as it grows."""


class Refused(NamedTuple):
    reason: str


Result = Done | Needs | Refused


def done(result: Result) -> Done:
    """For callers with nobody to ask: anything else is raised as a `Refusal`."""
    if isinstance(result, Done):
        return result
    raise Refusal(f"Il manque une réponse : {result.request.label}." if isinstance(result, Needs) else result.reason)


def command(rule: Callable[Concatenate[Scene, P], str]) -> Callable[P, Command]:
    """Makes `rule(scene, …)`, which returns the French name of its step, into `rule(…)`, a value to resolve."""

    @wraps(rule)
    def bind(*args: P.args, **kwargs: P.kwargs) -> Command:
        return Command(lambda scene: rule(scene, *args, **kwargs))

    return bind


def resolve(state: State, wanted: Command, answers: Sequence[Answer] | Source = ()) -> Result:
    """On `Needs`, append the answer and call again; going back is dropping an answer."""
    scene = Scene(state, Script(answers) if isinstance(answers, Sequence) else answers)
    try:
        title = wanted.play(scene)
        scene.start_clocks()
        scene.put(*relinked(state, scene.state, scene.changes()))
        after = scene.state
        changes = scene.changes()
        for entity in changes.values():
            if entity is not None:
                ensure_within_limits(entity)
    except Unanswered as unanswered:
        return Needs(unanswered.request, tuple(scene.events))
    except Refusal as refusal:
        return Refused(str(refusal))
    after = state.changed(changes, after.next_id)
    return Done(after, title, tuple(scene.events), changes, scene.logged_fight, scene.created)
