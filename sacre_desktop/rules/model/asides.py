"""Finds the GM's asides in a text: `%%…%%` and `<!-- … -->`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

FRONT_MATTER = re.compile(
    r"\n*---[ \t]*\n(?:(?:#.*)?\n)*+[\w\"'][^:\n]*(?<!\s):(?:[ \t].*)?\n"
    r"(?:(?:[ \t#].*|-(?: .*)?|[\w\"'][^:\n]*:.*)?\n)*+(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
"""Two rules with a paragraph between them are not front matter: it opens on a YAML key."""
# Google Docs puts a backslash before the signs of a comment that was typed in it.
_OPENING = re.compile(r"%%|\\?<\\?!\\?--")
_HTML_CLOSING = re.compile(r"\\?--\\?>")
_PERCENT_CLOSING = re.compile("%%")
_NOTABLE = re.compile(
    r"^(?P<prefix>[ \t>]*)(?P<fence>`{3,}(?!.*`)|~{3,}).*"
    r"|(?<![\w`])(?P<ticks>`++)(?P<code>.{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    r"|(?P<definition>\[(?://|comment)]: *(?:#|<>) *[(\"](?P<remark>.{0,2000})[)\"])"
    rf"|(?P<opening>{_OPENING.pattern})|\\[\\%`]",
    re.MULTILINE,
)
_PAGE_HEADING = re.compile(r"\n#{1,2}[ \t]|\Z")


class Aside(NamedTuple):
    """The positions of an aside's marks and words."""

    start: int
    words_start: int
    words_end: int
    end: int
    missing: str = ""
    """The closing mark that it lacks."""


def _closing_of(opening: str) -> re.Pattern[str]:
    return _PERCENT_CLOSING if opening == "%%" else _HTML_CLOSING


@lru_cache(maxsize=4096)
def outside_asides(text: str) -> str:
    """Returns a plain text, such as a line of the chronicle, as the players may read it."""
    for aside in reversed(list(asides_in(text))):
        text = text[: aside.start].rstrip(" ") + text[aside.end :]
    return text


def cut_at_asides(text: str) -> Iterator[tuple[str, bool]]:
    """Yields the pieces of a plain text without the asides' marks, each with whether it is an aside."""
    end = 0
    for aside in asides_in(text):
        yield from ((text[end : aside.start], False), (text[aside.words_start : aside.words_end], True))
        end = aside.end
    yield text[end:], False


def asides_in(text: str) -> Iterator[Aside]:
    """Yields the asides. One that is never closed runs to the next `#` or `##` heading, or to the end."""
    position = front.end() if (front := FRONT_MATTER.match(text)) else 0
    never_closed: set[re.Pattern[str]] = set()
    while found := _NOTABLE.search(text, position):
        position = found.end()
        if found["fence"]:
            end, position = _fence_end(found)
            yield from _asides_in_code(text, found.end("fence"), end)
        elif found["code"]:
            yield from _asides_in_code(text, *found.span("code"))
        elif found["definition"]:
            yield Aside(found.start(), *found.span("remark"), found.end())
        elif found["opening"]:
            wanted = _closing_of(found[0])
            if closing := wanted not in never_closed and wanted.search(text, position):
                end, position, missing = closing.start(), closing.end(), ""
            else:
                never_closed.add(wanted)
                end = position = next(_PAGE_HEADING.finditer(text, position)).start()
                missing = "%%" if found[0] == "%%" else "-->"
            yield Aside(*found.span(), end, position, missing)


def _fence_end(opening: re.Match[str]) -> tuple[int, int]:
    """Returns where the code ends, and where the line that closes it does. Code in a box ends with the box."""
    out_of_box = r"|(?=\n(?![ \t]*>))" if ">" in opening["prefix"] else ""
    pattern = re.compile(rf"\n[ \t>]*{opening['fence']}+[ \t]*(?=\n|\Z){out_of_box}|\Z")
    return next(pattern.finditer(opening.string, opening.end())).span()


def _asides_in_code(text: str, position: int, end: int) -> Iterator[Aside]:
    """Yields what looks like an aside in code: it is drawn as typed, but is kept from the players all the same."""
    while opening := _OPENING.search(text, position, end):
        closing = _closing_of(opening[0]).search(text, opening.end(), end)
        position = closing.end() if closing else end
        yield Aside(*opening.span(), closing.start() if closing else end, position)
