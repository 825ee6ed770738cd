import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from sacre_desktop.campaign import Campaign, Damaged
from sacre_desktop.storage import backups
from tests.storage.steps import names, on_disk, recruit, tear_history

NOW = datetime(2026, 3, 5, 21)


def test_an_unchanged_campaign_is_not_backed_up_twice(campaign, tmp_path):
    first = backups.take(campaign.path, tmp_path, NOW)
    assert backups.take(campaign.path, tmp_path, NOW + timedelta(hours=1)) == first


def test_a_backup_that_fails_its_check_does_not_count(campaign, tmp_path):
    good = backups.take(campaign.path, tmp_path, NOW)
    campaign.run(recruit("Aldric"))
    tear_history(campaign.path)
    with pytest.raises(Damaged):
        backups.take(campaign.path, tmp_path, NOW + timedelta(hours=1))
    assert backups.find(campaign.path, [tmp_path]) == [good]


def test_the_last_good_backup_skips_one_that_has_rotted(campaign, tmp_path):
    campaign.run(recruit("Aldric"))
    backups.take(campaign.path, tmp_path, NOW)
    campaign.run(recruit("Borin"))
    tear_history(backups.take(campaign.path, tmp_path, NOW + timedelta(hours=1)).path)
    assert names(on_disk(backups.last_good(campaign.path, [tmp_path]).path)) == ["Aldric"]


def test_a_year_of_hourly_backups_is_thinned_by_age():
    year = [backups.Backup(NOW - timedelta(hours=age), Path(str(age)), "") for age in range(365 * 24)]
    year[5001] = year[5001]._replace(occasion=backups.Occasion.MIGRATION)
    kept = sorted(set(year) - set(backups.superfluous(year, NOW)), reverse=True)
    assert kept[:48] == year[:48]
    assert {each.at.date() for each in kept} >= {(NOW - timedelta(days=age)).date() for age in range(14)}
    assert len({each.at.strftime("%Y-%m") for each in kept}) == 13
    assert year[5001] in kept and len(kept) < 100


def test_damage_is_found_even_when_the_last_backup_is_up_to_date(campaign, tmp_path):
    campaign.run(recruit("Aldric"))
    backups.take(campaign.path, tmp_path, NOW)
    tear_history(campaign.path)
    with pytest.raises(Damaged):
        backups.take(campaign.path, tmp_path, NOW + timedelta(hours=1))


@pytest.mark.parametrize("left", [0, 9000], ids=["emptied", "cut short"])
def test_a_damaged_campaign_whose_stick_has_changed_its_path_is_offered_its_backup(campaign, tmp_path, left):
    root, moved = tmp_path / "root", tmp_path / "F" / campaign.path.name
    campaign.run(recruit("Aldric"))
    made = backups.take(campaign.path, root, NOW)
    with Campaign.create(tmp_path / "Mardi.sacre", "Mardi") as other:
        backups.take(other.path, root, NOW + timedelta(hours=1))
    moved.parent.mkdir()
    moved.write_bytes(campaign.path.read_bytes()[:left])
    assert backups.last_good(moved, [root]) == made


def test_the_newest_backup_is_offered_whichever_path_the_stick_had_then(campaign, tmp_path):
    root, elsewhere = tmp_path / "root", tmp_path / campaign.path.name
    backups.take(campaign.path, root, NOW)
    campaign.run(recruit("Aldric"))
    newest = backups.take(shutil.copy(campaign.path, elsewhere), root, NOW + timedelta(days=7))
    campaign.path.write_bytes(b"")
    assert backups.last_good(campaign.path, [root]) == newest


def test_past_the_cap_the_oldest_go_but_every_campaign_keeps_its_newest(campaign, tmp_path, monkeypatch):
    root = tmp_path / "root"
    with Campaign.create(tmp_path / "Mardi.sacre", "Mardi") as other:
        only = backups.take(other.path, root, NOW - timedelta(days=400))
    monkeypatch.setattr(backups, "MAX_TOTAL_BYTES", only.path.stat().st_size * 3.5)
    made = []
    for hour in range(5):
        campaign.run(recruit("Aldric"))
        made.append(backups.take(campaign.path, root, NOW + timedelta(hours=hour)))
    assert set(root.rglob("*.sacre")) == {only.path, made[3].path, made[4].path}
