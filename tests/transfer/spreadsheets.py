"""Tables and campaigns to import and export."""

import io
import json
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from sacre_desktop.rules.engine.command import done, resolve
from sacre_desktop.rules.model.state import State
from sacre_desktop.transfer.exchange import read_file
from sacre_desktop.transfer.grids import column_letter
from sacre_desktop.transfer.public import creature_json
from sacre_desktop.transfer.rulebook import shipped_rulebook
from sacre_desktop.transfer.sources import open_pasted

SAMPLES = Path(__file__).parents[1] / "samples"
EXPECTED = json.loads((SAMPLES / "bestiary.expected.json").read_text(encoding="utf-8"))
BOOK = shipped_rulebook()
BLANK = State.of((BOOK,))
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


def played(state, *commands):
    for command in commands:
        state = done(resolve(state, command)).state
    return state


def as_expected(creatures):
    return [{key: creature_json(creature)[key] for key in EXPECTED[0]} for creature in creatures]


def read(folder, content, name="table.csv", book=BOOK):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_file(path, book)


def read_pasted(text, book=BOOK):
    return open_pasted(text).read(book)


def plain(text):
    return str(text).replace("\u00a0", " ")


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx_rows(rows, top=1, left=0):
    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}" t="{"b" if isinstance(value, bool) else "n"}"><v>{+value}</v></c>'

    return "".join(
        f'<row r="{number}">'
        + "".join(cell(value, f"{column_letter(n)}{number}") for n, value in enumerate(row, left) if value != "")
        + "</row>"
        for number, row in enumerate(rows, top)
    )


def xlsx(hidden=(), **sheets):
    """Each sheet is the XML of its rows."""
    listed, links, members = "", "", {}
    for n, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name={quoteattr(name)} sheetId="{n}" state="{state}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{_OFFICE}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        members[f"xl/worksheets/sheet{n}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    root = f'<Relationship Id="r" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f'<Relationships xmlns="{_PACKAGE}">{root}</Relationships>',
            "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_PACKAGE}">{links}</Relationships>',
            **members,
        }
    )


def ods(rows):
    """`rows` is their XML."""
    table = f'<table:table table:name="Feuille1">{rows}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {_ODF}>{table}</office:document-content>",
        }
    )


def long_table(rows):
    lines = (f"Gobelin {n};{n % 30 + 1};4;2;5;9;6;1;17;1d6+{n % 5};Fuit s’il est seul" for n in range(rows))
    return "Nom;PV;End;PB;Ini;F;T;A;VD;Arme;Notes\r\n" + "\r\n".join(lines)
