import re
from itertools import cycle

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from sacre_desktop.gui.screens.fight.turn_card.duel import Duel
from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.combat.roster import set_out
from sacre_desktop.rules.model.fight import Out
from tests.gui.driver import GameMaster
from tests.gui.finding import plain, said_by, visible
from tests.gui.screens.fight.ring import battle, fight, log, pick, who, with_hero
from tests.table import foe, hero


def of_kind(gm, kind):
    return [each for each in visible(gm.front, QPushButton) if each.property("kind") == kind and each.isEnabled()]


def gold(gm):
    (button,) = of_kind(gm, "primary")
    return plain(button.accessibleName())


def turn_menu(gm):
    gm.click("Autres actions du tour")
    titles = [each.text().partition("\t")[0] for each in gm.front.actions()]
    gm.press("Esc")
    return titles


@pytest.fixture
def newcomer(qtbot, tmp_path):
    gm = GameMaster(tmp_path / "Neuve.sacre", profile_due=True)
    yield gm
    gm.quit()


def test_a_new_campaign_reaches_the_end_of_a_fight_by_gold_buttons_list_rows_and_dice_faces(newcomer):
    gm = newcomer
    pressed, faces, has_fought = [], cycle((-1, 1, 0, -2, 2)), False
    for _ in range(300):
        has_fought = has_fought or gm.state.current_fight is not None
        if has_fought and gm.state.current_fight is None:
            break
        if (dice := of_kind(gm, "face")) and not of_kind(gm, "primary"):
            gm.click(dice[next(faces)])
            continue
        if gold(gm).startswith("Faire entrer"):
            gm.click("Gobelin")
            gm.click("Gobelin")
        pressed.append(gold(gm))
        gm.click(*of_kind(gm, "primary"))
    assert has_fought and gm.state.current_fight is None, pressed
    expected = ["Ajouter des adversaires", "Faire entrer 2 gobelins", "Tour suivant", "Jouer les adversaires"]
    assert {*expected, "Attaquer Gobelin 1", "Terminer le combat"} <= set(pressed)


def test_the_gold_button_follows_the_fight(gm):
    fight(gm, hero("Aldric", 20, "1d8", Ini=9), foe("Bandit 1", 7, Ini=5), foe("Bandit 2", 7, Ini=4))
    assert gold(gm) == "Attaquer Bandit 1"
    pick(gm, "Bandit 2")
    assert gold(gm) == "Attaquer Bandit 2"
    gm.press("A")
    assert not of_kind(gm, "primary")
    gm.enter(5, 4, 3)
    assert gold(gm) == "Tour suivant"
    assert "Bandit 2 perd 4 PV · Blessé −2" in gm.text()
    gm.press("N")
    assert gold(gm) == "Jouer les adversaires"
    gm.press("Shift+Down", "D")
    gm.enter(30)
    assert gold(gm) == "Terminer le combat"


def test_the_last_result_follows_an_undo_and_is_found_again_after_a_restart(gm):
    fight(gm)
    gm.press("A")
    gm.enter(5, 4, 3)
    gm.press("N", "S")
    gm.enter(2)
    assert "Bandit 1 regagne 2 PV" in gm.text()
    gm.press("Ctrl+Z")
    assert "Bandit 1 perd 4 PV" in gm.text()
    gm.restart()
    assert "Bandit 1 perd 4 PV" in gm.text()


@pytest.mark.parametrize(("dice", "banner"), [((8, 3), "Coup critique d’Aldric"), ((3, 7), "Maladresse d’Aldric")])
def test_a_table_is_announced_before_the_weapons_die(gm, dice, banner):
    fight(gm)
    gm.press("A")
    gm.enter(*dice)
    assert gm.screen.board.panels.open.question.request.purpose == "weapon"
    assert banner in gm.text()


def test_the_bar_names_the_selection_and_a_click_on_the_target_selects_him(gm):
    fight(gm)
    assert gm.find("Sélection").text() == "Sur Aldric"
    duel = gm.find("Qui joue, et sa cible")
    QTest.mouseClick(duel, Qt.MouseButton.LeftButton, pos=QPoint(duel.width() - 20, 20))
    assert gm.find("Sélection").text() == "Sur Bandit 1"
    gm.press("D")
    gm.enter(3)
    assert log(gm)[0].startswith("Bandit 1 : 20 → 17 PV")


