"""The documents that are made of the scenario's pages. Only they need Markdown."""

from contextlib import suppress

from sacre_desktop.printing.documents import Document
from sacre_desktop.printing.handout import handout_leaflet
from sacre_desktop.printing.roster import encounter_roster
from sacre_desktop.printing.scenario import cited, handouts_in, scenario_leaflet
from sacre_desktop.printing.stat_blocks import cast
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.character import Character, Role
from sacre_desktop.rules.model.links import Kind
from sacre_desktop.rules.model.outline import outline
from sacre_desktop.rules.model.state import State


def scenario(state: State, top: Id | None = None, with_below: bool = True, with_cited: bool = True) -> Document:
    """Makes the document of that page, or else all of them, then of the PNJ, creatures and encounters that they cite.

    An encounter that cannot be started has no roster.
    """
    entries = outline(state, top)[: None if with_below or top is None else 1]
    if not entries:
        raise Refusal("Le scénario n’a encore aucune page.")
    name = "Scénario" if top is None else entries[0].page.title
    named = cited(state, entries if with_cited else ())
    people = [who for each in named[Kind.CHARACTER] if (who := state.get(Character, each)).role is not Role.HERO]
    beasts = [state.get(Creature, each) for each in named[Kind.CREATURE]]
    annexes = [cast(state, name, people, beasts)] if people or beasts else []
    for encounter in named[Kind.ENCOUNTER]:
        with suppress(Refusal):
            annexes.append(encounter_roster(state, encounter))
    return Document(name, [scenario_leaflet(state, name, entries), *(each._replace(follows=True) for each in annexes)])


def handout(state: State, page: Id, rank: int) -> Document:
    """Prints one of `handouts_in` the page for the players, without the page's title."""
    return Document("Aide de jeu", [handout_leaflet(state, handouts_in(state, page)[rank][1])], for_gm=False)
