"""Asks for what a command needs, one thing at a time, and plays it with the last."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from sacre_desktop.gui.asking.answers import Answers, Throw
from sacre_desktop.gui.fight.dice_strip import Box, DiceStrip, FacePad
from sacre_desktop.gui.fight.panel import Panel
from sacre_desktop.gui.fight.question import PanelQuestion
from sacre_desktop.gui.fight.shown_fight import ShownFight
from sacre_desktop.gui.span_text import SpanLabel
from sacre_desktop.gui.widgets import ENTER_KEYS, Button, ElidedLabel, label
from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.limits import MAX_SIDES
from sacre_desktop.rules.engine.command import Command, Done, Needs, Refused, Result
from sacre_desktop.rules.engine.requests import Answer, DieRequest, Request, Rolled, TextRequest
from sacre_desktop.rules.model.state import State
from sacre_desktop.text.exchange import forecast, progress
from sacre_desktop.text.numbers import counted

_ANY_DIE = Dice(1, MAX_SIDES)
_PERSONAL_DICE = {"clock": "agonie", "initiative": "Ini", "resist": "test"}
"""Their label ends with the name of whoever rolls."""


class DicePanel(Panel):
    """The GM types without looking, so a die typed while a question is open waits its turn and answers nothing."""

    throws: Answers
    request: Request

    def __init__(self, shown_fight: ShownFight) -> None:
        super().__init__(shown_fight)
        self._seen: State | None = None
        self._playing = False
        self.played: State | None = None
        """The campaign just after this panel's last step."""
        self.subtitle = label(role="small", wrap=True)
        self.strip, self._pad, self._question = DiceStrip(self.context.random), FacePad(), PanelQuestion()
        self.field = self.strip.field
        self._story = SpanLabel()
        self._hint = ElidedLabel(role="small")
        self._roll = Button("Lancer", lambda: self._answer(self.field.roll()), "link", icon="dices")
        self._roll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for part in (self.subtitle, self.strip, self._pad, self._question, self._story):
            self.body.addWidget(part)
        self.body.setSpacing(4)
        self.footer.addWidget(self._hint, 1)
        self.footer.addWidget(self._roll)
        self.subtitle.hide()
        self.setFocusProxy(self.field)
        self.field.installEventFilter(self)
        self.field.entered.connect(self._answer)
        self.field.backed.connect(self._back)
        self._pad.chosen.connect(self._answer)
        self._question.answered.connect(self._answer)
        self.strip.went_back.connect(self._back_to)

    def start(self, command: Command, title: str, *, for_foes: bool = False) -> None:
        self.title.setText(title)
        self.throws = Answers(self.context, command, self.shown_fight.find, for_foes=for_foes)
        self._go_on(self.throws.advance())

    def refresh(self) -> None:
        if not self._playing and self.context.state is not self._seen:
            self.replay()

    def wanted_height(self, width: int) -> int:
        return self.full_height(width)

    def holds_work(self) -> bool:
        """The step that the GM asked for would be lost with its die."""
        return True

    def has_dice(self) -> bool:
        return self.throws.typed or bool(self.field.text())

    def replay(self) -> None:
        """Shows the command anew without ever playing it: if no die is missing, the last one waits for Enter."""
        typing = self.field.value()
        result = self.throws.replay()
        if isinstance(result, Done):
            self.hold_last_die()
        else:
            self._go_on(result)
            self._prefill(typing, selected=False)

    def hold_last_die(self) -> None:
        if not self.throws.given:
            self.closed.emit()
            return
        last = self.throws.given.pop()
        self._go_on(self.throws.suppose())
        if isinstance(last.request, DieRequest) and isinstance(last.answer, int):
            self._prefill(last.answer)

    def box(self, request: DieRequest) -> Box:
        if request.purpose in _PERSONAL_DICE:
            return Box(request.label.partition(", ")[2], f"{_PERSONAL_DICE[request.purpose]} {request.dice}")
        return Box("effet" if request.purpose in ("extra", "mishap") else request.label, str(request.dice))

    def coming(self) -> list[Box]:
        return []

    def asking(self) -> None:
        """`request` is about to be shown."""

    def _prefill(self, face: int | None, *, selected: bool = True) -> None:
        self.field.set_value(face)
        if selected:
            self.field.selectAll()

    def _answer(self, answer: Answer) -> None:
        self.throws.given.append(Throw(self.request, answer))
        self._go_on(self.throws.advance())

    def _back(self) -> None:
        if self.throws.given or self.throws.ahead:
            self.throws.back()
            self._go_on(self.throws.advance())

    def _back_to(self, box: int) -> None:
        dice = [index for index, throw in enumerate(self.throws.given) if isinstance(throw.request, DieRequest)]
        if box < len(dice):
            self.throws.back_to(dice[box])
            self._go_on(self.throws.advance())

    def _go_on(self, result: Result) -> None:
        self._seen = self.context.state
        if isinstance(result, Refused):
            self.context.refuse(result.reason)
            self.closed.emit()
        elif isinstance(result, Needs) and not isinstance(result.request, TextRequest):
            self._ask(result)
        else:
            self._play()

    def _play(self) -> None:
        self._playing = True
        try:
            done = self.context.run(self.throws.command, self.throws.answers)
        finally:
            self._playing = False
        if done is None:
            self.hold_last_die()
            return
        self.played = self.context.state
        if spare := self.throws.ahead:
            self.context.notify(f"{counted(len(spare), 'dé')} en trop, sans effet : {', '.join(map(str, spare))}.")
            spare.clear()
        self.closed.emit()

    def _ask(self, needs: Needs) -> None:
        request = self.request = needs.request
        die = request if isinstance(request, DieRequest) else None
        self.asking()
        self.field.reset()
        lines = progress(self.context.book, needs.events, die)
        if isinstance(request, DieRequest):
            self.field.set_dice(request.dice, request.up_to)
            self.field.setAccessibleName(f"{request.label} : {request.dice.bare}")
            self.strip.show_boxes(self._fallen(), self.box(request), self.coming())
            self._pad.offer(request.dice.lowest, request.dice.highest)
            self._hint.setText("Entrée à vide : l’appli lance · Échap : abandonner")
            bounds = [self.throws.suppose(face) for face in (request.dice.lowest, request.dice.highest)]
            lines += forecast(request, *(() if isinstance(each, Refused) else each.events for each in bounds))
        elif not isinstance(request, TextRequest):
            self.field.set_dice(_ANY_DIE)
            self.field.setAccessibleName(request.label)
            self._question.ask(request)
            self._show_waiting_dice()
            self._hint.setText(self._question.hint())
        self._story.show_lines(lines)
        self._question.setVisible(die is None)
        for part in (self._pad, self._roll):
            part.setVisible(die is not None)
        self.reshaped.emit()
        if die and self.throws.ahead:
            self.field.setText(str(self.throws.ahead[0]))
            self.throws.ahead.clear()
            self.field.check()

    def _fallen(self) -> list[Box]:
        return [
            self.box(throw.request)._replace(face=throw.answer, by_app=isinstance(throw.answer, Rolled))
            for throw in self.throws.given
            if isinstance(throw.request, DieRequest) and isinstance(throw.answer, int)
        ]

    def _show_waiting_dice(self) -> None:
        waiting = [Box("en attente", "", face) for face in self.throws.ahead]
        self.strip.show_boxes(self._fallen() + waiting, Box("dé suivant", ""), [])

    def _undo_a_die(self, event: QKeyEvent) -> bool:
        """In the middle of an exchange, Ctrl+Z means the die just typed, and not the step before it."""
        if event.type() == QEvent.Type.KeyPress and self.field.text():
            self.field.reset()
        elif event.type() == QEvent.Type.KeyPress:
            self._back()
        event.accept()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or watched is not self.field:
            return super().eventFilter(watched, event)
        if event.matches(QKeySequence.StandardKey.Undo) and self.has_dice():
            return self._undo_a_die(event)
        if event.type() != QEvent.Type.KeyPress:
            return False
        # A key held a moment too long must neither roll the next dice nor wipe out those that fell.
        if event.isAutoRepeat() and event.key() in (*ENTER_KEYS, Qt.Key.Key_Backspace):
            return True
        if isinstance(self.request, DieRequest):
            return False
        if event.key() not in ENTER_KEYS:
            return self._question.take_key(event.key())
        if not self.field.text():
            self._question.confirm()
        elif self.field.check():
            self.throws.ahead.append(self.field.value() or 0)
            self.field.reset()
            self._show_waiting_dice()
        return True
