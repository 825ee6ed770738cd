"""Merging a copy: ids, history, conflicts, refusals, and a kill at each write."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.campaign.chronicle_lines import (
    add_chronicle_line,
    keep_chronicle_line_secret,
    write_chronicle_line,
    write_recap,
)
from sacre_desktop.rules.campaign.pages import add_page, add_picture, delete_page, move_page, rename_page, write_page
from sacre_desktop.rules.campaign.settings import set_night
from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.characters.inventory import buy
from sacre_desktop.rules.characters.party import find_for_party, set_common_gold
from sacre_desktop.rules.combat.fights import start_fight
from sacre_desktop.rules.engine.command import Refused
from sacre_desktop.rules.history.chronicle import FightSummary
from sacre_desktop.rules.history.correction import PastCorrection, play_again
from sacre_desktop.rules.history.kept_answers import kept_answers
from sacre_desktop.rules.history.restoring import restoring
from sacre_desktop.rules.history.trash import in_trash
from sacre_desktop.rules.history.versions import NotKept
from sacre_desktop.rules.house.house import save_item
from sacre_desktop.rules.merging.values import Keep
from sacre_desktop.rules.model.bestiary import Creature, Encounter, Participant
from sacre_desktop.rules.model.book_rows import Item
from sacre_desktop.rules.model.character import Character, Condition
from sacre_desktop.rules.model.links import Directory
from sacre_desktop.rules.model.outline import outline, page_text
from sacre_desktop.rules.model.scenario import LINK, Link, Page, PageText, Picture
from sacre_desktop.rules.model.world import ChronicleLine
from sacre_desktop.rules.prep.creatures import create_creature, delete_creatures, save_creature
from sacre_desktop.rules.prep.encounters import save_encounter
from sacre_desktop.rules.sharing.apply_import import import_bundle
from sacre_desktop.storage import backups
from sacre_desktop.storage.merging import compare
from sacre_desktop.storage.snapshots import write_without_history
from sacre_desktop.text.log import plain
from sacre_desktop.text.merge import brought_told, question
from sacre_desktop.transfer.chest import chest_bundle
from tests.benchmarks.history import one_step, sturdy_fight
from tests.random_play import PIXEL
from tests.storage.steps import corrupt, names, on_disk, recruit, sql, tear_history, wound
from tests.two_copies import SharedNumbers, do, fork, merge, told

SAVES = Path(__file__).parent.parent / "saves"


@pytest.fixture
def desk(tmp_path):
    with Campaign.create(tmp_path / "bureau.sacre", "Essai") as campaign:
        yield campaign


def written(campaign, title, text):
    do(campaign, write_page(page := do(campaign, add_page(title)), text))
    return page


def titled(campaign, title):
    return next(page.id for page in campaign.state.all(Page) if page.title == title)


def targets(campaign, page):
    links = map(Link.of, LINK.finditer(page_text(campaign.state, page)))
    return [Directory(campaign.state).follow(link, page) for link in links]


def test_new_things_with_the_same_ids_and_names_keep_their_own_references(desk):
    with fork(desk, "portable") as laptop:
        for copy, pv in ((desk, 5), (laptop, 9)):
            wolf = do(copy, create_creature(Creature("Loup", pv)))
            do(copy, save_encounter(Encounter(f"Meute {pv}", participants=(Participant(wolf),))))
            picture, _ = do(copy, add_picture(PIXEL + str(pv))), written(copy, "Cave", f"Cave {pv}")
            do(copy, save_item(Item("Clé", price=pv)))
            written(copy, f"Scène {pv}", f"[[Loup]] [[Cave]] [[Clé]] ![](image:{picture})")
        assert merge(desk, laptop) == merge(laptop, desk) == []
        for copy in (desk, laptop):
            state = copy.state
            for pv in (5, 9):
                wolf, cellar, key = targets(copy, scene := titled(copy, f"Scène {pv}"))
                (picture,), (pack,) = state.get(PageText, scene).pictures, Directory(state).homonyms(f"Meute {pv}")
                assert state.get(Creature, wolf.id).pv == state.book.item(key.pin).price == pv
                assert page_text(state, cellar.id) == f"Cave {pv}"
                assert state.get(Picture, picture).image == PIXEL + str(pv)
                assert state.get(Encounter, pack.id).participants[0].who == wolf.id
        assert merge(desk, laptop) is None


def test_a_link_written_there_follows_a_rename_made_here(desk):
    mill, scene = written(desk, "Le moulin", ""), written(desk, "Scène", "Vers [[Le moulin]].")
    with fork(desk, "portable") as laptop:
        do(desk, rename_page(mill, "La minoterie"))
        do(laptop, write_page(scene, "Vers [[Le moulin]], de nuit.\n\nPuis [[Le moulin]] brûle."))
        assert merge(desk, laptop) == []
    assert page_text(desk.state, scene) == "Vers [[La minoterie]], de nuit.\n\nPuis [[La minoterie]] brûle."


def test_what_both_took_from_the_chest_is_not_doubled(desk):
    with fork(desk, "portable") as laptop:
        do(laptop, recruit("Borin"))
        for copy in (desk, laptop):
            do(copy, import_bundle(chest_bundle(copy.state)))
        before = desk.state
        assert merge(desk, laptop) == []
    assert desk.state.house == before.house and desk.state.all(Creature) == before.all(Creature)
    assert desk.state.all(Page) == before.all(Page) and names(desk.state) == ["Borin"]


@pytest.mark.parametrize("keep", [Keep.OURS, Keep.THEIRS])
def test_the_version_that_is_not_kept_comes_back_from_the_trash_without_undoing_the_rest(desk, keep):
    wolf = Creature("Loup", 8, do(desk, create_creature(Creature("Loup", 8))))
    with fork(desk, "portable") as laptop:
        do(desk, save_creature(replace(wolf, pv=10, f=3)))
        do(laptop, save_creature(replace(wolf, pv=12, t=4)))
        (conflict,) = merge(desk, laptop, keep)
    kept, other = (10, 12) if keep is Keep.OURS else (12, 10)
    assert (conflict.place, conflict.ours, conflict.theirs) == ((Creature, wolf.id, "pv"), 10, 12)
    assert desk.state.get(Creature, wolf.id) == replace(wolf, pv=kept, f=3, t=4)
    do(desk, save_creature(replace(wolf, pv=kept, f=7, t=4)))
    ((lost,),) = in_trash(desk.state, desk.versions, desk.not_kept())
    assert isinstance(lost, NotKept) and "Loup" in lost.title and lost.text.endswith(str(other))
    do(desk, restoring(desk.state, desk.versions, lost, ""))
    assert desk.state.get(Creature, wolf.id) == replace(wolf, pv=other, f=7, t=4)


@pytest.mark.parametrize("use", ["change", "encounter", "link"])
def test_a_thing_deleted_here_and_changed_or_newly_used_there_is_asked_about(desk, use):
    wolf = do(desk, create_creature(Creature("Loup", 8)))
    with fork(desk, "portable") as laptop:
        do(desk, delete_creatures([wolf]))
        if use == "link":
            written(laptop, "Bois", "[[Loup]]")
        elif use == "change":
            do(laptop, save_creature(Creature("Loup", 9, wolf)))
        else:
            do(laptop, save_encounter(Encounter("Meute", participants=(Participant(wolf),))))
        assert [each.place for each in merge(desk, laptop, Keep.THEIRS)] == [(Creature, wolf)]
    assert desk.state.get(Creature, wolf) == laptop.state.get(Creature, wolf)


def test_what_was_deleted_or_undone_never_returns(desk):
    deleted = written(desk, "Supprimée", "")
    do(desk, add_page("Annulée"))
    with fork(desk, "portable") as laptop:
        desk.undo()
        do(laptop, delete_page(deleted))
        for week in range(3):
            do(desk, add_page(f"Bureau {week}"))
            do(laptop, add_page(f"Portable {week}"))
            with fork(desk, "envoi") as sent:
                assert merge(desk, laptop) == merge(laptop, sent) == []
        expected = sorted(f"{where} {week}" for where in ("Bureau", "Portable") for week in range(3))
        for copy in (desk, laptop):
            assert sorted(page.title for page in copy.state.all(Page)) == expected


def test_an_undone_merge_erases_nothing_in_the_other_copy(desk):
    with fork(desk, "portable") as laptop:
        do(desk, recruit("Aldric"))
        do(laptop, recruit("Borin"))
        merge(desk, laptop)
        merge(laptop, desk)
        desk.undo()
        do(desk, recruit("Cléo"))
        assert merge(laptop, desk) == merge(desk, laptop) == []
        assert names(desk.state) == names(laptop.state) == ["Aldric", "Borin", "Cléo"]


def test_a_copy_made_in_the_middle_of_a_sentence_merges(desk):
    page = do(desk, add_page("Scène"))
    desk.run(write_page(page, "Il pleut"), merge="typing")
    with fork(desk, "portable") as laptop:
        desk.run(write_page(page, "Il pleut sur le gué."), merge="typing")
        do(laptop, write_page(page, "Il pleut\n\nUn loup."))
        assert merge(desk, laptop) == merge(laptop, desk) == []
        assert page_text(laptop.state, page) == page_text(desk.state, page) == "Il pleut sur le gué.\n\nUn loup."


def test_two_wordings_of_one_recap_are_a_conflict(desk):
    with fork(desk, "portable") as laptop:
        do(desk, write_recap(1, "Ils ont fui."))
        do(laptop, write_recap(1, "Ils ont vaincu."))
        assert len(merge(desk, laptop, Keep.THEIRS)) == 1 and merge(laptop, desk) == []
        for copy in (desk, laptop):
            assert [line.text for line in copy.state.all(ChronicleLine)] == ["Ils ont vaincu."]


def test_words_written_in_a_secret_line_are_not_shared_by_the_other_copy_unasked(desk):
    line = do(desk, add_chronicle_line(1, 0, "Un moine passe.", True))
    with fork(desk, "portable") as laptop:
        do(desk, write_chronicle_line(line, "Un moine passe. C’est Varkos."))
        do(laptop, keep_chronicle_line_secret(line, False))
        comparison = compare(desk.path, laptop.path)
    results = [comparison.merged({}, keep).state.get(ChronicleLine, line) for keep in (Keep.OURS, Keep.THEIRS)]
    assert [(each.text, each.secret) for each in results] == [
        ("Un moine passe. C’est Varkos.", True),
        ("Un moine passe.", False),
    ]


def test_the_preview_speaks_the_gms_words(desk):
    do(desk, set_common_gold(7))
    with fork(desk, "portable") as laptop:
        do(desk, set_common_gold(20))
        for command in (
            set_common_gold(3),
            find_for_party("Corde"),
            add_chronicle_line(1, 0, "Voir [[Odon|le meunier]]."),
        ):
            do(laptop, command)
        do(laptop, start_fight("Le pont"))
        comparison = compare(desk.path, laptop.path)
    result = comparison.merged({})
    said = plain(brought_told(desk.state, result, comparison.played))
    assert "Voir le meunier." in said and "avec Corde" in said and "à l’écran" not in said
    assert question(*result.conflicts, comparison.states(result))[2:] == ("7 → 20", "7 → 3")


def test_pages_moved_under_each_other_stay_in_the_tree(desk):
    one, other = do(desk, add_page("Un")), do(desk, add_page("Deux"))
    with fork(desk, "portable") as laptop:
        do(desk, move_page(one, other))
        do(laptop, move_page(other, one))
        merge(desk, laptop)
    assert sorted(depth for _, depth in outline(desk.state)) == [0, 1]


def test_both_copies_purchases_are_kept(desk):
    build_demo(desk)
    hero = max(desk.state.party(), key=lambda each: each.gold)
    with fork(desk, "portable") as laptop:
        for copy, name in ((desk, "Plume"), (laptop, "Encre")):
            do(copy, buy(hero.id, f"house_{do(copy, save_item(Item(name)))}"))
        assert merge(desk, laptop) == []
    gained = desk.state.get(Character, hero.id).inventory[len(hero.inventory) :]
    assert [desk.state.book.item(owned.item.key).name for owned in gained] == ["Plume", "Encre"]


def play_a_night(campaign, night):
    do(campaign, set_night(night))
    fight, random = do(campaign, sturdy_fight(f"Nuit {night}", 2)), Random(night)
    for _ in range(6):
        one_step(campaign, random)
    do(campaign, add_chronicle_line(night, campaign.last_step, f"Fin de la nuit {night}"))
    return fight


def test_nights_come_with_their_chronicle_and_their_fights(desk):
    with fork(desk, "portable") as laptop:
        play_a_night(desk, 3)
        fight = play_a_night(laptop, 2)
        expected = told(desk) + told(laptop)
        merge(desk, laptop)
        assert told(desk) == expected
        summary, line = desk.nights([2])[0].entries
        assert isinstance(summary, FightSummary) and summary.name == "Nuit 2" and line.text == "Fin de la nuit 2"
        assert [each.lines for each in desk.log(fight=summary.fight)] == [
            each.lines for each in laptop.log(fight=fight)
        ]
    do(desk, start_fight("Après", with_party=False))
    assert desk.nights([3])[0].entries[-1].name == "Après"
    desk.undo()
    desk.undo()
    assert desk.night_numbers() == [1, 3] and len(desk.state.all(ChronicleLine)) == 1


def test_a_copy_that_did_nothing_takes_a_history_that_can_still_be_corrected(desk):
    with fork(desk, "portable") as laptop:
        fight = play_a_night(laptop, 2)
        merge(desk, laptop)
        numbers = SharedNumbers()
        assert numbers.state(desk) == numbers.state(laptop)
        corrected = []
        for copy in (desk, laptop):
            step = copy.log(fight=fight)[2]
            correction = play_again(copy.state, copy.story(step.id), kept_answers(), {step.id})
            assert isinstance(correction, PastCorrection) and correction.state != copy.state
            corrected.append(numbers.state(copy, correction.state))
        assert corrected[0] == corrected[1]


def test_a_merge_is_one_undo_step_after_a_backup(desk):
    who = do(desk, recruit("Borin"))
    with fork(desk, "portable") as laptop:
        do(desk, recruit("Aldric"))
        do(laptop, wound(who))
        before = desk.state
        merge(desk, laptop)
    (backup,) = backups.find(desk.path, [backups.local_root()])
    assert (backup.occasion, on_disk(backup.path)) == (backups.Occasion.MERGE, before)
    assert desk.state.get(Condition, who).pv == 11
    assert "portable.sacre" in desk.undo() and desk.state == before


def test_a_campaign_that_changed_since_the_preview_is_not_merged(desk):
    with fork(desk, "portable") as laptop:
        do(laptop, recruit("Borin"))
        comparison = compare(desk.path, laptop.path)
    do(desk, recruit("Aldric"))
    assert isinstance(desk.merge(comparison, comparison.merged({})), Refused)
    assert names(on_disk(desk.path)) == ["Aldric"]


@pytest.mark.parametrize("saved", sorted(SAVES.glob("campaign-[12]-*/*.sacre")), ids=lambda path: path.parent.name)
def test_copies_of_an_older_format_share_their_past(tmp_path, saved):
    ours, theirs, untouched = (shutil.copyfile(saved, tmp_path / f"{name}.sacre") for name in "abc")
    with Campaign.open(ours) as desk, Campaign.open(theirs) as laptop:
        hero = next(each for each in desk.state.party() if desk.state.get(Condition, each.id).pv > 3)
        do(desk, add_page("Ici"))
        do(laptop, add_page("Là"))
        do(laptop, damage([hero.id], 1))
        comparison = compare(ours, untouched)
        assert comparison.is_empty(comparison.merged({})) and untouched.read_bytes() == saved.read_bytes()
        assert merge(desk, laptop) == []
        assert desk.state.get(Condition, hero.id) == laptop.state.get(Condition, hero.id)
        assert len(desk.state.all(Page)) == len(laptop.state.all(Page)) + 1


SPOILED = {
    "autre campagne.*exportez": lambda path, _: (path.unlink(), Campaign.create(path, "Autre").close()),
    "plus récente.*mettez-la à jour": lambda path, _: sql(path, "PRAGMA user_version = 99"),
    "incomplet.*Recopiez": lambda path, _: path.write_bytes(path.read_bytes()[:9000]),
    "endommagé.*Recopiez": lambda path, _: tear_history(path),
    "illisible.*Recopiez": lambda path, _: corrupt(path, "character"),
    "pas une campagne.*importez": lambda path, _: path.write_text("{}" * 100),
    "introuvable dans": lambda path, _: path.unlink(),
    "passé commun.*exportez": lambda path, of: write_without_history(path, of.state, of.identity, replace=True),
}


@pytest.mark.parametrize("said", SPOILED)
def test_what_cannot_be_merged_is_refused_for_what_it_is(desk, said):
    do(desk, recruit("Borin"))
    other = shutil.copyfile(desk.path, desk.path.with_name("copie.sacre"))
    SPOILED[said](other, desk)
    before = desk.path.read_bytes()
    with pytest.raises(Refusal, match=said):
        compare(desk.path, other)
    assert desk.path.read_bytes() == before


def test_a_comparison_reports_its_progress_and_can_be_stopped(desk):
    with fork(desk, "portable") as laptop:
        play_a_night(laptop, 2)
    shares = []
    compare(desk.path, laptop.path, shares.append)
    assert shares == sorted(shares) and len(set(shares)) > 5 and shares[-1] <= 1
    with pytest.raises(ZeroDivisionError):
        compare(desk.path, laptop.path, lambda share: 1 / (share < 0.5))


_KILLED_AT_EACH_WRITE = """
import itertools, os, pathlib, shutil, signal, sys
from sacre_desktop.campaign import Campaign
from sacre_desktop.storage import merge_step
from sacre_desktop.storage.merging import compare

