"""The words of the players' screen."""

from sacre_desktop.rules.base.french import of
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.combat.players_view import PlayersView, Seen, SeenExchange
from sacre_desktop.rules.combat.roster import OUT_WORDS
from sacre_desktop.rules.model.rulebook import Rulebook


def headline(view: PlayersView) -> str:
    return next((f"Au tour {of(seen.name)}" for seen in view.people if seen.active), view.campaign)


def round_text(view: PlayersView) -> str:
    return f"Round {view.round}" if view.round else ""


def state_word(book: Rulebook, seen: Seen) -> str:
    return OUT_WORDS[seen.out] if seen.out and seen.state is not WoundState.DEAD else book.wound[seen.state].name


def pv_text(seen: Seen) -> str:
    return f"{seen.pv[0]} / {seen.pv[1]}" if seen.pv else ""


def exchange_text(last: SeenExchange) -> str:
    if not last.winner:
        return f"{last.attacker} attaque {last.defender} : égalité."
    if last.winner != last.attacker:
        return f"{last.defender} repousse {last.attacker}{', sans dégâts' if last.harmless else ' et riposte'}."
    return (
        f"{last.attacker} {'domine' if last.harmless else 'touche'} {last.defender}{', sans dégâts' * last.harmless}."
    )


def tables_text(last: SeenExchange) -> str:
    rows = (last.critical and f"Critique : {last.critical}", last.fumble and f"Maladresse : {last.fumble}")
    return " · ".join(filter(None, rows))


def spoken(book: Rulebook, view: PlayersView) -> str:
    """All that is painted, for a screen reader."""
    people = (", ".join(filter(None, (seen.name, pv_text(seen), state_word(book, seen)))) for seen in view.people)
    last = (exchange_text(view.last_exchange), tables_text(view.last_exchange)) if view.last_exchange else ()
    return "\n".join(filter(None, (round_text(view), headline(view), *people, *last)))
