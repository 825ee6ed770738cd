"""A fight or a fact of the chronicle, on screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.history.log_view import LogView
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import Button, Card, Dialog, label, named, row
from sacre_desktop.gui.widgets.icons import icon_pixmap
from sacre_desktop.gui.widgets.span_text import SpanLabel
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.text.chronicle import Passage


def mark(name: str, top: int) -> QLabel:
    """Makes the icon that stands before an entry, `top` pixels down."""
    made = QLabel()
    made.setPixmap(icon_pixmap(name, "accent"))
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    made.setContentsMargins(0, theme.px(top), 0, 0)
    return made


class PassageView(QWidget):
    """Built again after a change of theme. A fight has its figures folded under it, and opens its journal."""

    def __init__(self, passage: Passage, context: Context) -> None:
        super().__init__()
        told, figures = SpanLabel(), SpanLabel()
        body: QWidget = told
        if (fight := passage.fight) is not None:
            body = Card(told, figures, title=passage.title, spacing=6)
            body.header.addWidget(label(passage.aside, "small"))
            figures.hide()
            if passage.figures:
                fold = Button("Détails", lambda: figures.show_lines(passage.figures * figures.isHidden()), "link")
                body.header.addWidget(named(fold, f"Détails : {passage.title}"))
            journal = Button("Journal", lambda: open_journal(context, fight, passage.title), "link")
            body.header.addWidget(named(journal, f"Journal : {passage.title}"))
        row(mark(passage.icon, 1 if fight is None else 15), (body, 1), spacing=12, on=self)
        told.show_lines(passage.lines)


def open_journal(context: Context, fight: Id, name: str) -> None:
    log = LogView(context)
    order = label("Du dernier coup au premier.", "small")
    dialog = Dialog(context.window, name, order, (log, 1), accept="Fermer", cancel="")
    dialog.fit_in_window(680, 640)
    dialog.open()
    log.follow(fight)
