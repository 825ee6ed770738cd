"""`sacre show`."""

from argparse import ArgumentParser, Namespace

from ..campaign import Campaign
from ..rules.model.bestiary import Creature
from ..rules.model.fight import Fight
from ..transfer.public import creature_json, fight_json, sheet_json
from .console import emit
from .writing import report_set_aside


def add_options(parser: ArgumentParser) -> None:
    parser.epilog = "Chaque liste va du plus ancien au plus récent."


def run(arguments: Namespace) -> None:
    with Campaign.open(arguments.campaign, read_only=True) as campaign:
        report_set_aside(campaign)
        state = campaign.state
    emit(
        {
            "characters": [sheet_json(state, each.id) for each in state.characters_by_age() if each.has_scores],
            "bestiary": [creature_json(creature) for creature in state.all(Creature)],
            "fights": [fight_json(state, fight.id) for fight in state.all(Fight)],
        }
    )
