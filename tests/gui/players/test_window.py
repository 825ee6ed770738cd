from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest

from sacre_desktop.gui.context import FIGHT
from sacre_desktop.gui.players.painting import card_places
from sacre_desktop.gui.players.window import players_screen
from sacre_desktop.rules.combat.fights import start_fight
from tests.gui.finding import plain
from tests.stage import arrive, foes
from tests.table import together


@pytest.fixture
def screen(gm):
    gm.run(together("Décor", start_fight("Le piège du guetteur"), arrive("Aldric"), foes("Bandit", 2)))
    gm.go(FIGHT)
    gm.press("V")
    return players_screen(gm.context)


def shown(screen):
    return plain(screen.accessibleDescription()).splitlines()


def test_it_follows_the_fight_its_undo_and_a_restart_while_the_gm_keeps_the_keyboard(gm, screen):
    assert screen.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    before = shown(screen)
    gm.press("A")
    gm.enter(10, 1, 3)
    after = [
        "Round 1",
        "Au tour d’Aldric",
        "Aldric, 20 / 20, En pleine forme",
        "Bandit 1, Blessé",
        "Bandit 2, En pleine forme",
        "Aldric touche Bandit 1.",
        "Critique : Coup dévastateur",
    ]
    assert shown(screen) == after
    gm.press("Ctrl+Z")
    assert shown(screen) == before
    gm.press("Ctrl+Y")
    gm.restart()
    gm.click("Écran joueurs")
    assert shown(players_screen(gm.context)) == after


def test_a_hidden_foe_changes_not_one_pixel_even_on_his_turn(gm, screen):
    gm.press("N")
    picture = screen.grab().toImage()
    gm.press("Ctrl+Z")
    gm.run(foes("Bandit", hidden=True, ini=7))
    for _ in ("his turn", "the next"):
        gm.press("N")
        assert screen.grab().toImage() == picture


def test_f11_and_a_double_click_fill_the_screen_and_v_closes_it(gm, screen):
    gm.press("F11")
    assert screen.isFullScreen()
    QTest.mouseDClick(screen, Qt.MouseButton.LeftButton)
    assert not screen.isFullScreen()
    gm.press("V")
    assert players_screen(gm.context) is None


def test_between_fights_it_shows_the_party_and_it_closes_with_the_campaign(gm, screen, qtbot):
    gm.press("T", "Enter")
    assert shown(screen) == ["Essai", "Aldric, 20 / 20, En pleine forme"]
    with qtbot.waitSignal(screen.destroyed):
        gm.restart()


@pytest.mark.parametrize("size", [(1800, 780), (960, 420), (1000, 1600)])
def test_from_2_to_30_fighters_the_cards_fit_and_stay_large(size):
    room = QRectF(0, 0, *size)
    for count in range(2, 31):
        cards = card_places(room, count)
        assert len(cards) == count
        assert all(room.contains(card) and card.height() > min(size) / 13 for card in cards)
        assert not any(one.intersects(other) for one, other in combinations(cards, 2))
