import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView

from sacre_desktop.gui.core.notice import Notice
from tests.gui.finding import visible
from tests.gui.screens.fight.ring import party_against


@pytest.mark.parametrize("words", [3, 90])
def test_a_notice_covers_no_control_and_no_fighter_and_gives_its_room_back(gm, words):
    party_against(gm, "Bandit", 6)
    table, notice = gm.screen.board.table, Notice.of(gm.window)
    height = table.height()
    gm.context.refuse("Refus " * words)
    gm.settle()
    assert notice.isVisible() and gm.window.rect().contains(notice.geometry())
    status = notice.spare
    assert not notice.geometry().intersects(QRect(status.mapTo(gm.window, QPoint()), status.sizeHint()))
    for each in visible(gm.window, QAbstractButton) + visible(gm.window, QAbstractItemView):
        assert not notice.geometry().intersects(QRect(each.mapTo(gm.window, QPoint()), each.size()))
    assert (table.height() == height) == (words == 3)
    notice.hide()
    gm.settle()
    assert table.height() == height


def test_a_long_notice_never_enlarges_the_window(gm):
    party_against(gm, "Bandit", 6)
    gm.window.resize(gm.window.minimumSize())
    gm.settle()
    size = gm.window.size()
    gm.context.refuse("Refus " * 90)
    gm.settle()
    assert gm.window.size() == size
    gm.context.refuse("Refus " * 80)
    gm.settle()
    Notice.of(gm.window).hide()
    gm.settle()
    assert gm.window.size() == gm.window.minimumSize() == size
