"""Dice as the book writes them: NdS+K."""

import re
from dataclasses import dataclass

from pydantic_core import CoreSchema, core_schema

from .french import quote
from .limits import MAX_DICE, MAX_SCORE, MAX_SIDES
from .refusal import Refusal

_NOTATION = re.compile(r"([0-9]{0,12}) ?d ?([0-9]{1,12})(?: ?([+-]) ?([0-9]{1,12}))?")


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0

    @staticmethod
    def parse(text: str) -> "Dice":
        """Reads `1d6`, `d6` or `2D6 + 1`."""
        match = _NOTATION.fullmatch(" ".join(text.lower().replace("−", "-").split()))
        if not match:
            raise Refusal(f"{quote(text)} n’est pas un jet de dés : écrivez par exemple 1d6 ou 2d6+1.")
        dice = Dice(int(match[1] or 1), int(match[2]), int(match[3] + match[4]) if match[3] else 0)
        if not (1 <= dice.count <= MAX_DICE and 1 <= dice.sides <= MAX_SIDES and abs(dice.bonus) <= MAX_SCORE):
            raise Refusal(
                f"{quote(text)} sort des limites : de 1 à {MAX_DICE} dés, de 1 à {MAX_SIDES} faces, "
                f"et un bonus de {MAX_SCORE} au plus."
            )
        return dice

    @property
    def lowest(self) -> int:
        """The least that the faces can add up to, without the bonus."""
        return self.count

    @property
    def highest(self) -> int:
        return self.count * self.sides

    @property
    def bare(self) -> "Dice":
        return Dice(self.count, self.sides)

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        return core_schema.no_info_after_validator_function(
            _read, core_schema.str_schema(), serialization=core_schema.to_string_ser_schema(when_used="always")
        )


def _read(text: str) -> Dice:
    try:
        return Dice.parse(text)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


D6 = Dice(1, 6)
D10 = Dice(1, 10)
D12 = Dice(1, 12)
D20 = Dice(1, 20)
