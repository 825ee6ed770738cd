import subprocess
import sys
from pathlib import Path

import pytest

from tests.gui.walk.walker import CONDITIONS


@pytest.mark.parametrize("condition", CONDITIONS)
def test_every_screen_is_named_legible_whole_french_and_reached_by_tab(condition):
    walk = subprocess.run(
        [sys.executable, "-m", "tests.gui.walk", condition],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=900,
    )
    assert walk.returncode == 0 and walk.stdout.endswith(", 0 faults\n"), walk.stdout or walk.stderr[-3000:]
