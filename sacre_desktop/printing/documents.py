"""The documents that can be printed, for the window and the command alike. Pages are in `page_documents.py`.

Each is either the players', and drawn from `known_to_players` alone, or the GM's, and marked so.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sacre_desktop.printing.blank import blank_sheet
from sacre_desktop.printing.cards import cards
from sacre_desktop.printing.chronicle import chronicle_pages
from sacre_desktop.printing.gate import gate_page
from sacre_desktop.printing.gm_screen import gm_screen
from sacre_desktop.printing.pages import Format, Leaflet, PrintedPage, paginate
from sacre_desktop.printing.prices import price_list
from sacre_desktop.printing.roster import encounter_roster, fight_roster
from sacre_desktop.printing.sheet import character_sheet
from sacre_desktop.printing.slips import change_slips, secret_slips
from sacre_desktop.printing.stat_blocks import bestiary
from sacre_desktop.rules.base.french import listed, of
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.history.chronicle import Night
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.book_rows import Item, Power, PowerKind
from sacre_desktop.rules.model.character import Character, Role
from sacre_desktop.rules.model.fight import Fight
from sacre_desktop.rules.model.state import State
from sacre_desktop.rules.players.known import known_to_players
from sacre_desktop.text.audience import FOR_GM, gm_file_name
from sacre_desktop.text.dates import long_date
from sacre_desktop.text.paper import paper_changes

MOST_COPIES = 50


class Document(NamedTuple):
    name: str
    leaflets: Sequence[Leaflet]
    for_gm: bool = True

    @property
    def title(self) -> str:
        """The PDF's title, which is also the name suggested for its file."""
        return gm_file_name(self.name) if self.for_gm else self.name

    def pages(self, state: State, paper: Format, day: date) -> list[PrintedPage]:
        printed = f"Imprimé le {long_date(day)}"
        return paginate(self.leaflets, paper, state.settings.name, printed, FOR_GM if self.for_gm else "")


def sheets(state: State, characters: Sequence[Id]) -> Document:
    """With a PNJ's sheet among them, the document is the GM's."""
    known = known_to_players(state)
    name = f"{'Fiches' if len(characters) > 1 else 'Fiche'} {of(_names(known, characters))}"
    for_gm = any(state.get(Character, each).role is Role.NPC for each in characters)
    return Document(name, [character_sheet(known, each) for each in characters], for_gm)


def with_secret_god(state: State, characters: Sequence[Id]) -> list[Id]:
    return [each for each in characters if (who := state.get(Character, each)).god and who.secret_god]


def secrets(state: State, characters: Sequence[Id]) -> Document:
    if not (hiding := with_secret_god(state, characters)):
        raise Refusal("Aucun de ces personnages ne prie un dieu en secret.")
    return Document("Billets secrets", [secret_slips(state, hiding)])


def changes(state: State, characters: Sequence[Id]) -> Document:
    known = known_to_players(state)
    changed = [each for each in characters if paper_changes(known, each)]
    return Document(
        f"À reporter - {_names(known, changed or characters)}", [change_slips(known, characters)], for_gm=False
    )


def blank(state: State, copies: int = 1) -> Document:
    if not 1 <= copies <= MOST_COPIES:
        raise Refusal(f"Il faut de 1 à {MOST_COPIES} fiches vierges, et non {copies}.")
    name = "Fiches vierges" if copies > 1 else "Fiche vierge"
    return Document(name, [blank_sheet(known_to_players(state))] * copies, for_gm=False)


def chronicle(state: State, nights: Sequence[Night]) -> Document:
    """Prints the nights when something happened. It is the players' only if each night was read for them."""
    told = [night for night in nights if night.entries] or nights[-1:]
    for_players = all(night.for_players for night in nights)
    name = "Chronique" if nights[1:] else f"Chronique - séance {nights[0].number}"
    return Document(name, [chronicle_pages(state.settings.name, told, for_players=for_players)], not for_players)


def gate(state: State) -> Document:
    return Document("Porte du Chaos", [gate_page(state)])


def prices(state: State) -> Document:
    return Document("Liste des prix", [price_list(known_to_players(state))], for_gm=False)


def screen(state: State) -> Document:
    return Document("Écran du MJ", [gm_screen(state)])


def roster(state: State, fight_or_encounter: Id) -> Document:
    is_fight = fight_or_encounter in state.table(Fight)
    leaflet = (fight_roster if is_fight else encounter_roster)(state, fight_or_encounter)
    return Document(f"{'Combat' if is_fight else 'Rencontre'} - {leaflet.name}", [leaflet])


def creatures(state: State, chosen: Sequence[Id]) -> Document:
    if not chosen:
        raise Refusal("Le bestiaire de cette campagne est vide.")
    printed = [state.get(Creature, each) for each in chosen]
    return Document("Bestiaire" if printed[1:] else printed[0].name, [bestiary(state, printed)])


def card_subjects(state: State) -> list[Item | Power]:
    """Lists what can have a card: the tables' items, those that were only found, then runes, spells and abilities."""
    known = known_to_players(state)
    book, carried = known.book, (owned.item for who in known.characters() for owned in who.inventory)
    items = (*book.items, *dict.fromkeys(item for item in carried if not item.key))
    powers = (power for kind in (PowerKind.RUNE, PowerKind.SPELL, PowerKind.ABILITY) for power in book.powers_of(kind))
    return [*(item for item in items if not item.hidden), *(power for power in powers if not power.hidden)]


def card_pages(state: State, chosen: Sequence[Item | Power]) -> Document:
    """Prints the cards of some of `card_subjects`."""
    return Document("Cartes", [cards(known_to_players(state).book, chosen)], for_gm=False)


def _names(state: State, characters: Sequence[Id]) -> str:
    if not characters:
        raise Refusal("Il n’y a aucun personnage à imprimer.")
    return listed(state.get(Character, each).name for each in characters)