def test_the_turns_menu_offers_only_what_can_be_done(gm):
    with_hero(gm, guild="anneaux", runes=("rune-fire",))
    assert not {"Relancer la rune", "Jouer les adversaires, en lançant tout"} & set(turn_menu(gm))
    gm.press("R")
    gm.enter("rune feu", 7)
    assert "Relancer la rune" in turn_menu(gm)
    gm.press("N")
    assert battle(gm).active.name == "Troll"
    assert "Jouer les adversaires, en lançant tout" in turn_menu(gm)


def test_the_last_result_counts_the_pv_lost_below_zero_as_the_log_does(gm):
    fight(gm, hero("Aldric", 20, Ini=9), foe("Bandit", 5, Ini=5), foe("Ogre", 30))
    gm.run(damage([who(gm, "Bandit").id], 8, direct=True))
    assert "Bandit perd 8 PV" in gm.text()


def test_enter_resumes_a_paused_fight_that_holds_all_the_heroes(gm):
    with_hero(gm)
    paused = gm.state.current_fight
    gm.palette("mettre le combat en pause")
    assert gm.state.current_fight is None
    gm.press("Enter")
    assert gm.state.current_fight == paused


def test_the_defenders_die_gets_no_forecast_even_if_it_is_the_last(gm):
    fight(gm, hero("Aldric", 20, Ini=9), foe("Bandit", 20, Ini=5))
    gm.press("A")
    gm.enter(5)
    assert "Écart 1d10" not in gm.text() and "Défense" in gm.text()


def test_dice_count_those_who_come_in(gm):
    fight(gm)
    gm.press("+")
    gm.type("1d2+2 loup")
    announced = int(re.search(r"Faire entrer (\d) loups", gm.text())[1])
    gm.press("Enter")
    assert announced in (3, 4) and sum(each.name.startswith("Loup") for each in battle(gm).order) == announced


def result(gm):
    return said_by(gm.screen.board.panels)


def test_after_a_correction_the_result_is_the_corrected_blow_and_not_the_difference(gm):
    fight(gm)
    gm.press("A")
    gm.enter(7, 5, 6)
    assert "Bandit 1 perd 8 PV" in result(gm)
    gm.press("Z")
    gm.enter(1, "")
    assert "Bandit 1 perd 3 PV" in result(gm)
    gm.undo()
    assert "Bandit 1 perd 8 PV" in result(gm)


def test_an_undo_brings_back_the_result_of_the_step_before(gm):
    fight(gm)
    gm.press("A")
    gm.enter(7, 5, 6)
    for key, amount in (("D", 4), ("S", 1)):
        gm.press(key)
        gm.enter(amount)
    gm.undo()
    assert "Bandit 1 perd 4 PV" in result(gm)
    gm.undo(key="Ctrl+Y")
    assert "Bandit 1 regagne 1 PV" in result(gm)


def test_dice_typed_when_none_is_awaited_hurt_nobody(gm):
    fight(gm)
    before = gm.state
    gm.enter("2d6")
    assert gm.state is before and gm.screen.board.panels.open is None
    gm.press("D")
    gm.enter(2)
    assert gm.who("Aldric").pv == 18 and gm.notice == ""


def test_a_victory_does_not_feature_the_foe_who_fled_on_his_turn(gm):
    fight(gm, hero("Aldric", 20, Ini=2), foe("Bandit", 20, Ini=5))
    gm.run(set_out(gm.state.current_fight.id, [gm.who("Bandit").id], Out.FLED))
    assert "Victoire" in result(gm)
    assert "Bandit" not in gm.screen.board.findChild(Duel).accessibleDescription()


def test_long_names_leave_the_verb_in_an_exchanges_title(gm):
    fight(gm, hero("Marie-Bérengère de la Tour d’Auvergne-Montmorency", 20, Ini=9), foe("Bandit 2", 20))
    gm.press("A")
    title = gm.screen.board.panels.open.title
    assert title.text().endswith("… attaque Bandit 2") and title.sizeHint().width() <= title.width()
