import pytest

from sacre_desktop.locations import file_stem, unused_path


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Héloïse #1 (50%)?", "Héloïse #1 (50%)"),
        ("../a/b\\c: <d>", "a b c d"),
        ("???", "Sans nom"),
        ("Aux", "_Aux"),
        ("é" * 200, "é" * 60),
    ],
)
def test_a_name_is_made_fit_for_a_file(name, stem):
    assert file_stem(name) == stem


def test_an_unused_path_spares_the_files_that_exist(tmp_path):
    for _ in range(3):
        unused_path(tmp_path, "Bragon", ".sacre").touch()
    assert {path.stem for path in tmp_path.iterdir()} == {"Bragon", "Bragon 2", "Bragon 3"}
