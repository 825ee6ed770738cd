from datetime import datetime, timedelta
from pathlib import Path

import pytest

from sacre_desktop.campaign import Damaged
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
    year = [backups.Backup(NOW - timedelta(hours=age), Path(str(age)), "", age == 5001) for age in range(365 * 24)]
    kept = sorted(set(year) - set(backups.superfluous(year, NOW)), reverse=True)
    assert kept[:48] == year[:48]
    assert {each.at.date() for each in kept} >= {(NOW - timedelta(days=age)).date() for age in range(14)}
    assert len({each.at.strftime("%Y-%m") for each in kept}) == 13
    assert year[5001] in kept and len(kept) < 100
