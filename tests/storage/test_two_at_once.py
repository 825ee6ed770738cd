import json
import subprocess
import sys

import pytest

from sacre_desktop.campaign import Campaign
from sacre_desktop.rules.model.fight import Fight
from sacre_desktop.transfer.public import fight_json
from tests.storage.steps import names, on_disk, recruit, write


@pytest.fixture
def second(campaign):
    with Campaign.open(campaign.path) as opened:
        yield opened


def test_what_two_writers_add_is_all_kept(campaign, second):
    campaign.run(recruit("Aldric"))
    second.run(recruit("Borin"))
    assert campaign.refresh()
    assert names(campaign.state) == names(second.state) == ["Aldric", "Borin"]


def test_a_writer_who_is_behind_does_not_overwrite_and_is_brought_up_to_date(campaign, second):
    who = campaign.run(recruit("Aldric")).made
    second.refresh()
    campaign.run(write(who, "première"))
    assert "autre fenêtre" in second.run(write(who, "seconde")).reason
    assert second.state.notes(who).text == on_disk(campaign.path).notes(who).text == "première"


def test_undo_never_takes_back_a_step_that_was_not_seen(campaign, second):
    second.run(recruit("Aldric"))
    campaign.run(recruit("Borin"))
    assert "autre fenêtre" in second.undo().reason
    assert names(on_disk(campaign.path)) == ["Aldric", "Borin"]


def test_two_real_replays_into_one_new_file_both_finish(folder):
    fighters = [{"name": "Troll", "side": "foes", "PV": 100}]
    steps = [{"do": "damage", "on": "Troll", "amount": 1}] * 60
    (folder / "f.json").write_text(json.dumps({"fighters": fighters, "steps": steps}))
    command = [sys.executable, "-m", "sacre_desktop", "replay", folder / "f.json", "--campaign", folder / "c.sacre"]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    state = on_disk(folder / "c.sacre")
    assert [fight_json(state, fight.id)["fighters"]["Troll"]["PV"] for fight in state.all(Fight)] == [40, 40]
