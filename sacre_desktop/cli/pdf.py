"""`sacre pdf`. It only reads the campaign, so what it prints is not recorded as the players' paper."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from sacre_desktop.campaign import Campaign
from sacre_desktop.cli.page_names import page_named
from sacre_desktop.cli.writing import report_set_aside
from sacre_desktop.printing import documents
from sacre_desktop.printing.documents import Document
from sacre_desktop.printing.pages import Format
from sacre_desktop.printing.pdf import pdf_bytes, save_pdf
from sacre_desktop.printing.without_window import start_qt
from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.name_search import find
from sacre_desktop.rules.base.names import sort_key
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.history.chronicle import Night
from sacre_desktop.rules.model.bestiary import Creature, Encounter
from sacre_desktop.rules.model.book_rows import Item, Power
from sacre_desktop.rules.model.character import Character
from sacre_desktop.rules.model.fight import Fight
from sacre_desktop.rules.model.state import State

_ALL_NIGHTS = object()


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FICHIER.pdf", help="le PDF à écrire")
    parser.add_argument("names", nargs="*", metavar="NOM", help="les personnages ; à défaut, tous")
    parser.add_argument("--letter", action="store_true", help="au format Letter, et non A4")
    other = parser.add_mutually_exclusive_group().add_argument
    other("--changes", action="store_true", help="les billets de ce qu’il faut reporter sur leurs fiches")
    other("--secrets", action="store_true", help="les billets de leurs dieux secrets")
    other("--blank", nargs="?", type=int, const=1, metavar="N", help="une fiche vierge, ou N")
    other("--prices", action="store_true", help="la liste des prix")
    other("--cards", nargs="*", metavar="CARTE", help="les cartes de ces objets, runes et sorts, ou de tous")
    other("--bestiary", nargs="*", metavar="CRÉATURE", help="ces créatures, ou tout le bestiaire")
    other("--screen", action="store_true", help="l’écran du MJ")
    other("--encounter", metavar="RENCONTRE", help="la feuille de cette rencontre")
    other("--fight", nargs="?", const="", metavar="COMBAT", help="la feuille du combat en cours, ou de celui-ci")
    other("--scenario", nargs="?", const="", metavar="TITRE", help="le scénario, ou cette page et ses sous-pages")
    other("--chronicle", nargs="?", type=int, const=_ALL_NIGHTS, metavar="N", help="la chronique, ou sa séance N")
    parser.add_argument("--players", action="store_true", help="avec --chronicle : sans les secrets")
    parser.epilog = "Sans autre option, écrit les fiches des personnages."


def run(arguments: Namespace) -> None:
    _check_spelling(arguments.out)
    with Campaign.open(arguments.campaign, read_only=True) as campaign:
        report_set_aside(campaign)
        state, nights = campaign.state, _nights(campaign, arguments)

    start_qt()
    paper, document = Format.LETTER if arguments.letter else Format.A4, _document(state, nights, arguments)
    save_pdf(arguments.out, pdf_bytes(document.pages(state, paper, date.today()), paper, document.title))


def _check_spelling(path: Path) -> None:
    """Qt would mend a name that is not valid text, and write the file under another."""
    try:
        str(path).encode()
    except UnicodeEncodeError:
        raise Refusal(f"Le nom {quote(str(path))} contient un caractère illisible : choisissez-en un autre.") from None


def _nights(campaign: Campaign, arguments: Namespace) -> list[Night]:
    if (number := arguments.chronicle) is None:
        if arguments.players:
            raise Refusal("--players ne va qu’avec --chronicle.")
        return []
    known = campaign.night_numbers()
    if number is not _ALL_NIGHTS and number not in known:
        raise Refusal(f"Cette campagne n’a pas de séance {number} : les siennes vont de {known[0]} à {known[-1]}.")
    return campaign.nights(known if number is _ALL_NIGHTS else [number], for_players=arguments.players)


def _document(state: State, nights: list[Night], arguments: Namespace) -> Document:
    if nights:
        document = documents.chronicle(state, nights)
    elif arguments.prices:
        document = documents.prices(state)
    elif arguments.cards is not None:
        document = documents.card_pages(state, _cards(documents.card_subjects(state), arguments.cards))
    elif arguments.bestiary is not None:
        creatures = sorted(state.all(Creature), key=lambda each: sort_key(each.name))
        document = documents.creatures(state, _named(creatures, arguments.bestiary, "Créature"))
    elif arguments.screen:
        document = documents.screen(state)
    elif arguments.blank is not None:
        document = documents.blank(state, arguments.blank)
    elif arguments.encounter is not None:
        document = documents.roster(state, find(arguments.encounter, state.all(Encounter), "Rencontre").id)
    elif arguments.scenario is not None:
        from sacre_desktop.printing.page_documents import scenario

        document = scenario(state, page_named(state, arguments.scenario).id if arguments.scenario else None)
    elif arguments.fight is not None:
        document = documents.roster(state, _fight(state, arguments.fight))
    else:
        make = documents.changes if arguments.changes else documents.secrets if arguments.secrets else documents.sheets
        return make(state, _named(state.characters_by_age(), arguments.names, "Personnage"))
    if arguments.names:
        raise Refusal("Un nom de personnage ne va qu’avec les fiches, --changes ou --secrets.")
    return document


def _named(everyone: Sequence[Character | Creature], names: list[str], what: str) -> list[Id]:
    """Returns the ids of everyone, or of those named, in the order asked. A shared name gives all who bear it."""
    by_name = {each.name: each for each in everyone}
    wanted = [find(name, by_name.values(), what).name for name in names]
    chosen = [each for name in dict.fromkeys(wanted) for each in everyone if each.name == name]
    return [each.id for each in chosen or everyone]


class _Spelling(NamedTuple):
    name: str
    thing: Item | Power


def _cards(things: list[Item | Power], names: list[str]) -> list[Item | Power]:
    """A rune answers to « Feu » and to « Rune Feu ». A name given twice makes two cards."""
    by_name = {thing.name: thing for thing in reversed(things)}
    by_name |= {thing.title: thing for thing in things if isinstance(thing, Power) and thing.title not in by_name}
    spellings = sorted((_Spelling(*each) for each in by_name.items()), key=lambda each: sort_key(each.name))
    return [find(name, spellings, "Carte").thing for name in names] or things


def _fight(state: State, name: str) -> Id:
    if name:
        return find(name, state.all(Fight), "Combat").id
    if state.current_fight is None:
        raise Refusal("Aucun combat n’est en cours dans cette campagne.")
    return state.current_fight.id
