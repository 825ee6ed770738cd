import pytest

from sacre_desktop.rules.characters.creation import create_character
from tests.printing.reading import Pdf
from tests.printing.scenes import ALDRIC, SELENE


@pytest.fixture
def party(gm):
    """The ids of Aldric and Sélène."""
    return [gm.run(create_character(draft)).created for draft in (ALDRIC, SELENE)]


@pytest.fixture
def save(gm, tmp_path):
    """Saves what the open print dialog shows, closes it, and reads the PDF back."""

    def run():
        path = tmp_path / "Sortie.pdf"
        path.unlink(missing_ok=True)
        gm.click("Enregistrer en PDF")
        gm.choose_file(path)
        assert "Enregistré" in gm.text()
        gm.press("Esc")
        return Pdf(path)

    return run
