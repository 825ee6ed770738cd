from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from sacre_desktop.gui.widgets import DieField, NumberField, column
from sacre_desktop.rules.base.dice import D10, D20, Dice
from sacre_desktop.rules.engine.requests import Rolled


@pytest.fixture
def show(themed, qtbot):
    window = QWidget()
    qtbot.addWidget(window)

    def show(field):
        column(field, on=window)
        window.resize(400, 200)
        window.show()
        field.values = []
        field.entered.connect(field.values.append)
        return field

    return show


def enter(field, text):
    for character in text:
        QTest.sendKeyEvent(QTest.KeyAction.Click, field, Qt.Key(ord(character.upper())), character, Qt.NoModifier)
    QTest.keyClick(field, Qt.Key_Return)


def message(field):
    return [each.text() for each in field.window().findChildren(QLabel) if each.isVisible()]


@pytest.mark.parametrize(
    ("low", "typed", "value"),
    [(0, "&é\"'(", 12345), (0, "-è_çà", 67890), (-99, "-é", -2), (-99, "--", -6), (-99, "&-", 16), (-99, "+3", 3)],
)
def test_the_azerty_top_row_types_digits(show, low, typed, value):
    field = show(NumberField("Montant", low))
    enter(field, typed)
    assert field.values == [value]


@pytest.mark.parametrize(
    ("dice", "up_to", "typed", "refusal"),
    [
        (D10, 0, "11", "Un d10 donne de 1 à 10."),
        (Dice(2, 6, 1), 0, "1", "2d6 donnent de 2 à 12."),
        (D10, 20, "21", "La table va de 1 à 20."),
    ],
)
def test_a_face_that_the_die_lacks_is_refused_at_the_field_then_typed_over(show, dice, up_to, typed, refusal):
    field = show(DieField("Dé", Random(1), dice, up_to))
    enter(field, typed)
    assert (field.values, message(field)) == ([], [refusal])
    enter(field, "7")
    assert (field.values, message(field)) == ([7], [])


def test_enter_on_an_empty_die_rolls_it_as_the_apps_until_it_is_retyped(show):
    field = show(DieField("Dé", Random(1), D20))
    enter(field, "")
    field.selectAll()
    enter(field, "4")
    assert [type(value) for value in field.values] == [Rolled, int]


def test_the_apps_die_shows_every_face_and_no_other(show):
    field = show(DieField("Dé", Random(1), Dice(2, 4, 3)))
    assert {field.roll() for _ in range(200)} == set(range(2, 9))


@pytest.mark.parametrize(("optional", "values"), [(True, [None]), (False, [])])
def test_blank_is_a_value_only_where_optional(show, optional, values):
    field = show(NumberField("Langage", optional=optional))
    enter(field, "")
    assert field.values == values


@pytest.mark.parametrize("pasted", ["abc", "1e9", "²", "1.5", "--"])
def test_what_is_not_a_number_cannot_be_pasted(show, pasted):
    field = show(NumberField("PV", 1, 9))
    field.insert(pasted)
    assert field.value() is None
