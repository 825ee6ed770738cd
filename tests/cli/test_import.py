import json
import sys

import pytest

from sacre_desktop.campaign import Campaign
from sacre_desktop.rules.house.house import save_item
from sacre_desktop.rules.model.bestiary import Creature
from tests.cli.test_create import SELENE
from tests.transfer.house_campaign import AXE
from tests.transfer.past_limits import PAST_A_LIMIT, import_capped, write_past
from tests.transfer.spreadsheets import EXPECTED, SAMPLES, plain

MISREAD = json.loads((SAMPLES / "misread" / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def campaign(tmp_path):
    return tmp_path / "Héloïse #1 (50%)" / "Essai.sacre"


@pytest.fixture
def run(campaign, tmp_path, sacre):
    def run(source, *options):
        if isinstance(source, str):
            (tmp_path / "table.CSV").write_text(source, encoding="utf-8")
            source = tmp_path / "table.CSV"
        status, out, err = sacre("import", source, "--campaign", campaign, *options)
        assert out == ""
        return status, plain(err)

    return run


def bestiary(path):
    with Campaign.open(path) as campaign:
        return {creature.name: creature.pv for creature in campaign.state.all(Creature)}


def test_what_is_imported_is_shown_and_is_one_step(run, campaign, sacre):
    assert run(SAMPLES / "bestiary.xlsx")[0] == 0
    shown = sacre("show", "--campaign", campaign).json["bestiary"]
    assert [{key: each[key] for key in EXPECTED[0]} for each in shown] == EXPECTED
    with Campaign.open(campaign) as opened:
        opened.undo()
    assert bestiary(campaign) == {}


@pytest.mark.parametrize("name", [name for name in MISREAD if name != "about"])
def test_a_file_that_is_easy_to_misread(run, campaign, sacre, name):
    status, said = run(SAMPLES / "misread" / name)
    assert status == 0 and ("mis en note" in said) >= MISREAD[name].get("remark", False)
    shown = {each["name"]: each for each in sacre("show", "--campaign", campaign).json["bestiary"]}
    wanted = MISREAD[name]["creatures"]
    assert shown.keys() == wanted.keys()
    assert {who: {key: shown[who][key] for key in keys} for who, keys in wanted.items()} == wanted


def test_the_encoding_can_be_given(run, campaign, tmp_path):
    (tmp_path / "dos.csv").write_bytes("Nom;PV\nFée;2".encode("cp850"))
    assert "est inconnu" in run(tmp_path / "dos.csv", "--encoding", "base64")[1]
    assert run(tmp_path / "dos.csv", "--encoding", "utf-8")[1].startswith("Ligne 2 : ce fichier n’est pas en UTF-8")
    assert run(tmp_path / "dos.csv", "--encoding", "CP850") == (0, "Ajout : 1 créature (« Fée »).\n")


def test_ignored_columns_are_named(run):
    assert run("Nom;PV;Habitat\nRat;2;Cave") == (0, "Colonne ignorée : « Habitat ».\nAjout : 1 créature (« Rat »).\n")


def test_a_refused_import_makes_no_campaign(run, campaign):
    status, said = run("Nom;PV;Habitat\nRat;2\nLoup;six")
    assert (status, said) == (2, "Ligne 3, colonne B « PV » : « six » n’est pas un nombre entier.\n")
    assert not campaign.parent.exists()


def test_an_identical_creature_is_passed_over(run, campaign):
    run(SAMPLES / "bestiary.csv")
    status, said = run(SAMPLES / "bestiary-typed.tsv")
    assert status == 0 and "à l’identique : 4 créatures" in said and len(bestiary(campaign)) == 4


@pytest.mark.parametrize(
    ("options", "status", "after"),
    [
        ((), 2, {"Rat": 2}),
        (("--on-clash", "skip"), 0, {"Rat": 2, "Loup": 6}),
        (("--on-clash", "replace"), 0, {"rat": 3, "Loup": 6}),
        (("--on-clash", "rename"), 0, {"Rat": 2, "rat 2": 3, "Loup": 6}),
    ],
)
def test_a_clash_is_refused_unless_a_flag_chooses(run, campaign, options, status, after):
    run("Nom;PV\nRat;2")
    ended, said = run("Nom;PV\nrat;3\nLoup;6", *options)
    assert (ended, bestiary(campaign)) == (status, after) and "« rat" in said


def test_a_table_may_name_the_campaign_s_house_weapons(run, campaign):
    with Campaign.open(campaign, create=True) as opened:
        opened.run(save_item(AXE))
    assert run("Nom;PV;Arme\nOgre;30;hache runique")[0] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory cap")
@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_is_clear_under_a_memory_cap(tmp_path, campaign, what):
    source, said = tmp_path / "source", PAST_A_LIMIT[what][1]
    write_past(what, source)
    ended = import_capped(source, campaign)
    source.unlink()
    assert (ended.returncode, ended.stdout) == (2, "")
    assert said in plain(ended.stderr) and ended.stderr.count("\n") == 1 and len(ended.stderr) < 400
    assert not campaign.exists()


def test_the_chest_is_added_once_and_its_pirates_can_be_created(sacre, campaign):
    assert sacre("import", "--starter", "--campaign", campaign)[0] == 0
    with Campaign.open(campaign) as opened:
        once = opened.state
    assert "Potion de soin" in [item.name for item in once.book.items]
    assert {"Bandit", "Mage renégat"} <= bestiary(campaign).keys()
    assert sacre("import", "--starter", "--campaign", campaign)[0] == 0
    with Campaign.open(campaign) as opened:
        assert opened.state == once
    pirate = SELENE | {"guild": "pirates", "buy": ["Potion de soin"]}
    made = sacre("create", pirate, "--campaign", campaign).json
    assert (made["guild"], made["gold"], made["stats"]["Ini"]) == ("Pirates", 50 - 15, 1 + 3)


@pytest.mark.parametrize("options", [(), ("--starter", "x.csv"), ("--starter", "--on-clash", "replace")])
def test_an_import_takes_a_file_or_the_chest_alone(sacre, campaign, options):
    status, _, err = sacre("import", *options, "--campaign", campaign)
    assert (status, campaign.exists()) == (2, False)
    assert "--starter" in err
