"""Tables that are not one line of titles over one creature a row."""

import pytest

from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.transfer.headers import Column
from sacre_desktop.transfer.layout import Heading
from sacre_desktop.transfer.sources import open_pasted
from tests.transfer.spreadsheets import BOOK, plain, read, read_pasted

LAYOUTS = {
    "titles on two rows": "Nom;Combat;;\n;PV;End;Ini\nLoup gris;8;2;7\nOurs;20;;3",
    "a title over its parts": "Nom;PV;;End;Ini\n;actuels;max;;\nLoup gris;5;8;2;7\nOurs;1;20;;3",
    "subtitles": "Nom;PV;End;Ini\nForêt\nLoup gris;8;2;7\n;;;\nMontagne;;;\nOurs;20;;3",
    "a subtitle in a column of its own": "Lieu;Nom;PV;End;Ini\nForêt\n;Loup gris;8;2;7\n;Ours;20;;3",
    "a creature a column": "Nom;Loup gris;Ours\nPV;8;20\nEnd;2;\nIni;7;3",
    "with an empty corner": "Bestiaire\n\n\tLoup gris\tOurs\nPV\t8\t20\nEnd\t2\t\nIni\t7\t3",
    "in Markdown": "| Score | Loup gris | Ours |\n|-|-|-|\n| PV | 8 | 20 |\n| End | 2 | |\n| Ini | 7 | 3 |",
    "spaces": "Nom       PV   End   Ini\n------------------------\nLoup gris 8    2     7\nOurs      20         3",
    "spaces, to the right": "Nom         PV   End   Ini\nLoup gris    8     2     7\nOurs        20           3",
    "uneven spaces": "Nom  PV  End  Ini\nLoup gris  8   2   7\nOurs  20  -  3",
    "tabs": "Nom\t\tPV\tEnd\tIni\nLoup gris\t8\t2\t7\nOurs\t\t20\t\t3",
    "tabs of four": "Nom\t\t\tPV\tEnd\tIni\nLoup gris\t8\t2\t7\nOurs\t\t20\t\t3",
    "an empty column between tabs": "Nom\t\tPV\tEnd\tIni\nLoup gris\t\t8\t2\t7\nOurs\t\t20\t\t3",
    "Markdown marks": "|Nom|**PV**|End|Ini|\n|-|-|-|-|\n|[[loups|Loup gris]]|~~6~~ 8|_2_|<b>7</b>|\n"
    "|***[Ours](a_(b).md)***|`20`||3|\n\nButin :\n\n|Objet|Prix|\n|-|-|\n|Peau|3|",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_creatures(tmp_path, layout):
    creatures = read(tmp_path, LAYOUTS[layout]).bundle.creatures
    assert [(each.name, each.pv, each.end, each.ini) for each in creatures] == [
        ("Loup gris", 8, 2, 7),
        ("Ours", 20, 0, 3),
    ]


def test_a_subtitle_is_named_since_it_may_be_a_creature_with_no_pv():
    assert "2 (« Rat », un intertitre, ou sans PV)" in plain(read_pasted("Nom;PV\nRat\nLoup;8").remarks[0])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Nom      PV     End    Ini\nLoup  8  2", "Ligne 2 : on ne sait pas sous quel titre"),
        ("Nom;Loup;Ours\n\nPV;8;vingt", "Colonne C, ligne 3 « PV » : « vingt »"),
    ],
)
def test_a_refusal_names_the_place_that_the_file_shows(text, said):
    with pytest.raises(Refusal) as refused:
        read_pasted(text)
    assert plain(refused.value).startswith(said)


def test_a_chosen_column_prevails_over_a_title_and_over_an_earlier_choice():
    source = open_pasted("Nom;PV;Vitalité;Robustesse\nRat;2;3;4")
    choices = {Heading(3, "Robustesse"): Column.PV, Heading(2, "Vitalité"): Column.PV}
    assert source.read(BOOK, choices).bundle.creatures[0].pv == 3
    assert [each.column for each in source.columns(choices)] == [Column.NAME, None, Column.PV, None]


def test_columns_with_no_titles_can_be_chosen():
    choices = {Heading(0, ""): Column.PV, Heading(1, ""): Column.NAME}
    creatures = open_pasted("2\tRat\n8\tLoup").read(BOOK, choices).bundle.creatures
    assert [(each.name, each.pv) for each in creatures] == [("Rat", 2), ("Loup", 8)]
