"""A tiny game in memory, for tests of the rules: a few fighters, a few moves, an assertion."""

from dataclasses import replace

from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.combat.attack import Attack, attack
from sacre_desktop.rules.combat.fights import next_turn
from sacre_desktop.rules.engine.command import command, done, resolve
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.house.house import save_power
from sacre_desktop.rules.model.character import Character, Draft
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.rules.model.state import State
from sacre_desktop.transfer.fight_file import FighterEntry, FightFile, start
from sacre_desktop.transfer.rulebook import shipped_rulebook

SELENE_ROLLS = {"F": 4, "End": 15, "Ini": 1, "T": 16, "PV": 11, "Es": 11, "Pr": 7, "PB": 7}
RULINGS = {
    "roll": ("die", "die_plus_stat", "die_plus_bonus"),
    "defense": ("shown", "miss", "graze", "soak"),
    "riposte": ("always", "reach"),
    "endurance": ("per_hit", "pool"),
    "wound_points": ("buffer", "threshold", "off"),
    "death": ("below_zero", "at_zero", "stop_at_zero"),
    "tables": ("attacker", "both"),
    "initiative": ("score", "rolled"),
}


def narrowed(got, expected):
    """Output may have more keys than a case fixes."""
    if isinstance(expected, dict):
        return {key: narrowed(got.get(key), value) for key, value in expected.items()}
    return got


def draft(name="Sélène", guild="jade", purchases=("long-bow", "leather"), **others):
    """Ready for `create_character`."""
    rolls = {Stat(stat): face for stat, face in (SELENE_ROLLS | others.pop("rolls", {})).items()}
    return Draft(name=name, race="austriens", guild=guild, rolls=rolls, purchases=purchases, **others)


def hero(name, PV=20, weapon=None, **numbers):
    return FighterEntry(name, PV, side=Side.HEROES, weapon=weapon and Dice.parse(weapon), **numbers)


def foe(name, PV=20, weapon=None, **numbers):
    return FighterEntry(name, PV, side=Side.FOES, weapon=weapon and Dice.parse(weapon), **numbers)


def together(title, *commands):
    """Several commands as one step."""
    return _together(title, commands)


@command
def _together(scene, title, commands):
    for each in commands:
        each.play(scene)
    return title


@command
def begin(scene, fight):
    """As the first action does: from now on the marker stays where it is when someone arrives."""
    scene.enter(fight).begun = True
    return "Round 1"


class Table:
    """`table["Aldric"]` is that fighter with all his numbers."""

    def __init__(self, *fighters, die=10, **rulings):
        self.state = State.of((shipped_rulebook(),))
        self.fight = self.run(start(FightFile(fighters, die, Rulings(**rulings)), "Essai")).made

    def run(self, wanted, *answers):
        step = done(resolve(self.state, wanted, answers))
        self.state = step.state
        return step

    def attack(self, by, on, *answers, **options):
        return self.run(attack(Attack(self.fight, self[by].id, self[on].id, **options)), *answers)

    def next(self, *answers):
        return self.run(next_turn(self.fight), *answers)

    @property
    def battle(self):
        return Scene.reading(self.state).enter(self.fight)

    def __getitem__(self, name):
        (character,) = (each for each in self.state.all(Character) if each.name == name)
        return Scene.reading(self.state, self.fight).who(character.id)


def priced(key, cost):
    """The command that gives one of the book's powers a cost."""
    return save_power(replace(shipped_rulebook().power(key), cost=cost), key)
