"""« Revenir ici »."""

from collections.abc import Callable, Sequence

from sacre_desktop.campaign import LogEntry
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.history.replay_flyout import ReplayFlyout
from sacre_desktop.gui.widgets import Dialog, label
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.engine.command import Needs, Refused
from sacre_desktop.rules.engine.requests import Answer
from sacre_desktop.rules.history.correction import PastCorrection, play_again
from sacre_desktop.rules.history.kept_answers import kept_answers
from sacre_desktop.text.correction import TOO_OLD, also_undone
from sacre_desktop.text.numbers import counted


def take_fight_back(context: Context, entry: LogEntry) -> None:
    """Takes back the fight's later steps. If anything outside the fight would change, the GM sees it first."""
    context.flush()
    if not entry.playable:
        undo_all_after(context, entry, lambda later: later.fight == entry.fight, TOO_OLD)
        return
    try:
        story = context.campaign.story(entry.id)
    except Refusal as refusal:
        context.refuse(str(refusal))
        return
    start, struck = context.state, {step.id for step in story.later_in_fight()}
    title = f"Retour à : {entry.title}"

    def attempt(answers: Sequence[Answer]) -> PastCorrection | Needs | Refused:
        return play_again(start, story, kept_answers(answers), struck, keep_first=True)

    result = attempt(()) if struck else Refused("Il n’y a rien à annuler après cette étape.")
    if isinstance(result, Refused):
        context.refuse(result.reason)
    elif isinstance(result, Needs) or result.reaches_outside() or any(each.reason for each in result.dropped):
        flyout = ReplayFlyout(context, title, story.fight, attempt, (560, 480))
        flyout.turn_to(flyout.page)
        flyout.try_out()
    else:
        correction = result
        context.travel(lambda: context.campaign.correct(correction, title) or title)
        if context.state is not start:
            context.notify(f"{_undone(len(struck))} dans ce combat. Ctrl Z revient sur ce retour.", until_change=True)


def undo_all_after(context: Context, entry: LogEntry, is_shown: Callable[[LogEntry], bool], why: str = "") -> None:
    """Undoes every later step of the campaign, after saying `why` and naming those that the log does not show."""
    context.flush()
    later = context.campaign.steps_after(entry.id)
    elsewhere = [each.title for each in reversed(later) if not is_shown(each)]

    def undo() -> bool:
        before = context.state
        context.travel(lambda: context.campaign.rewind(entry.id))
        if context.state is not before:
            redone = "les rétablit une à une" if later[1:] else "la rétablit"
            context.notify(f"{_undone(len(later))}. Ctrl Y {redone}.", until_change=True)
        return True

    if why or elsewhere:
        text = label("\n\n".join(filter(None, (why, also_undone(len(later), elsewhere)))), wrap=True)
        Dialog(
            context.window, "Revenir ici", text, accept="Tout annuler", cancel="Ne rien faire", on_submit=undo
        ).open()
    else:
        undo()


def _undone(count: int) -> str:
    return counted(count, "étape annulée", "étapes annulées")
