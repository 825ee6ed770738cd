"""The form of a risky action, which shows each one's chance as its terms are typed."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QGridLayout, QLineEdit, QSizePolicy

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.flyouts.flyout import scene_around
from sacre_desktop.gui.core.flyouts.form import Form
from sacre_desktop.gui.features.game_dialogs.ticks import name_box, name_with_note, ticked
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import (
    STRETCH,
    Button,
    ErrorLine,
    captioned,
    column,
    holder,
    label,
    literal,
    restyle,
    row,
    typed_digit,
)
from sacre_desktop.gui.widgets.badges import Badge
from sacre_desktop.gui.widgets.choice_box import ChoiceBox
from sacre_desktop.gui.widgets.number_fields import NumberField
from sacre_desktop.gui.widgets.offering_line import OfferingLine
from sacre_desktop.gui.widgets.text_fields import LineEdit
from sacre_desktop.rules.base.french import capitalised, listed, quote, thousands
from sacre_desktop.rules.base.limits import MAX_NAME, MAX_SCORE, Id
from sacre_desktop.rules.base.name_search import find
from sacre_desktop.rules.base.names import fold
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.base.stats import Stat, total
from sacre_desktop.rules.base.typed_numbers import read_whole
from sacre_desktop.rules.combat.checks import CHECK_SCORES, Check, check, contest, score_name, stealth_bonus
from sacre_desktop.rules.combat.targeting import within_reach
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.model.character import Condition
from sacre_desktop.rules.model.effects import Lasting
from sacre_desktop.rules.model.fight import FIGHT_DICE
from sacre_desktop.rules.model.stakes import NO_STAKES, Stakes, read_stakes
from sacre_desktop.text.checks import GM_DIE, rule_text, stakes_text
from sacre_desktop.text.effects import effect_text
from sacre_desktop.text.markdown.checks import WrittenCheck, score_named
from sacre_desktop.text.numbers import percent, signed
from sacre_desktop.transfer.chest import chest_conditions

T = TypeVar("T")
_BEFORE_NAME = 58
"""The width of a box's tick and medallion, and of the space between the columns."""
_USUAL_DAMAGE = ("1d6 dégâts", "2d6 dégâts", "1d4 dégâts directs")
_USUAL_NUMBERS = ("14", "18", "22", "26")
_SCORE_FIRST = re.compile(r"(?P<score>[^\W\d]+) ?(?:(?:contre|≥|>=) ?)?(?P<rest>.*)")


