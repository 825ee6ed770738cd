import pytest

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from sacre_desktop.printing import documents
from sacre_desktop.rules.campaign.pages import NewPage, import_pages
from sacre_desktop.rules.engine.command import done, resolve
from sacre_desktop.rules.model.outline import outline
from tests.printing.reading import printed


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("demo") / "a.sacre", "Essai") as campaign:
        build_demo(campaign)
    return campaign.state


def test_an_evening_has_its_scenes_in_order_and_then_its_rosters(demo):
    pdf = printed(demo, documents.scenario(demo, outline(demo)[0].page.id))
    said = ("Le sceau volé", "La pluie bat", "Trois cordes", "L’escalier descend", "Bandit 4", "Squelette 3")
    places = [pdf.text.index(words) for words in said]
    assert places == sorted(places) and "[[" not in pdf.text and not pdf.faults()


def test_a_handout_holds_its_box_and_nothing_else_of_the_page(demo):
    text = printed(demo, documents.handout(demo, outline(demo)[3].page.id, 1)).text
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
    pdf = printed(step.state, documents.scenario(step.state, step.made))
    assert "<b>A</b>" in pdf.text and "FIN" in pdf.pages[-1] and not pdf.faults()
