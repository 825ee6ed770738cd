import pytest

from sacre_desktop.campaign import Campaign
from tests.storage.steps import ODD_FOLDER


@pytest.fixture
def folder(tmp_path):
    odd = tmp_path / ODD_FOLDER
    odd.mkdir()
    return odd


@pytest.fixture
def campaign(folder):
    with Campaign.create(folder / "Jeudi.sacre", "Les jeudis") as opened:
        yield opened
