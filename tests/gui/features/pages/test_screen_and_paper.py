"""A page holds the same words on screen and on paper, and its asides reach the players by neither."""

import re
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sacre_desktop.gui.core.context import PREP
from sacre_desktop.gui.features.pages.document import Show
from sacre_desktop.gui.features.pages.reader import PageReader
from sacre_desktop.printing import page_documents
from sacre_desktop.printing.scenario import handouts_in
from sacre_desktop.rules.campaign.pages import import_pages, write_page
from sacre_desktop.rules.model.outline import outline
from sacre_desktop.transfer.scenario_file import read_scenario_file
from tests.gui.features.pages.reading import click_on, drawn, open_page, titles
from tests.printing.reading import printed

SAMPLES = Path(__file__).parents[3] / "samples" / "pages"
MARKS = re.compile(r"[*_~|#<>{}&`]|%%|\[\[|\[!|]\(")
WORD = re.compile(r"(?:lu|mj|non)[0-9]{3}")

# @ is a word that the players get if it is in a box to read aloud, § one for the GM alone, and ¤ one never drawn.
PHRASES = st.sampled_from(
    [
        *("@", "@ @", "*@*", "**@ :**", "_@_", "~~@~~", "`@`", "@&nbsp;@", "@<br>@", "[[@]]", "[[¤|@]]", "[@](¤)"),
        *("%%§%%", "<!-- § -->", "%%**§** | [[§]]%%", "@%%§%%", "![[§.png]]", "![§](¤.png)"),
    ]
)
LINES = st.lists(PHRASES, min_size=1, max_size=4).map(" ".join)


def lines_of(template, most=3):
    return st.lists(LINES.map(template.format), min_size=1, max_size=most).map("\n".join)


def boxed(head):
    return lambda blocks: head + "\n".join(f"> {line}" for line in "\n\n".join(blocks).split("\n"))


def for_gm(text):
    return text.replace("@", "§")


BLOCKS = st.one_of(
    *map(lines_of, ("{}", "- {}", "1. {}", "- [ ] {}", "### {}")),
    lines_of("| @ | {} |").map("| @ | @ |\n|---|---|\n{}".format),
    st.sampled_from(["@ %%§\n\n## §\n\n> §%% @", "<!--\n- §\n\n§\n-->", "@\n===", "***"]),
)
SOME_BLOCKS = st.lists(BLOCKS, min_size=1, max_size=3)
PAGES = st.lists(
    st.one_of(
        BLOCKS.map(for_gm),
        SOME_BLOCKS.map(boxed("")),
        SOME_BLOCKS.map(boxed("> [!quote] §\n")),
        SOME_BLOCKS.map(boxed("> [!warning]- §\n")).map(for_gm),
    ),
    min_size=1,
    max_size=4,
).map("\n\n".join)


def numbered(template):
    numbers, kinds = count(100), {"@": "lu", "§": "mj", "¤": "non"}
    return re.sub("[@§¤]", lambda found: f"{kinds[found[0]]}{next(numbers)}", template)


def words(text):
    return sorted(WORD.findall(text))


def on_paper(gm, page):
    return printed(gm.state, page_documents.scenario(gm.state, page)).text


def shown_to_players(gm, monkeypatch):
    """Clicks each « Montrer », and returns the texts that the players' screen is given."""
    shown = []
    monkeypatch.setattr(gm.context, "show_players", lambda handout: shown.append(handout.text))
    for rank in range(sum(isinstance(spot.click, Show) for spot in gm.find("Page", PageReader).spots())):
        click_on(gm, "Montrer", rank)
    return shown


def handed_out(gm, page):
    ranks = range(len(handouts_in(gm.state, page)))
    return [printed(gm.state, page_documents.handout(gm.state, page, rank)).text for rank in ranks]


def test_any_page_has_the_same_words_on_screen_and_paper_and_the_players_get_only_theirs(gm, monkeypatch):
    page = open_page(gm, "")

    @settings(max_examples=25)
    @given(PAGES.map(numbered))
    def check(text):
        gm.run(write_page(page, text))
        for result in (drawn(gm), on_paper(gm, page)):
            assert words(result) == [word for word in words(text) if not word.startswith("non")]
            assert not MARKS.search(result.replace(" | ", " "))
        for result in (shown_to_players(gm, monkeypatch), handed_out(gm, page)):
            assert words(" ".join(result)) == [word for word in words(text) if word.startswith("lu")]

    check()


def imported(gm, name):
    scenario = read_scenario_file(SAMPLES / name, lambda content, name: "")
    page = gm.run(import_pages(scenario.pages, scenario.pictures)).made
    gm.go(PREP, page)
    return page


@pytest.mark.parametrize(
    ("name", "pages", "passages"),
    [
        ("01-emphasis.md", ["Emphase"], ["Le brouillard monte de la rivière.", "Butin :", "Payer le passeur."]),
        ("02-secrets.md", ["Secrets"], ["[elle ment] [son frère est dans la cave]", "Pour le MJ seul La meunière a"]),
        ("07-links.md", ["Le moulin", "-La roue à aubes", "-Chez le vieux"], ["Voir aussi la carte du comté."]),
        ("08-markup.md", ["Le gué"], ["une botte et 3 Po", "[Idée abandonnée Un troll.]"]),
        ("09-setext.md", ["Première nuit", "-Le réveil"], ["On campe.", "On repart."]),
        ("10-pandoc.md", ["La tour penchée", "-Rencontres"], ["L'accès se fait", "d6 Rencontre 1–3 Un corbeau 4–6"]),
    ],
)
def test_a_sample_reads_as_it_was_written(gm, name, pages, passages):
    paper, screen = on_paper(gm, imported(gm, name)), ""
    for page, _ in outline(gm.state):
        gm.go(PREP, page.id)
        screen += drawn(gm)
    assert titles(gm) == pages
    for result in (screen, paper):
        assert [passage for passage in passages if passage not in result] == []
        assert not MARKS.search(result) and "tags" not in result


def test_the_samples_emphasis_is_drawn(gm):
    imported(gm, "01-emphasis.md")
    document = gm.find("Page", PageReader).document()
    fonts = [document.find(word).charFormat().font() for word in ("brouillard", "Butin", "lanterne", "passeur")]
    assert [(font.italic(), font.bold(), font.strikeOut()) for font in fonts] == [
        (True, False, False),
        (False, True, False),
        (True, False, False),
        (False, False, True),
    ]


def test_the_players_get_one_sentence_of_the_sample_of_secrets(gm, monkeypatch):
    page = imported(gm, "02-secrets.md")
    assert shown_to_players(gm, monkeypatch) == ["La meunière vous sourit."]
    (paper,) = handed_out(gm, page)
    assert paper.startswith("La meunière vous sourit.") and not re.search("ment|frère|coupable|bailli", paper)
    assert drawn(gm).count("À lire aux joueurs") == 1


def test_the_samples_pandoc_table_is_rolled_on(gm):
    imported(gm, "10-pandoc.md")
    click_on(gm, "Rencontres")
    assert "Lancer 1d6" in drawn(gm)
