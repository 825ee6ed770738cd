"""The widget that puts an `Asking`'s requests to the GM. The fight's panel, a flyout and the prompt host it."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from sacre_desktop.gui.core.asking.controller import Asking, Reply
from sacre_desktop.gui.core.asking.dice_strip import DiceStrip
from sacre_desktop.gui.core.asking.inputs import Input, input_for
from sacre_desktop.gui.core.preferences import Preferences
from sacre_desktop.gui.widgets import ENTER_KEYS, Button, Card, ElidedLabel, column, label, restyle, row, typed_digit
from sacre_desktop.gui.widgets.face_pad import FacePad
from sacre_desktop.gui.widgets.labels import announce
from sacre_desktop.rules.base.dice import D10, Dice
from sacre_desktop.rules.base.french import capitalised
from sacre_desktop.rules.base.limits import MAX_SIDES
from sacre_desktop.rules.engine.command import Needs, Refused
from sacre_desktop.rules.engine.requests import Answer, DieRequest, OverrideRequest, Request, Rolled, TextRequest
from sacre_desktop.text.dice_requests import DieBox, die_box, die_question

QUICK_ENTRY = "quick_entry"
"""The preference « Saisie rapide »."""
_ANY_DIE = Dice(1, MAX_SIDES)
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space)


def sole_face(digits: str, dice: Dice) -> int | None:
    """The face that those digits are, once no further key could make them another. A sum has none."""
    if not dice.single or not digits.isdecimal():
        return None
    face = int(digits) or dice.face_of_zeros(digits) or 0
    return face if 1 <= face <= dice.sides and (dice.sides <= 10 or 10 * face > dice.sides) else None


def _begins_percentile(digits: str, dice: Dice) -> bool:
    return digits == "0" and dice.sides == 100


class Question(QWidget):
    """Asks one thing at a time: Enter answers, and Backspace takes the last answer back.

    The host calls `start`, and commits when `finished` gives it the attempt's result, which may be a `Refused`.
    With `dice_wait`, the die's field keeps the keyboard during a choice, so that a die typed without looking waits
    its turn and answers nothing.
    """

    asked = Signal(object)
    """The `Needs` that is now on screen."""
    finished = Signal(object)
    backed_out = Signal()
    """Backspace, with no answer left to take back."""
    reshaped = Signal()

    asking: Asking[Any]
    request: Request

    def __init__(self, random: Random, preferences: Preferences, *, dice_wait: bool = False) -> None:
        super().__init__()
        self._preferences, self._dice_wait = preferences, dice_wait
        self.box_for: Callable[[DieRequest], DieBox] = die_box
        self.boxes_after: Callable[[DieRequest], list[DieBox]] = lambda request: []
        self.details_for: Callable[[Request], Mapping[int, str]] = lambda request: {}
        """Gives the text beside each option of a choice."""
        self.keeps_app_dice = False
        """Backspace takes back only the GM's own answers."""
        self._input: Input | None = None
        self.quick = self._after_a_die = False
        self._text, self._hint = label(role="strong", wrap=True), ElidedLabel(role="small")
        self.strip, self._pad = DiceStrip(random), FacePad()
        self.field = self.strip.field
        self._roll = Button("Lancer", lambda: self._answer(self.field.roll()), "link", icon="dices")
        self._roll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._accept = Button("Valider", self._submit, "primary", key="Entrée")
        self._slot = column()
        self._warning = Card(
            label("Saisie suspendue", "big", ink="danger"),
            label(
                "Une lettre a été tapée alors que l’appli attendait une réponse. Tab ou un clic ici : reprendre.",
                wrap=True,
            ),
            spacing=0,
        )
        restyle(self._warning, banner="danger")
        self._warning.body.setContentsMargins(12, 4, 12, 8)
        footer = row((self._hint, 1), self._roll, self._accept)
        column(self._text, self.strip, self._pad, self._warning, (self._slot, 1), footer, spacing=4, on=self)
        self._warning.hide()
        self.setFocusProxy(self.field)
        for each in (self.field, self._accept):
            each.installEventFilter(self)
        self.field.entered.connect(self._answer)
        self.field.textEdited.connect(self._take_sole_face)
        self._pad.chosen.connect(self._answer)
        self.strip.went_back.connect(self._back_to)

    def start(self, asking: Asking[Any]) -> None:
        self.asking, self._after_a_die = asking, False
        self.resume()
        self._go_on(asking.advance())

    def start_held(self, asking: Asking[Any]) -> None:
        """Starts the question, and has the GM confirm even what the app can answer alone."""
        self.asking, self._after_a_die = asking, False
        self.resume()
        self.field.reset()
        self.replay()

    def replay(self) -> None:
        """Asks anew after a change, without ever finishing: if no die is missing, the last one waits for Enter."""
        typing = self.field.value()
        result = self.asking.replay()
        if isinstance(result, Needs | Refused):
            self._go_on(result)
            self.field.set_value(typing)
        elif not self.hold_last_answer():
            self.finished.emit(Refused("Il n’y a plus de dé à lancer : recommencez."))

    def hold_last_answer(self) -> bool:
        """Asks again for the last answer, which Enter gives as it was. False if there is none."""
        if not self.asking.given:
            return False
        last = self.asking.given.pop()
        self._go_on(self.asking.suppose(), last.answer)
        if isinstance(last.request, DieRequest) and isinstance(last.answer, int):
            self.field.set_value(last.answer)
            self.field.selectAll()
        return True

    def back(self) -> None:
        if (self.keeps_app_dice and not self.asking.typed) or (former := self.asking.back()) is None:
            self.backed_out.emit()
        else:
            self._go_on(self.asking.advance(), former)

    def suspend(self) -> None:
        """The GM has lost track of what is asked: no key but Tab or Escape counts until `resume`."""
        self._pad.hide()
        self._warning.show()
        self.setFocus()
        self.reshaped.emit()
        announce(self, "Saisie suspendue. Tab pour reprendre.")

    def resume(self) -> None:
        if not self._warning.isHidden():
            self._warning.hide()
            self._pad.setVisible(self._input is None)
            self.reshaped.emit()

    def has_dice(self) -> bool:
        return self.asking.typed or bool(self.field.text())

    def fallen(self) -> list[DieBox]:
        return [
            self.box_for(request)._replace(face=answer, by_app=isinstance(answer, Rolled))
            for request, answer, _ in self.asking.given
            if isinstance(request, DieRequest) and isinstance(answer, int)
        ]

    def _answer(self, answer: Answer) -> None:
        self.resume()
        self.asking.given.append(Reply(self.request, answer))
        self._go_on(self.asking.advance())

    def _submit(self) -> None:
        if self._input and (answer := self._input.answer()) is not None:
            self._answer(answer)

    def _back_to(self, box: int) -> None:
        dice = [index for index, each in enumerate(self.asking.given) if isinstance(each.request, DieRequest)]
        if box < len(dice):
            self.asking.back_to(dice[box])
            self._go_on(self.asking.advance())

    def _go_on(self, result: object, former: Answer | None = None) -> None:
        self.field.reset()
        if not isinstance(result, Needs):
            self.finished.emit(result)
            return
        request = self.request = result.request
        self.quick = self.asking.quick or self._preferences.get(QUICK_ENTRY, False)
        had_focus, previous = self.isAncestorOf(self.window().focusWidget() or self.window()), self._input
        if isinstance(request, DieRequest):
            self._input = None
            self._ask_die(request)
        else:
            self._input = input_for(request, self.details_for(request), former, searchable=not self._dice_wait)
            self._ask_with(self._input)
        is_die = self._input is None
        in_field = is_die or (self._dice_wait and not isinstance(request, TextRequest))
        control = self._input.focusProxy() if self._input else None
        self.setFocusProxy(self.field if in_field else control or self._accept)
        shown = {
            self.strip: in_field,
            self._pad: is_die and self._warning.isHidden(),
            self._roll: is_die,
            self._accept: not is_die,
        }
        for part in filter(shown.get, shown):
            part.show()
        if had_focus:
            self.setFocus()
        for part in shown:
            part.setVisible(shown[part])
        if previous:
            previous.hide()
            previous.deleteLater()
        restyle(self._text, ink="danger" if isinstance(request, OverrideRequest) else None)
        self.asked.emit(result)
        self._show_dice()

    def _ask_die(self, request: DieRequest) -> None:
        self._text.setText(die_question(request))
        self.field.set_dice(request.dice, 0 if self.quick else request.up_to)
        self.field.setAccessibleName(f"{request.label} : {request.dice.bare}")
        self._pad.offer(request.dice.bare.totals)
        self._hint.setText(f"{'Espace' if self.quick else 'Entrée à vide'} : l’appli lance · Échap : abandonner")
        if self.asking.ahead:
            self.field.setText(str(self.asking.ahead[0]))
            self.asking.ahead.clear()
            self.field.check()

    def _ask_with(self, answering: Input) -> None:
        self._text.setText(capitalised(self.request.label))
        self.field.set_dice(D10 if self.quick else _ANY_DIE)
        self.field.setAccessibleName(self.request.label)
        self._hint.setText(answering.hint)
        self._accept.set_text(answering.accept_text)
        self._slot.addWidget(answering)
        answering.show()
        answering.picked.connect(self._submit)
        if control := answering.focusProxy():
            control.installEventFilter(self)
            if self._dice_wait and not isinstance(self.request, TextRequest):
                control.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _show_dice(self) -> None:
        if isinstance(self.request, DieRequest):
            self.strip.show_boxes(self.fallen(), self.box_for(self.request), self.boxes_after(self.request))
        else:
            waiting = [DieBox("en attente", "", face) for face in self.asking.ahead]
            self.strip.show_boxes(self.fallen() + waiting, DieBox("dé suivant", ""), [])

    def _take_sole_face(self, digits: str) -> None:
        if not self.quick:
            return
        dice = self.field.dice
        if face := sole_face(digits, dice):
            self._after_a_die = True
            self._take_face(face)
        elif dice.single and digits and self.field.value() is None and not _begins_percentile(digits, dice):
            self.field.check()

    def _take_face(self, face: int) -> None:
        if self._input is None:
            self._answer(face)
        else:
            self.asking.ahead.append(face)
            self.field.reset()
            self._show_dice()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.resume()
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress and not self._warning.isHidden():
            if event.key() == Qt.Key.Key_Tab:
                self.resume()
            return event.key() != Qt.Key.Key_Escape
        if watched is self.field and event.matches(QKeySequence.StandardKey.Undo) and self.has_dice():
            # In the middle of an exchange, Ctrl+Z means the die just typed, and not the step before it.
            if event.type() == QEvent.Type.KeyPress:
                (self.field.reset if self.field.text() else self.back)()
            event.accept()
            return True
        return event.type() == QEvent.Type.KeyPress and self._take_key(watched, event)

    def _take_key(self, watched: QObject, event: QKeyEvent) -> bool:
        key, after_a_die, self._after_a_die = event.key(), self._after_a_die, False
        is_enter, is_blank = key in ENTER_KEYS, not (isinstance(watched, QLineEdit) and watched.text())
        rolls = key == Qt.Key.Key_Space and self.quick and self._input is None
        # A key held a moment too long must neither give the next dice nor wipe out those that fell.
        if event.isAutoRepeat() and watched is self.field and (self.quick or is_enter or key == Qt.Key.Key_Backspace):
            return True
        if key == Qt.Key.Key_Backspace and is_blank:
            self.back()
        elif rolls:
            self._answer(self.field.roll())
            self._after_a_die = True
        elif self._input is None:
            return is_enter and is_blank and self.quick
        elif watched is self._accept and typed_digit(event):
            self._after_a_die = True
            self._hint.setText("Ce dé n’est pas pris : répondez d’abord.")
        elif watched is self.field and key in _LIST_KEYS and (control := self._input.focusProxy()):
            QApplication.sendEvent(control, event.clone())
        elif not is_enter:
            return False
        elif watched is self.field and not is_blank:
            if self.field.check():
                self._take_face(self.field.value() or 0)
        elif not after_a_die:  # The Enter that habit presses after a die answers nothing.
            self._submit()
        return True
