from pathlib import Path

import pydantic_core
import pytest
import sqlmodel

import bundled_licences
import sacre_desktop


def test_each_file_is_traced_to_its_licence(tmp_path):
    sources = [Path(module.__file__) for module in (sqlmodel, pydantic_core, sacre_desktop)]
    bundled_licences.write_licences(tmp_path, sources)
    listed = (tmp_path / "LISTE.txt").read_text(encoding="utf-8")
    assert f"sqlmodel {sqlmodel.__version__}" in listed and "\n    jiter " in listed
    assert "Permission is hereby granted" in (tmp_path / "sqlmodel.txt").read_text(encoding="utf-8")
    assert len(list(tmp_path.iterdir())) == 3


def test_a_file_that_came_with_nothing_known_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"stray\.dll"):
        bundled_licences.write_licences(tmp_path, [tmp_path / "stray.dll"])


def test_so_does_a_package_with_no_licence_text(tmp_path, monkeypatch):
    bare = bundled_licences.Component("bare", "1", "MIT", ())
    monkeypatch.setattr(bundled_licences, "_installed_files", lambda: {(tmp_path / "bare.py").resolve(): bare})
    with pytest.raises(SystemExit, match="bare"):
        bundled_licences.write_licences(tmp_path, [tmp_path / "bare.py"])
