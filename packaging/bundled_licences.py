"""Gather the licences of all that the bundle holds into its `licences` folder, with a list."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

PACKAGING = Path(__file__).resolve().parent
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)(\.(txt|md|rst))?", re.IGNORECASE)
# Debian's notices point to the long licences instead of quoting them.
_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")


class Component(NamedTuple):
    name: str
    licence: str
    texts: Iterable[Path]


def write_licences(bundle: Path) -> None:
    folder = bundle / "licences"
    shutil.copytree(PACKAGING / "licences", folder, dirs_exist_ok=True)
    lines = [
        "Le jeu Le Sacre est l’œuvre de son auteur. Ce dossier contient aussi les logiciels ci-dessous.",
        "Qt et PySide6 sont utilisés sous LGPL 3, en bibliothèques partagées que vous pouvez remplacer dans _internal.",
        "Leurs sources, avec les licences des composants tiers de Qt, sont sur https://download.qt.io.",
        "",
        "ICU, que Qt apporte sous Linux : voir ICU.txt",
        "Icônes Lucide : ISC, voir Lucide-icons.txt",
    ]
    for component in (_python(), *_packages(), *_system_libraries(bundle)):
        lines.append(f"{component.name} : {component.licence}")
        text = "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in component.texts)
        if text:
            (folder / f"{component.name.split()[0]}.txt").write_text(text, encoding="utf-8")
        for common in map(Path, set(_COMMON_LICENCE.findall(text))):
            if common.is_file():
                shutil.copyfile(common, folder / f"{common.name}.txt")
    (folder / "LISTE.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _python() -> Component:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    return Component(f"Python {sys.version.split()[0]}", "PSF-2.0", [file for file in places if file.is_file()])


def _packages() -> Iterator[Component]:
    locked = re.findall(r"^([\w-]+)==", (PACKAGING / "locks" / "app.txt").read_text(), re.MULTILINE)
    for package in map(metadata.distribution, [*locked, "pyinstaller"]):
        fields = package.metadata
        stated = [*fields.get_all("License-Expression", []), *fields.get_all("License", [])]
        stated += [each.split(" :: ")[-1] for each in fields.get_all("Classifier", []) if each.startswith("License")]
        texts = [Path(file.locate()) for file in package.files or () if _LICENCE_FILE.fullmatch(file.name)]
        yield Component(f"{package.name} {package.version}", stated[0].splitlines()[0], texts)


def _system_libraries(bundle: Path) -> Iterator[Component]:
    """The libraries that PyInstaller took from the system; on Debian and Ubuntu, with their packages' notices."""
    for library in sorted((bundle / "_internal").glob("lib*.so*")):
        if library.is_symlink() or library.name.startswith("libpython"):
            continue
        owner = ""
        if shutil.which("dpkg-query"):
            found = subprocess.run(["dpkg-query", "-S", f"*/{library.name}"], capture_output=True, check=False)
            owner = found.stdout.decode().partition(":")[0]
        notice = Path("/usr/share/doc", owner, "copyright")
        if owner and notice.is_file():
            yield Component(library.name, f"voir {library.name}.txt", [notice])
        else:
            yield Component(library.name, "bibliothèque du système qui a construit ce dossier", [])
