"""What can be checked of Windows and macOS from any system."""

import subprocess
import sys
from pathlib import PureWindowsPath

import pytest

from sacre_desktop.storage.files import uri_of


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"C:\Jeux\n° #1.sacre", "file:///C:/Jeux/n%C2%B0%20%231.sacre"),
        (r"\\salon\jeux\a.sacre", "file:////salon/jeux/a.sacre"),
    ],
)
def test_sqlite_is_never_given_a_host_name(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri


def test_a_program_without_a_console_still_refuses_cleanly():
    script = "import sys; sys.stdout = sys.stderr = None; from sacre_desktop.cli import main; sys.exit(main(['show']))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 2


def test_a_windows_code_page_does_not_reach_the_output(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp850")
    shown = subprocess.run([sys.executable, "-m", "sacre_desktop", "--help"], capture_output=True, check=True).stdout
    assert "l’assistant" in shown.decode()
