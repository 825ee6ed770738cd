"""The script that PyInstaller turns into the `sacre` program."""

import multiprocessing
import sys

if __name__ == "__main__":
    # The simulator's workers start this same program again.
    multiprocessing.freeze_support()
    from sacre_desktop.cli import main

    sys.exit(main())
