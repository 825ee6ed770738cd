from sacre_desktop.transfer.rulebook import shipped_rulebook
from sacre_desktop.transfer.starter import starter_creatures

BOOK = shipped_rulebook()
STARTERS = {creature.name: creature for creature in starter_creatures(BOOK)}


def test_all_are_marked_as_the_house_s_and_use_known_powers():
    for creature in STARTERS.values():
        assert "maison" in creature.tags
        assert all(BOOK.power(key) for key in filter(None, (creature.element, *creature.runes)))


def test_the_bandit():
    bandit = STARTERS["Bandit"]
    assert (bandit.pv, bandit.end, bandit.pb, str(bandit.weapons[0].damage)) == (7, 6, 3, "1d6")
