from pathlib import Path

import pytest

from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.transfer.exchange import read_file
from tests.transfer.spreadsheets import BOOK, EXPECTED, SAMPLES, as_expected, plain, read, xlsx, xlsx_rows, zipped

SAVED = Path(__file__).with_name("libreoffice")


@pytest.mark.parametrize("name", ["bestiary.ods", "bestiary.xlsx", "bestiary.xls"])
def test_as_libreoffice_saves_it(name):
    assert as_expected(read_file(SAVED / name, BOOK).bundle.creatures) == EXPECTED


@pytest.mark.parametrize("name", ["broken-formula.ods", "broken-formula.xlsx"])
def test_a_broken_formula_is_not_taken_for_an_empty_cell(name):
    with pytest.raises(Refusal, match=r"ligne 4, colonne C .*#DIV/0!"):
        read_file(SAVED / name, BOOK)


def test_a_formula_that_was_never_computed_is_named_where_it_stands(tmp_path):
    rows = xlsx_rows([["Nom", "PV", "End"], ["Rat", 2]], top=3, left=1)
    rows = rows.removesuffix("</row>") + '<c r="D4"><f>C4*2</f><v/></c></row>'
    with pytest.raises(Refusal) as refused:
        read(tmp_path, xlsx(Caves=rows), "a.xlsx")
    assert plain(refused.value).startswith("Feuille « Caves », ligne 4, colonne D « End » : la formule")


def test_every_sheet_with_a_header_is_read_and_the_others_are_named(tmp_path):
    workbook = xlsx(
        hidden=["Brouillon"],
        Sommaire=xlsx_rows([["Exporté de Numbers"]]),
        Caves=xlsx_rows([["Nom", "PV", "Shabakan"], ["Rat", 0.1 * 3 * 10, True], [13, 4, False]]),
        Bois=xlsx_rows([["HP", "Name"], [6, "Loup"]]),
        Brouillon=xlsx_rows([["Nom", "PV"], ["Essai", 1]]),
    )
    bundle, remarks = read(tmp_path, workbook, "renamed.CSV")
    found = [(each.name, each.pv, each.shabakan) for each in bundle.creatures]
    assert found == [("Rat", 3, True), ("13", 4, False), ("Loup", 6, False)]
    assert "Sommaire" in remarks[0] and "masquée" in remarks[1]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ((SAMPLES / "bestiary.xlsx").read_bytes()[:2000], "abîmé"),
        (zipped({"word/document.xml": "<w/>"}), "n’est pas un fichier xlsx"),
        (zipped({"Index/Document.iwa": ""}), "Numbers"),
    ],
    ids=["cut short", "word", "numbers"],
)
def test_what_is_no_workbook_is_named(tmp_path, content, said):
    with pytest.raises(Refusal, match=said):
        read(tmp_path, content, "a.xlsx")
