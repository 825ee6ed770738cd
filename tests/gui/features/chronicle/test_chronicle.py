import shutil

from sacre_desktop.campaign import Campaign
from sacre_desktop.gui.core.context import CAMPAIGN, CHARACTERS, PREP
from sacre_desktop.gui.screens.players.window import players_screen
from sacre_desktop.gui.widgets.picker import Picker
from sacre_desktop.printing import documents
from sacre_desktop.rules.campaign.chronicle_lines import add_chronicle_line, write_chronicle_line
from sacre_desktop.rules.campaign.gate import lose_seal
from sacre_desktop.rules.campaign.pages import add_page, write_page
from sacre_desktop.rules.characters.creation import create_character
from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.characters.identity import rename
from sacre_desktop.rules.characters.npcs import create_npc
from sacre_desktop.rules.characters.rest import new_night
from sacre_desktop.rules.combat.attack import Attack, attack
from sacre_desktop.rules.combat.fights import start_fight
from sacre_desktop.rules.combat.roster import add_group
from sacre_desktop.rules.fight_end.end_fight import Settlement, end_fight
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.world import ChronicleLine
from tests.gui.finding import plain
from tests.printing.reading import printed
from tests.saves.freeze import SAVES
from tests.table import draft


def an_evening(gm):
    """Sélène kills a bandit with 7 − 2 + 6, Borin falls, and both are paid."""
    selene, borin = (gm.run(create_character(draft(name))).made for name in ("Sélène", "Borin"))
    fight = gm.run(start_fight("Le gué")).made
    gm.run(add_group(fight, Creature("Bandit", 6), 2))
    gm.run(attack(Attack(fight, selene, gm.who("Bandit 1").id)), [7, 2, 6])
    gm.run(damage([borin], 11, direct=True), [4])
    both = {selene: 100, borin: 100}
    gm.run(end_fight(fight, Settlement(gold={selene: 12}, experience=both, promoted=[selene])))
    gm.go(CAMPAIGN, "chronicle")


def on_line(gm, entry):
    gm.click("Cette ligne")
    gm.click(entry)


def test_a_night_tells_its_fight_and_what_came_of_it_and_the_journal_opens(gm):
    an_evening(gm)
    gm.restart()
    gm.palette("chronique")
    for told in (
        "Le gué",
        "Le groupe affronte deux bandits. Un bandit meurt. Borin tombe sans connaissance.",
        "Sélène reçoit 12 Po.",
        "gagnent 100 XP. Sélène passe au niveau 2.",
    ):
        assert told in gm.text()
    assert "Plus beau coup" not in gm.text()
    gm.click("Détails : Le gué")
    for figures in (
        "Durée : 1 round, 1 échange.",
        "Plus beau coup : Sélène sur Bandit 1, 11 dégâts.",
        "Sélène : 11 dégâts infligés, 0 reçu ; 1 échange gagné sur 1",
        "Borin : 0 dégât infligé, 11 reçus.",
    ):
        assert figures in gm.text()
    gm.click("Journal : Le gué")
    assert "Sélène bat Bandit 1, 7 contre 2." in gm.text()
    gm.press("Esc", "Ctrl+Z")
    assert "en cours" in gm.text() and "XP" not in gm.text()


def test_the_gm_writes_a_line_moves_it_and_opens_it_to_the_players(gm):
    an_evening(gm)
    with gm.undoable(4):
        gm.click("Ajouter une ligne")
        gm.type("Le passeur ment.")
        on_line(gm, "Monter la ligne")
        on_line(gm, "Pour les joueurs")
    (night,) = gm.context.campaign.nights()
    assert night.entries[0] == gm.state.all(ChronicleLine)[0]
    assert (night.entries[0].text, night.entries[0].secret) == ("Le passeur ment.", False)
    gm.go(CAMPAIGN, "chronicle")
    on_line(gm, "Descendre la ligne")
    assert isinstance(gm.context.campaign.nights()[0].entries[-1], ChronicleLine)
    gm.press("Ctrl+P")
    assert gm.find("Chronique").isChecked()
    gm.press("Esc")
    on_line(gm, "Supprimer la ligne")
    assert not gm.state.table(ChronicleLine)


def test_a_new_night_recalls_the_last_and_shows_the_players_only_their_part(gm):
    an_evening(gm)
    gm.click("Ajouter une ligne")
    gm.type("Le passeur ment.")
    gm.click("Nouvelle séance")
    assert "La dernière fois…" in gm.text() and "Pour vous seul\nLe passeur ment." in gm.text()
    gm.click("Montrer aux joueurs")
    assert "12 Po" in gm.context.handout.text and "passeur" not in gm.context.handout.text
    gm.click("Commencer")
    assert "Rien n’est encore arrivé" in gm.text()
    gm.click("Séance précédente")
    assert "Le gué" in gm.text()


