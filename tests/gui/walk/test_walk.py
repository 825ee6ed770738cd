import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("arguments", ["laptop-crowded", "scaled-crowded", "laptop fight"])
def test_every_screen_is_named_legible_whole_french_and_reached_by_tab(arguments):
    """To save time, only the fight is also walked at the normal size; `laptop` alone walks everything."""
    walk = subprocess.run(
        [sys.executable, "-m", "tests.gui.walk", *arguments.split()],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=900,
    )
    assert walk.returncode == 0 and walk.stdout.endswith(", 0 faults\n"), walk.stdout or walk.stderr[-3000:]
