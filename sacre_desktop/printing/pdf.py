"""Writing a PDF: whole, or not at all."""

import errno
import os
import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSaveFile, QStorageInfo
from PySide6.QtGui import QPageSize, QPdfWriter

from ..locations import names_a_campaign
from ..rules.base.french import quote
from ..rules.base.refusal import Refusal
from ..storage.faults import explained
from .drawing import DOTS_PER_POINT, Drawing
from .pages import Format, paint_pages

_LETTERS_OF_GLYPHS = re.compile(rb"\[[<>0-9A-F ]+\](?=\s+(?:<|endbfrange))")
_USUAL_LETTERS = {b"<0009>": b"<0020>", b"<02BB>": b"<2018>", b"<02BC>": b"<2019>"}


def pdf_bytes(pages: Sequence[Drawing], paper: Format, title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Le Sacre")
    writer.setResolution(72 * DOTS_PER_POINT)
    writer.setPageSize(QPageSize(paper.qt_id))
    writer.setPageMargins(QMarginsF())
    paint_pages(writer, pages, paper)
    return _LETTERS_OF_GLYPHS.sub(_with_usual_letters, bytes(buffer.data().data()))


def _with_usual_letters(table: re.Match[bytes]) -> bytes:
    """Where one glyph serves several characters Qt names the lowest: the serif's ’ would be copied as another sign.

    Each replacement keeps its length, so the file's offsets hold.
    """
    letters = table[0]
    for rare, usual in _USUAL_LETTERS.items():
        letters = letters.replace(rare, usual)
    return letters


def save_pdf(path: Path, content: bytes) -> None:
    """Raises a `Refusal` that names the cause, and then leaves any former file as it was."""
    with explained(path, writing=True):
        _check_target(path)
        file = QSaveFile(str(path))
        if not file.open(QIODevice.OpenModeFlag.WriteOnly):
            # Qt gives no error number. The folder is there, so it is either protected or full.
            writable = os.access(path.parent, os.W_OK) and (not path.exists() or os.access(path, os.W_OK))
            full = writable and QStorageInfo(str(path.parent)).bytesAvailable() == 0
            raise OSError(errno.ENOSPC if full else errno.EACCES, file.errorString())
        if file.write(content) != len(content) or not file.commit():
            in_use = file.error() == QSaveFile.FileError.RenameError
            raise OSError(errno.EACCES if in_use else errno.ENOSPC, file.errorString())


def _check_target(path: Path) -> None:
    if not path.parent.is_dir():
        raise Refusal(f"Impossible d’écrire {quote(path.name)} : le dossier {path.parent} n’existe pas.")
    if path.exists() and not path.is_file():
        raise Refusal(f"Impossible d’écrire {quote(str(path))} : c’est un dossier, ou ce n’est pas un fichier.")
    if names_a_campaign(path):
        raise Refusal(f"{quote(path.name)} désigne une campagne : choisissez un autre nom pour le PDF.")
