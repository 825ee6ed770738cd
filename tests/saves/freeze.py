"""Freezes today's format in a new folder: `python -m tests.saves.freeze`. A folder that exists is never redone."""

import json
from dataclasses import fields
from pathlib import Path
from random import Random

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from sacre_desktop.rules.base.validation import adapter
from sacre_desktop.rules.characters.identity import write_notes
from sacre_desktop.rules.engine.command import Done, done
from sacre_desktop.rules.engine.requests import Roller
from sacre_desktop.rules.history.correction import play_again
from sacre_desktop.rules.history.editable import edited
from sacre_desktop.rules.history.kept_answers import KeptAnswers
from sacre_desktop.rules.model.bestiary import Creature, Encounter
from sacre_desktop.rules.model.fight import Fight
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.rules.model.state import ENTITY_KINDS
from sacre_desktop.rules.sharing.bundle import pack
from sacre_desktop.storage.migrations import MIGRATIONS
from sacre_desktop.transfer.exchange import save_export
from sacre_desktop.transfer.exports import VERSION, Export
from sacre_desktop.transfer.public import creature_json, fight_json, sheet_json
from tests.random_play import COMMANDS, Obliging, random_command

SAVES = Path(__file__).parent
TODAY = SAVES / f"campaign-{len(MIGRATIONS)}-export-{VERSION}"
_DESTRUCTIVE = ("delete", "end_fight", "erase", "drop", "remove", "discard")
_TRIES = 60


def shapes():
    """All that is stored, defaults included: they are left out of records, so changing one changes the format."""
    kinds = {name: _bare(adapter(kind).json_schema(mode="serialization")) for name, kind in ENTITY_KINDS.items()}
    both = {"campaign": {"migrations": MIGRATIONS, "kinds": kinds}, "export": _bare(adapter(Export).json_schema())}
    return json.loads(json.dumps(both))


def _bare(schema, is_schema=True):
    """Without the docstrings, and without the limits, which may be raised."""
    if isinstance(schema, list):
        return [_bare(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    prose = ("description", "title", "maxLength", "maxItems", "maximum") if is_schema else ()
    return {key: _bare(value, key != "properties") for key, value in schema.items() if key not in prose}


def shown(state):
    return {
        "counts": {name: len(state.table(kind)) for name, kind in ENTITY_KINDS.items()},
        "characters": [sheet_json(state, each.id) for each in state.characters()],
        "bestiary": [creature_json(each) for each in state.all(Creature)],
        "fights": [fight_json(state, each.id) for each in state.all(Fight)],
    }


def lacking(state):
    """The kinds of thing that this state holds none of."""
    house = state.house
    held = {name: state.table(kind) for name, kind in ENTITY_KINDS.items()}
    held |= {f"house {table.name}": getattr(house, table.name) for table in fields(house) if table.name != "id"}
    held["level gained"] = any(each.earned for each in state.characters())
    held["second fight"] = len(state.table(Fight)) > 1
    held["rulings"] = state.settings.rulings != Rulings()
    return [name for name, found in held.items() if not found]


def _correct_a_die_and_edit_a_long_text(campaign):
    exchange = next(entry for entry in campaign.log() if "attaque" in entry.title)
    story = campaign.story(exchange.id)
    story = story.with_first(edited(story.steps[0].play, {1: 1}))
    correction = play_again(campaign.state, story, lambda step: KeptAnswers(step.play.answers, Roller(lambda: 0.5)))
    assert campaign.correct(correction, "Correction") is None
    for ending in ("hier.", "demain."):
        done(campaign.run(write_notes(campaign.state.party()[0].id, "Le passeur attend. " * 250 + ending)))


def _play_every_command(campaign):
    random, names = Random(1), [name for name in COMMANDS if not name.startswith(_DESTRUCTIVE)]

    def play(name):
        result = campaign.run(random_command(name, campaign.state, random), Obliging(random.random))
        return isinstance(result, Done) and result.changes

    for name in COMMANDS:
        any(play(name) for _ in range(_TRIES))
    for _ in range(_TRIES * len(names)):
        if not lacking(campaign.state):
            return
        play(random.choice(names))
    raise SystemExit(f"Random play made no {lacking(campaign.state)}.")


def freeze():
    TODAY.mkdir()
    with Campaign.create(TODAY / "campaign.sacre", "Campagne figée") as campaign:
        build_demo(campaign)
        _correct_a_die_and_edit_a_long_text(campaign)
        _play_every_command(campaign)
        state = campaign.state
    heroes = [each.id for each in state.characters()]
    save_export(TODAY / "export.json", pack(state, heroes, state.table(Creature), state.table(Encounter), True))
    for name, content in (("shapes", shapes()), ("shown", shown(state))):
        (TODAY / f"{name}.json").write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    freeze()
