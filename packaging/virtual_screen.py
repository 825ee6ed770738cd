"""An X display of the proof's own, so that the keys it presses never reach the user's desktop."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from system_libraries import install_packages

_PACKAGES = {"Xvfb": "xvfb", "openbox": "openbox", "xdotool": "xdotool"}


@contextmanager
def virtual_screen() -> Iterator[None]:
    """`DISPLAY` names it from then on."""
    if missing := [package for program, package in _PACKAGES.items() if not shutil.which(program)]:
        install_packages("Il manque un écran virtuel.", missing)
    with ExitStack() as running:

        def start(*command: str) -> subprocess.Popen[bytes]:
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            running.enter_context(process)
            running.callback(process.terminate)
            return process

        server = start("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset", "-nolisten", "tcp")
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        # Without a window manager, no window is given the keyboard.
        start("openbox", "--sm-disable")
        yield
