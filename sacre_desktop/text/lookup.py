"""Every table and ruling of a campaign, as entries to search and read."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sacre_desktop.rules.house.house import TABLE_NAMES, Table
from sacre_desktop.rules.model.rulebook import TABLE_ROWS, Item, Power, PowerKind, Rulebook, TableRow, Use, WoundRow
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.rules.model.state import State
from sacre_desktop.text.effects import guild_bonuses
from sacre_desktop.text.house import HOUSE_POWER_KINDS, item_sentence, power_sentence, row_sentence
from sacre_desktop.text.numbers import signed
from sacre_desktop.text.procedures import AS_RULED, FROM_THE_BOOK, NAME_ONLY
from sacre_desktop.text.rulings import RULINGS, Ruling
from sacre_desktop.text.sources import BOOK, HOUSE, RULING, source_of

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
    """The rulings are those of the fight under way."""
    book, rulings = state.book, state.rulings(state.current_fight)
    return [
        *(Entry(title, "Règle", BOOK, body) for title, body in FROM_THE_BOOK.items()),
        *(Entry(title, "Règle", RULING, body) for title, body in AS_RULED.items()),
        *(_ruling(ruling, rulings) for ruling in RULINGS.values()),
        *_overviews(book),
        *table_entries(book, state.house.costs or ()),
    ]


def table_entries(book: Rulebook, house_costs: Collection[str] = ()) -> list[Entry]:
    """One for each row of each table."""
    return [
        *(Entry(row.name, "Échange", BOOK, row.description) for row in book.results),
        *(_row(table, row) for table in TABLE_NAMES for _, row in sorted(book.tables[table].items())),
        *map(_wound, book.wounds),
        *(_power(power, power.key in house_costs) for power in book.powers),
        *(_item(book, item) for item in book.items),
        *_creation(book),
    ]


def _lines(*lines: object) -> str:
    return "\n".join(str(line) for line in lines if line)


def _source(row: TableRow | Power | Item) -> str:
    return source_of(row.house)


def _as_played(row: TableRow | Power, sentence: str) -> str:
    return sentence if row.house else f"Dans l’appli ({RULING}) — {sentence}"


def _marked(row: TableRow | Item) -> str:
    return f"{row.name} ({HOUSE})" if row.house else row.name


def _ruling(ruling: Ruling, rulings: Rulings) -> Entry:
    chosen = ruling.chosen(rulings)
    body = (
        ruling.question,
        f"En vigueur — {chosen.marked_name}. {chosen.meaning}\nExemple : {ruling.situation} {chosen.example}",
        *(f"Autre choix — {each.marked_name}. {each.meaning}" for each in ruling.readings if each is not chosen),
    )
    return Entry(ruling.title, "Règle au choix", RULING, _lines(*body))


def _overviews(book: Rulebook) -> Iterator[Entry]:
    """Each table whole, a line a row."""
    tables: dict[str, Iterable[str]] = {
        "Résultats d’un échange": (f"{row.name} : {row.description}" for row in book.results),
        "Table des critiques": _numbered(book, "critical"),
        "Table des maladresses": _numbered(book, "fumble"),
        "Table des blessures": (f"{row.name} : {row.description}" for row in book.wounds),
        "Table des éléments": (f"{row.name} : {row.description}" for row in book.powers_of(PowerKind.ELEMENT)),
        "Table des runes": (f"{r.name}, {r.cost} PM : {r.description}" for r in book.powers_of(PowerKind.RUNE)),
        "Table des caractéristiques": (
            f"{n}. {row.name} ({row.key}) : {row.description}" for n, row in enumerate(book.characteristics, 1)
        ),
        "Table des races": (f"{n}. {row.name} ({row.country})" for n, row in enumerate(book.races, 1)),
        "Table des guildes": (f"{row.name} : {guild_bonuses(book, row, short=True)}" for row in book.guilds),
        "Table des dieux": (f"{n}. {row.name} : {row.gift}" for n, row in enumerate(book.gods, 1)),
        "Table des alignements": (f"{row.name} : {row.description}" for row in book.alignments),
        "Table de l’équipement": (f"{_marked(row)} : {item_sentence(book, row)}" for row in book.items),
    }
    return (Entry(title, "Table", BOOK, _lines(*lines)) for title, lines in tables.items())


def _numbered(book: Rulebook, table: Table) -> Iterator[str]:
    rows = book.tables[table]
    for number, row in sorted(rows.items()):
        yield f"{number}. {_marked(row)} : {row_sentence(table, row) if row.house else row.description}"
    if len(rows) < TABLE_ROWS:
        yield f"Les autres cases, jusqu’à {TABLE_ROWS}, sont libres : le MJ improvise."


def _row(table: Table, row: TableRow) -> Entry:
    body = _lines(row.description, row.outcomes and _as_played(row, row_sentence(table, row)))
    name = TABLE_NAMES[table]
    return Entry(f"{name} {row.row} : {row.name}", name, _source(row), body or row_sentence(table, row))


def _wound(row: WoundRow) -> Entry:
    body = _lines(
        row.description,
        row.modifier and f"Jets : {signed(row.modifier)}",
        row.bleed and f"Saignement : {row.bleed} PV par tour",
        row.clock and f"Agonie : {row.clock} tours",
    )
    return Entry(row.name, "État de blessure", BOOK, body)


def _power(power: Power, house_cost: bool) -> Entry:
    automatic = power.outcomes or power.traits or power.weapon or power.once_per or power.use is Use.COMBINE
    body = _lines(
        power.description or (not power.house and NAME_ONLY),
        (power.cost or power.house) and f"Coût : {power.cost} PM" + (f" ({HOUSE})" if house_cost else ""),
        power.duration and f"Durée : {power.duration}",
        power.alignment and f"Alignement : {power.alignment}",
        automatic and _as_played(power, power_sentence(power)),
    )
    category = HOUSE_POWER_KINDS.get(power.kind) if power.house else None
    return Entry(power.title, category or _POWER_CATEGORIES[power.kind], _source(power), body)


def _item(book: Rulebook, item: Item) -> Entry:
    body = _lines(
        item.description,
        f"Prix : {item.price} Po",
        item.damage and f"Dégâts : {item.damage}",
        item.element and f"Élément : {book.power(item.element).name}",
        item.reach and f"Portée : {item.reach} m",
        item.two_handed and "À deux mains",
        item.throwable and "Se lance",
        item.defense and f"VD {signed(item.defense)}",
        item.initiative and f"Ini {signed(item.initiative)}",
    )
    return Entry(item.shop_name, "Équipement", _source(item), body)


def _creation(book: Rulebook) -> Iterator[Entry]:
    yield Entry("Bourse de départ", "Création", BOOK, f"{book.starting_gold} Po, et rien d’autre.")
    for stat in book.characteristics:
        start = stat.die or stat.start
        body = _lines(stat.description, start is not None and f"À la création : {start}")
        yield Entry(f"{stat.name} ({stat.key})", "Caractéristique", BOOK, body)
    for race in book.races:
        yield Entry(race.name, "Race", BOOK, _lines(race.description, f"Pays : {race.country}"))
    for guild in book.guilds:
        ability = book.power(guild.ability)
        body = _lines(
            guild_bonuses(book, guild),
            f"Alignement : {' ou '.join(book.alignment(key).name for key in guild.alignments)}",
            " : ".join(filter(None, (ability.name, ability.description))),
            guild.note,
        )
        yield Entry(guild.name, "Guilde", BOOK, body)
    for god in book.gods:
        body = _lines(f"Don : {god.gift}", f"Condition : {god.condition}", f"Fidèles : {god.followers}")
        yield Entry(god.name, "Dieu", BOOK, body)
    for alignment in book.alignments:
        yield Entry(alignment.name, "Alignement", BOOK, alignment.description)
