"""Reading a user's file, within limits."""

import json
import stat
from pathlib import Path
from typing import TypeVar

from ..rules.base.french import quote
from ..rules.base.limits import MAX_FILE_BYTES
from ..rules.base.refusal import Refusal
from ..rules.base.validation import from_json
from .json_limits import count_values

T = TypeVar("T")


def read_bytes(path: Path) -> bytes:
    name = quote(path.name or str(path))
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise Refusal(f"{name} est un dossier, pas un fichier.")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise Refusal(f"Le fichier {name} est introuvable.") from None
    except PermissionError:
        raise Refusal(f"Impossible de lire {name} : le fichier est protégé.") from None
    except (OSError, ValueError):
        raise Refusal(f"Impossible de lire {name} : son nom est invalide, ou le disque ne répond pas.") from None
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"Le fichier {name} est trop gros : la limite est de {MAX_FILE_BYTES // 2**20} Mo.")
    return data


def json_text(data: bytes) -> str:
    """JSON as editors save it: any Unicode encoding, with or without its mark, or Windows' own."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read_json(kind: type[T], path: Path) -> T:
    text = json_text(read_bytes(path))
    if not text.strip():
        raise Refusal(f"Le fichier {quote(path.name)} est vide.")
    try:
        count_values(text)
        return from_json(kind, text)
    except Refusal as refusal:
        raise Refusal(f"Fichier {quote(path.name)} — {refusal}") from None
