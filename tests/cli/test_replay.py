import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sacre_desktop.campaign import Campaign
from tests.table import narrowed

CASES = sorted((Path(__file__).parent.parent / "cases").glob("*.json"))
DUEL = {
    "die": 10,
    "fighters": [
        {"name": "Aldric", "side": "heroes", "PV": 12, "Ini": 8, "weapon": "1d8"},
        {"name": "Éloïse", "side": "foes", "PV": 9, "Ini": 5, "weapon": "1d6"},
    ],
}
HIT = {"do": "damage", "on": "Éloïse", "amount": 2}
KILL = {"do": "damage", "on": "Éloïse", "amount": 20}


def swing(**dice):
    return {"do": "attack", "by": "Aldric", "on": "Éloïse", "dice": dice}


@pytest.mark.parametrize("on_disk", [False, True])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_worked_fight_replays_to_its_expected_lines(sacre, tmp_path, case, on_disk):
    expected = [json.loads(line) for line in case.with_suffix(".expected.jsonl").read_text("utf-8").splitlines()]
    ran = sacre("replay", case, *(("--campaign", tmp_path / "c.sacre") if on_disk else ()))
    assert [narrowed(*pair) for pair in zip(ran.lines, expected, strict=True)] == expected
    if on_disk:
        assert sacre("show", "--campaign", tmp_path / "c.sacre").json["fights"] == ran.lines[-1:]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([swing(attack=11, defense=1)], "ne donne pas 11"),
        ([swing(attack=5, defense=1)], "weapon"),
        ([swing(attack=4, defense=1, weapon=1, critical=21)], "21"),
        ([swing() | {"on": "Aldric"}], "propre cible"),
        ([swing() | {"on": "Personne"}], "Personne"),
        ([KILL, swing(attack=1, defense=1)], "conscients"),
        ([KILL, HIT], "mort"),
        ([KILL, HIT | {"do": "heal"}], "mort"),
        ([HIT | {"amount": 0}], "de 1 à"),
        ([HIT | {"amount": 9}], "clock"),
        ([KILL, KILL | {"on": "Aldric"}, {"do": "next"}], "personne"),
        ([{"do": "add", "fighter": DUEL["fighters"][0]}], "déjà"),
        ([{"do": "undo"}], "annuler"),
        ([{"do": "amend", "step": 1}], "en vigueur"),
        ([HIT, {"do": "undo"}, {"do": "amend", "step": 1}], "en vigueur"),
        ([{"do": "remove", "on": "Éloïse"}, {"do": "amend", "step": 1}], "en vigueur"),
        ([swing(attack=3, defense=3), {"do": "amend", "step": 1, "dice": {"attack": 5}}], "weapon"),
        ([swing(attack=3, defense=3), {"do": "amend", "step": 1, "dice": {"attack": 11}}], "ne donne pas 11"),
        ([swing(attack=3, defense=2, weapon=1), HIT, {"do": "amend", "step": 1, "dice": {"weapon": 6}}], "clock"),
        ([HIT, {"do": "undo"}, HIT, {"do": "redo"}], "rétablir"),
    ],
)
def test_a_refused_step_names_its_cause_and_writes_nothing(sacre, tmp_path, steps, cause):
    ran = sacre("replay", DUEL | {"steps": steps}, "--campaign", tmp_path / "c.sacre")
    assert f"Étape {len(steps)}" in ran.refusal and cause in ran.refusal
    assert len(ran.lines) == len(steps)
    assert sacre("show", "--campaign", tmp_path / "c.sacre").json["fights"] == ran.lines[-1:]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dé": 10}, "dé"),
        ({"die": 8}, "die"),
        ({"rulings": {"endurance": "none"}}, "endurance"),
        ({"rulings": {"initiative": "rolled"}}, "initiative_die"),
        ({"steps": [swing(attaque=1)]}, "attaque"),
        ({"steps": [{"do": "dance"}]}, "dance"),
        ({"steps": [0] * 500_000}, "500 000 valeurs"),
        ({"fighters": DUEL["fighters"][:1] * 2}, "Aldric"),
        ({"fighters": [{"name": "X", "side": "foes", "PV": 10**30}]}, "PV"),
        ({"fighters": [{"name": "X", "side": "foes", "PV": 1, "weapon": "99999999d99999999"}]}, "limites"),
        ({"fighters": [{"name": "X" * 10**6, "side": "foes", "PV": 1}]}, "200"),
    ],
)
def test_a_wrong_file_is_refused_whole_and_makes_no_campaign(sacre, tmp_path, change, cause):
    ran = sacre("replay", DUEL | change, "--campaign", tmp_path / "c.sacre")
    assert cause in ran.refusal and len(ran.err) < 500
    assert not ran.out and not (tmp_path / "c.sacre").exists()


def test_json_nested_without_end_is_refused(sacre, tmp_path):
    (tmp_path / "deep.json").write_text("[" * 200_000)
    assert "imbriqué" in sacre("replay", tmp_path / "deep.json").refusal


def test_a_blow_beyond_the_limits_still_kills(sacre):
    giant = {"name": "Aldric", "side": "heroes", "PV": 1, "weapon": "1d6+99999"}
    blow = swing(attack=10, defense=1, weapon=6, critical=9)
    ran = sacre("replay", {"fighters": [giant, DUEL["fighters"][1]], "steps": [blow]})
    assert ran.lines[1]["fighters"]["Éloïse"]["state"] == "dead"


def test_a_name_breaks_neither_a_state_nor_a_refusal_into_lines(sacre):
    name = "a\nb\u2028c\x85d"
    ran = sacre("replay", {"fighters": [{"name": name, "side": "foes", "PV": 1}], "steps": [HIT | {"on": "x\ny"}]})
    assert [line["active"] for line in ran.lines] == [name]
    assert "x y" in ran.refusal


def test_a_second_replay_keeps_the_first_fight_and_cannot_undo_it(sacre, tmp_path):
    campaign = ("--campaign", tmp_path / "c.sacre")
    first = sacre("replay", DUEL | {"steps": [HIT], "rulings": {"endurance": "pool"}}, *campaign)
    second = sacre("replay", DUEL | {"steps": [{"do": "undo"}]}, *campaign)
    assert "annuler" in second.refusal
    assert sacre("show", *campaign).json["fights"] == [first.lines[-1], second.lines[0]]
    with Campaign.open(campaign[1]) as opened:
        assert opened.state.settings.rulings.endurance == "per_hit"


def test_output_is_utf8_in_any_locale_and_needs_no_qt(tmp_path):
    (tmp_path / "f.json").write_text(json.dumps(DUEL), encoding="utf-16")
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    command = [sys.executable, "-X", "importtime", "-m", "sacre_desktop", "replay", tmp_path / "f.json"]
    ran = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert "Éloïse" in ran.stdout.decode("utf-8")
    assert b"PySide6" not in ran.stderr


def test_the_weapon_die_of_several_terms_is_the_sum_of_all_its_faces(sacre):
    aldric, eloise = DUEL["fighters"]
    duel = DUEL | {"fighters": [aldric | {"weapon": "1d6+1d4-1"}, eloise | {"PV": 30}]}
    ran = sacre("replay", duel | {"steps": [swing(attack=5, defense=2, weapon=10)]})
    assert ran.lines[-1]["fighters"]["Éloïse"]["PV"] == 30 - (3 + 10 - 1)
    assert "de 2 à 10" in sacre("replay", duel | {"steps": [swing(attack=5, defense=2, weapon=1)]}).refusal
