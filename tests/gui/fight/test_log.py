from sacre_desktop.rules.characters.creation import create_character
from sacre_desktop.rules.combat.fights import next_turn
from tests.gui.fight.ring import fight, log, who
from tests.table import draft


def three_exchanges(gm):
    fight(gm)
    for dice in ((5, 4, 1), (7, 4, 2), (3, 3)):
        gm.press("A")
        gm.enter(*dice)
        gm.press("N")


def test_going_back_keeps_the_undone_lines_in_view_with_their_dice(gm):
    three_exchanges(gm)
    gm.click("Fin du tour d’Aldric")
    gm.click("Revenir ici")
    assert (who(gm, "Aldric").pv, who(gm, "Bandit 1").pv) == (20, 18)
    assert "4 étapes annulées" in gm.notice
    assert "À retaper (4) : Bandit 1 attaque Aldric\nDés : Bandit 1 : 7 · Aldric : 4 · arme : 2" in gm.text()
    with gm.undoable():
        gm.press("A")
        gm.enter(7, 6, 2)
        assert "À retaper (3) : Fin du tour de Bandit 1" in gm.text()
    undone = [text for text in log(gm) if text.startswith("Annulé")]
    assert len(undone) == 4
    assert undone[-1].endswith("Dés : Bandit 1 : 7 · Aldric : 4 · arme : 2")


def test_going_back_works_from_the_keyboard_and_can_be_redone(gm):
    three_exchanges(gm)
    after = gm.state
    gm.screen.board.journal.log.setFocus()
    gm.press("Down", "Down", "Enter")
    assert "Au tour de Bandit 2" in gm.text()
    gm.press("Ctrl+Y", "Ctrl+Y")
    assert gm.state == after
    assert "À retaper" not in gm.text()


def test_going_back_names_what_it_undoes_outside_the_fight(gm):
    three_exchanges(gm)
    gm.run(create_character(draft()))
    gm.click("Fin du tour de Bandit 1")
    gm.click("Revenir ici")
    assert "dont 1 hors de ce journal" in gm.notice


def test_the_log_reads_a_screenful_and_more_as_it_scrolls(gm):
    fight(gm)
    for _ in range(45):
        gm.context.run(next_turn(gm.state.current_fight.id))
    gm.settle()
    assert len(log(gm)) < 15
    bar = gm.screen.board.journal.log.verticalScrollBar()
    for _ in range(8):
        bar.setValue(bar.maximum())
        gm.settle()
    assert len(log(gm)) == 46
    assert "Début du combat" in log(gm)[-1]