def _in_two_columns(boxes: Collection[QCheckBox]) -> QGridLayout:
    """Lays the boxes out down each column, where they stay in place as their chances come and go."""
    grid, rows = QGridLayout(), (len(boxes) + 1) // 2
    grid.setVerticalSpacing(2)
    for index, box in enumerate(boxes):
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid.addWidget(box, index % rows, index // rows)
        grid.setColumnStretch(index // rows, 1)
    return grid


class CheckForm(Form):
    """`submitted(command)` is for the host to play.

    `chosen` come ticked. With a `duel`, the form opens on its first against its second, with Force. Typing a number
    in place of the opponent then gives the roll back to `chosen`, unless the GM has ticked or picked for himself.
    """

    submitted = Signal(object)
    reshaped = Signal()

    def __init__(
        self, context: Context, chosen: Sequence[Id], fight: Id | None, duel: tuple[Id, Id] | None = None
    ) -> None:
        super().__init__()
        self._context, self._chosen, self._duel = context, chosen, duel
        scene = scene_around(context, chosen, fight)
        self._fight = scene.battle.fight.id if scene.battle else None
        self._around = list(dict.fromkeys([*within_reach(scene), *map(scene.who, chosen)]))
        self._score_is_picked = self._ticks_are_picked = False
        self._chances: dict[Id, str] = {}
        self._build_terms()
        self._build_details(scene)
        present = (who for who in self._around if who.fighter or who.character.in_party or who.id in chosen)
        self._boxes = {who.id: name_box(who.name, False, badge=Badge.of_fighter(context.state, who)) for who in present}
        for each, box in self._boxes.items():
            box.setEnabled(scene.who(each).conscious)
            box.clicked.connect(self._pick_ticks)
        self._rule, self._error = label("", "small", wrap=True), ErrorLine()
        self._more = Button("Détails", self._unfold, "link", tip="Nom de l’action, dé, modificateurs")
        self.accept = Button("Passer aux dés", self.submit, "primary", key="Entrée")
        column(
            row((captioned("Caractéristique", self._score), 2), (captioned("Contre", self._against), 3)),
            self._errors[self._against],
            captioned("Enjeu, pour qui perd", self._stakes),
            self._errors[self._stakes],
            self._understood,
            label("Qui lance, et ses chances", "small"),
            _in_two_columns(self._boxes.values()),
            self._rule,
            self._stealthy,
            self._details,
            self._error,
            STRETCH,
            row(self._more, STRETCH, self.accept),
            spacing=6,
            on=self,
        )
        self._details.hide()
        self._stealthy.setVisible(bool(stealth_bonus(scene)))
        self.setFocusProxy(self._against)
        if duel:
            self.aim_at(duel[1])
        self.refresh()

    def _build_terms(self) -> None:
        self._scores = [(stat, score_name(self._context.book, stat)) for stat in CHECK_SCORES]
        self._score = ChoiceBox("Caractéristique", [(None, "Aucune"), *self._scores])
        self._score.activated.connect(self._pick_score)
        self._against = OfferingLine("Contre", "18, un nom, ou le dé du MJ", self._opposition)
        self._stakes = OfferingLine("Enjeu", "Rien, ou 2d6 dégâts, À terre…", self._usual_stakes)
        self._errors = {self._against: ErrorLine(), self._stakes: ErrorLine()}
        self._understood = label("", "small", wrap=True)
        for field in self._errors:
            field.setMaxLength(MAX_NAME)
            field.textChanged.connect(self.refresh)

    def _build_details(self, scene: Scene) -> None:
        self._action = LineEdit("Action", placeholder="Sauter le ravin, marchander…")
        self._action.setMaxLength(MAX_NAME)
        self._die = ChoiceBox("Dé", [(None, "Habituel"), *((sides, f"d{sides}") for sides in FIGHT_DICE)])
        self._their_score = ChoiceBox("Caractéristique adverse", [(None, "La même"), *self._scores])
        self._modifier, self._their_modifier = (
            NumberField(name, -MAX_SCORE, optional=True, placeholder="0")
            for name in ("Modificateur", "Modificateur adverse")
        )
        silence = stealth_bonus(scene)
        self._stealthy = QCheckBox(
            literal(f"Discrétion : {signed(total(silence))} ({listed(t.label for t in silence)})")
        )
        own = row(
            (captioned("Action", self._action), 1),
            captioned("Dé", self._die),
            captioned("Modificateur", self._modifier),
        )
        self._theirs = holder(
            row(
                (captioned("Caractéristique adverse", self._their_score), 1),
                captioned("Modificateur adverse", self._their_modifier),
            )
        )
        self._details = holder(column(own, self._theirs, spacing=6))
        changes = (self._die.activated, self._their_score.activated, self._stealthy.toggled)
        for changed in (*changes, self._modifier.textChanged, self._their_modifier.textChanged):
            changed.connect(self.refresh)

    def fill_from(self, written: WrittenCheck) -> None:
        self._score.set_value(written.score)
        self._score_is_picked = True
        self._against.setText("" if written.against is None else str(written.against))
        self._stakes.setText(written.stakes)
        self.await_dice()

    def await_dice(self) -> None:
        """Gives the keyboard to the gold button, so that a die typed at once is a die and not a new number to reach."""
        self.setFocusProxy(self.accept)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not typed_digit(event):
            super().keyPressEvent(event)
            return
        self.submit()
        if not self.isVisible() and (field := self.window().focusWidget()):
            QApplication.sendEvent(field, event.clone())

    def aim_at(self, opponent: Id) -> None:
        self._against.setText(next(who.name for who in self._around if who.id == opponent))
        self._against.selectAll()

    def follow(self, selection: Sequence[Id]) -> None:
        """Takes a new selection as the opponent if the action has one, and otherwise as those who roll."""
        self._chosen = selection
        opposed = (self._or_none(self._read_against) or Check(())).on is not None
        if not opposed:
            self._ticks_are_picked = False
        elif len(selection) == 1 and selection[0] in {who.id for who in self._around}.difference(ticked(self._boxes)):
            self.aim_at(selection[0])
        self.refresh()

    def has_text(self) -> bool:
        return any(field.isModified() for field in self.findChildren(QLineEdit)) or bool(self._stakes.text())

    def refresh(self) -> None:
        """Shows what the terms mean so far. What cannot be read yet is refused only on Enter."""
        for field, error in self._errors.items():
            error.say("")
            restyle(field, invalid=False)
        self._error.say("")
        if opposition := self._or_none(self._read_against):
            self._follow_opposition(opposition)
        stakes = self._or_none(self._read_stakes) or NO_STAKES
        told = (stakes_text(replace(stakes, effect=None)), effect_text(stakes.effect) if stakes.effect else "")
        self._understood.setText(capitalised(" et ".join(filter(None, told))))
        self._understood.setVisible(bool(stakes) and self._understood.text() != self._stakes.text())
        self._show_chances(opposition and self._completed(opposition, NO_STAKES))
        self.reshaped.emit()

    def submit(self) -> None:
        opposition = self._or_refused(self._against, self._read_against)
        stakes = self._or_refused(self._stakes, self._read_stakes) if opposition else None
        if opposition and stakes is not None and self._modifier.check() and self._their_modifier.check():
            wanted = self._completed(opposition, stakes)
            try:
                contest(Scene.reading(self._context.state, self._fight), wanted)
            except Refusal as refusal:
                self._error.say(str(refusal))
            else:
                self.submitted.emit(check(wanted)._replace(fight=self._fight))
                return
        self.reshaped.emit()

    def _completed(self, opposition: Check, stakes: Stakes) -> Check:
        return replace(
            opposition,
            characters=tuple(ticked(self._boxes)),
            score=self._score.value(),
            stakes=stakes,
            defense_score=self._their_score.value(),
            die=self._die.value(),
            modifier=self._modifier.value() or 0,
            defense_modifier=self._their_modifier.value() or 0,
            action=self._action.text(),
            stealthy=self._stealthy.isChecked(),
        )

    def _follow_opposition(self, opposition: Check) -> None:
        actor = self._duel[0] if self._duel and opposition.on not in (None, self._duel[0]) else None
        if opposition.score or not self._score_is_picked:
            is_scuffle = opposition.on is not None and self._fight is not None
            self._score.set_value(opposition.score or (Stat.F if is_scuffle else None))
        if not self._ticks_are_picked:
            for each, box in self._boxes.items():
                wanted = each in self._chosen if actor is None else each == actor
                box.setChecked(wanted and box.isEnabled() and each != opposition.on)
        self._theirs.setEnabled(opposition.against is None)

    def _show_chances(self, wanted: Check | None) -> None:
        scene, terms = Scene.reading(self._context.state, self._fight), None
        with suppress(Refusal):
            terms = contest(scene, wanted) if wanted else None
        self._chances = {who.id: percent(terms.chance(who)) for who in terms.makers} if terms else {}
        self._fit_names()
        self._rule.setText(rule_text(terms) if terms else "")

    def _fit_names(self) -> None:
        room = self.width() // 2 - theme.px(_BEFORE_NAME)
        for who in self._around:
            if box := self._boxes.get(who.id):
                box.setText(name_with_note(who.name, self._chances.get(who.id, ""), room))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_names()

    def _read_against(self) -> Check:
        """Reads a number, a name or nothing, after a score if one is typed: « Es 18 »."""
        typed = " ".join(self._against.text().split())
        found = _SCORE_FIRST.fullmatch(typed)
        score = score_named(found["score"]) if found else None
        if found and score and not any(fold(who.name) == fold(typed) for who in self._around):
            with suppress(Refusal):
                if found["rest"] or not any(fold(who.name).startswith(fold(typed)) for who in self._around):
                    return replace(self._read_opposition(found["rest"]), score=score)
        return self._read_opposition(typed)

    def _read_opposition(self, typed: str) -> Check:
        if fold(typed) in ("", "mj", fold(GM_DIE)):
            return Check(())
        if (number := read_whole(typed)) is not None:
            if number > MAX_SCORE:
                raise Refusal(f"Le maximum est {thousands(MAX_SCORE)}.")
            return Check((), against=number)
        if not any(map(str.isalpha, typed)):
            raise Refusal(f"{quote(typed)} n’est ni un nombre entier, ni un nom.")
        return Check((), on=find(typed, self._around, "Adversaire").id)

    def _read_stakes(self) -> Stakes:
        return read_stakes(self._stakes.text(), self._effects())

    def _effects(self) -> Iterator[Lasting]:
        """Yields the campaign's effects, the chest's three, and those that the GM wrote on someone."""
        yield from self._context.book.effects
        yield from chest_conditions()
        for condition in self._context.state.all(Condition):
            yield from (Lasting(each.key, each.name, each.traits, each.turns) for each in condition.effects)

    def _opposition(self) -> list[str]:
        others = (who.name for who in self._around if who.conscious and who.id not in ticked(self._boxes))
        return [capitalised(GM_DIE), *_USUAL_NUMBERS, *others]

    def _usual_stakes(self) -> list[str]:
        names = (each.name for each in (*chest_conditions(), *self._effects()) if each.traits)
        return [*_USUAL_DAMAGE, *dict.fromkeys(names)]

    @staticmethod
    def _or_none(read: Callable[[], T]) -> T | None:
        with suppress(Refusal):
            return read()
        return None

    def _or_refused(self, field: OfferingLine, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except Refusal as refusal:
            self._errors[field].say(str(refusal))
            restyle(field, invalid=True)
            field.setFocus()
            field.selectAll()
            return None

    def _pick_score(self) -> None:
        self._score_is_picked = True
        typed = self._or_none(self._read_against)
        if typed and typed.score and (found := _SCORE_FIRST.fullmatch(" ".join(self._against.text().split()))):
            self._against.setText(found["rest"])
        self.refresh()

    def _pick_ticks(self) -> None:
        self._ticks_are_picked = True
        self.refresh()

    def _unfold(self) -> None:
        self._details.show()
        self._action.setFocus()
        self._more.hide()
        self.reshaped.emit()
