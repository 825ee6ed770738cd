"""Ctrl+Z and Ctrl+Y outside a text: they move a step only once the GM is looking at its place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from sacre_desktop.campaign import LogEntry, NextMove
from sacre_desktop.gui.core.context import FIGHT, Context, Where
from sacre_desktop.gui.core.notice import Notice
from sacre_desktop.gui.core.screen import View
from sacre_desktop.gui.features.history.going_back import take_fight_back
from sacre_desktop.gui.features.history.places import Place, places_of
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.text.history import quoted_step, said_undone


class Undoing(QObject):
    """A step also counts as in view where he has just made it, moved it or been shown it."""

    def __init__(self, context: Context, in_front: Callable[[], tuple[Where, View]]) -> None:
        super().__init__(context)
        self._context, self._in_front = context, in_front
        self._seen: dict[int, tuple[Where, View]] = {}
        context.stepped.connect(self._see_last_step)
        context.went.connect(self._forget)
        context.changed.connect(self._withdraw_notice)
        context.closing.connect(self._withdraw_notice)

    def undo(self) -> None:
        self._move(self._context.undo, forward=False)

    def redo(self) -> None:
        self._move(self._context.redo, forward=True)

    def _move(self, move: Callable[[], object], *, forward: bool) -> None:
        context = self._context
        context.flush()
        # Without a step, or if the file cannot be read, `move` says so.
        step = context.campaign.next_move(forward=forward)
        if step and (place := self._out_of_view(step)):
            self._point_at(step, place, forward=forward)
        else:
            move()
        if step:
            self._seen[step.step] = self._in_front()

    def _out_of_view(self, step: NextMove) -> Place | None:
        here, places = self._in_front(), places_of(self._context.state, step.changes, step.fight)
        if self._seen.get(step.step) == here or any(place.is_in(*here) for place in places):
            return None
        return next(iter(places), None)

    def _point_at(self, step: NextMove, place: Place, *, forward: bool) -> None:
        context = self._context
        offer = self._fight_offer() if self._in_front()[0] is FIGHT and not forward else None
        place.show(context)
        # In a text, the second press would be the text's own, and keys meant for the other screen would be typed.
        if isinstance(focus := context.window.focusWidget(), QLineEdit | QPlainTextEdit):
            focus.clearFocus()
        title = quoted_step(step.title)
        if forward:
            text = f"L’étape à rétablir est ici : {title}. Ctrl Y de nouveau la rétablit."
        else:
            text = f"La dernière étape est ici : {title}. Ctrl Z de nouveau l’annule."
        Notice.of(context.window).say(text, refusal=False, offer=offer, until_change=True)

    def _fight_offer(self) -> Action | None:
        fight = self._context.state.current_fight
        log = self._context.campaign.log(fight=fight.id) if fight else []
        steps = [each for each in log if not each.undone and not each.is_correction]
        if len(steps) < 2 or not steps[1].playable:
            return None
        title = f"Annuler plutôt {quoted_step(steps[0].title)} dans le combat"
        return Action(title, partial(self._take_back, *steps[:2]), key="Return")

    def _take_back(self, last: LogEntry, before: LogEntry) -> None:
        context = self._context
        context.go(FIGHT)
        state = context.state
        take_fight_back(context, before)
        if context.state is not state:
            context.notify(said_undone(last.title), until_change=True)

    def _see_last_step(self) -> None:
        self._seen[self._context.campaign.last_step] = self._in_front()

    def _forget(self) -> None:
        self._seen.clear()
        self._withdraw_notice()

    def _withdraw_notice(self) -> None:
        Notice.of(self._context.window).withdraw_if_stale()
