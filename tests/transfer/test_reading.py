import json

import pytest

from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.transfer.exchange import read_file
from sacre_desktop.transfer.reading import read_json
from tests.transfer.spreadsheets import BOOK, SAMPLES, plain, read

NAMES = [
    "Rat géant",
    "Éclaireuse du gué",
    "Mère araignée",
    "Bête à cornes",
    "Sorcière des marais",
    "Naïade",
    "Maître d'armes",
    "Fée",
    "Spectre glacé",
    "Loup affamé",
    "Prêtre déchu",
    "Garçon d'écurie",
    "Vipère",
    "Scarabée",
    "Hyène",
    "Araignée géante",
    "Démon",
    "Élémentaire de feu",
    "Rôdeur",
    "Chimère",
]
TABLE = "Nom;PV;Notes\r\n" + "".join(f"{name};8;Très méfiant, fuit dès qu'il est blessé\r\n" for name in NAMES)


def names(delivery):
    return [creature.name for creature in delivery.bundle.creatures]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_with_its_mark_needs_no_remark(tmp_path, encoding):
    delivery = read(tmp_path, f"\ufeff{TABLE}".encode(encoding))
    assert (names(delivery), delivery.remarks) == (NAMES, ())


@pytest.mark.parametrize("text", [TABLE, "Nom;PV\nRat;2"])
def test_utf8_and_ascii_need_no_remark(tmp_path, text):
    assert read(tmp_path, text).remarks == ()


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("iso8859_15", "Latin-9"), ("mac_roman", "Mac Roman"), ("cp850", "DOS 850"), ("utf-16-be", "UTF-16 BE")],
)
def test_any_other_encoding_is_named_with_an_accented_name(tmp_path, encoding, named):
    delivery = read(tmp_path, TABLE.encode(encoding))
    assert names(delivery) == NAMES
    assert f"{named} : si « Rat géant » est mal écrit" in plain(delivery.remarks[0])


def test_a_name_that_is_not_french_keeps_its_letters(tmp_path):
    assert names(read(tmp_path, "Nom;PV\nBjørn;9".encode("cp1252"))) == ["Bjørn"]


def test_an_accent_far_into_the_file_counts(tmp_path):
    rows = "".join(f"Rat {n};2;{'x' * 200}\n" for n in range(1100))
    assert names(read(tmp_path, f"Nom;PV;Notes\n{rows}Fée;1"))[-1] == "Fée"


def test_a_file_in_two_encodings_gets_the_remark(tmp_path):
    delivery = read(tmp_path, "Nom;PV\nFée;1\n".encode() + "Géant;9".encode("cp1252"))
    assert f"« {names(delivery)[0]} » est mal écrit" in plain(delivery.remarks[0])


def test_a_byte_order_that_is_misjudged_is_named_and_can_be_given(tmp_path):
    """With no mark and more digits than letters, chardet takes UTF-16 for Chinese in the other order."""
    content = (SAMPLES / "bestiary-excel-france.csv").read_text(encoding="cp1252").encode("utf-16-be")
    with pytest.raises(Refusal, match="semble être UTF-16 LE"):
        read(tmp_path, content)
    assert len(names(read_file(tmp_path / "table.csv", BOOK, "utf-16-be"))) == 4


def test_json_is_decoded_the_same_way(tmp_path):
    (tmp_path / "a.json").write_bytes(json.dumps(NAMES, ensure_ascii=False).encode("mac_roman"))
    remarks = []
    assert read_json(list, tmp_path / "a.json", remarks.append) == NAMES
    assert "Mac Roman : si « géant »" in plain(remarks[0])
