import re

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTextBrowser

from sacre_desktop.gui import manual
from sacre_desktop.locations import resource

RED = "#ff0000"


def test_every_picture_that_the_manual_names_is_shipped():
    named = re.findall(r"!\[[^]]*]\(([^)]+)\)", resource("manual", "index.md").read_text(encoding="utf-8"))
    assert [name for name in named if QImage(str(resource("manual", name))).isNull()] == []


def test_a_wide_picture_fits_the_page_and_a_chapter_is_a_click_away(gm, tmp_path, monkeypatch):
    picture = QImage(3000, 1500, QImage.Format.Format_RGB32)
    picture.fill(RED)
    picture.save(str(tmp_path / "large.png"))
    (tmp_path / "index.md").write_text("## Un\n\n![Large](large.png)\n\n## Deux\n\n" + "Texte.\n\n" * 60)
    monkeypatch.setattr(manual, "resource", lambda folder, name: tmp_path / name)
    gm.menu("Aide", "Manuel")
    pages = gm.find("Texte du manuel", QTextBrowser)

    def middle():
        return pages.grab().toImage().pixelColor(pages.rect().center()).name()

    assert (middle(), pages.horizontalScrollBar().maximum()) == (RED, 0)
    gm.click("Deux")
    assert middle() != RED
