"""The chronicle on paper."""

from collections.abc import Sequence

from sacre_desktop.printing.blocks import section, title, with_aside
from sacre_desktop.printing.drawing import GREY, Style
from sacre_desktop.printing.layout import Framed, Headed, Part, Stack
from sacre_desktop.printing.pages import Leaflet
from sacre_desktop.printing.typesetting import BODY, NOTE, VALUE, Text
from sacre_desktop.rules.history.chronicle import Night
from sacre_desktop.text.chronicle import (
    CARRIED,
    NOTHING_YET,
    Passage,
    carried_passages,
    night_date,
    night_title,
    passages,
)
from sacre_desktop.text.log import Span

_PROSE = BODY._replace(size=10.5, leading=15)
_ASIDE = _PROSE._replace(ink=GREY, italic=True)
_LEAD = VALUE._replace(size=10.5, leading=15)
_MARK = VALUE._replace(size=8.5, leading=15)
_FIGHT = VALUE._replace(size=12, leading=17)


def chronicle_pages(campaign: str, nights: Sequence[Night], *, for_players: bool) -> Leaflet:
    heading = title("Chronique" if for_players else "Chronique du MJ", campaign)
    sections = (section(night_title(night), _night(night), night_date(night), gap=8) for night in nights)
    return Leaflet("Chronique", [Stack(heading, *sections, gap=20)])


def _night(night: Night) -> Part:
    parts = _written(passages(night)) or [Text(NOTHING_YET, NOTE)]
    if carried := _written(carried_passages(night)):
        parts.append(Headed(Framed(Text(CARRIED, _FIGHT), "rule"), Stack(*carried, gap=4), 3))
    return Stack(*parts, gap=9)


def _written(told: Sequence[Passage]) -> list[Part]:
    return [_passage(each) for each in told if not each.line or each.line.text.strip()]


def _style(span: Span, passage: Passage) -> Style:
    return _ASIDE if passage.line and span.tone == "muted" else _LEAD if span.tone else _PROSE


def _passage(passage: Passage) -> Part:
    runs = [
        [(span.text, _style(span, passage)) for span in line if span.text] or [(" ", _PROSE)] for line in passage.lines
    ]
    if passage.line and (marks := ["Secret"] * passage.line.secret + [passage.aside] * bool(passage.aside)):
        runs[-1].append((f"  ({' · '.join(marks)})", _MARK))
    lines: list[Part] = [Text(each) for each in runs]
    if passage.fight is None:
        return Stack(*lines)
    figures = [Text("".join(span.text for span in line), NOTE) for line in passage.figures]
    head = Framed(with_aside(Text(passage.title, _FIGHT), passage.aside, NOTE._replace(leading=17)), "rule")
    return Headed(head, Stack(*lines, Stack(*figures), gap=4), 3) if lines or figures else head
