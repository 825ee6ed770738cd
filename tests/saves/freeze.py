"""Freezes today's format in a new folder: `python -m tests.saves.freeze`. A folder that exists is never redone."""

import json
from pathlib import Path
from random import Random

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from sacre_desktop.rules.base.validation import adapter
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


def shapes():
    """All that is stored, defaults included: they are left out of records, so changing one changes the format."""
    kinds = {name: _bare(adapter(kind).json_schema(mode="serialization")) for name, kind in ENTITY_KINDS.items()}
    both = {"campaign": {"ladder": MIGRATIONS, "kinds": kinds}, "export": _bare(adapter(Export).json_schema())}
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


def has_everything(state):
    house = state.house
    return (
        all(state.table(kind) for kind in ENTITY_KINDS.values())
        and all((house.criticals, house.fumbles, house.items, house.powers, house.races, house.guilds, house.gods))
        and house.levels
        and any(each.earned for each in state.characters())
        and len(state.table(Fight)) > 1
        and state.settings.rulings != Rulings()
    )


def freeze():
    TODAY.mkdir()
    random, names = Random(1), [name for name in COMMANDS if not name.startswith(_DESTRUCTIVE)]
    with Campaign.create(TODAY / "campaign.sacre", "Campagne figée") as campaign:
        build_demo(campaign)
        while not has_everything(campaign.state):
            campaign.run(random_command(random.choice(names), campaign.state, random), Obliging(random.random))
        state = campaign.state
    heroes = [each.id for each in state.characters()]
    save_export(TODAY / "export.json", pack(state, heroes, state.table(Creature), state.table(Encounter), True))
    for name, content in (("shapes", shapes()), ("shown", shown(state))):
        (TODAY / f"{name}.json").write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    freeze()