ours, theirs = map(pathlib.Path, sys.argv[1:])
comparison = compare(ours, theirs)
result = comparison.merged({})
for fatal in itertools.count():
    path, writes = shutil.copyfile(ours, ours.with_name(f"killed {fatal:03}.sacre")), itertools.count()
    if not os.fork():
        def trace(statement):
            if statement.startswith(("INSERT", "UPDATE", "DELETE", "COMMIT")) and next(writes) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)
        campaign = Campaign.open(path)
        # With no cache, each write reaches the file before the commit.
        campaign._database._driver.execute("PRAGMA cache_size = 1")
        campaign._database._driver.set_trace_callback(trace)
        os._exit(campaign.merge(comparison, result) is not None)
    if os.wait()[1] != signal.SIGKILL:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Each kill is that of a forked process.")
def test_a_merge_killed_at_any_write_leaves_the_campaign_as_before_or_as_after(desk):
    who = do(desk, recruit("Borin"))
    with fork(desk, "portable") as laptop:
        do(desk, wound(who))
        for command in (wound(who), wound(who), recruit("Aldric")):
            do(laptop, command)
    subprocess.run([sys.executable, "-c", _KILLED_AT_EACH_WRITE, desk.path, laptop.path], check=True)
    *killed, finished = sorted(desk.path.parent.glob("killed *.sacre"))
    assert len(killed) > 20 and any(path.read_bytes() != desk.path.read_bytes() for path in killed)
    for path in killed:
        assert on_disk(path) == desk.state and path.read_bytes() == desk.path.read_bytes()
    assert names(on_disk(finished)) == ["Aldric", "Borin"]
