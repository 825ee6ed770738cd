"""Makes a state playable again when a record that others lean on is lost."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..rules.base.french import quote
from ..rules.model.bestiary import Creature, Encounter
from ..rules.model.character import Character, Condition, Notes, Paper, Portrait
from ..rules.model.derived_stats import rested
from ..rules.model.fight import Fight, Fighter
from ..rules.model.rulebook import Keyed, Rulebook
from ..rules.model.state import Entity, State
from ..rules.model.world import Gate

Mended = tuple[State, list[str]]


def is_sound(state: State) -> bool:
    """Quick enough for every opening and every undo."""
    characters, fights = state.table(Character), state.table(Fight)
    places = {(fighter.fight, fighter.character) for fighter in state.table(Fighter).values()}
    return (
        state.find(Rulebook, 0) is not None
        and characters.keys() <= state.table(Condition).keys()
        and all(fight in fights and who in characters for fight, who in places)
        and all((fight.id, who) in places for fight in fights.values() for who in fight.order)
        and not any(_unknown_choices(state.book, who) for who in characters.values() if who.race or who.guild)
    )


def mend(state: State, spare_book: Callable[[], Rulebook]) -> Mended:
    repairs = []
    if state.find(Rulebook, 0) is None:
        state = _with(state, spare_book())
        repairs.append("Les tables de règles livrées avec l’application remplacent celles de la campagne.")
    for repair in (_drop_orphans, _mend_characters, _mend_fights):
        state, done = repair(state)
        repairs += done
    return _with(state, *_without_the_missing(state)), repairs


def _with(state: State, *entities: Entity) -> State:
    return state.changed({(type(entity), entity.id): entity for entity in entities})


def _drop_orphans(state: State) -> Mended:
    known = state.table(Character)
    orphans = [
        (kind, key) for kind in (Condition, Notes, Portrait, Paper) for key in state.table(kind) if key not in known
    ]
    absent = [fighter for fighter in state.all(Fighter) if fighter.character not in known]
    fights = filter(None, (state.find(Fight, fighter.fight) for fighter in absent))
    return (
        state.changed(dict.fromkeys([*orphans, *((Fighter, fighter.id) for fighter in absent)])),
        [f"Le combat {quote(fight.name)} continue sans un combattant dont la fiche manque." for fight in fights],
    )


def _unknown_choices(book: Rulebook, who: Character) -> list[str]:
    tables: dict[str, tuple[Keyed, ...]] = {
        "race": book.races,
        "guild": book.guilds,
        "god": book.gods,
        "alignment": book.alignments,
    }
    return [
        field
        for field, rows in tables.items()
        if (key := getattr(who, field)) is not None and all(row.key != key for row in rows)
    ]


def _within_the_book(book: Rulebook, who: Character) -> Character:
    powers = {power.key for power in book.powers}

    def known(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(key for key in keys if key in powers)

    return replace(
        who,
        runes=known(who.runes),
        powers=known(who.powers),
        inventory=tuple(replace(owned, runes=known(owned.runes)) for owned in who.inventory),
        **dict.fromkeys(_unknown_choices(book, who)),  # type: ignore[arg-type]
    )


def _mend_characters(state: State) -> Mended:
    repairs = []
    for stored in state.all(Character):
        who = _within_the_book(state.book, stored)
        if who != stored:
            state = _with(state, who)
            repairs.append(f"Fiche {quote(who.name)} : ce que les règles ne connaissent plus est ignoré.")
        if state.find(Condition, who.id) is None:
            state = _with(state, rested(state.book, who))
            repairs.append(f"Fiche {quote(who.name)} : les PV sont remis au maximum, sans effet en cours.")
    return state, repairs


def _mend_fights(state: State) -> Mended:
    repairs = []
    for key in sorted(state.table(Fight).keys() | {fighter.fight for fighter in state.all(Fighter)}):
        members, stored = state.fighters(key), state.find(Fight, key)
        fight = stored or Fight(key, "Combat retrouvé")
        if stored and set(fight.order) == members.keys():
            continue
        order = tuple(dict.fromkeys([*(who for who in fight.order if who in members), *members]))
        waiting = tuple(who for who in (fight.waiting if stored else order) if who in members)
        active = fight.active if fight.active in members else next(iter(waiting or order), None)
        waiting = tuple(who for who in waiting if who != active)
        state = _with(state, replace(fight, order=order, waiting=waiting, active=active, last_exchange=None))
        repairs.append(f"Combat {quote(fight.name)} : l’ordre du tour est reconstitué, vérifiez-le.")
    return state, repairs


def _without_the_missing(state: State) -> Iterator[Entity]:
    known = state.table(Character).keys() | state.table(Creature).keys()
    for encounter in state.all(Encounter):
        yield encounter.without({line.who for line in encounter.participants} - known)
    for gate in state.all(Gate):
        yield gate if gate.bearer in known else replace(gate, bearer=None)
