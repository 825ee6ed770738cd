import pytest

from tests.gui.play.table_side import TableSide


@pytest.fixture
def side(gm):
    return TableSide(gm)
