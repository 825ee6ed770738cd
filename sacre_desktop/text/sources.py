"""Where a rule comes from: the book, a ruling on what it leaves open, or the GM's own house."""

BOOK, RULING, HOUSE = "livre", "arbitrage", "maison"
VARIANT = "variante de l’appli"


def source_of(house: bool) -> str:
    return HOUSE if house else BOOK
