"""Find the Linux libraries that Qt really lacks, which its own error message gets wrong, and have them installed."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

_ALWAYS = ("lib/libQt6Widgets.so.6", "lib/libQt6Svg.so.6", "lib/libQt6PrintSupport.so.6")
# Debian names a library's package after its file, except for these.
_IRREGULAR = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libgobject-2.0.so.0": "libglib2.0-0",
    "libgio-2.0.so.0": "libglib2.0-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libz.so.1": "zlib1g",
    "libgcc_s.so.1": "libgcc-s1",
    "libbrotlidec.so.1": "libbrotli1",
}
_ARCH = {
    "libxcb-cursor": "xcb-util-cursor",
    "libxcb-icccm": "xcb-util-wm",
    "libxcb-image": "xcb-util-image",
    "libxcb-keysyms": "xcb-util-keysyms",
    "libxcb-render-util": "xcb-util-renderutil",
    "libxcb-util": "xcb-util",
    "libxkbcommon-x11": "libxkbcommon-x11",
    "libxkbcommon": "libxkbcommon",
    "libEGL": "libglvnd",
    "libGL": "libglvnd",
    "libfontconfig": "fontconfig",
}


class SetupError(Exception):
    """The launcher cannot go on. The message is French, and says what to do."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def missing_libraries(qt: Path, platform: str) -> list[str]:
    files = [qt / name for name in (*_ALWAYS, f"plugins/platforms/libq{platform}.so")]
    if not shutil.which("ldd"):
        return []
    command = ["ldd", *(str(file) for file in files if file.exists())]
    report = subprocess.run(command, capture_output=True, env={**os.environ, "LC_ALL": "C"}, check=False).stdout
    return sorted(set(re.findall(r"(\S+) => not found", report.decode(errors="replace"))))


def debian_package(library: str) -> str:
    name, _, version = library.lower().replace("_", "-").partition(".so.")
    return _IRREGULAR.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def provide_libraries(qt: Path, platform: str) -> None:
    missing = missing_libraries(qt, platform)
    if not missing:
        return
    lack = f"Il manque à Qt ces bibliothèques du système : {', '.join(missing)}."
    if not shutil.which("apt-get"):
        raise SetupError(f"{lack}\n{_advice_without_apt(missing)}")
    install_packages(lack, sorted({debian_package(library) for library in missing}))
    still_missing = missing_libraries(qt, platform)
    if still_missing:
        raise SetupError(f"Ces bibliothèques manquent toujours : {', '.join(still_missing)}.")


def install_packages(lack: str, packages: list[str]) -> None:
    """Install Debian packages as root; for anyone else, raise the one command that does."""
    install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    advice = f"Installez ce qui manque, puis relancez :\n  sudo {shlex.join(install)}"
    if not shutil.which("apt-get"):
        raise SetupError(f"{lack}\nInstallez ce qui manque avec votre gestionnaire de paquets, puis relancez.")
    if sys.platform == "win32" or os.geteuid() != 0:
        raise SetupError(f"{lack}\n{advice}")
    say(f"{lack}\nInstallation avec apt-get : {' '.join(packages)}")
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.call(["apt-get", "update", "-qq"], stdout=sys.stderr, env=quiet)
    if subprocess.call([*install, "-qq"], stdout=sys.stderr, env=quiet):
        raise SetupError(f"apt-get a échoué. {advice}")


def _advice_without_apt(missing: list[str]) -> str:
    names = [library.partition(".so")[0] for library in missing]
    manager = next((name for name in ("dnf", "zypper") if shutil.which(name)), None)
    if manager:
        command = [manager, "install", *(f"{library}()(64bit)" for library in missing)]
    elif shutil.which("pacman") and all(name in _ARCH for name in names):
        command = ["pacman", "-S", *sorted({_ARCH[name] for name in names})]
    else:
        return "Installez-les avec votre gestionnaire de paquets, puis relancez."
    return f"Installez-les, puis relancez :\n  sudo {shlex.join(command)}"
