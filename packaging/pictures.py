"""Redraw the manual's pictures and the README's screenshot from the demo. Run by `packaging/run.py pictures`."""

import math
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QPoint, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QLabel

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from sacre_desktop.gui.core.context import CAMPAIGN, PREP
from sacre_desktop.gui.features.odds import automatic
from sacre_desktop.gui.features.safety.background import wait_for_background
from sacre_desktop.gui.features.transfer.entry import open_import
from sacre_desktop.gui.theme import theme
from sacre_desktop.rules.model.bestiary import Encounter
from sacre_desktop.rules.model.scenario import PageText
from sacre_desktop.storage import backups
from tests.gui.driver import GameMaster

ROOT = Path(__file__).resolve().parent.parent
MANUAL = ROOT / "resources" / "manual" / "pictures"
README = ROOT / "docs" / "pictures" / "combat.png"
SCREEN = ROOT / "tests" / "gui" / "screen.json"
MANUAL_SIZE, README_SIZE = (1366, 740), (1366, 768)
CAMPAIGN_NAME, SHOWN_HOME = "Les Sceaux perdus", "/home/mj"
PATIENCE_SECONDS, PREVIEW_SECONDS = 300, 0.6
FLAT_PIXELS, SHADE_APART = 1500, 10
BESTIARY = """Nom;PV;End;PB;Ini;Arme;Étiquettes;Notes
Bandit;9;6;3;5;Épée courte;;Un vétéran du gué
Gobelin;5;2;0;9;Dague;;Fuit dès qu’il est blessé
Araignée géante;12;4;2;11;Crochets 1d6+1;;Tombe du plafond
Goule;10;5;0;6;Griffes 2d4;mort-vivant;
Diablotin;6;3;1;14;Crachat 1d6 (distance);démon;
Troll des marais;30;12;4;2;Massue 2d6;;Craint le feu
"""


def index(gm: GameMaster) -> None:
    gm.window.switch_to(Campaign.create(gm.path.with_name("Ma campagne.sacre"), "Ma campagne"))


def creation(gm: GameMaster) -> None:
    gm.press("F5")
    gm.click("Créer un personnage")
    gm.click("Femme")
    gm.enter("Maëlis", 5, "")
    gm.click("Jade")


def fiche(gm: GameMaster) -> None:
    gm.press("F5")
    gm.click("Borin")


def combat(gm: GameMaster) -> None:
    gm.press("F6", "A")
    gm.enter(10, 4, 6)
    assert "Aldric attaque" in gm.text(), "The exchange should be waiting for its critical's row."


def magie(gm: GameMaster) -> None:
    gm.press("F6", "N", "N", "N", "R", "Down")


def situations(gm: GameMaster) -> None:
    gm.press("F6", "J")
    gm.type("es 18")
    gm.press("Tab")
    gm.type("2d6")


def preparation(gm: GameMaster) -> None:
    gm.go(PREP, next(iter(gm.state.all(Encounter))).id)
    gm.press("F9")
    wait_until(gm, lambda: "Arrêter" not in gm.text())


def echanges(gm: GameMaster) -> None:
    gm.press("F7", "Ctrl+B")
    table = gm.path.with_name("Bestiaire.csv")
    table.write_text(BESTIARY, encoding="utf-8")
    open_import(gm.context, table)


def campagne(gm: GameMaster) -> None:
    gm.context.preferences.set(automatic.PREFERENCE, True)
    gm.go(CAMPAIGN, "rulings")
    wait_until(gm, lambda: "%" in gm.find("Effets : Tout compte", QLabel).text())
    gm.context.preferences.set(automatic.PREFERENCE, False)


def groupe(gm: GameMaster) -> None:
    gm.press("F5", "G")


def scenario(gm: GameMaster) -> None:
    gm.go(PREP, max(gm.state.all(PageText), key=lambda page: len(page.text)).id)


def improviser(gm: GameMaster) -> None:
    gm.press("F7")
    gm.palette("rencontre en forêt")
    gm.enter(6, 2, 2)
    wait_until(gm, lambda: "Cette rencontre est" in gm.text())


