"""Rewrite packaging/locks/ from pyproject.toml, for every system and every Python from 3.11 on. Needs `uv`."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADER = "# Written by packaging/lock.py.\n"


def pins(*extras: str) -> list[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--universal", "--quiet"]
    command += ["--python-version=3.11", "--no-header", "--no-annotate", *(f"--extra={extra}" for extra in extras)]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def write(group: str, lines: list[str]) -> None:
    (ROOT / "packaging" / "locks" / f"{group}.txt").write_text(HEADER + "\n".join(lines) + "\n", newline="\n")


if __name__ == "__main__":
    app = pins()
    write("app", app)
    for extra in ("test", "lint", "bundle"):
        write(extra, [line for line in pins(extra) if line not in app])
