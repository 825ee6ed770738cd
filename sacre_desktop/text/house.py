"""What a table's row or a power does, as a French sentence made from what the engine will apply."""

from collections.abc import Iterable, Mapping

from ..rules.base.french import capitalised
from ..rules.house.house import Table
from ..rules.model.effects import Outcome, Target
from ..rules.model.rulebook import Item, ItemKind, Power, PowerKind, Rulebook, TableRow, Use
from .effects import TARGET_WORDS, item_facts, outcome_text, traits_text
from .numbers import counted

Subjects = Mapping[Target, str]
"""The targets that make sense in one place, each as the subject of a clause. The first is the usual one."""


def _cast_as(actor: str, opponent: str) -> dict[Target, str]:
    names = {"le lanceur": f"le {actor}", "du lanceur": f"du {actor}", "de la cible": f"du {opponent}"}
    subjects = dict(TARGET_WORDS)
    for generic, name in (names | {"la cible": f"le {opponent}"}).items():
        subjects = {target: words.replace(generic, name) for target, words in subjects.items()}
    return subjects


def _never_astray(subjects: Subjects) -> Subjects:
    """Only a fumble sends a spell astray."""
    return {target: words for target, words in subjects.items() if target is not Target.STRAY_SPELL}


TABLE_SUBJECTS: dict[Table, Subjects] = {
    "critical": _never_astray(_cast_as("gagnant", "perdant")),
    "fumble": {Target.SELF: ""} | _cast_as("maladroit", "gagnant"),
}
POWER_SUBJECTS = _never_astray(TARGET_WORDS)
HOUSE_POWER_KINDS = {PowerKind.SPELL: "Sort", PowerKind.ABILITY: "Capacité"}
ITEM_KINDS = {
    ItemKind.WEAPON: "Arme",
    ItemKind.ARMOUR: "Armure",
    ItemKind.SHIELD: "Bouclier",
    ItemKind.GEAR: "Objet",
    ItemKind.RATION: "Ration",
    ItemKind.ROPE: "Corde",
}
_LIMITS = {"turn": "Une fois par tour.", "night": "Une fois par séance."}


def _sentence(outcomes: Iterable[Outcome], subjects: Subjects) -> str:
    text = " ; ".join(outcome_text(outcome, {**TARGET_WORDS, **subjects}) for outcome in outcomes)
    return f"{capitalised(text)}." if text else ""


def row_sentence(table: Table, row: TableRow) -> str:
    return _sentence(row.outcomes, TABLE_SUBJECTS[table]) or "Aucun effet automatique : le MJ raconte."


def item_sentence(book: Rulebook, item: Item) -> str:
    """« Arme · 1d8 · à deux mains · 30 Po »."""
    parts = (
        ITEM_KINDS[item.kind],
        item_facts(book, item),
        item.two_handed and "à deux mains",
        item.arrows and counted(item.arrows, "flèche"),
        f"{item.price} Po" + (f" les {item.bundle}" if item.bundle > 1 else ""),
    )
    return " · ".join(part for part in parts if part)


def power_sentence(power: Power) -> str:
    aimed = {"none": TARGET_WORDS[Target.SELF], "one": TARGET_WORDS[Target.OPPONENT], "many": "chaque cible"}
    does = _sentence(power.outcomes, {Target.OPPONENT: aimed[power.targets]})
    if power.use is Use.EXCHANGE:
        does = f"Un échange avec {power.weapon} pour arme." + (does and f" S’il touche, {does[0].lower()}{does[1:]}")
    elif power.use is Use.TOGGLE:
        does = "S’active et se désactive" + (f" : {traits_text(power.traits)}." if power.traits else ".")
    elif power.use is Use.COMBINE:
        does = f"Deux runes pour {power.cost} PM en tout ; ce qu’elles donnent au lanceur vient d’abord."
    parts = (
        does or "Aucun effet automatique : le MJ raconte.",
        power.repeats and "Ses dégâts se relancent une fois par tour, tant qu’il dure.",
        power.free and "Ne coûte pas d’attaque.",
        _LIMITS.get(power.once_per or ""),
    )
    return " ".join(part for part in parts if part)
