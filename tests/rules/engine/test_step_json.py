from random import Random

import pytest

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.engine.command import Done, Play, command, resolve
from sacre_desktop.rules.engine.step_json import events_from_json, events_to_json, play_from_json, play_to_json
from tests.random_play import COMMANDS, Obliging, random_command


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("demo") / "c.sacre", "Essai") as campaign:
        build_demo(campaign)
    return campaign.state


def test_every_command_goes_to_json_and_back_with_its_answers_and_events(demo):
    random, state, stored = Random(1), demo, set()
    for name in [*COMMANDS] * 6:
        wanted = random_command(name, state, random)
        step = resolve(state, wanted, Obliging(random.random))
        play = step.play if isinstance(step, Done) else Play(wanted)
        back = play_from_json(play_to_json(play))
        # A refused command may hold a value past its limits, and is never stored.
        assert back == play or (back is None and not isinstance(step, Done)), name
        stored |= {name} if back else set()
        if isinstance(step, Done):
            assert events_from_json(events_to_json(step.events)) == step.events, name
            state = step.state if random.random() < 0.2 else state
    assert stored == set(COMMANDS)


def test_a_stored_command_is_its_name_and_its_arguments():
    stored = '{"command":"damage","arguments":{"characters":[4],"amount":"2d6"}}'
    assert play_to_json(Play(damage({4}, Dice(2, 6)))) == stored
    assert play_from_json(stored) == Play(damage([4], Dice(2, 6)))


@pytest.mark.parametrize(
    "stored",
    ["", "[]", '{"command":"gone","arguments":{}}', '{"command":"damage","arguments":{"amount":[]}}'],
)
def test_an_unreadable_command_is_none(stored):
    assert play_from_json(stored) is None


def test_two_commands_cannot_share_a_name():
    def damage(scene):
        return ""

    with pytest.raises(ValueError, match="damage"):
        command(damage)
