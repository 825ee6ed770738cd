"""Build dist/le-sacre, a folder that runs without Python, then prove it. Run by `packaging/run.py bundle`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bundled_licences import write_licences

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD, FOLDER = ROOT / "build", ROOT / "dist" / "le-sacre"
ICON = ROOT / "resources" / "icon.svg"
HERO = {
    "name": "Sélène",
    "sex": "f",
    "race": "Austriens",
    "guild": "Jade",
    "rolls": {"F": 4, "End": 15, "Ini": 1, "T": 16, "PV": 11, "Es": 11, "Pr": 7, "PB": 7},
    "buy": ["Arc long", "Armure de cuir"],
}
HERO_VD = 10 + 11 + 3 + 3
WORKBOOK = ROOT / "tests" / "samples" / "bestiary.xlsx"
FIGHT = ROOT / "tests" / "cases" / "basic-win-loss-tie.json"
RUNS = 400


def draw_icons() -> None:
    BUILD.mkdir(exist_ok=True)
    for name, size in (("icon.ico", 256), ("icon.icns", 512)):
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            QSvgRenderer(str(ICON)).render(painter)
        if not image.save(str(BUILD / name)):
            sys.exit(f"Could not write {name}.")


def freeze() -> None:
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={FOLDER.parent}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, str(PACKAGING / "sacre.spec")], check=True)


def add_desktop_files() -> None:
    if sys.platform == "linux":
        shutil.copytree(PACKAGING / "linux", FOLDER, dirs_exist_ok=True)
        shutil.copy(ICON, FOLDER / "le-sacre.svg")
    elif sys.platform == "win32":
        shutil.copytree(PACKAGING / "windows", FOLDER, dirs_exist_ok=True)


def prove() -> None:
    """Work with the bundle alone: in an empty folder, with no Python on the PATH."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = dict.fromkeys(("HOME", "USERPROFILE", "PATH", "TEMP"), scratch)
        environment |= {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}

        def sacre(*arguments: str, campaign: bool = True) -> bytes:
            command = [str(FOLDER / "sacre"), *arguments, *(("--campaign", "preuve.sacre") if campaign else ())]
            return subprocess.run(command, cwd=scratch, env=environment, stdout=subprocess.PIPE, check=True).stdout

        Path(scratch, "choix.json").write_text(json.dumps(HERO), encoding="utf-8")
        sheet = json.loads(sacre("create", "choix.json"))
        if (sheet["name"], sheet["stats"]["VD"]) != (HERO["name"], HERO_VD):
            sys.exit(f"The bundle made a wrong sheet: {sheet}")
        sacre("pdf", "--out", "fiche.pdf")
        pdf = Path(scratch, "fiche.pdf").read_bytes()
        if not pdf.startswith(b"%PDF") or b"SourceSansPro" not in pdf:
            sys.exit("The bundle's PDF is not a PDF, or lacks the app's font.")
        # These two start the bundle again, as worker processes.
        sacre("import", str(WORKBOOK))
        odds = json.loads(sacre("simulate", str(FIGHT), "--runs", str(RUNS), "--seed", "1", campaign=False))
        if not json.loads(sacre("show"))["bestiary"] or odds["runs"] != RUNS:
            sys.exit("The bundle imported no creature, or did not finish its simulation.")


if __name__ == "__main__":
    if sys.platform == "linux" and " (" in str(ROOT):
        sys.exit(f"PyInstaller misreads ldd on a path with a parenthesis: build from another folder than {ROOT}.")
    draw_icons()
    freeze()
    add_desktop_files()
    write_licences(FOLDER)
    prove()
    size = sum(file.lstat().st_size for file in FOLDER.rglob("*")) // 2**20
    print(f"{FOLDER} ({size} MiB) made a character and a PDF, read a workbook and simulated a fight.")
