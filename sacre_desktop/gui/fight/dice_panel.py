"""The panel that hosts the question of a command, and plays the command with its last answer."""

from collections.abc import Sequence

from sacre_desktop.gui.asking.question import Question
from sacre_desktop.gui.fight.panel import Panel
from sacre_desktop.gui.fight.shown_fight import ShownFight
from sacre_desktop.gui.span_text import SpanLabel
from sacre_desktop.rules.engine.command import Command, Done, Needs, Refused, Result, resolve
from sacre_desktop.rules.engine.requests import Answer, DieRequest
from sacre_desktop.rules.model.state import State
from sacre_desktop.text.exchange import forecast, progress
from sacre_desktop.text.numbers import counted


class DicePanel(Panel):
    """The question stays in sight; only the arithmetic under it scrolls."""

    command: Command

    def __init__(self, shown_fight: ShownFight) -> None:
        super().__init__(shown_fight)
        self._seen: State | None = None
        self._playing = False
        self.played: State | None = None
        """The campaign just after this panel's last step."""
        self.question = Question(self.context.random, self.context.preferences, dice_wait=True)
        self._story = SpanLabel()
        self.above_body(self.question)
        self.body.addWidget(self._story)
        self.setFocusProxy(self.question)
        self.question.asked.connect(self.show_progress)
        self.question.finished.connect(self._finish)

    def start(self, command: Command, title: str) -> None:
        self.title.setText(title)
        self.command = command
        self.question.start(self.context.asking(self.attempt))

    def attempt(self, answers: Sequence[Answer]) -> Result:
        return resolve(self.context.state, self.command, answers)

    def refresh(self) -> None:
        if not self._playing and self.context.state is not self._seen:
            self.question.replay()

    def wanted_height(self, width: int) -> int:
        return self.full_height(width)

    def holds_work(self) -> bool:
        """The step that the GM asked for would be lost with its die."""
        return True

    def show_progress(self, needs: Needs) -> None:
        self._seen = self.context.state
        die = needs.request if isinstance(needs.request, DieRequest) else None
        lines = progress(self.context.book, needs.events, die)
        if die:
            bounds = [self.question.asking.suppose(face) for face in (die.dice.lowest, die.dice.highest)]
            lines += forecast(die, *(() if isinstance(each, Refused) else each.events for each in bounds))
        self._story.show_lines(lines)
        self.reshaped.emit()

    def _finish(self, result: Done | Refused) -> None:
        if isinstance(result, Refused):
            self.context.refuse(result.reason)
            self.closed.emit()
            return
        asking = self.question.asking
        self._playing = True
        try:
            done = self.context.run(self.command, asking.answers)
        finally:
            self._playing = False
        if done:
            self.played = self.context.state
            if spare := asking.ahead:
                self.context.notify(f"{counted(len(spare), 'dé')} en trop, sans effet : {', '.join(map(str, spare))}.")
                spare.clear()
        if done or not self.question.hold_last_answer():
            self.closed.emit()
