from PySide6.QtGui import QFontMetrics

from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets.painted_text import cut, text_width

NAME = "Capitaine des gardes 12"


def test_a_line_is_measured_again_at_another_text_size(themed):
    for size in (100, 130, 100):
        theme.apply("dark", size)
        assert abs(text_width(NAME, "body") - QFontMetrics(theme.font()).horizontalAdvance(NAME)) <= 1


def test_a_line_is_cut_only_where_it_lacks_room_and_keeps_its_number(themed):
    whole = text_width(NAME, "strong")
    assert cut(NAME, "strong", whole + 1) == NAME
    shortened = cut(NAME, "strong", whole // 2)
    assert "…" in shortened and shortened.endswith("12") and text_width(shortened, "strong") <= whole // 2 + 1
