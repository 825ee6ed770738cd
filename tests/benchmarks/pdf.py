"""`sacre pdf` on one hero, against dungeonsheets' `makesheets` on one character: both as whole processes."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from functools import partial
from pathlib import Path

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from tests.benchmarks.report import Row
from tests.benchmarks.timing import best_of_each

VERSION = "0.19.0"
RIVAL = Path(__file__).parents[2] / "build" / f"dungeonsheets-{VERSION}"
PROGRAMS = RIVAL / ("Scripts" if os.name == "nt" else "bin")
ROUNDS = 5
# With no spells, makesheets fills two pages. Where it finds pdflatex it typesets a third, which flatters us.
FIGHTER = f"""dungeonsheets_version = "{VERSION}"
name = "Aldric"
classes, levels = ["Fighter"], [1]
race, background, alignment = "Human", "Soldier", "Lawful good"
hp_max = 12
strength, dexterity, constitution, intelligence, wisdom, charisma = 15, 13, 14, 8, 12, 10
weapons, armor = ["longsword"], "leather armor"
"""


def measure() -> list[Row]:
    if not shutil.which("pdftk"):
        print("Skipped: makesheets needs pdftk (Debian's pdftk-java), which is not installed.", file=sys.stderr)
        return []
    _install_rival()
    with tempfile.TemporaryDirectory() as folder:
        with Campaign.create(Path(folder, "demo.sacre"), "Démonstration") as campaign:
            build_demo(campaign)
        Path(folder, "fighter.py").write_text(FIGHTER, encoding="utf-8")
        ours = [sys.executable, "-m", "sacre_desktop", "pdf", "--campaign", "demo.sacre", "--out", "hero.pdf", "Aldric"]
        theirs = [PROGRAMS / "makesheets", "fighter.py"]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        run = partial(subprocess.run, cwd=folder, env=environment, check=True, capture_output=True)
        times = best_of_each(partial(run, ours), partial(run, theirs), rounds=ROUNDS)
        assert Path(folder, "hero.pdf").is_file() and any(Path(folder).glob("fighter*.pdf"))
    return [Row("`sacre pdf`, one sheet, whole process", f"`makesheets` of dungeonsheets {VERSION}", *times, "s", 0.7)]


def _install_rival():
    """Once, in an environment of its own."""
    complete = RIVAL / "complete"
    if not complete.exists():
        print(f"Installing dungeonsheets in {RIVAL}.", file=sys.stderr)
        venv.create(RIVAL, clear=True, symlinks=os.name != "nt")
        pip = [sys.executable, "-m", "pip", "--python", RIVAL]
        subprocess.run([*pip, "install", "--quiet", "--compile", f"dungeonsheets=={VERSION}"], check=True)
        complete.touch()
