from sacre_desktop.rules.base.names import fold
from sacre_desktop.transfer.names import random_names


def test_each_sex_has_its_own_names_and_none_comes_twice():
    women, men = random_names("f"), random_names("m")
    assert min(len(women), len(men)) >= 40
    assert random_names() == women + men
    assert len({fold(name) for name in women + men}) == len(women + men)
