"""`sacre create`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..rules.characters.creation import create_character
from ..rules.engine.command import Command, done
from ..rules.engine.events import Warned
from ..rules.model.state import State
from ..transfer.choices import Choices, draft_of
from ..transfer.public import sheet_json
from ..transfer.reading import read_json
from .console import emit, say
from .writing import open_for


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("choices", type=Path, metavar="CHOIX.json", help="nom, race, guilde, dés, achats")


def run(arguments: Namespace) -> None:
    choices = read_json(Choices, arguments.choices, say)

    def creation(state: State) -> Command:
        return create_character(draft_of(state.book, choices))

    with open_for(arguments.campaign, creation) as campaign:
        step = done(campaign.run(creation(campaign.state)))
    for event in step.events:
        if isinstance(event, Warned):
            say(event.text)
    emit(sheet_json(step.state, step.made))
