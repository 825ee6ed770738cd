"""A made-up next format, to see what upgraders do to a history."""

import pytest

from sacre_desktop.campaign import Campaign
from sacre_desktop.rules.model.character import Notes, Portrait
from sacre_desktop.rules.model.upgrades import UPGRADES
from sacre_desktop.storage.migrations import MIGRATIONS
from tests.storage.steps import dismiss, recruit, sql, write


def shouted(record):
    return record | {"text": record["text"].upper()}


@pytest.fixture
def next_format(monkeypatch):
    def add(upgrades):
        MIGRATIONS.append(())
        monkeypatch.setitem(UPGRADES, len(MIGRATIONS), upgrades)

    known = len(MIGRATIONS)
    yield add
    del MIGRATIONS[known:]


@pytest.fixture
def hero(campaign):
    """His notes are written three times, and the last is undone."""
    hero = campaign.run(recruit("Aldric")).made
    for text in ("un", "deux", "trois"):
        campaign.run(write(hero, text))
    campaign.undo()
    return hero


def test_every_revision_is_upgraded_and_steps_still_go_both_ways(campaign, hero, next_format):
    next_format({"notes": {"notes": shouted}})
    with Campaign.open(campaign.path) as opened:
        seen = [opened.state.notes(hero).text]
        for move in (opened.undo, opened.redo, opened.redo):
            move()
            seen.append(opened.state.notes(hero).text)
    assert seen == ["DEUX", "UN", "DEUX", "TROIS"]


def test_a_long_text_stored_as_a_patch_is_upgraded_whole(campaign, hero, next_format):
    for ending in ("un", "deux"):
        campaign.run(write(hero, "la " * 3000 + ending))
    assert sql(campaign.path, "SELECT count(*) FROM revision WHERE data LIKE '[%'") == [(1,)]
    next_format({"notes": {"notes": lambda old: old | {"text": f"Lu : {old['text'].upper()}"}}})
    with Campaign.open(campaign.path) as opened:
        assert opened.state.notes(hero).text == "Lu : " + "LA " * 3000 + "DEUX"


@pytest.mark.parametrize(
    "data", ['{"id": "abîmé', b"\xff\xfe{", "[1]", '{"text": 3}', pytest.param("[" * 100_000, id="deep"), '"\\ud800"']
)
def test_an_unreadable_old_revision_does_not_stop_the_migration(campaign, hero, next_format, data):
    sql(campaign.path, "UPDATE revision SET data = ? WHERE kind = 'notes' AND previous IS NULL", data)
    next_format({"notes": {"notes": shouted}})
    with Campaign.open(campaign.path) as opened:
        assert (opened.state.notes(hero).text, opened.set_aside) == ("DEUX", ())
        opened.undo()
        assert "illisible" in opened.set_aside[0]


def test_a_record_may_become_several_of_other_kinds(campaign, hero, next_format):
    campaign.run(dismiss(hero))
    campaign.undo()
    sql(campaign.path, "UPDATE revision SET kind = 'old' WHERE kind = 'notes'")
    sql(campaign.path, "UPDATE present SET kind = 'old' WHERE kind = 'notes'")
    next_format({"old": {"notes": shouted, "portrait": lambda old: {"id": old["id"], "image": old["text"]}}})
    with Campaign.open(campaign.path) as opened:
        seen = [(opened.state.find(Notes, hero), opened.state.find(Portrait, hero))]
        for move in (opened.undo, opened.redo, opened.redo):
            move()
            seen.append((opened.state.find(Notes, hero), opened.state.find(Portrait, hero)))
        assert not opened.set_aside
    first, second = ((Notes(hero, text.upper()), Portrait(hero, text)) for text in ("un", "deux"))
    assert seen == [second, first, second, (None, None)]
