from sacre_desktop.gui.context import CAMPAIGN, CHARACTERS


def test_the_gate_warns_while_a_seal_is_missing(gm):
    gm.go(CAMPAIGN, "gate")
    assert "Il manque 14 sceaux" in gm.text()
    gm.click("Placer tous les sceaux")
    assert "La Porte est scellée" in gm.text() and "se rouvre" not in gm.text()
    with gm.undoable():
        gm.click("Sceau : Jade")
    gm.go(CAMPAIGN, "gate")
    assert "Il manque 1 sceau\n" in gm.text() and "se rouvre" in gm.text()
    assert not gm.find("Sceau : Jade").isChecked()


def test_seals_are_placed_by_keyboard(gm):
    gm.go(CAMPAIGN, "gate")
    gm.press("Tab", "Space", "Tab", "Enter")
    assert gm.state.gate.seals == ("ailees", "montagne")


def test_the_bearer_is_named_with_his_rewards(gm, duel):
    gm.go(CAMPAIGN, "gate")
    gm.click("Nommer le Porteur…")
    gm.fill("Expérience gagnée", 800)
    assert "Arc long +1 (1d8+1" in gm.text()
    with gm.undoable():
        gm.press("Enter")
    bearer = duel("Sélène").character
    assert (gm.state.gate.bearer, bearer.experience, bearer.rank) == (bearer.id, 800, "Gardien de la Porte")
    gm.go(CAMPAIGN, "gate")
    gm.click("Voir sa fiche")
    assert gm.text().splitlines().count("Porteur du Cœur") == 1
    assert gm.window.where is CHARACTERS
    gm.press("F8")
    gm.click("Retirer le titre")
    assert gm.state.gate.bearer is None


def test_with_nobody_to_name_it_says_what_to_do(gm):
    gm.go(CAMPAIGN, "gate")
    gm.click("Nommer le Porteur…")
    assert "créez d’abord un personnage" in gm.notice