def test_a_heros_history_has_his_own_lines_only_under_any_of_his_names(gm):
    an_evening(gm)
    gm.run(rename(gm.who("Borin").id, "Borin le Vieux"))
    gm.go(CHARACTERS, gm.who("Borin le Vieux").id)
    gm.click("Historique")
    history = "\n".join(gm.find("Journal").model().stringList())
    assert "expérience" in history and "11 → 0 PV" in history.replace("\xa0", " ")
    assert "Sélène" not in history and "Bandit" not in history


def test_the_nights_of_format_1_have_their_fights_by_name(gm, tmp_path):
    shutil.copy(SAVES / "campaign-1-export-1" / "campaign.sacre", tmp_path)
    gm.window.switch_to(Campaign.open(tmp_path / "campaign.sacre"))
    gm.go(CAMPAIGN, ("chronicle", 1))
    assert "L’embuscade du gué" in gm.text()


def test_ctrl_k_finds_a_word_of_the_chronicle_and_opens_its_night(gm):
    an_evening(gm)
    gm.palette("écrire chronique")
    gm.type("Le passeur réclame une obole.")
    gm.click("Nouvelle séance")
    gm.click("Commencer")
    gm.go(CHARACTERS)
    gm.palette("RECLAME")
    assert "Le gué" in gm.text() and "Le passeur réclame une obole." in gm.text()


def test_ctrl_k_follows_a_past_night_when_its_lines_or_its_steps_change(gm):
    def nights(words):
        gm.press("Ctrl+K")
        gm.type(words)
        details = [pick.detail for pick in gm.front.findChild(Picker).shown()]
        gm.press("Esc")
        return details

    line = gm.run(add_chronicle_line(1, 0, "Théodule ment.")).made
    gm.run(new_night())
    assert nights("theodule") == ["Chronique · Séance 1"]
    gm.run(write_chronicle_line(line, "Philibert ment."))
    assert nights("philibert") == ["Chronique · Séance 1"]
    gm.press("Ctrl+Z", "Ctrl+Z")
    gm.run(lose_seal("dragon", "Anatole"))
    gm.run(write_chronicle_line(line, "Philibert ment."))
    gm.run(new_night())
    assert nights("philibert anatole") == ["Chronique · Séance 1"]


def test_the_nights_of_format_2_keep_their_lines_and_their_fights(gm, tmp_path):
    shutil.copy(SAVES / "campaign-2-export-2" / "campaign.sacre", tmp_path)
    gm.window.switch_to(Campaign.open(tmp_path / "campaign.sacre"))
    gm.go(CAMPAIGN, ("chronicle", 1))
    gm.click("Détails : L’embuscade du gué")
    for told in ("Le groupe reçoit 47 Po.", "quatre bandits", "y laissent la vie.", "Sélène sur Bandit 3, 17 dégâts"):
        assert told in gm.text()
    listed = [
        each for night in gm.context.campaign.nights() for each in night.entries if isinstance(each, ChronicleLine)
    ]
    assert listed and set(listed) == set(gm.state.all(ChronicleLine))


def test_a_line_is_noted_from_any_screen_and_its_link_survives_a_rename(gm):
    orvan = gm.run(create_npc("Orvan le Gris")).made
    gm.go(PREP)
    gm.palette("note Borin doit 50 Po à @Orvan")
    (line,) = gm.state.all(ChronicleLine)
    assert gm.window.where is PREP and (line.text, line.secret) == ("Borin doit 50 Po à [[Orvan le Gris]]", True)
    gm.run(rename(orvan, "Orvan le Blanc"))
    gm.restart()
    gm.go(CAMPAIGN, "chronicle")
    assert "Borin doit 50 Po à Orvan le Blanc" in gm.text()
    on_line(gm, "Voir « Orvan le Blanc »")
    assert gm.window.where is CHARACTERS


def test_an_at_sign_completes_a_link_in_a_lines_field(gm):
    gm.run(create_npc("Orvan"))
    gm.palette("écrire chronique")
    gm.enter("Méfiance envers @orv")
    gm.enter(" et les siens.")
    assert gm.state.all(ChronicleLine)[0].text == "Méfiance envers [[Orvan]] et les siens."
    assert "Méfiance envers Orvan et les siens." in gm.text()


