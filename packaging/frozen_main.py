"""The script that PyInstaller turns into the `sacre` program."""

import multiprocessing
import os
import sys


def spare_other_programs() -> None:
    """The PDF reader or file manager that the app opens must load the system's libraries, not the bundle's."""
    os.environ.pop("QT_PLUGIN_PATH", None)
    os.environ.pop("QML2_IMPORT_PATH", None)
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
        # So that the app's own workers set it again for themselves.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    # The simulator's workers start this same program again.
    multiprocessing.freeze_support()
    spare_other_programs()
    from sacre_desktop.cli import main

    sys.exit(main())