def maison(gm: GameMaster) -> None:
    gm.menu("Fichier", "Contenu tout prêt…")
    gm.press("Enter")
    gm.go(CAMPAIGN, "items")
    gm.click("Potion de soin", double=True)


def chronique(gm: GameMaster) -> None:
    gm.go(CAMPAIGN, "chronicle")


def papier(gm: GameMaster) -> None:
    gm.press("F5", "Ctrl+P")
    gm.click("Le groupe")


def sauvegardes(gm: GameMaster) -> None:
    for age in (timedelta(days=7, minutes=95), timedelta(minutes=30), timedelta(minutes=15)):
        backups.take(gm.path, backups.local_root(), datetime.now() - age)
        gm.press("N")
    gm.menu("Fichier", "Sauvegardes…")
    wait_until(gm, lambda: "Cet ordinateur" in gm.text())


SCENES = (
    index,
    creation,
    fiche,
    groupe,
    combat,
    magie,
    situations,
    scenario,
    improviser,
    preparation,
    echanges,
    campagne,
    maison,
    chronique,
    papier,
    sauvegardes,
)


def wait_until(gm: GameMaster, ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not ready():
        if time.monotonic() > deadline:
            sys.exit(f"Still waiting, on this screen:\n{gm.text()}")
        time.sleep(0.1)
        gm.settle()


def photograph(gm: GameMaster) -> QImage:
    """The dialog in front; or else the window, with any flyout that is over it."""
    ready = time.monotonic() + PREVIEW_SECONDS
    wait_until(gm, lambda: time.monotonic() > ready)
    for label in gm.window.findChildren(QLabel):
        label.setText(label.text().replace(str(gm.path.parent), SHOWN_HOME))
    image: QImage = (gm.dialog or gm.window).grab().toImage()
    if flyout := QApplication.activePopupWidget():
        with QPainter(image) as painter:
            painter.drawPixmap(gm.window.mapFromGlobal(flyout.mapToGlobal(QPoint())), flyout.grab())
    return image


def with_256_colors(image: QImage) -> QImage:
    """A third of the size. Qt's own palette would change the theme's colours, so the commonest are kept exactly."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    palette: list[int] = []
    for color, pixels in Counter(memoryview(image.constBits()).cast("I")).most_common():
        is_new = (math.dist(color.to_bytes(4), kept.to_bytes(4)) > SHADE_APART for kept in palette)
        if len(palette) < 256 and (pixels > FLAT_PIXELS or all(is_new)):
            palette.append(color)
    return image.convertToFormat(QImage.Format.Format_Indexed8, palette)


def draw(scene: Callable[[GameMaster], None], home: Path, look: str, size: tuple[int, int], target: Path) -> None:
    home.mkdir()
    for name in ("HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        os.environ[name] = str(home)
    with Campaign.create(home / f"{CAMPAIGN_NAME}.sacre", CAMPAIGN_NAME) as campaign:
        build_demo(campaign)
    gm = GameMaster(campaign.path)
    theme.apply(look, 100)
    gm.window.resize(*size)
    scene(gm)
    target.parent.mkdir(parents=True, exist_ok=True)
    if not with_256_colors(photograph(gm)).save(str(target), quality=0):
        sys.exit(f"Could not write {target}.")
    gm.quit()
    wait_for_background()
    print(f"{target.relative_to(ROOT)}: {target.stat().st_size // 1024} KiB")


def say_unless_offscreen_noise(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


def main(names: list[str]) -> None:
    scenes = {scene.__name__: scene for scene in SCENES}
    if unknown := set(names) - set(scenes):
        sys.exit(f"No picture named {', '.join(sorted(unknown))}. There are: {', '.join(scenes)}.")
    qInstallMessageHandler(say_unless_offscreen_noise)
    QApplication(["sacre", "-platform", f"offscreen:configfile={os.path.relpath(SCREEN)}"])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name in dict.fromkeys(names or scenes):
            for look, folder in (("light", MANUAL), ("dark", MANUAL / "dark")):
                draw(scenes[name], Path(scratch, f"{name}-{look}"), look, MANUAL_SIZE, folder / f"{name}.png")
            if name == "combat":
                draw(combat, Path(scratch, "readme"), "dark", README_SIZE, README)


if __name__ == "__main__":
    main(sys.argv[1:])
