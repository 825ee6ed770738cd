import pytest

from sacre_desktop.campaign import Campaign
from sacre_desktop.rules.characters.npcs import create_npc, take_creature_scores
from sacre_desktop.rules.model.bestiary import Creature
from tests.storage.steps import ODD_FOLDER
from tests.table import SELENE_ROLLS

SELENE = {
    "name": "Sélène",
    "sex": "f",
    "race": "Austriens",
    "guild": "Jade",
    "god": "Morganna",
    "rolls": SELENE_ROLLS,
    "buy": ["Arc long + 20 flèches", "Armure de cuir"],
    "notes": "Doit 3 Po à Borin.",
}
SHEET = {
    "name": "Sélène",
    "race": "Austriens",
    "guild": "Jade",
    "god": "Morganna",
    "alignment": "Variable",
    "gold": 0,
    "stats": {
        "F": 4,
        "A": 1,
        "End": 15,
        "Ini": 1,
        "L": None,
        "T": 21,
        "Eq": 1,
        "PV": 11,
        "Pdg": "1d8",
        "Es": 14,
        "Pr": 7,
        "PM": 0,
        "PB": 7,
        "VD": 27,
    },
}


@pytest.fixture
def campaign(tmp_path):
    return tmp_path / ODD_FOLDER / "c.sacre"


def test_selene_is_made_and_found_again(sacre, campaign):
    assert sacre("create", SELENE, "--campaign", campaign).json == SHEET
    assert sacre("show", "--campaign", campaign).json == {"characters": [SHEET], "bestiary": [], "fights": []}


def test_names_are_read_in_any_case_without_accents_and_by_their_beginning(sacre, campaign):
    typed = {"race": "AUSTR", "guild": "jade", "god": "morg", "buy": ["arc long", "ARMURE DE CUIR"]}
    assert sacre("create", SELENE | typed, "--campaign", campaign).json == SHEET


def test_an_article_may_be_added_or_left_out(sacre, campaign):
    for typed, guild in (("la Force Rouge", "Force Rouge"), ("lumiere", "La Lumière")):
        assert sacre("create", SELENE | {"guild": typed}, "--campaign", campaign).json["guild"] == guild


def test_what_is_bought_is_equipped_unless_an_earlier_purchase_is_in_its_way(sacre, campaign):
    sheet = sacre("create", SELENE | {"buy": ["bouclier", "epee batarde"]}, "--campaign", campaign).json
    assert (sheet["stats"]["VD"], sheet["stats"]["Pdg"]) == (10 + 14 + 2, None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"guild": "Les Voleurs"}, "Les Voleurs"),
        ({"buy": ["Épée bâtarde", "Armure de cuir"]}, "55 Po"),
        ({"buy": ["épée"]}, "peut désigner"),
        ({"rolls": SELENE_ROLLS | {"PV": 13}}, "13"),
        ({"rolls": {"F": 4}}, "il manque"),
        ({"sex": "m"}, "femmes"),
        ({"alignment": "Maléfique"}, "Puissance Noire"),
        ({"name": "  "}, "nom"),
        ({"classe": "mage"}, "classe"),
    ],
)
def test_a_refusal_names_its_cause_and_makes_no_file(sacre, campaign, change, cause):
    ran = sacre("create", SELENE | change, "--campaign", campaign)
    assert cause in ran.refusal and not ran.out
    assert not campaign.parent.exists()


def test_a_file_that_is_not_a_campaign_is_left_as_it_was(sacre, tmp_path):
    (tmp_path / "c.sacre").write_text("Liste de courses")
    assert "c.sacre" in sacre("create", SELENE, "--campaign", tmp_path / "c.sacre").refusal
    assert (tmp_path / "c.sacre").read_text() == "Liste de courses"


def test_a_new_campaign_ends_in_sacre(sacre, tmp_path):
    assert ".sacre" in sacre("create", SELENE, "--campaign", tmp_path / "c.json").refusal
    assert not (tmp_path / "c.json").exists()


def test_show_makes_no_file(sacre, tmp_path):
    assert "c.sacre" in sacre("show", "--campaign", tmp_path / "c.sacre").refusal
    assert not (tmp_path / "c.sacre").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show"], "il manque --campaign"),
        (["show", "--campaign"], "attend une valeur"),
        (["simulate", "f.json", "--runs", "mille"], "nombre entier"),
        (["montre", "--campaign", "c.sacre"], "sous-commande"),
        (["--vite"], "argument inconnu"),
    ],
)
def test_wrong_arguments_are_refused_in_french(sacre, arguments, cause):
    assert cause in sacre(*arguments).refusal


def test_show_lists_a_pnj_only_once_he_has_scores(sacre, tmp_path):
    path = tmp_path / "c.sacre"
    with Campaign.open(path, create=True) as campaign:
        npc = campaign.run(create_npc("Varkos")).made
        assert sacre("show", "--campaign", path).json["characters"] == []
        campaign.run(take_creature_scores(npc, Creature("Videur", 14)))
    assert [each["stats"]["PV"] for each in sacre("show", "--campaign", path).json["characters"]] == [14]
