"""The one object that every screen is handed: the open campaign, and the window's services."""

from collections.abc import Callable, Sequence
from enum import Enum
from random import Random
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from sacre_desktop.campaign import Campaign
from sacre_desktop.gui.core.asking.controller import Asking, Suggestion, left_to_app
from sacre_desktop.gui.core.asking.prompt import ask
from sacre_desktop.gui.core.handout import Handout
from sacre_desktop.gui.core.notice import Notice
from sacre_desktop.gui.core.preferences import Preferences
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.gui.core.typed_text import TypedText
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.rules.engine.command import Command, Done, Needs, Refused, resolve
from sacre_desktop.rules.engine.events import Event, RiskShown
from sacre_desktop.rules.engine.requests import Answer, Roller
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.state import State
from sacre_desktop.text.events import story
from sacre_desktop.text.history import said_redone, said_undone
from sacre_desktop.text.log import plain

T = TypeVar("T")


class Where(Enum):
    """The four screens, in the order of the top bar."""

    CHARACTERS = ("Personnages", "F5")
    FIGHT = ("Combat", "F6")
    PREP = ("Préparation", "F7")
    CAMPAIGN = ("Campagne", "F8")

    def __init__(self, title: str, key: str) -> None:
        self.title, self.key = title, key


CHARACTERS, FIGHT, PREP, CAMPAIGN = Where


