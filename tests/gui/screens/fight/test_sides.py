"""A hostage and a split party in the window, through undo, a correction and a restart."""

from PySide6.QtWidgets import QCheckBox

from sacre_desktop.gui.widgets.badges import Badge
from sacre_desktop.rules.model.fight import Fight, Side
from tests.gui.screens.fight.ring import battle, fight, line, more, names, option, pick, who
from tests.table import foe, hero


def hostage(gm):
    fight(gm)
    gm.press("+")
    gm.type("Otage")
    gm.click("Neutres")
    gm.click("Décrire ce combattant")
    gm.enter(6)


def test_a_hostage_needs_a_name_and_pv_and_plays_only_if_given_a_turn(gm):
    hostage(gm)
    assert who(gm, "Otage").side is Side.NEUTRAL and "Neutre · sans tour" in line(gm, "Otage")
    pick(gm, "Otage")
    assert "Attaquer Bandit 1" in gm.text()
    gm.press("N", "N", "N")
    assert (battle(gm).round, battle(gm).active.name) == (2, "Aldric")
    pick(gm, "Otage")
    with gm.undoable():
        more(gm, "Joue à chaque round")
    gm.restart()
    gm.press("N", "N", "N")
    assert "Au tour d’Otage" in gm.text()


def test_a_foe_attacks_the_selected_hostage_who_does_not_delay_the_victory(gm):
    hostage(gm)
    gm.press("N")
    pick(gm, "Otage")
    gm.press("A")
    gm.enter(5, 4, 1)
    assert who(gm, "Otage").pv == 4
    for name in ("Bandit 1", "Bandit 2"):
        pick(gm, name)
        gm.press("D")
        gm.enter(99)
    assert "Victoire" in gm.text()
    gm.press("T")
    gm.click(gm.find("Otage"))
    gm.press("Ctrl+Enter")
    assert gm.who("Otage").pv == 4


def test_a_wound_corrected_before_the_split_follows_its_bearer_to_the_other_fight(gm):
    fight(gm, hero("Aldric", Ini=9), hero("Borin", Ini=8), foe("Bandit"))
    pick(gm, "Borin")
    gm.press("D")
    gm.enter(5)
    with gm.undoable():
        more(gm, "Envoyer dans un autre combat", "Un nouveau combat")
    assert names(gm) == ["Aldric", "Bandit"]
    option(gm, "Reprendre « Le gué 2 »")
    gm.press("D")
    gm.enter(2)
    option(gm, "Reprendre « Le gué »")
    gm.restart()
    gm.click("Borin : 20 → 15 PV", double=True)
    gm.fill("Montant", 8)
    gm.press("Enter", "Enter")
    option(gm, "Reprendre « Le gué 2 »")
    assert (names(gm), who(gm, "Borin").pv, len(gm.state.all(Fight))) == (["Borin"], 20 - 8 - 2, 2)


def test_a_hostage_has_no_foes_medallion_in_a_risky_action(gm):
    hostage(gm)
    pick(gm, "Otage")
    gm.press("J")
    boxes = {box.accessibleName(): box.icon().cacheKey() for box in gm.screen.findChildren(QCheckBox)}
    assert boxes["Otage"] == Badge(initial="O").icon().cacheKey()
    assert boxes["Bandit 1"] == Badge(initial="1", foe=True).icon().cacheKey()
