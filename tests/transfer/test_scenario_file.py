import base64
from pathlib import Path

import pytest

from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.campaign.pages import NewPage, import_pages
from sacre_desktop.rules.engine.command import done, resolve
from sacre_desktop.rules.model.state import State
from sacre_desktop.transfer.rulebook import shipped_rulebook
from sacre_desktop.transfer.scenario_file import read_scenario, read_scenario_file, write_scenario

SAMPLE = Path(__file__).parents[1] / "samples" / "scenario.md"


def unscaled(content, name):
    return base64.b64encode(content).decode()


def with_pages(pages, pictures=None):
    return done(resolve(State.of((shipped_rulebook(),)), import_pages(pages, pictures))).state


def test_the_sample_comes_back_as_it_went_in():
    pages = read_scenario_file(SAMPLE, unscaled).pages
    assert [page.depth for page in pages] == [0, 1, 1, 1]
    assert write_scenario(with_pages(pages)) == SAMPLE.read_text(encoding="utf-8").rstrip() + "\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_saved_by_another_editor_gives_the_same_pages(tmp_path, encoding, ending):
    (path := tmp_path / "a.md").write_bytes(SAMPLE.read_text(encoding="utf-8").replace("\n", ending).encode(encoding))
    assert read_scenario_file(path, unscaled).pages == read_scenario_file(SAMPLE, unscaled).pages


def test_only_true_headings_start_a_page():
    text = "Avant\n## **Scène 1\\.** ##\n### Reste\n#mot\n```\n# code\n```\n# Soirée"
    state = with_pages(read_scenario(text, "Fichier", unscaled).pages)
    assert (
        write_scenario(state) == "# Fichier\n\nAvant\n\n# Scène 1.\n\n### Reste\n#mot\n```\n# code\n```\n\n# Soirée\n"
    )


def test_an_export_keeps_depth_marks_inner_headings_and_pictures():
    pages = [
        NewPage("*A* #", "# Dedans\n![carte](image:1)", played=True),
        NewPage("B", "```\nouvert\n```", 1),
        NewPage("C", "", 2, played=True),
    ]
    assert read_scenario(write_scenario(with_pages(pages, {1: "AAAA"})), "", unscaled) == (pages, {1: "AAAA"}, [])


def test_a_code_block_left_open_swallows_no_other_page():
    exported = write_scenario(with_pages([NewPage("A", "```"), NewPage("B")]))
    assert [page.title for page in read_scenario(exported, "", unscaled).pages] == ["A", "B"]


def test_a_picture_that_is_not_in_the_text_is_left_named_with_a_remark():
    scenario = read_scenario("![a](carte.png) ![b](image:1) ![c](data:image/png;base64,AAAA)", "A", unscaled)
    assert scenario.pages[0].text == "![a](carte.png) ![b](image:0) ![c](image:1)"
    assert "2 images" in scenario.remarks[0]


def test_an_empty_text_is_refused():
    with pytest.raises(Refusal, match="vide"):
        read_scenario(" \n", "A", unscaled)
