"""A character's own wound ranges and reserves, as boxes to tick."""

from collections.abc import Sequence
from dataclasses import dataclass

from sacre_desktop.printing.blocks import Beside
from sacre_desktop.printing.boxes import Boxes, countdown
from sacre_desktop.printing.drawing import Style
from sacre_desktop.printing.layout import Columns, Fit, Framed, Part, Space, Stack, Whole
from sacre_desktop.printing.typesetting import BODY, SMALL, STRONG, Text
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.model.book_rows import WoundRow
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.text.character import living_ranges, span
from sacre_desktop.text.numbers import number, signed

_BAND_PADDING, _BAND_GAP = 6, 2
_SHADES = (246, 238, 229, 220, 210)
"""The worse the state, the darker its band."""


def penalty(wound: WoundRow, rulings: Rulings) -> str:
    if wound.key is WoundState.DEAD:
        return "à 0 PV" if rulings.death == "at_zero" else "sous 0 PV"
    if wound.clock:
        return f"meurt en {wound.clock} tours"
    if wound.bleed:
        return f"{signed(wound.modifier)}, saigne {wound.bleed} PV/tour"
    return f"{signed(wound.modifier)} aux jets" if wound.modifier else "aucun malus"


@dataclass(frozen=True)
class _Bands:
    """The wound bands. Each gets the width of its words; what is left goes to those whose boxes need more."""

    bands: Sequence[tuple[Text, Text, Boxes | Text]]

    def fit(self, space: Space) -> Fit:
        least = [max(name.width, effect.width) + 2 * _BAND_PADDING for name, effect, _ in self.bands]
        wanted = [max(0, band[2].width + 2 * _BAND_PADDING - low) for band, low in zip(self.bands, least, strict=True)]
        spare = max(0, space.width - sum(least) - _BAND_GAP * (len(self.bands) - 1))
        granted = min(1, spare / (sum(wanted) or 1))
        bonus = (spare - granted * sum(wanted)) / len(self.bands)
        shares = [low + granted * more + bonus for low, more in zip(least, wanted, strict=True)]
        parts = [
            Framed(Stack(Stack(name, effect), boxes, gap=2), "shade", (_BAND_PADDING, 3, 5), shade=shade)
            for (name, effect, boxes), shade in zip(self.bands, _SHADES, strict=False)
        ]
        return Columns(parts, shares, gap=_BAND_GAP, level=True).fit(space)


def wound_bands(who: Combatant, rulings: Rulings) -> Part:
    wounds = who.book.wound
    bands = [
        (
            Text([(f"{wounds[state].name} ", STRONG), (span(values), BODY)]),
            Text(penalty(wounds[state], rulings), SMALL),
            countdown(values),
        )
        for state, values in living_ranges(who.max_pv, rulings).items()
    ]
    dead = wounds[WoundState.DEAD]
    bands.append((Text(dead.name, STRONG), Text(penalty(dead, rulings), SMALL), Boxes([("", who.dead)])))
    return Whole(_Bands(bands))


def blank_bands(book: Rulebook, rulings: Rulings) -> Part:
    """Makes the bands for a hero yet to be rolled: his player numbers the boxes."""
    counts = {WoundState.FIT: 8, WoundState.WOUNDED: 4, WoundState.GRAVE: 3}
    states = [*living_ranges(sum(counts.values()), rulings), WoundState.DEAD]
    return _Bands(
        [
            (
                Text(book.wound[state].name, STRONG),
                Text(penalty(book.wound[state], rulings), SMALL),
                Boxes([("0" if state is WoundState.UNCONSCIOUS else "", False)] * counts.get(state, 1)),
            )
            for state in states
        ]
    )


def reserves(who: Combatant, rulings: Rulings) -> dict[Stat, tuple[range, int]]:
    """Returns what he spends besides PV under these rulings: the values to count down, and what is left."""
    spent = {
        Stat.END: who.end if rulings.endurance == "pool" else None,
        Stat.PB: who.pb if rulings.wound_points == "buffer" else None,
        Stat.PM: who.pm,
    }
    return {
        stat: (range(most, 0, -1), left)
        for stat, left in spent.items()
        if left is not None and (most := max(left, who.scores[stat]))
    }


def points_left(who: Combatant, rulings: Rulings) -> list[str]:
    """Words what is left of the points that he has lost some of, for the pencil to tick down to: « 7 PV sur 11 »."""
    points = {Stat.PV: (who.pv, who.max_pv)}
    points |= {stat: (left, len(values)) for stat, (values, left) in reserves(who, rulings).items()}
    return [f"{number(left)} {stat} sur {most}" for stat, (left, most) in points.items() if left < most]


def track(name: str, boxes: Part, width: float = 74, side: float = 17, style: Style = STRONG) -> Part:
    """A name, and its boxes on the right."""
    return Whole(Beside(Text(name, style._replace(leading=side)), boxes, width, narrow_left=True))
