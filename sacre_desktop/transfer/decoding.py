"""Bytes to text. A spreadsheet's CSV does not say which encoding it is in."""

import json
import re
from contextlib import suppress

from ..rules.base.refusal import Refusal

_LEGACY = ("cp1252", "mac_roman", "cp850", "iso8859_15")
"""Excel's « CSV », « CSV (Macintosh) » and « CSV (DOS) », then Latin-9. The first wins a tie."""
_FRENCH = re.compile(r"[àâçéèêëîïôùûüœæ«»…–—€•°×“”\xa0]|(?<![a-zà-ÿ])[ÀÂÇÉÈÊÎÔŒ]|’")
_SAMPLE_BYTES = 2**20
_ACCENT_IN_UTF8 = re.compile(rb"\xc3[\xa0-\xbc]|\xe2\x80\x99")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
NOT_A_TABLE = "Ce fichier n’est ni un tableau (CSV, TSV, xlsx, ods) ni un export du Sacre."


def decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _legacy(data, encoding, error.start)
    if text.startswith("%PDF") or (encoding != "utf-8-sig" and _NOT_TEXT.search(text, 0, 1024)):
        raise Refusal(NOT_A_TABLE)
    # DOS programs end a file with Ctrl+Z, and a file that was pasted into another keeps its mark.
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _legacy(data: bytes, announced: str, fault: int) -> str:
    if _NOT_TEXT.search(data[:1024].decode("latin-1")):
        raise Refusal(NOT_A_TABLE if announced == "utf-8" else "Ce fichier est abîmé, ou n’est pas un tableau.")
    if announced == "utf-8-sig" or _ACCENT_IN_UTF8.search(data):
        line = data.count(b"\n", 0, fault) + 1
        raise Refusal(f"Ligne {line} : le fichier mélange deux encodages. Enregistrez-le de nouveau en « CSV UTF-8 ».")
    sample = data[fault : fault + _SAMPLE_BYTES]
    before = data[max(0, fault - 1) : fault]
    scores = {name: len(_FRENCH.findall((before + sample).decode(name, "ignore"))) for name in _LEGACY}
    for name in sorted(_LEGACY, key=lambda name: -scores[name]):
        with suppress(UnicodeDecodeError):
            return data.decode(name)
    raise Refusal(NOT_A_TABLE)
