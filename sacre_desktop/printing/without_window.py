"""Qt for a process that draws pages and opens no window."""

import os
import sys

from PySide6.QtGui import QGuiApplication


def start_qt() -> None:
    if not QGuiApplication.instance():
        if sys.platform == "linux":
            # Under cron or ssh, Qt would switch to it by itself, with a warning in English.
            os.environ["LC_ALL"] = "C.UTF-8"
        # Windows and macOS need no display, and only their own platform knows the system's fonts.
        QGuiApplication(["sacre", *(() if sys.platform in ("win32", "darwin") else ("-platform", "offscreen"))])
