"""The way in and the way out: any file to a bundle, and a bundle or a bestiary to a file."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..rules.base.french import quote
from ..rules.base.limits import MAX_FILE_BYTES
from ..rules.base.refusal import Refusal
from ..rules.model.bestiary import Creature
from ..rules.model.rulebook import Rulebook
from ..rules.model.state import State
from ..rules.sharing.bundle import Bundle
from ..whole_files import write_document
from .decoding import decode
from .delimited import read_delimited
from .exports import read_export, write_export
from .reading import read_bytes
from .tables import Delivery, read_table, write_table
from .workbook import SIGNATURES, read_workbook

_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+[][{])')
_SIZE_LIMIT = f"la limite est de {MAX_FILE_BYTES // 2**20} Mo"


def read_file(path: Path, book: Rulebook) -> Delivery:
    """The content tells the kind of file, since people rename them."""
    data = read_bytes(path)
    if not data.strip():
        raise Refusal(f"Le fichier {quote(path.name)} est vide.")
    if data.startswith(b"SQLite format 3"):
        raise Refusal(
            f"{quote(path.name)} est une campagne entière : ouvrez-la, exportez ce qu’il faut, puis importez-le ici."
        )
    if data.startswith(SIGNATURES):
        return read_table(read_workbook(data), book)
    text = decode(data)
    if _JSON.match(text) or path.suffix.lower() == ".json":
        return read_export(text)
    return read_table([read_delimited(text)], book)


def read_pasted(text: str, book: Rulebook) -> Delivery:
    if len(text) > MAX_FILE_BYTES:
        raise Refusal(f"Ce texte est trop long : {_SIZE_LIMIT}.")
    return read_export(text) if _JSON.match(text) else read_table([read_delimited(text)], book, headless=True)


def save_export(path: Path, bundle: Bundle) -> None:
    data = write_export(bundle)
    _ensure_importable(data, None)
    write_document(path, data, "l’export")


def save_table(path: Path, state: State, creatures: Iterable[Creature]) -> None:
    data = write_table(state, creatures)
    _ensure_importable(data, state.get(Rulebook, 0))
    write_document(path, data, "l’export")


def _ensure_importable(data: bytes, table_book: Rulebook | None) -> None:
    """The day to learn that a file cannot come back is the day it is written."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"Cet export serait trop gros pour être importé ({_SIZE_LIMIT}) : faites-en plusieurs.")
    try:
        text = decode(data)
        read_table([read_delimited(text)], table_book) if table_book else read_export(text)
    except Refusal as refusal:
        raise Refusal(f"Cet export ne pourrait pas être importé. {refusal}") from None