def test_an_open_thread_is_carried_from_night_to_night_until_it_is_closed(gm):
    gm.press("Ctrl+K")
    gm.type("note Borin doit 50 Po")
    gm.press("Down", "Down", "Down", "Enter")
    gm.run(new_night())
    gm.run(new_night())
    gm.palette("dernière fois")
    assert plain(gm.find("Texte du rappel").text()).endswith("— Borin doit 50 Po.")
    gm.press("Esc")
    gm.go(CAMPAIGN, "chronicle")
    assert "En suspens" in gm.text() and "À suivre depuis la séance 1" in gm.text()
    with gm.undoable():
        gm.click("Régler")
    gm.go(CAMPAIGN, "chronicle")
    assert "Réglé à la séance 3" in gm.text()
    gm.click("Nouvelle séance")
    assert plain(gm.find("Texte du rappel").text()) == "C’est réglé : Borin doit 50 Po."
    gm.click("Commencer")
    assert "Borin doit" not in gm.text()


BEHIND_THE_SCENES = """%%[[Varkos]] le paie%% <!-- [[Varkos]] --> `[[Varkos]]` ~~[[Varkos]]~~

> [!secret]
> [[Varkos]] écoute.

1d2 | Rumeur
---|---
1-2 | [[Varkos]]
"""


def test_a_played_page_writes_its_scene_and_its_pnj_in_secret_and_one_click_tells_each(gm):
    for name in ("Orvan", "Varkos"):
        gm.run(create_npc(name))
    page = gm.run(add_page("Le bac")).made
    gm.run(write_page(page, f"[[Orvan]] attend. {BEHIND_THE_SCENES}"))
    gm.go(PREP, page)
    for lines in (2, 0, 2):
        gm.click("Page jouée")
        assert len(gm.state.all(ChronicleLine)) == lines
    gm.palette("dernière fois")
    assert gm.find("Texte du rappel").text() == ""
    gm.click("Dire : Le bac.")
    gm.click("Dire : Le groupe rencontre Orvan.")
    assert gm.find("Texte du rappel").text() == "Le bac. Le groupe rencontre Orvan."


def test_the_recap_is_reworded_kept_and_shown_in_pages(gm):
    for rank in range(12):
        gm.run(add_chronicle_line(1, 0, f"Le groupe marche longtemps sous la pluie, et campe à l’étape {rank}."))
    gm.run(add_chronicle_line(1, 0, "Le passeur ment.", secret=True))
    gm.palette("dernière fois")
    gm.find("Texte du rappel").setFocus()
    gm.type("Souvenez-vous. ")
    gm.click("Dire : Le passeur ment.")
    gm.press("Esc")
    gm.restart()
    gm.palette("dernière fois")
    gm.click("Montrer aux joueurs")
    first = players_screen(gm.context).accessibleDescription()
    gm.click("Page suivante (1/2)")
    second = players_screen(gm.context).accessibleDescription()
    assert "Souvenez-vous. Le groupe" in first and "11." not in first and second.endswith("11.\n\nLe passeur ment.")
    gm.click("Revenir au texte de l’appli")
    assert "Souvenez-vous" not in gm.text()
    gm.press("Esc")
    assert gm.context.handout is None


def test_f11_fills_the_players_screen_while_the_recap_is_open(gm):
    gm.run(add_chronicle_line(1, 0, "Le groupe campe."))
    gm.palette("dernière fois")
    gm.click("Montrer aux joueurs")
    gm.press("F11")
    assert players_screen(gm.context).isFullScreen()


def test_a_pnj_is_met_when_he_is_improvised_but_not_when_he_is_prepared(gm):
    gm.palette("pnj Varkos")
    an_evening(gm)
    with gm.undoable():
        gm.palette("pnj Orvan")
    assert [(line.text, line.secret) for line in gm.state.all(ChronicleLine)] == [
        ("Le groupe rencontre [[Orvan]].", True)
    ]


def test_an_aside_is_read_by_the_gm_without_its_marks_and_keeps_its_link(gm):
    gm.run(create_npc("Varkos"))
    gm.run(add_chronicle_line(1, gm.context.campaign.last_step, "Le passeur rit. %%[[Varkos]] le paie.%% Il part."))
    gm.go(CAMPAIGN, "chronicle")
    assert "Le passeur rit. Varkos le paie. Il part." in gm.text()
    on_paper = printed(gm.state, documents.chronicle(gm.state, gm.context.campaign.nights())).text
    assert "Le passeur rit. Varkos le paie. Il part." in " ".join(on_paper.split())
    on_line(gm, "Voir « Varkos »")
    assert gm.window.where is CHARACTERS
