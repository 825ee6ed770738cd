import pytest

from sacre_desktop.demo import build_demo
from sacre_desktop.gui.core.context import CAMPAIGN, CHARACTERS, FIGHT, PREP
from sacre_desktop.gui.core.screen import View
from sacre_desktop.gui.widgets.text_fields import TextEdit
from sacre_desktop.rules.campaign.chronicle_lines import add_chronicle_line
from sacre_desktop.rules.campaign.gate import lose_seal
from sacre_desktop.rules.campaign.pages import NewPage, import_pages, rename_page
from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.characters.identity import rename
from sacre_desktop.rules.characters.rest import new_night
from sacre_desktop.rules.combat.fights import next_turn, switch_fight
from sacre_desktop.rules.combat.splitting import send_to_fight
from sacre_desktop.rules.house.house import save_item
from sacre_desktop.rules.model.bestiary import Creature, Encounter
from sacre_desktop.rules.model.book_rows import Item
from sacre_desktop.rules.model.outline import page_text
from sacre_desktop.rules.prep.creatures import delete_creatures
from sacre_desktop.rules.prep.encounters import delete_encounter

TEXT = "Texte de la page"
WORDS = "Le passeur ment sur le gué."


@pytest.fixture
def page(gm):
    """A blank page, in the demo's campaign, which is shown in mid-fight."""
    build_demo(gm.context.campaign)
    made = gm.run(import_pages([NewPage("Le bac")])).made
    gm.go(FIGHT)
    return made


def write(gm, page, words=WORDS):
    gm.go(PREP, page)
    gm.click("Écrire")
    gm.type(words)


def test_from_the_fight_the_first_press_shows_the_page_and_undoes_nothing(gm, page):
    gm.press("N")
    write(gm, page)
    gm.press("F6")
    before = gm.state
    gm.press("Ctrl+Z", "N")
    gm.context.flush()
    assert gm.state is before and page_text(before, page) == WORDS
    assert (gm.window.where, gm.screen.view()) == (PREP, View("Scénario", page))
    assert "La dernière étape est ici : « Texte de la page “Le bac” »" in gm.notice
    gm.press("Ctrl+Z")
    assert (page_text(gm.state, page), gm.notice) == ("", "Annulé : « Texte de la page “Le bac” ».")
    gm.press("Ctrl+Y")
    assert (page_text(gm.state, page), gm.notice) == (WORDS, "Rétabli : « Texte de la page “Le bac” ».")


@pytest.mark.parametrize("by_mouse", [False, True])
def test_the_fights_last_step_can_be_taken_back_instead(gm, page, by_mouse):
    fight = gm.state.current_fight
    gm.press("N")
    turn = gm.context.campaign.undo_title
    write(gm, page)
    gm.press("F6", "Ctrl+Z")
    gm.click("Annuler plutôt") if by_mouse else gm.press("Enter")
    assert (gm.window.where, gm.state.current_fight, page_text(gm.state, page)) == (FIGHT, fight, WORDS)
    assert gm.notice == f"Annulé : « {turn} »."
    gm.press("N")
    assert gm.state.current_fight.active != fight.active


@pytest.mark.parametrize("key", ["Esc", "F5"])
def test_the_offer_goes_when_it_is_declined(gm, page, key):
    write(gm, page)
    gm.press("F6", "Ctrl+Z")
    assert "Annuler plutôt" in gm.text()
    gm.press(key)
    assert "Annuler plutôt" not in gm.text()


def test_in_a_text_the_key_stops_at_that_texts_own_changes(gm, page):
    gm.press("N", "N")
    fight = gm.state.current_fight
    write(gm, page)
    gm.press("F6", "F7")
    gm.find(TEXT).setFocus()
    gm.type(" Il boite.")
    gm.press("Ctrl+Z")
    assert (gm.find(TEXT).text(), gm.notice) == (WORDS, "Frappe annulée dans ce texte.")
    gm.press(*["Ctrl+Z"] * 8)
    assert (page_text(gm.state, page), gm.state.current_fight, gm.window.where) == ("", fight, PREP)
    assert "Plus rien à annuler dans ce texte" in gm.notice
    gm.press(*["Ctrl+Y"] * 8)
    assert page_text(gm.state, page) == f"{WORDS} Il boite."


