"""`sacre simulate`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..rules.engine.command import done, resolve
from ..rules.prep.simulation import Match
from ..simulator import simulate
from ..transfer.fight_file import FightFile, ids_by_name, start
from ..transfer.public import odds_json
from ..transfer.reading import read_json
from .console import emit, say
from .writing import blank_state


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("fight", type=Path, metavar="COMBAT.json", help="les combattants ; les étapes sont ignorées")
    parser.add_argument("--runs", type=int, default=4000, metavar="N", help="le nombre de combats (4000)")
    parser.add_argument("--seed", type=int, default=0, metavar="GRAINE", help="même graine, même résultat (0)")


def run(arguments: Namespace) -> None:
    file = read_json(FightFile, arguments.fight, say)
    started = done(resolve(blank_state(), start(file, "Simulation", missing_die=1)))
    ids = ids_by_name(started.state, started.made)
    given = [ids[entry.name] for entry in file.fighters if entry.initiative_die is not None]
    tally = simulate(Match.of(started.state, started.made, given), arguments.runs, arguments.seed)
    emit(odds_json(tally, ids))
