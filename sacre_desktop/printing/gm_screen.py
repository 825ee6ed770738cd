"""The GM's screen: the rules of a fight on two landscape pages, as this campaign plays them."""

from sacre_desktop.printing.blocks import GUTTER, SECTION_GAP, Column, paragraph, section, table, title, with_glyph
from sacre_desktop.printing.health import penalty
from sacre_desktop.printing.layout import Columns, OnePage, Part, Stack
from sacre_desktop.printing.pages import Leaflet
from sacre_desktop.printing.typesetting import NOTE, SMALL, SMALL_STRONG, Text
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.house.house import Table
from sacre_desktop.rules.model.book_rows import TABLE_ROWS, Power, PowerKind, TableRow
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.rules.model.state import State
from sacre_desktop.text.cards import power_words
from sacre_desktop.text.character import living_ranges
from sacre_desktop.text.emblems import power_emblem
from sacre_desktop.text.exchange_guide import exchange_steps
from sacre_desktop.text.house import row_sentence
from sacre_desktop.text.procedures import AS_RULED, FROM_THE_BOOK
from sacre_desktop.text.rulings import RULINGS
from sacre_desktop.text.sources import BOOK, RULING, gm_mark

_AGONY = "Agonie et stabilisation"
_DICE = "d6 : escarmouche · d10 : combat sérieux · d20 : légende"
_PROCEDURES = (
    *("Ordre du round", "Surprise", "Attaques par tour", "Sans arme, sans riposte", "Dégâts directs"),
    *("Lancer un élément", "Durée des effets", "Saignement", _AGONY, "Résurrection", "Action risquée", "Shabakan"),
)
_THRESHOLDS = {
    WoundState.FIT: "plus de la moitié",
    WoundState.WOUNDED: "du quart à la moitié",
    WoundState.GRAVE: "moins du quart",
    WoundState.UNCONSCIOUS: "0 PV",
}
_SMALLEST, _LARGEST = 70, 118


def gm_screen(state: State) -> Leaflet:
    book, rulings = state.book, state.rulings()
    steps = (
        (Text(f"{count}. {name}", SMALL_STRONG), text) for count, (name, text) in enumerate(exchange_steps(rulings), 1)
    )
    side = Stack(
        title("Écran du MJ", "Le combat", 22),
        section("L’échange", Stack(table((("", 1), ("", 3)), steps), Text(_DICE, NOTE), gap=3)),
        _wounds(book, rulings),
        _elements(book),
        gap=SECTION_GAP,
    )

    def front(padding: float) -> Part:
        criticals = section("Coups critiques", _rows(book, "critical", padding), "gagné, dé pair")
        fumbles = section("Maladresses", _rows(book, "fumble", padding), "perdu, dé impair")
        return Columns((side, criticals, fumbles), (1.06, 1, 1), GUTTER)

    back = Columns((Stack(_runes(book), _rulings(rulings), gap=SECTION_GAP), _procedures(rulings)), (1.5, 1), GUTTER)
    sides = [OnePage([front(3.4), front(2.4), front(1.5)], _SMALLEST, _LARGEST), OnePage([back], _SMALLEST, _LARGEST)]
    return Leaflet("Écran du MJ", sides, bordered=True, landscape=True)


def _rows(book: Rulebook, which: Table, padding: float) -> Part:
    """A row that the GM has not written is a line to write on."""
    written = book.tables[which]

    def words(row: TableRow) -> Text:
        mark = gm_mark(row)
        text = " ".join(filter(None, (row.description, row_sentence(which, row) if mark and row.outcomes else "")))
        return Text([(f"{row.name} ", SMALL_STRONG), (mark and f"({mark}) ", NOTE), (text, SMALL)])

    rows = (
        (Text(str(face), SMALL_STRONG, "right"), words(written[face]) if face in written else "")
        for face in range(1, TABLE_ROWS + 1)
    )
    return table((("", 1), ("", 20)), rows, padding=padding)


def _wounds(book: Rulebook, rulings: Rulings) -> Part:
    rows = [
        (Text(book.wound[state].name, SMALL_STRONG), _THRESHOLDS[state], penalty(book.wound[state], rulings))
        for state in living_ranges(100, rulings)
    ]
    dead = book.wound[WoundState.DEAD]
    rows.append((Text(dead.name, SMALL_STRONG), penalty(dead, rulings), "résurrection seule"))
    return section("États de blessure", table((("", 1), ("", 1.08), ("", 1.1)), rows, padding=3), "en part des PV")


def _elements(book: Rulebook) -> Part:
    rows = ((Text(each.name, SMALL_STRONG), each.description) for each in book.powers_of(PowerKind.ELEMENT))
    return section("Éléments", table((("", 1), ("", 6.4)), rows, padding=1.6))


def _runes(book: Rulebook) -> Part:
    def name(rune: Power) -> Part:
        return with_glyph(power_emblem(book, rune), Text(rune.name, SMALL_STRONG), SMALL.leading, SMALL.leading)

    rows = (
        (name(rune), f"{rune.cost} PM", power_words(rune).whole, rune.duration, rune.alignment)
        for rune in book.powers_of(PowerKind.RUNE)
    )
    columns: tuple[Column, ...] = (("Rune", 3), ("Coût", 1.1), ("Effet", 8), ("Durée", 2.2), ("Alignement", 1.7))
    return section("Runes", table(columns, rows, padding=2.6))


def _procedures(rulings: Rulings) -> Part:
    def procedure(name: str) -> Part | None:
        if name in FROM_THE_BOOK:
            return paragraph(f"{name} ({BOOK}).", FROM_THE_BOOK[name])
        moot = name == _AGONY and rulings.death == "at_zero"
        return None if moot else paragraph(f"{name}.", AS_RULED[name].replace("\n", " "))

    return section("Au fil du combat", Stack(*map(procedure, _PROCEDURES), gap=4), RULING, gap=4)


def _rulings(rulings: Rulings) -> Part:
    rows = (
        (Text(ruling.title, SMALL_STRONG), (chosen := ruling.chosen(rulings)).marked_name, chosen.meaning)
        for ruling in RULINGS.values()
    )
    return section("Les arbitrages de cette campagne", table((("", 3), ("", 2.6), ("", 7)), rows, padding=2.6))
