import pypdfium2
import pytest

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from sacre_desktop.printing import page_documents
from sacre_desktop.rules.campaign.pages import NewPage, import_pages
from sacre_desktop.rules.engine.command import done, resolve
from sacre_desktop.rules.model.character import Role
from sacre_desktop.rules.model.outline import outline
from tests.printing.reading import printed
from tests.printing.scenes import bare, edited, with_hero


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("demo") / "a.sacre", "Essai") as campaign:
        build_demo(campaign)
    return campaign.state


def test_an_evening_has_its_scenes_in_order_and_then_its_rosters(demo):
    pdf = printed(demo, page_documents.scenario(demo, outline(demo)[0].page.id))
    said = ("Le sceau volé", "La pluie bat", "Trois cordes", "L’escalier descend", "Bandit 4", "Squelette 3")
    places = [pdf.text.index(words) for words in said]
    assert places == sorted(places) and "[[" not in pdf.text and not pdf.faults()


def test_an_evening_has_the_people_and_creatures_that_it_names_and_is_numbered_through(demo):
    evening = outline(demo)[0].page.id
    pdf = printed(demo, page_documents.scenario(demo, evening))
    (cast,) = (page for page in pdf.pages if "PNJ ET CRÉATURES" in page)
    assert all(words in cast for words in ("Maëlle la Borgne PNJ", "Secret. Mort depuis un siècle.", "Loup bête"))
    assert cast.count("Varkos") == 1 and "Aldric" not in cast and "Zombie" not in cast
    assert all(f"page {rank}/{len(pdf.sides)}" in page for rank, page in enumerate(pdf.sides, 1))
    assert "Mort depuis un siècle" not in printed(demo, page_documents.scenario(demo, evening, with_cited=False)).text


def test_a_pnj_who_has_scores_is_printed_with_them():
    state, hero = with_hero(bare())
    step = done(resolve(edited(state, hero, role=Role.NPC), import_pages([NewPage("Le gué", "[[Sélène]] guette.")])))
    text = printed(step.state, page_documents.scenario(step.state)).text
    assert "Doit 3 Po à Borin. PV 11 PB 7 End 15 Ini 1 A 1 VD 27" in text and "Arc long. 1d8" in text


def test_a_handout_fills_its_page_and_a_wide_picture_turns_it(demo):
    letter, plan = (printed(demo, page_documents.handout(demo, outline(demo)[rank].page.id, 1)) for rank in (3, 2))
    text = letter.document[0].get_textpage()
    first, last = (text.get_charbox(text.search(word).get_next()[0]) for word in ("Gardez", "Patient"))
    assert first[3] - last[1] > 350 and len(letter.sides) == 1 and not letter.faults()
    left, _, right, _ = next(plan.document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])).get_bounds()
    assert plan.size == (842, 595) and right - left > 750


@pytest.mark.parametrize(
    "text", ["lu " * 1500, "W" * 300, "|a|b|\n> |-|-|\n> |un|deux|\n>"], ids=["long", "word", "table"]
)
def test_a_handout_of_any_length_comes_out_whole(demo, text):
    step = done(resolve(demo, import_pages([NewPage("A", f"> {text}\n> FIN")])))
    pdf = printed(step.state, page_documents.handout(step.state, step.made, 0))
    assert "FIN" in pdf.pages[-1] and not pdf.faults()


def test_a_handout_holds_its_box_and_nothing_else_of_the_page(demo):
    text = printed(demo, page_documents.handout(demo, outline(demo)[3].page.id, 1)).text
    assert text.startswith("Gardez-le") and "Varkos, le Patient" in text
    assert not any(secret in text for secret in ("crypte", "Torche", "escalier"))


@pytest.mark.parametrize(
    "text",
    [
        "### " + "titre " * 2000,
        "> " + "lu " * 5000,
        "|a" * 40 + "|\n" + "|-" * 40 + "|\n" + "|mot" * 40 + "|",
        "|" + "en-tête " * 900 + "|b|\n|-|-|\n|1|" + "cellule " * 900 + "|",
        "- " * 30 + "x" * 500,
    ],
    ids=["heading", "box", "wide table", "tall table", "deep list"],
)
def test_a_page_of_any_shape_flows_to_its_end(demo, text):
    step = done(resolve(demo, import_pages([NewPage("<b>A</b>", f"{text}\n\nFIN")])))
    pdf = printed(step.state, page_documents.scenario(step.state, step.made))
    assert "<b>A</b>" in pdf.text and "FIN" in pdf.pages[-1] and not pdf.faults()