def test_a_text_never_goes_back_over_a_change_made_from_outside_it(gm, page):
    hero = gm.state.party()[0]
    write(gm, page, "Il attend ")
    gm.press("F6", "F7")
    gm.find(TEXT).insertPlainText(f"[[{hero.name}]]")
    gm.press("F6")
    gm.run(rename(hero.id, "Ysolde"))
    gm.go(PREP, page)
    gm.press("Ctrl+Z")
    assert gm.find(TEXT).text() == "Il attend [[Ysolde]]"


STEPS = {
    "turn": lambda state, page: (next_turn(state.current_fight.id), FIGHT, View()),
    "page": lambda state, page: (rename_page(page, "Le pont"), PREP, View("Scénario", page)),
    "hero": lambda state, page: (rename(state.party()[2].id, "Zoé"), CHARACTERS, View("", state.party()[2].id)),
    "row": lambda state, page: (save_item(Item("Lanterne")), CAMPAIGN, View("items")),
    "seal": lambda state, page: (lose_seal(state.gate.seals[0], "Varkos"), CAMPAIGN, View("gate")),
    "line": lambda state, page: (add_chronicle_line(1, 0, "Il pleut."), CAMPAIGN, View("chronicle")),
    "creature": lambda state, page: (delete_creatures([state.all(Creature)[0].id]), PREP, View("Bestiaire")),
    "encounter": lambda state, page: (delete_encounter(state.all(Encounter)[1].id), PREP, View("Rencontres")),
}


def test_after_a_restart_each_step_is_shown_before_it_is_undone_or_redone(gm, page):
    made = []
    for step in STEPS.values():
        before = gm.state
        command, where, view = step(before, page)
        made.append((before, gm.run(command).state, where, view))
    gm.restart()
    for key, steps in (("Ctrl+Z", made[::-1]), ("Ctrl+Y", made)):
        for before, after, where, view in steps:
            start, end = (after, before) if key == "Ctrl+Z" else (before, after)
            gm.go(CAMPAIGN, "rulings")
            gm.press(key)
            shown = gm.screen.view()
            assert gm.state == start and (gm.window.where, shown.part) == (where, view.part)
            assert view.subject in (None, shown.subject)
            gm.press(key)
            assert gm.state == end and gm.notice.startswith("Annulé" if key == "Ctrl+Z" else "Rétabli")


def test_another_heros_sheet_is_another_place(gm, page):
    first, second = gm.state.party()[:2]
    gm.go(CHARACTERS, (first.id, "Notes"))
    gm.fill("Notes du MJ", WORDS)
    gm.go(CHARACTERS, (second.id, "Fiche"))
    gm.press("Ctrl+Z")
    assert gm.find("Notes du MJ", TextEdit).text() == gm.state.notes(first.id).private == WORDS


def test_another_night_of_the_chronicle_is_another_place(gm, page):
    gm.run(new_night())
    gm.go(CAMPAIGN, ("chronicle", 1))
    gm.run(add_chronicle_line(1, 0, WORDS))
    gm.go(CAMPAIGN, ("chronicle", 2))
    before = gm.state
    gm.press("Ctrl+Z")
    assert gm.state == before and gm.screen.view() == View("chronicle", 1)


def test_a_hero_in_a_fight_that_is_not_on_screen_is_shown_first(gm, page):
    hero = gm.state.party()[0].id
    first = gm.state.current_fight.id
    gm.run(send_to_fight(first, [hero]))
    gm.run(switch_fight(first))
    gm.go(CHARACTERS, hero)
    gm.run(damage([hero], 1, True))
    gm.go(FIGHT)
    before = gm.state
    gm.press("Ctrl+Z")
    assert gm.state == before and gm.window.where is CHARACTERS


def test_a_step_is_undone_at_once_where_it_has_just_been_made(gm, page):
    before = gm.state
    gm.palette("pnj Varkos le Borgne")
    assert gm.state != before
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_the_notice_of_an_undo_goes_with_the_next_step(gm, page):
    gm.go(FIGHT)
    gm.press("N", "Ctrl+Z")
    assert gm.notice.startswith("Annulé")
    gm.press("N")
    assert gm.notice == ""
