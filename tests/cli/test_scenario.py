from pathlib import Path

from tests.printing.reading import Pdf

SAMPLE = Path(__file__).parents[1] / "samples" / "scenario.md"


def test_a_scenario_is_imported_and_printed_whole_or_by_the_page(sacre, qapp, tmp_path):
    campaign, out = ("--campaign", tmp_path / "a.sacre"), tmp_path / "a.pdf"
    assert "4 pages" in sacre("import", SAMPLE, "--scenario", *campaign).err
    assert sacre("pdf", "--scenario", "--out", out, *campaign).status == 0
    assert "La pluie bat" in Pdf(out).text and "signe ses lettres <le Patient> & n'a pas" in Pdf(out).text
    assert sacre("pdf", "--scenario", "gue des pendus", "--out", out, *campaign).status == 0
    assert "Le piège du pont" in Pdf(out).text and "La pluie" not in Pdf(out).text
    assert "« Donjon » est introuvable" in sacre("pdf", "--scenario", "Donjon", "--out", out, *campaign).refusal


def test_a_page_past_the_limit_is_refused_and_no_campaign_is_made(sacre, tmp_path):
    (long := tmp_path / "long.md").write_text("# Trop\n" + "mot " * 60_000)
    refusal = sacre("import", long, "--scenario", "--campaign", tmp_path / "a.sacre").refusal
    assert "« Trop » dépasse" in refusal and not (tmp_path / "a.sacre").exists()
