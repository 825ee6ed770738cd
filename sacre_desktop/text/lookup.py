"""Every table and ruling of a campaign, as entries to search and read."""

from collections.abc import Iterator
from typing import NamedTuple

from sacre_desktop.rules.rulebook import Item, Power, PowerKind, Rulebook, TableRow
from sacre_desktop.rules.state import State
from sacre_desktop.text.numbers import signed
from sacre_desktop.text.procedures import AS_RULED, FROM_THE_BOOK

BOOK, RULING, HOUSE = "livre", "arbitrage", "maison"
_POWER_CATEGORIES = {
    PowerKind.ELEMENT: "Élément",
    PowerKind.RUNE: "Rune",
    PowerKind.ABILITY: "Capacité de guilde",
    PowerKind.FAVOUR: "Faveur divine",
    PowerKind.SPELL: "Sort",
}


class Entry(NamedTuple):
    title: str
    category: str
    source: str
    """BOOK, RULING or HOUSE."""
    body: str


def entries(state: State) -> list[Entry]:
    book = state.book
    return [
        *(Entry(title, "Règle", BOOK, body) for title, body in FROM_THE_BOOK.items()),
        *(Entry(title, "Règle", RULING, body) for title, body in AS_RULED.items()),
        *(Entry(row.name, "Échange", BOOK, row.description) for row in book.results),
        *_table("Critique", "Table des critiques", book.criticals),
        *_table("Maladresse", "Table des maladresses", book.fumbles),
        *(Entry(row.name, "État de blessure", BOOK, row.description) for row in book.wounds),
        *map(_power, book.powers),
        *(_item(book, item) for item in book.items),
        *_creation(book),
    ]


def _lines(*lines: object) -> str:
    return "\n".join(str(line) for line in lines if line)


def _source(row: TableRow | Power | Item) -> str:
    return HOUSE if row.house else BOOK


def _table(category: str, title: str, rows: tuple[TableRow, ...]) -> Iterator[Entry]:
    ordered = sorted(rows, key=lambda row: row.row)
    whole = (f"{row.row}. {row.name}{f' ({HOUSE})' if row.house else ''} : {row.description}" for row in ordered)
    yield Entry(title, "Table", BOOK, _lines(*whole))
    for row in ordered:
        yield Entry(f"{category} {row.row} : {row.name}", category, _source(row), row.description)


def _power(power: Power) -> Entry:
    body = _lines(
        power.description,
        power.cost and f"Coût : {power.cost} PM",
        power.weapon and f"Dégâts : {power.weapon}",
        power.duration and f"Durée : {power.duration}",
        power.alignment and f"Alignement : {power.alignment}",
    )
    return Entry(power.title, _POWER_CATEGORIES[power.kind], _source(power), body)


def _item(book: Rulebook, item: Item) -> Entry:
    body = _lines(
        item.description,
        f"Prix : {item.price} Po",
        item.damage and f"Dégâts : {item.damage}",
        item.element and f"Élément : {book.power(item.element).name}",
        item.reach and f"Portée : {item.reach} m",
        item.two_handed and "À deux mains",
        item.defense and f"VD {signed(item.defense)}",
        item.initiative and f"Ini {signed(item.initiative)}",
    )
    return Entry(item.shop_name, "Équipement", _source(item), body)


def _creation(book: Rulebook) -> Iterator[Entry]:
    for stat in book.characteristics:
        start = stat.die or stat.start
        body = _lines(stat.description, start is not None and f"À la création : {start}")
        yield Entry(f"{stat.name} ({stat.key})", "Caractéristique", BOOK, body)
    for race in book.races:
        yield Entry(race.name, "Race", BOOK, _lines(race.description, f"Pays : {race.country}"))
    for guild in book.guilds:
        ability = book.power(guild.ability)
        body = _lines(
            " · ".join(f"{signed(bonus)} {book.stat[stat].name}" for stat, bonus in guild.bonuses.items()),
            f"Alignement : {' ou '.join(book.alignment(key).name for key in guild.alignments)}",
            f"{ability.name} : {ability.description}",
            guild.note,
        )
        yield Entry(guild.name, "Guilde", BOOK, body)
    for god in book.gods:
        body = _lines(f"Don : {god.gift}", f"Condition : {god.condition}", f"Fidèles : {god.followers}")
        yield Entry(god.name, "Dieu", BOOK, body)
    for alignment in book.alignments:
        yield Entry(alignment.name, "Alignement", BOOK, alignment.description)
