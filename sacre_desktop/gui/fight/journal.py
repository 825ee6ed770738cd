"""The fight's log, under the step that the GM has to type again after « Revenir ici »."""

from sacre_desktop.campaign import LogEntry
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.log_view import LogView
from sacre_desktop.gui.span_text import SpanLabel
from sacre_desktop.gui.widgets import Button, Card
from sacre_desktop.text.history import dice_lines
from sacre_desktop.text.log import Span


class Journal(Card):
    """Each new step pushes the undone lines further down, so the next of them is also pinned on top."""

    def __init__(self, context: Context) -> None:
        super().__init__(title="Journal", spacing=4)
        self.log, self._next = LogView(context), SpanLabel()
        self._dismiss = Button("Ne plus rappeler", lambda: self._pin([]), "flat")
        self._fight: int | None = None
        self._to_retype: list[LogEntry] = []
        self._newest = 0
        self.header.addWidget(self._dismiss)
        self.body.addWidget(self._next)
        self.body.addWidget(self.log, 1)
        self.body.setContentsMargins(14, 10, 8, 6)
        self.log.rewound.connect(self._pin)
        self._pin([])

    def refresh(self, fight: int) -> None:
        self.log.follow(fight)
        if fight != self._fight:
            self._fight = fight
            self._pin([])
        elif self._to_retype:
            self._pin(self._still_to_retype())

    def _still_to_retype(self) -> list[LogEntry]:
        left = self._to_retype
        for entry in reversed(self.log.entries):
            if not entry.undone and (entry.id > self._newest or entry.id >= left[0].id):
                is_new = entry.id > self._newest
                same = [i for i, old in enumerate(left) if old.id == entry.id or (is_new and old.title == entry.title)]
                left = left[same[0] + 1 :] if same else left
            if not left:
                break
        return left

    def _pin(self, entries: list[LogEntry]) -> None:
        self._to_retype = entries
        self._newest = max(self._newest, *(entry.id for entry in self.log.entries), 0)
        self._dismiss.setVisible(bool(entries))
        heading = Span(f"À retaper ({len(entries)}) : ", "accent")
        self._next.show_lines([(heading, Span(entries[0].title)), *dice_lines(entries[0].lines)] if entries else [])
