"""Where a rule comes from: the book, a ruling on what it leaves open, or the GM's own house."""

BOOK, RULING, HOUSE = "livre", "arbitrage", "maison"


def source_of(house: bool) -> str:
    return HOUSE if house else BOOK
