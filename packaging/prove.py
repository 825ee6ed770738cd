"""Install each installer of dist/, do the main job with it, and uninstall it. Run by `packaging/run.py prove`."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

from debian_root import DebianRoot, require_root
from installers import ARCHIVE, DIST, WINDOWS_INSTALLER, deb_path
from main_job import CAMPAIGN, Program, do_main_job, require, wait_until
from system_libraries import SetupError
from virtual_screen import virtual_screen
from window_job import do_window_job


def built(installer: Path) -> Path:
    require(installer.is_file(), f"{installer} is missing: run `package` first.")
    return installer


def do_both_jobs(program: Program, window: Program | None = None) -> None:
    do_main_job(program)
    do_window_job(program, window or program)


def prove_archive() -> None:
    with tempfile.TemporaryDirectory() as name, tarfile.open(built(DIST / ARCHIVE)) as archive:
        scratch = Path(name)
        archive.extractall(scratch / "Mes jeux", filter="data")
        do_both_jobs(Program([str(scratch / "Mes jeux" / "le-sacre" / "sacre")], scratch))
    print(f"{ARCHIVE} did the main job once unpacked.")


def prove_deb() -> None:
    require_root()
    deb = built(deb_path())
    suite = os.environ.get("SACRE_DEBIAN", "bookworm")
    debian = DebianRoot(Path(tempfile.mkdtemp(prefix="le-sacre-debian-")))
    try:
        debian.create(suite)
        debian.install_file(deb)
        libraries = "find /usr/lib/le-sacre -name '*.so*' | LD_LIBRARY_PATH=/usr/lib/le-sacre/_internal xargs ldd"
        linked = subprocess.run(debian.command(["sh", "-c", libraries]), capture_output=True, text=True, check=True)
        missing = {line.strip() for line in linked.stdout.splitlines() if "not found" in line}
        require(not missing, f"The package lacks dependencies: {missing}")
        home = debian.folder / "root"
        do_both_jobs(Program(debian.command(["sacre"], cwd="/root"), home))
        debian.apt_get("purge", "le-sacre")
        left = list(debian.folder.glob("usr/**/*sacre*"))
        require(not left and (home / CAMPAIGN).is_file(), f"Uninstalling left {left}, or took the campaign.")
    finally:
        debian.delete()
    print(f"{deb.name} installed in a clean Debian {suite}, did the main job and uninstalled.")


def prove_windows_installer() -> None:
    folder = Path(os.environ["LOCALAPPDATA"], "Programs", "Le Sacre")
    shortcut = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", "Le Sacre.lnk")
    require(not shortcut.exists(), "Le Sacre is installed for this user, and the proof would uninstall it.")
    opening = ["reg", "query", r"HKCU\Software\Classes\LeSacre.Campagne\shell\open\command"]
    # The second time is an update.
    for _ in range(2):
        subprocess.run([built(DIST / WINDOWS_INSTALLER), "/S"], check=True)
    require(shortcut.is_file(), "The Start menu has no entry.")
    require(b"Le Sacre.exe" in _output(opening), ".sacre files are not tied to the app.")
    # In the program's own folder, which is the worst place for a user to keep a campaign.
    work = folder / "Mes campagnes"
    work.mkdir(exist_ok=True)
    do_both_jobs(Program([str(folder / "sacre.exe")], work), Program([str(folder / "Le Sacre.exe")], work))
    subprocess.run([folder / "uninstall.exe", "/S"], check=True)
    # It goes on from a copy of itself, and deletes the original last.
    wait_until(lambda: not (folder / "uninstall.exe").exists(), "The uninstaller did not finish.")
    require(not shortcut.exists() and not _output(opening).count(b".exe"), "The menu entry or file type is left.")
    require(
        list(folder.iterdir()) == [work] and (work / CAMPAIGN).is_file(), "Files are left, or the campaign is gone."
    )
    shutil.rmtree(folder)
    print(f"{WINDOWS_INSTALLER} installed, updated, did the main job and uninstalled.")


def _output(command: Sequence[str]) -> bytes:
    return subprocess.run(command, capture_output=True, check=False).stdout


if __name__ == "__main__":
    if sys.platform == "win32":
        prove_windows_installer()
    elif sys.platform == "darwin":
        sys.exit("A disk image installs nothing: `package` has already tried the app that it holds.")
    else:
        try:
            with virtual_screen():
                prove_archive()
                prove_deb()
        except SetupError as error:
            sys.exit(str(error))
