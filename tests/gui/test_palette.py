from sacre_desktop.gui import theme
from sacre_desktop.gui.colors import LIGHT
from sacre_desktop.gui.desk import CHARACTERS, FIGHT, PREP
from sacre_desktop.gui.place import PaletteCommand


def test_a_menu_entry_runs_by_a_few_letters(gm):
    gm.press("Ctrl+K")
    gm.enter("theme clair")
    assert (theme.colors(), gm.dialog) == (LIGHT, None)


def test_a_places_command_runs_in_that_place(gm, monkeypatch):
    seen = []
    command = PaletteCommand("Sonner le cor", lambda: seen.append(gm.window.where))
    monkeypatch.setattr(gm.window.place(PREP), "commands", lambda: [command])
    gm.click("Rechercher")
    gm.enter("sonner cor")
    assert seen == [PREP]


def test_a_rule_is_read_without_leaving_the_fight(gm):
    gm.press("F6", "Ctrl+K")
    gm.enter("epee longue")
    assert {"Épée longue", "livre", "Prix : 25 Po", "Dégâts : 1d8"} <= set(gm.text().splitlines())
    gm.press("Esc")
    assert (gm.window.where, gm.dialog) == (FIGHT, None)


def test_a_character_is_found_by_name(gm, monkeypatch):
    gm.menu("Fichier", "Ouvrir la démonstration")
    hero, revealed = gm.state.party()[-1], []
    monkeypatch.setattr(gm.window.place(CHARACTERS), "reveal", revealed.append)
    gm.press("Ctrl+K")
    gm.enter(hero.name)
    assert (gm.window.where, revealed) == (CHARACTERS, [hero.id])
