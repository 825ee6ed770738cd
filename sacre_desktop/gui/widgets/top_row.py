"""The top row of an AZERTY keyboard, which gives its digits only with Shift."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

# The 6 and 8 keys give § and ! on Belgian and Apple keyboards.
AZERTY_DIGITS = str.maketrans("&é\"'(-è_çà§!", "123456789068")
_CODES = {"win32": range(2, 12), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)}.get(sys.platform, range(10, 20))
TOP_ROW = dict(zip("1234567890", _CODES, strict=True))
"""The code of each digit's key, which is the same in every layout: macOS's virtual key, elsewhere the scan code."""


def top_row_digit(event: QKeyEvent) -> str:
    """The digit on the AZERTY key that was pressed without Shift, else "".

    The key decides, so the keypad's minus and QWERTY's are never a 6. An on-screen keyboard names no key: there the
    character decides, and `-` stays a minus.
    """
    typed = event.text()
    digit = typed.translate(AZERTY_DIGITS)
    if digit == typed or digit not in TOP_ROW or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return ""
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return digit if code == TOP_ROW[digit] or (not code and typed != "-") else ""


def typed_digit(event: QKeyEvent) -> str:
    """The digit that a key stands for on any keyboard, else ""."""
    return event.text() if event.text() in TOP_ROW else top_row_digit(event)


def retyped(event: QKeyEvent, text: str) -> QKeyEvent:
    """The same key press, giving another character."""
    return QKeyEvent(event.type(), ord(text), Qt.KeyboardModifier.NoModifier, text, event.isAutoRepeat())
