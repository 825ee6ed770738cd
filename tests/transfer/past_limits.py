"""Files past each limit, with a word of the refusal that each must get, and the command under a 1 GiB cap."""

import subprocess
import sys
from pathlib import Path

from tests.transfer.spreadsheets import long_table, ods, xlsx, xlsx_rows, zipped

_EXPORT = '{"format": "le-sacre", "version": 1, "creatures": [%s]}'
_SCORES = '{"format": "le-sacre", "version": 1, "characters": [{"character": {"id": 1, "name": "A", "scores": {%s}}}]}'
_HEADER = xlsx_rows([["Nom", "PV"], ["Rat", 2]])
_FILLED = '<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="%d"/>'
PAST_A_LIMIT = {
    "50 MB": (lambda: "Nom;PV\n" + "Rat;2\n" * 9_000_000, "20 Mo"),
    "rows": (lambda: long_table(20_200), "20 000 lignes"),
    "last row": (lambda: long_table(19_999) + f"\nRat;{10**30}", "Ligne 20001"),
    "empty rows": (lambda: "Nom;PV" + "\n" * 19_000_000 + "Rat;2", "20 000 lignes"),
    "columns": (lambda: "Nom;PV\nRat;2" + ";ab" * 6_000_000, "256 colonnes"),
    "name": (lambda: "Nom;PV\n" + "é" * 1_000_000 + ";2", "200 caractères"),
    "dice": (lambda: "Nom;PV;Arme\nRat;2;99999999d99999999", "100 dés"),
    "score": (lambda: f"Nom;PV\nRat;{10**30}", "99 999"),
    "weapons": (lambda: "Nom;PV;Arme" + "".join(f"\nR{n};2;" + "d6," * 999 for n in range(6000)), "trop d’armes"),
    "nesting": (lambda: "[" * 200_000 + "]" * 200_000, "imbriqué"),
    "values": (lambda: _EXPORT % ("1," * 9_000_000 + "1"), "500 000 valeurs"),
    "wrong values": (lambda: _EXPORT % ('{"name": "R", "pv": 1, "runes": [' + "1," * 490_000 + "1]}"), "texte"),
    "wrong keys": (lambda: _SCORES % ",".join(f'"k{n}":""' for n in range(490_000)), "k0"),
    "name in JSON": (lambda: _EXPORT % ('{"name": "' + "a" * 1_000_000 + '", "pv": 1}'), "200 caractères"),
    "unpacked": (lambda: zipped({"xl/sharedStrings.xml": bytes(101 * 2**20)}), "100 Mo"),
    "stray cell": (lambda: xlsx(A=_HEADER + xlsx_rows([["x"]], top=1_048_576, left=16_383)), "trop grand"),
    "repeated cells": (
        lambda: ods(f'<table:table-row table:number-rows-repeated="6000">{_FILLED % 16_000}</table:table-row>'),
        "trop grand",
    ),
}
_CAPPED = (
    "import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)); "
    "runpy.run_module('sacre_desktop', run_name='__main__', alter_sys=True)"
)


def write_past(what, path):
    content = PAST_A_LIMIT[what][0]()
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def import_capped(source, campaign):
    command = [sys.executable, "-c", _CAPPED, "import", source, "--campaign", campaign]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=Path(__file__).parents[2])
