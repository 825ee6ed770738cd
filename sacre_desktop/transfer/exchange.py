"""Reads a file to import, and writes an export or a bestiary."""

from collections.abc import Iterable
from pathlib import Path

from ..rules.base.limits import MAX_FILE_BYTES
from ..rules.base.refusal import Refusal
from ..rules.model.bestiary import Creature
from ..rules.model.rulebook import Rulebook
from ..rules.model.state import State
from ..rules.sharing.bundle import Bundle
from ..whole_files import write_document
from .exports import write_export
from .rulebook import shipped_rulebook
from .sources import open_bytes, open_file
from .tables import Delivery, write_table

_SIZE_LIMIT = f"la limite est de {MAX_FILE_BYTES // 2**20} Mo"


def read_file(path: Path, book: Rulebook, encoding: str | None = None) -> Delivery:
    return open_file(path, encoding).read(book)


def save_export(path: Path, bundle: Bundle) -> None:
    data = write_export(bundle)
    _ensure_importable(data, shipped_rulebook())
    write_document(path, data, "l’export")


def save_table(path: Path, state: State, creatures: Iterable[Creature]) -> None:
    data = write_table(state, creatures)
    _ensure_importable(data, state.get(Rulebook, 0))
    write_document(path, data, "l’export")


def _ensure_importable(data: bytes, book: Rulebook) -> None:
    """Refuses an export that could not be imported again."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"Cet export serait trop gros pour être importé ({_SIZE_LIMIT}) : faites-en plusieurs.")
    try:
        open_bytes(data, "export", "utf-8").read(book)
    except Refusal as refusal:
        raise Refusal(f"Cet export ne pourrait pas être importé. {refusal}") from None
