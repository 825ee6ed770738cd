import pytest

from sacre_desktop.printing.markdown import Box, MarkdownTable, plain_text, read_markdown, words_of
from sacre_desktop.rules.base.limits import MAX_DRAWN_LINES

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(
    "typed",
    [
        "un\ndeux\ntrois",
        "<le Patient> & <!-- caché --> &lt; <http://a.b>",
        "<div>\ntexte\n</div>",
        "[texte](adresse)\n[note]: secret",
        "😀 2 * 3 = 6, nom_de_fichier, C:\\Jeux",
    ],
)
def test_text_reads_as_typed(typed):
    assert plain_text(read_markdown(typed)) == typed


def test_a_box_holds_its_own_lines_and_not_the_note_under_it():
    first, note, second = read_markdown("> Il pleut.\n> Fort.\nElle ment.\n\n> Autre")
    assert isinstance(first, Box) and isinstance(second, Box)
    assert (plain_text(first.blocks), plain_text([note])) == ("Il pleut.\nFort.", "Elle ment.")


def test_a_table_needs_no_blank_line_and_keeps_its_empty_cells():
    before, table, after = read_markdown("Avant\n|a|b|c|\n|-|-|-|\n|[[X|y]]|||\n|1||3|4\nAprès")
    assert [list(map(words_of, row)) for row in table.rows] == [["y", "", ""], ["1", "", "3|4"]]
    assert plain_text([before, after]) == "Avant\n\nAprès"


@pytest.mark.parametrize(
    ("header", "firsts", "rows"),
    [
        ("1d6", ("1-3", "4 – 5", "6"), {1: 0, 3: 0, 5: 1, 6: 2}),
        ("Dé", ("1 à 3", "4, 6", "5 ou 8"), {2: 0, 6: 1, 7: None, 8: 2}),
        ("d%", ("01-50", "51-00"), {1: 0, 51: 1, 100: 1}),
        ("d10", ("1-9", "0"), {9: 0, 10: 1}),
        ("2d6+1", ("6 ou moins", "7+"), {3: 0, 7: 1, 13: 1}),
    ],
)
def test_a_table_gives_its_row_for_each_total(header, firsts, rows):
    (table,) = read_markdown(f"|{header}|Quoi|\n|-|-|\n" + "".join(f"|{first}|x|\n" for first in firsts))
    assert table.dice and {total: table.row_for(total) for total in rows} == rows


def test_a_table_of_prices_is_not_rolled_on():
    assert read_markdown("|Po|Quoi|\n|-|-|\n|1|Pain|")[0].dice is None


def test_only_whole_dice_can_be_clicked():
    (paragraph,) = read_markdown("2d6, d20 et 1d4+1 ; ni R2D2, ni d’Aldric, ni 0d6, ni 1d6x")
    assert [str(span.dice) for span in paragraph.spans if span.dice] == ["2d6", "1d20", "1d4+1"]


def test_a_table_past_the_limit_ends_as_typed():
    table, _, rest = read_markdown("|a|b|\n|-|-|\n" + "|1|x|\n" * MAX_DRAWN_LINES)
    assert isinstance(table, MarkdownTable) and plain_text([rest]) == "|1|x|\n|1|x|\n"
