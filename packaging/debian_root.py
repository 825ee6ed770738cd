"""A minimal Debian in a folder, and commands run inside it. Needs root."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from system_libraries import SetupError, install_packages

# The mounts are made in a namespace of the command's own, so none outlives it and the folder can always be deleted.
_ENTER = """
set -e
mount -t proc proc "$0/proc"
mount --rbind /dev "$0/dev"
if [ -d /tmp/.X11-unix ]; then mkdir -p "$0/tmp/.X11-unix"; mount --bind /tmp/.X11-unix "$0/tmp/.X11-unix"; fi
exec chroot "$0" "$@"
"""
_VARIABLES = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root", "LANG": "C.UTF-8"}


def require_root() -> None:
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        raise SetupError("Cette commande installe un Debian dans un dossier : il faut être root, sous Debian.")


class DebianRoot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def create(self, suite: str) -> None:
        if not shutil.which("debootstrap"):
            install_packages("Il manque debootstrap.", ["debootstrap", "debian-archive-keyring"])
        shutil.rmtree(self.folder, ignore_errors=True)
        subprocess.run(["debootstrap", "--variant=minbase", suite, str(self.folder)], stdout=sys.stderr, check=True)

    def apt_get(self, *arguments: str) -> None:
        command = ["apt-get", "-qq", "-y", "--no-install-recommends", *arguments]
        subprocess.run(self.command(command, {"DEBIAN_FRONTEND": "noninteractive"}), stdout=sys.stderr, check=True)

    def install_file(self, deb: Path) -> None:
        shutil.copy(deb, self.folder / "tmp")
        self.apt_get("install", f"/tmp/{deb.name}")

    def command(self, inside: Sequence[str], variables: Mapping[str, str] | None = None, cwd: str = "/") -> list[str]:
        """The command line that runs `inside` in this Debian, on the caller's X display if there is one."""
        inherited = {name: os.environ[name] for name in ("DISPLAY", "http_proxy") if name in os.environ}
        settings = [f"{name}={value}" for name, value in {**_VARIABLES, **inherited, **(variables or {})}.items()]
        enter = ["unshare", "--mount", "sh", "-c", _ENTER, str(self.folder)]
        return [*enter, "env", "--ignore-environment", f"--chdir={cwd}", *settings, *inside]