class Context(QObject):
    """Lives as long as its campaign is open in the window."""

    changed = Signal()
    """Show `state` again: after a step, an undo, a new theme, or a refusal (so that a refused edit springs back)."""
    stepped = Signal()
    """`run` or `run_all` has made a step, other than by typing in a text."""
    flushing = Signal()
    """Fields in mid-edit must save now."""
    closing = Signal()
    """The campaign is about to close: stop workers, close extra windows."""
    went = Signal(object, object)
    page_changed = Signal(object)
    print_asked = Signal(PrintRequest)
    triggered = Signal(Action)
    handout_changed = Signal()

    def __init__(
        self,
        campaign: Campaign,
        window: QWidget,
        preferences: Preferences,
        random: Random,
        switch_to: "Callable[[Campaign], Context]",
    ) -> None:
        super().__init__(window)
        self.switch_to = switch_to
        """Closes this campaign, shows that one, and returns its context."""
        self.campaign, self.window, self.preferences, self.random = campaign, window, preferences, random
        self.roller = Roller(random.random)
        self.refusal = ""
        """The reason that the last `run` returned None; empty if the GM gave up."""
        self._closed = False
        self._last_played: tuple[int, Done] | None = None
        self.handout: Handout | None = None
        self._fight_under_handout: tuple[object, ...] = ()
        self.changed.connect(self._drop_stale_handout)
        self.typed_text = TypedText(self, campaign, self._run_typed)
        campaign.subscribe(self.changed.emit)
        theme.signals.changed.connect(self.changed)

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def book(self) -> Rulebook:
        return self.state.book

    @property
    def last_events(self) -> Sequence[Event]:
        """The events of the last step, if it was played in this window and nothing has happened since."""
        step, done = self._last_played or (0, None)
        return done.events if done and step == self.campaign.last_step else ()

    def run(
        self,
        command: Command,
        answers: Sequence[Answer] = (),
        *,
        merge: str | None = None,
        quiet: bool = False,
        ask: Callable[[], object] | None = None,
    ) -> Done | None:
        """Play a command and commit it; `changed` has fired by the time this returns.

        What it needs beyond `answers` is asked in a prompt, or left to `ask()`, which runs it again once it has them.
        A refusal is kept in `refusal` and shown as a notice, unless `quiet`. Consecutive steps with the same `merge`
        key are one undo step.
        """
        self.refusal, last_step = "", self.campaign.last_step
        if self._closed:
            return None
        while isinstance(result := self.campaign.run(command, answers, merge=merge), Needs):
            if ask:
                ask()
                return None
            if (more := self._prompt(command, answers)) is None:
                self.changed.emit()
                return None
            answers = [*answers, *more]
        if isinstance(result, Refused):
            self._report(result, quiet=quiet)
            return None
        # A text is often saved as the GM leaves it, when the window already shows the next place.
        if merge is None and self.campaign.last_step != last_step:
            self._last_played = self.campaign.last_step, result
            if self.handout and any(isinstance(event, RiskShown) for event in result.events):
                self.show_players(None)
            self.stepped.emit()
        return result

    def run_all(self, start: State, steps: Sequence[Done], title: str) -> bool:
        """Commit steps resolved in a row from `start`, as one undo step. A refusal is shown as by `run`."""
        self.refusal = ""
        if self._closed:
            return False
        if refused := self.campaign.run_all(start, steps, title):
            self._report(refused, quiet=False)
        else:
            self.stepped.emit()
        return not refused

    def asking(
        self, attempt: "Callable[[Sequence[Answer]], T | Needs | Refused]", suggest: Suggestion | None = None
    ) -> Asking[T]:
        """Makes the `Asking` that a `Question` is started on. The campaign's options say which dice the app rolls."""
        quick = self.state.settings.fast_pace
        return Asking(
            attempt, self.roller, lambda request: left_to_app(self.state.settings, request), suggest, quick=quick
        )

    def undo(self) -> None:
        """Undoes the last step, wherever it was made, and says so. The window's Ctrl+Z goes through `Undoing`."""
        if title := self.travel(self.campaign.undo):
            self.notify(said_undone(title), until_change=True)

    def redo(self) -> None:
        if title := self.travel(self.campaign.redo):
            self.notify(said_redone(title), until_change=True)

    def travel(self, move: Callable[[], str | Refused]) -> str | None:
        """Make one of the campaign's moves through history: `travel(lambda: context.campaign.rewind(step))`."""
        self.flush()
        if isinstance(result := move(), Refused):
            self.changed.emit()
            self.refuse(result.reason)
            return None
        return result

    def flush(self) -> None:
        """Save every field in mid-edit. Done before undo, a change of screen, printing, copying and closing."""
        self.flushing.emit()
        self.typed_text.write_unsaved()

    def notify(self, text: str, *, until_change: bool = False) -> None:
        """A passing message, which takes no key."""
        Notice.of(self.window).say(text, refusal=False, until_change=until_change)

    def announce(self, done: Done, *, or_title: bool = True) -> None:
        """Say what a step set off, for the screens that show no log."""
        if told := plain(story(self.book, done.events)) or (done.title if or_title else ""):
            self.notify(told)

    def refuse(self, text: str) -> None:
        """The same in the colour of a refusal, shown in the dialog on top if there is one."""
        Notice.of(self._front()).say(text, refusal=True)

    def go(self, where: Where, target: object = None) -> None:
        """Close any page, and have a screen `reveal(target)`: `go(CHARACTERS, id)`, `go(CAMPAIGN, "rulings")`."""
        self.flush()
        self.went.emit(where, target)

    def show_page(self, page: QWidget) -> None:
        """Cover the whole window with `page` (a Screen, if it wants `refresh`) until `close_page` or `go`."""
        self.flush()
        self.page_changed.emit(page)

    def close_page(self) -> None:
        """Come back to the screens. The page is deleted."""
        self.flush()
        self.page_changed.emit(None)

    def trigger(self, action: Action) -> None:
        """Run one of `window_actions`."""
        self.triggered.emit(action)

    def show_players(self, handout: Handout | None) -> None:
        """Put that on the players' screen, which opens if it must. None brings back the fight or the party."""
        self.handout, self._fight_under_handout = handout, self._fight_progress()
        self.handout_changed.emit()

    def turn_handout(self) -> None:
        self.show_players(self.handout and self.handout.turned())

    def _fight_progress(self) -> tuple[object, ...]:
        fight = self.state.current_fight
        return (fight.id, fight.exchanges, fight.last_exchange) if fight else ()

    def _drop_stale_handout(self) -> None:
        """The players must not miss the start of a fight, an exchange or a risky action."""
        if self.handout and self._fight_progress() not in ((), self._fight_under_handout):
            self.show_players(None)

    def open_print(self, request: PrintRequest) -> None:
        self.flush()
        self.print_asked.emit(request)

    def close(self) -> None:
        self.flush()
        self.closing.emit()
        self._closed = True
        theme.signals.changed.disconnect(self.changed)
        self.campaign.close()

    def _report(self, refused: Refused, *, quiet: bool) -> None:
        self.changed.emit()
        self.refusal = refused.reason
        if not quiet:
            self.refuse(refused.reason)

    def _prompt(self, command: Command, answers: Sequence[Answer]) -> list[Answer] | None:
        asking = self.asking(lambda more: resolve(self.state, command, [*answers, *more]))
        return asking.answers if ask(self._front(), asking, self.random, self.preferences) else None

    def _run_typed(self, command: Command, merge: str) -> str:
        self.run(command, merge=merge, quiet=True)
        return self.refusal

    def _front(self) -> QWidget:
        return QApplication.activeModalWidget() or self.window
