"""A real, private CUPS queue that prints on both sides. Skipped where CUPS is not installed."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.printing.reading import Pdf

_PATH = f"{os.environ['PATH']}:/usr/sbin"
pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("cupsd", path=_PATH), reason="needs the packages cups and cups-client"
)

_SERVER = """Listen {0}/socket
Browsing No
PreserveJobFiles Yes
<Policy default>
<Limit All>
Order deny,allow
</Limit>
</Policy>
"""
_FOLDERS = ("ServerRoot", "RequestRoot", "CacheDir", "StateDir", "TempDir")
_FILES = ("ErrorLog", "AccessLog", "PageLog", "Printcap")
# A process of its own, since the CUPS library reads the server's address only once.
_PRINT_TWICE = """
import json, subprocess, sys
from pathlib import Path
import sacre_desktop.gui
from PySide6.QtWidgets import QApplication
from sacre_desktop.rules.characters.creation import create_character
from sacre_desktop.gui.core.print_request import PrintRequest
from sacre_desktop.text.paper import paper_changes
from tests.gui.driver import GameMaster
from tests.printing.scenes import ALDRIC, SELENE

app = QApplication([])
gm = GameMaster(Path(sys.argv[1]))
party = [gm.run(create_character(draft)).created for draft in (ALDRIC, SELENE)]
gm.context.open_print(PrintRequest("sheets"))
for order in ("cupsreject", "cupsaccept"):
    subprocess.run([order, "Table"], check=True)
    gm.on_dialog(lambda: gm.click("Imprimer"))
    gm.click("Imprimer…")
    print(json.dumps([gm.text(), paper_changes(gm.state, party[0])]))
gm.quit()
"""


@pytest.fixture
def queue():
    """Its folder, whose path is short enough for a socket, and the environment that leads to it."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for each in _FOLDERS:
            (folder / each).mkdir()
        (folder / "cupsd.conf").write_text(_SERVER.format(folder))
        (folder / "files.conf").write_text("".join(f"{each} {folder / each}\n" for each in _FOLDERS + _FILES))
        environment = {**os.environ, "PATH": _PATH, "CUPS_SERVER": str(folder / "socket")}
        command = ["cupsd", "-f", "-c", folder / "cupsd.conf", "-s", folder / "files.conf"]
        with subprocess.Popen(command, env=environment) as server:
            try:
                while not (folder / "socket").exists() and server.poll() is None:
                    time.sleep(0.05)
                two_sided = "-m drv:///sample.drv/generic.ppd -o Option1=True -o Duplex=DuplexNoTumble"
                for arguments in (f"-p Table -E -v file:/dev/null {two_sided}", "-d Table"):
                    subprocess.run(["lpadmin", *arguments.split()], env=environment, check=True)
                yield folder, environment
            finally:
                server.terminate()


def test_a_refused_job_is_told_and_not_recorded_and_no_two_players_share_a_leaf(queue, tmp_path):
    folder, environment = queue
    command = [sys.executable, "-c", _PRINT_TWICE, tmp_path / "Essai.sacre"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=180, check=False)
    assert done.returncode == 0, done.stderr
    (refused, paper_then), (sent, paper_now) = map(json.loads, done.stdout.splitlines())
    assert "n’accepte aucun document" in refused and "Envoyé" not in refused and paper_then is None
    assert "Envoyé à l’imprimante" in sent and paper_now == []
    (job,) = (folder / "RequestRoot").glob("d*")
    aldric, back, selene, other_back = Pdf(job).sides
    assert "Aldric" in aldric and "Sélène" in selene and back == other_back == ""
