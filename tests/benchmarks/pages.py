"""a page of a 60-hero PDF, against a page of a 6-hero one: from the campaign in memory to the file's bytes."""

from datetime import date
from functools import partial

from PySide6.QtGui import QGuiApplication

from sacre_desktop.printing import documents
from sacre_desktop.printing.pages import Format
from sacre_desktop.printing.pdf import pdf_bytes
from tests.benchmarks.report import Row
from tests.benchmarks.timing import best_of_each
from tests.printing.scenes import bare, with_hero

FEW, MANY = 6, 60
ROUNDS = 5


def _party(size):
    state = bare()
    for count in range(size):
        state, _ = with_hero(state, name=f"Héroïne {count}", guild=state.book.guilds[count % FEW].key)
    return state


def _print(state):
    """As many pages on both sides, since the best of several short runs would flatter the short one."""
    heroes = [hero.id for hero in state.party()]
    for _ in range(MANY // len(heroes)):
        pages = documents.sheets(state, heroes).pages(state, Format.A4, date.today())
        assert len(pages) == len(heroes)
        pdf_bytes(pages, Format.A4, "Fiches")


def measure() -> list[Row]:
    if not QGuiApplication.instance():
        QGuiApplication(["sacre", "-platform", "offscreen"])
    few, many = best_of_each(partial(_print, _party(FEW)), partial(_print, _party(MANY)), rounds=ROUNDS)
    return [Row("a page of a 60-hero PDF", "a page of a 6-hero one", many / MANY * 1000, few / MANY * 1000, "ms", 1.2)]
