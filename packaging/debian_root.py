"""A minimal Debian in a folder, and commands run inside it. Needs root."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from system_libraries import SetupError, install_packages

# Every mount is made in a namespace of the command's own, so none outlives it. The system's /dev is never lent:
# debootstrap makes the few devices that programs need. Wine counts the processors in /sys.
_OWN_MOUNTS = ("unshare", "--mount", "--propagation=private")
_ENTER = """
set -e
mount -t proc proc "$0/proc"
mount -t tmpfs tmpfs "$0/dev/shm"
mkdir -p "$0/sys/devices/system/cpu"; mount --bind -o ro /sys/devices/system/cpu "$0/sys/devices/system/cpu"
if [ -d /tmp/.X11-unix ]; then mkdir -p "$0/tmp/.X11-unix"; mount --bind -o ro /tmp/.X11-unix "$0/tmp/.X11-unix"; fi
exec chroot "$0" "$@"
"""
_START_NO_SERVICE = "#!/bin/sh\nexit 101\n"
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
        self.delete()
        bootstrap = [*_OWN_MOUNTS, "debootstrap", "--variant=minbase", suite, str(self.folder)]
        subprocess.run(bootstrap, stdout=sys.stderr, check=True)
        policy = self.folder / "usr/sbin/policy-rc.d"
        policy.write_text(_START_NO_SERVICE)
        policy.chmod(0o755)

    def delete(self) -> None:
        for root in Path("/proc").glob("[0-9]*/root"):
            with suppress(OSError):
                if root.readlink() == self.folder.resolve():
                    raise SetupError(f"Le processus {root.parent.name} tourne encore dans {self.folder}.")
        # The table writes a space as \040.
        inside = f"{self.folder.resolve()}/".replace(" ", r"\040")
        if f" {inside}" in Path("/proc/self/mounts").read_text():
            raise SetupError(f"Un dossier est monté dans {self.folder}. Démontez-le, puis relancez.")
        shutil.rmtree(self.folder, ignore_errors=True)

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
        enter = ["/usr/bin/env", f"PATH={_VARIABLES['PATH']}", *_OWN_MOUNTS, "sh", "-c", _ENTER, str(self.folder)]
        return [*enter, "env", "--ignore-environment", f"--chdir={cwd}", *settings, *inside]
