"""Words the lines of the Corbeille."""

from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from sacre_desktop.rules.base.french import quote, times
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.history.trash import Lost, LostRow, LostText, LostThing, last_value
from sacre_desktop.rules.history.versions import NotKept, Past, Version
from sacre_desktop.rules.house.house import row_title
from sacre_desktop.rules.model.bestiary import Creature, Encounter
from sacre_desktop.rules.model.character import Character, Draft, Notes
from sacre_desktop.rules.model.fight import Fight
from sacre_desktop.rules.model.scenario import Page, PageText
from sacre_desktop.rules.model.state import State
from sacre_desktop.rules.model.walker import existing_only, rewritten
from sacre_desktop.rules.model.world import ChronicleLine, Settings
from sacre_desktop.text.character import summary
from sacre_desktop.text.dates import moment
from sacre_desktop.text.house import row_summary
from sacre_desktop.text.preparation import creature_line

_KINDS: dict[type[Any], str] = {
    Character: "Personnage",
    Creature: "Créature",
    Encounter: "Rencontre",
    Page: "Page",
    ChronicleLine: "Chronique",
}


class Described(NamedTuple):
    title: str
    kind: str
    when: str
    body: str


def described(state: State, past: Past, lost: Lost) -> Described:
    if isinstance(lost, LostThing):
        what = "Suppression" if lost.loss.value is None else "Création annulée"
        title, body = _name(lost.value), _body(state, past, lost.value)
        return Described(title, _KINDS[type(lost.value)], _dated(what, ", le", lost.loss), body)
    if isinstance(lost, NotKept):
        return Described(lost.title, "Fusion", _dated("Version écartée", " le", lost.written), lost.text)
    when = _dated("Version annulée" if lost.written.undone else "Version", " du", lost.written)
    if isinstance(lost, LostRow):
        return Described(row_title(lost.table, lost.value), "Maison", when, _row_body(state, lost))
    return Described(_owner_name(state, past, lost), lost.field.title, when, lost.text)


def _dated(what: str, link: str, version: Version) -> str:
    with suppress(ValueError, OverflowError, OSError):
        if version.at is not None:
            return f"{what}{link} {moment(datetime.fromtimestamp(version.at))}"
    return f"{what} sans date"


def _name(thing: object) -> str:
    match thing:
        case Page():
            return thing.title
        case ChronicleLine():
            return f"Ligne de la séance {thing.night}"
        case Draft():
            return f"Ébauche {quote(thing.name)}" if thing.name else "Ébauche de personnage"
        case Settings():
            return "Campagne"
        case Character() | Creature() | Encounter() | Fight():
            return thing.name
    return "Sans nom"


def _owner_name(state: State, past: Past, lost: LostText) -> str:
    if lost.field.owner is Draft:
        return _name(lost.written.value)
    return _name(_known(state, past, lost.field.owner, lost.owner))


def _known(state: State, past: Past, kind: type[Any], key: Id) -> Any:
    return state.find(kind, key) or last_value(past, kind, key)


def _body(state: State, past: Past, thing: Any) -> str:
    match thing:
        case Character():
            notes = last_value(past, Notes, thing.id) or Notes(thing.id)
            parts = [
                summary(state.book, rewritten(thing, existing_only(state))) if thing.race else "",
                ", ".join(times(owned.item.name, owned.count) for owned in thing.inventory),
                notes.text,
                notes.private and f"Notes du MJ :\n{notes.private}",
            ]
        case Creature():
            parts = [creature_line(thing), thing.notes]
        case Encounter():
            fighters = (
                times(_name(state.find(Character, line.who) or _known(state, past, Creature, line.who)), line.count)
                for line in thing.participants
            )
            loot = "\n".join(thing.loot)
            parts = [", ".join(fighters), thing.notes, loot and f"Butin :\n{loot}"]
        case Page():
            parts = [(last_value(past, PageText, thing.id) or PageText(thing.id)).text]
        case _:
            parts = [thing.text]
    return "\n\n".join(filter(None, parts))


def _row_body(state: State, lost: LostRow) -> str:
    """Gives what the row does, then each text typed in it that this leaves out."""
    row, does = lost.value, ""
    # The rows that it names may be gone too.
    with suppress(Refusal):
        does = row_summary(state.book, lost.table, row)
    typed = (getattr(row, name, "") for name in ("description", "note", "gift", "condition", "followers", "secret"))
    return "\n\n".join(filter(None, (does, *(text for text in typed if text not in does))))
