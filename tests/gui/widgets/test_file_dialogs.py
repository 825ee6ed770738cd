import pytest
from PySide6.QtWidgets import QFileDialog

from sacre_desktop.gui.widgets.file_dialogs import ask_file_to_save


@pytest.fixture
def chosen(gm, tmp_path):
    paths = []
    (tmp_path / "Mardi.sacre").touch()
    ask_file_to_save(gm.window, "Copie", tmp_path / "Copie.sacre", "Campagnes (*.sacre)", paths.append)
    # As GTK's dialog does, which only checks the name as typed.
    gm.dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    return paths


@pytest.mark.parametrize(
    ("typed", "name"), [("Jeudi", "Jeudi.sacre"), ("Séance 1.2", "Séance 1.2.sacre"), ("A.SACRE", "A.SACRE")]
)
def test_a_name_gets_its_suffix(gm, chosen, tmp_path, typed, name):
    gm.choose_file(tmp_path / typed)
    assert chosen == [tmp_path / name]


def test_a_name_that_is_taken_once_completed_is_asked_about(gm, chosen, tmp_path):
    gm.choose_file(tmp_path / "Mardi")
    assert "« Mardi.sacre » existe déjà" in gm.text() and not chosen
    gm.click("Remplacer")
    assert chosen == [tmp_path / "Mardi.sacre"]


def test_enter_replaces_nothing_and_asks_for_another_name(gm, chosen, tmp_path):
    gm.choose_file(tmp_path / "Mardi")
    gm.press("Enter")
    gm.choose_file(tmp_path / "Mardi 2")
    assert chosen == [tmp_path / "Mardi 2.sacre"]
