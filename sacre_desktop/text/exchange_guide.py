"""How an exchange goes under one campaign's rulings, with no word of the readings that it did not choose."""

from ..rules.model.rulings import Rulings

_WOUND_POINTS = {
    "buffer": "les PB s’usent avant les PV",
    "threshold": "un coup qui ne dépasse pas les PB ne coûte que 1 PV",
    "off": "les PB ne servent pas",
}
_FAILED_TEST = {"miss": "il n’inflige rien", "graze": "il n’inflige que 1 dégât, sans End"}


def exchange_in_brief(rulings: Rulings) -> str:
    """For the foot of a player's sheet."""
    total = "Le total le plus haut" + (" (Force ou Tir compris)" if rulings.roll == "die_plus_stat" else "")
    endurance = "Endurance restante" if rulings.endurance == "pool" else "Endurance"
    won, lost = ("Échange gagné", "Échange perdu") if rulings.tables == "both" else ("Attaque gagnée", "Attaque perdue")
    sentences = (
        f"{total} l’emporte et inflige écart + arme − {endurance}, 1 au moins ; {_WOUND_POINTS[rulings.wound_points]}.",
        _defense_test(rulings),
        f"{won} sur un dé pair : critique. {lost} sur un dé impair : maladresse.",
    )
    return " ".join(filter(None, sentences))


def exchange_steps(rulings: Rulings) -> list[tuple[str, str]]:
    """For the GM's screen: each step's name, and what to do."""
    stat = " + Force (Tir avec une arme de tir)" if rulings.roll == "die_plus_stat" else ""
    winner, loser = (
        ("Le vainqueur a", "Le perdant a")
        if rulings.tables == "both"
        else ("L’attaquant gagne avec", "L’attaquant perd avec")
    )
    endurance = "L’End absorbe et s’use d’autant" if rulings.endurance == "pool" else "L’End se retranche"
    steps = (
        ("Jet", f"Chacun lance le dé du combat{stat} + malus de blessure + effets. À égalité, rien ne se passe."),
        ("Défense", _defense_test(rulings)),
        (
            "Dégâts",
            "Le vainqueur, attaquant ou défenseur, inflige écart des totaux + dés de l’arme + bonus.",
        ),
        ("Critique", f"{winner} un dé brut pair : ajoutez les dés de la table, puis multipliez."),
        ("Encaisse", f"{endurance}, mais 1 point passe toujours ; {_WOUND_POINTS[rulings.wound_points]}."),
        ("Maladresse", f"{loser} un dé brut impair, et reste conscient : lancez sur la table."),
    )
    return [(name, text) for name, text in steps if text]


def _defense_test(rulings: Rulings) -> str:
    failure = _FAILED_TEST.get(rulings.defense)
    return f"Si le jet du vainqueur, Force ou Tir compris, n’atteint pas la VD adverse, {failure}." if failure else ""
