"""A picker that takes a number before the name: « 5 band »."""

import re

from sacre_desktop.gui.widgets.picker import Picker
from sacre_desktop.gui.widgets.top_row import AZERTY_DIGITS

# On AZERTY a count may be made of letters too (é for 2), and then it takes a space to tell it from a name.
_COUNT = re.compile(r"\s*(?:([0-9&é\"'(\-è_çà§!]{1,6})(?:\s+|$)|([0-9&\"(\-_§!]{1,6}))")


class CountingPicker(Picker):
    def query(self) -> str:
        typed = self.field.text()
        match = _COUNT.match(typed)
        return typed[match.end() if match else 0 :].strip()

    def count(self) -> int | None:
        match = _COUNT.match(self.field.text())
        return int((match[1] or match[2]).translate(AZERTY_DIGITS)) if match else None
