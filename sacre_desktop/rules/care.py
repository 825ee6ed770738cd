"""What the GM does to a character directly, in a fight or from the sheet: damage, healing, effects, corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from .character import Possession, Role
from .combatant import Combatant
from .command import command
from .corrections import GM_LABEL, with_scores
from .creatures import plain_weapon
from .damage import bring_to, restore, strike
from .dice import Dice
from .durations import change_character, change_effects, gain, lift
from .editing import rename
from .effects import Effect, Lasting
from .equipment import with_changed, with_possession
from .events import Blow
from .limits import MAX_SCORE, Id
from .names import listed, of
from .refusal import Refusal
from .rulebook import ItemKind, check_traits
from .rulings import Rulings
from .scene import Scene
from .stats import Stat, Term
from .turns import fix_order, rewind_marker
from .wounds import WoundState


def _living(scene: Scene, characters: Sequence[Id]) -> list[Combatant]:
    scene.enter_around(*characters)
    chosen = scene.several(characters)
    if not (living := [who for who in chosen if not who.dead]):
        raise Refusal(f"{listed(who.name for who in chosen)} : un mort ne peut qu’être ressuscité.")
    return living


def _check_amount(amount: int) -> None:
    if not 1 <= amount <= MAX_SCORE:
        raise Refusal(f"Il faut un nombre de 1 à {MAX_SCORE}, et non {amount}.")


@command
def damage(scene: Scene, characters: Sequence[Id], amount: int, direct: bool = False) -> str:
    """`direct` skips End and PB."""
    _check_amount(amount)
    struck = _living(scene, characters)
    for who in struck:
        strike(scene, who, Blow((Term("", amount),), direct=direct))
    return f"Dégâts à {listed(who.name for who in struck)}"


@command
def heal(scene: Scene, characters: Sequence[Id], amount: int) -> str:
    _check_amount(amount)
    tended = _living(scene, characters)
    for who in tended:
        restore(scene, who, (Term("", amount),))
    return f"Soin {of(listed(who.name for who in tended))}"


@command
def stabilise(scene: Scene, characters: Sequence[Id]) -> str:
    dying = [who for who in _living(scene, characters) if who.clock]
    if not dying:
        raise Refusal("Seul un mourant, à 0 PV, peut être stabilisé.")
    for who in dying:
        who.clock, who.fresh_clock = None, False
    return f"Stabilisation {of(listed(who.name for who in dying))}"


@command
def add_effect(scene: Scene, characters: Sequence[Id], lasting: Lasting) -> str:
    """One of `Rulebook.effects`, or one written on the spot. A duration in dice is rolled once for all."""
    check_traits(lasting.name, lasting.traits)
    bearers = _living(scene, characters)
    turns = max(1, scene.roll("duration", lasting.turns_dice, "tours")) if lasting.turns_dice else lasting.turns
    for who in bearers:
        gain(scene, who, Effect(lasting.key, lasting.name, lasting.traits, turns))
    return f"{lasting.name} : {listed(who.name for who in bearers)}"


@command
def edit_effect(scene: Scene, character: Id, effect: Effect) -> str:
    """Replaces his effect of the same key."""
    check_traits(effect.name, effect.traits)
    scene.enter_around(character)
    who = scene.who(character)
    change_effects(who, tuple(effect if old.key == effect.key else old for old in who.effects))
    return f"{effect.name} {of(who.name)} : modification"


@command
def lift_effect(scene: Scene, characters: Sequence[Id], key: str) -> str:
    scene.enter_around(*characters)
    bearers = [(who, effect) for who in scene.several(characters) for effect in who.effects if effect.key == key]
    if not bearers:
        raise Refusal("Cet effet a déjà pris fin.")
    for who, _ in bearers:
        lift(scene, who, lambda effect: effect.key == key)
    return f"Fin de l’effet {bearers[0][1].name} : {listed(who.name for who, _ in bearers)}"


@dataclass(frozen=True)
class Corrected:
    """What « Corriger » sets; whatever is left out stays as it is."""

    scores: Mapping[Stat, int] = field(default_factory=dict)
    """Final scores, maxima included, as `sheet_of` gives them with no passing effects."""
    pv: int | None = None
    pb: int | None = None
    end: int | None = None
    pm: int | None = None
    arrows: int | None = None
    gold: int | None = None
    clock: int | None = None
    """0 makes him stable."""
    dead: bool | None = None
    """False cancels a death: he comes back with `pv`, else with 1 PV."""
    weapon: Dice | None = None
    initiative_die: int | None = None
    name: str | None = None
    tags: tuple[str, ...] | None = None
    shabakan: bool | None = None

    def under(self, rulings: Rulings) -> "Corrected":
        """Where Endurance is never spent, to correct what is left of it is to correct the score."""
        if self.end is None or rulings.endurance != "per_hit":
            return self
        return replace(self, end=None, scores={Stat.END: self.end, **self.scores})


@command
def correct(scene: Scene, character: Id, wanted: Corrected) -> str:
    scene.enter_around(character)
    who, logged = scene.who(character), scene.logged_fight
    before = _facts(who)
    if wanted.name is not None:
        # It goes through every fight that he is in.
        rename(character, wanted.name).play(scene)
        scene.leave()
        scene.enter_if(logged)
    _correct_sheet(scene, who, wanted)
    _correct_life(scene, who, wanted)
    for name, stat in (("pb", Stat.PB), ("end", Stat.END)):
        if (value := getattr(wanted, name)) is not None:
            _check_maximum(who, stat, value)
            setattr(who, name, value)
    who.pm = who.pm if wanted.pm is None else wanted.pm
    who.arrows = who.arrows if wanted.arrows is None else wanted.arrows
    if (battle := scene.battle) and who.fighter:
        if wanted.initiative_die is not None:
            who.set_fighter(replace(who.fighter, initiative_die=wanted.initiative_die))
        if not battle.begun and (Stat.INI in wanted.scores or wanted.initiative_die is not None):
            fix_order(scene, battle)
        elif not battle.begun or battle.active is None:
            rewind_marker(battle)
    if changed := [f"{label} {before[label]} → {now}" for label, now in _facts(who).items() if now != before[label]]:
        scene.note(who, f"— correction du MJ : {' · '.join(changed)}.")
    return f"Correction {of(who.name)}"


def _correct_sheet(scene: Scene, who: Combatant, wanted: Corrected) -> None:
    if wanted.scores.get(Stat.PV, 1) < 1:
        raise Refusal("Le maximum de PV vaut au moins 1.")
    character = with_scores(
        scene.book, who.character, wanted.scores, None if who.character.role is Role.FOE else GM_LABEL
    )
    if wanted.weapon:
        held = character.equipped(ItemKind.WEAPON)
        if held is None:
            character = with_possession(character, Possession(0, plain_weapon(wanted.weapon)))
        elif held.item.damage != wanted.weapon:
            character = with_changed(character, replace(held, item=replace(held.item, key="", damage=wanted.weapon)))
    given = {
        "tags": wanted.tags,
        "shabakan": wanted.shabakan,
        "gold": wanted.gold,
    }
    change_character(who, replace(character, **{k: v for k, v in given.items() if v is not None}))  # type: ignore[arg-type]


def _correct_life(scene: Scene, who: Combatant, wanted: Corrected) -> None:
    pv = wanted.pv
    if wanted.dead is False and who.dead and (pv is None or pv < 0):
        pv = 1
    if pv is not None and (pv != who.pv or (who.dead and wanted.dead is False)):
        _check_maximum(who, Stat.PV, pv)
        bring_to(scene, who, pv)
    if wanted.dead and not who.dead:
        who.set_pv(min(who.pv, 0), dead=True)
    if wanted.clock is not None and who.state is WoundState.UNCONSCIOUS:
        scene.fallen.clear()
        who.clock = wanted.clock or None


def _check_maximum(who: Combatant, stat: Stat, value: int) -> None:
    if value > who.scores[stat]:
        raise Refusal(f"{who.name} a au plus {who.scores[stat]} {stat} : pour monter à {value}, corrigez son maximum.")


def _facts(who: Combatant) -> dict[str, object]:
    current = {Stat.PV: who.pv, Stat.PB: who.pb, Stat.END: who.end, Stat.PM: who.pm}
    weapon = who.character.equipped(ItemKind.WEAPON)
    return {
        "nom": who.name,
        **{str(stat): value for stat, value in current.items()},
        **{f"{stat} max" if stat in current else str(stat): score for stat, score in who.scores.items()},
        "arme": weapon.item.damage if weapon else "aucune",
        "flèches": who.arrows,
        "Po": who.character.gold,
        "agonie": who.clock or "non",
        "état": who.wound.name,
        "étiquettes": ", ".join(who.character.tags) or "aucune",
        "Shabakan": "oui" if who.character.shabakan else "non",
    }
