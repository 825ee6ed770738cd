"""The roster, with which a fight can go on by pencil. It is the GM's own page, so it hides nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sacre_desktop.printing.blocks import SECTION_GAP, Column, paragraph, section, table, title, with_badge
from sacre_desktop.printing.boxes import MOST_BOXES, Boxes, countdown, tally
from sacre_desktop.printing.health import points_left, reserves, track
from sacre_desktop.printing.layout import Lines, OnePage, Part, Stack
from sacre_desktop.printing.ornaments import badge
from sacre_desktop.printing.pages import Leaflet
from sacre_desktop.printing.sheet import with_reminder
from sacre_desktop.printing.stat_blocks import item_paragraph, power_paragraph
from sacre_desktop.printing.typesetting import BODY, CAPTION, SMALL, SMALL_STRONG, STRONG, VALUE, Shrinking, Text
from sacre_desktop.rules.base.french import of
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.base.wounds import WoundState
from sacre_desktop.rules.combat.roster import OUT_WORDS
from sacre_desktop.rules.engine.battle import Battle
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.command import done, resolve
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.model.bestiary import Encounter, Reinforcements
from sacre_desktop.rules.model.book_rows import Item, ItemKind
from sacre_desktop.rules.model.character import Character, Notes, Role
from sacre_desktop.rules.model.derived_stats import powers_of
from sacre_desktop.rules.model.fight import Fight, Side
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.rules.model.state import State
from sacre_desktop.rules.model.world import Settings
from sacre_desktop.rules.prep.encounters import start_encounter
from sacre_desktop.rules.prep.lines import named_lines
from sacre_desktop.rules.prep.reinforcements import seat_lines
from sacre_desktop.text.cards import power_words
from sacre_desktop.text.character import living_ranges, span
from sacre_desktop.text.effects import effect_text, item_facts, possession_name, trait_text
from sacre_desktop.text.exchange_guide import variant_numbers
from sacre_desktop.text.numbers import counted, number, shown_score, signed
from sacre_desktop.text.tactics import unusual_tactics

_COLUMNS: tuple[Column, ...] = (
    ("", 13, "centre"),
    ("Combattant", 136),
    ("Ini", 22, "centre"),
    ("End", 18, "centre"),
    ("Pdg", 30, "centre"),
    ("À cocher", 204),
    ("État et effets", 70),
)
_SIDES = {Side.HEROES: "héros", Side.FOES: "adversaire", Side.NEUTRAL: "neutre"}
_SURPRISED = {Side.HEROES: "héros surpris", Side.FOES: "adversaires surpris"}
_BOX = 11
_ROUNDS = 26


def fight_roster(state: State, fight: Id) -> Leaflet:
    return _roster(state, fight, planned=False)


def encounter_roster(state: State, encounter: Id) -> Leaflet:
    """The fight that it would start. Initiative dice, if the campaign rolls any, are left to the table."""
    started = done(resolve(_with_fixed_initiative(state), start_encounter(encounter, whole_party=True)))
    assert started.fight is not None
    # A fight that is already under way may bear the encounter's name, which the new one then gets with a number.
    fight = replace(started.state.get(Fight, started.fight), name=state.get(Encounter, encounter).name)
    return _roster(started.state.changed({(Settings, 0): state.settings, (Fight, fight.id): fight}), fight.id, True)


def _with_fixed_initiative(state: State) -> State:
    unrolled = replace(state.settings, rulings=replace(state.rulings(), initiative="score"))
    return state.changed({(Settings, 0): unrolled})


def _awaited_waves(state: State, fight: Id) -> tuple[State, dict[int, list[Combatant]]]:
    """Seats the reinforcements in a copy of the campaign. Returns it, and the newcomers of each round."""
    coming = state.find(Reinforcements, fight)
    if coming is None:
        return state, {}
    scene = Scene.reading(_with_fixed_initiative(state))
    waves = {}
    for due in sorted({line.round for line in coming.lines}):
        lines = named_lines(state, (line for line in coming.lines if line.round == due))
        waves[due] = seat_lines(scene, scene.enter(fight), lines)
    return scene.state, waves


def _roster(state: State, fight: Id, planned: bool) -> Leaflet:
    scene = Scene.reading(state, fight)
    battle, rulings = scene.enter(fight), scene.rulings
    marker = None if planned else battle.marker
    playing = [who for who in battle.order if who.fighter and who.fighter.has_turn]
    ranks = {who: f"{rank}\n→" if who is marker else str(rank) for rank, who in enumerate(playing, 1)}
    listed_last = (who for who in battle.order if who not in ranks)
    rows = (_row(state, who, ranks.get(who, "—"), rulings, planned) for who in (*playing, *listed_last))
    first = max(1, battle.round - 3)
    rounds = Boxes([(str(each), each < battle.round) for each in range(first, first + _ROUNDS)], 16)
    later, waves = _awaited_waves(state, fight)
    everyone = [*battle.order, *(who for wave in waves.values() for who in wave)]
    reinforcements = (
        section(
            f"Renforts du round {due}",
            table(_COLUMNS, [_row(later, who, "", rulings, True) for who in wave], padding=3.5),
        )
        for due, wave in waves.items()
        if wave
    )
    glossary = _glossary(everyone)
    body = Stack(
        Stack(
            title("Rencontre" if planned else "Combat en cours", battle.fight.name, 22),
            Text(_situation(battle, planned)),
        ),
        track("Rounds", rounds, 40, side=16),
        section("Ordre de jeu", table(_COLUMNS, rows, padding=3.5)) if battle.order else Text("Aucun combattant."),
        *reinforcements,
        section("Sorts, capacités et objets", Stack(*glossary, gap=3), gap=4) if glossary else None,
        section("Notes", Stack(*_notes(later, fight, everyone), Lines(), gap=4), gap=4),
        gap=SECTION_GAP,
    )
    return Leaflet(battle.fight.name, [OnePage([with_reminder(body, rulings)], smallest=88)])


def _situation(battle: Battle, planned: bool) -> str:
    active, surprised = None if planned else battle.marker, battle.fight.surprised
    facts = (
        f"Dé du combat : d{battle.fight.die}",
        not planned and f"round {battle.round}",
        active and f"au tour {of(active.name)}, avec {counted(battle.attacks_left, 'attaque')} à jouer",
        surprised and battle.round == 1 and f"{_SURPRISED[surprised]} : pas d’attaque au round 1",
    )
    return " · ".join(fact for fact in facts if fact)


def _row(state: State, who: Combatant, rank: str, rulings: Rulings, planned: bool) -> list[Part | str]:
    ini = number(who.ini)
    if rulings.initiative == "rolled" and who.fighter and who.fighter.has_turn:
        ini += "+__" if planned else f"+{who.fighter.initiative_die}"
    scores = " · ".join(f"{stat} {who.scores[stat]}" for stat in (Stat.A, Stat.F, Stat.T, Stat.VD))
    scores = " · ".join(filter(None, (scores, variant_numbers(rulings, who))))
    name = Text([(f"{who.name} ", STRONG), (_SIDES[who.side] if who.side else "", CAPTION)])
    damage = shown_score(who.sheet if who.weapon else replace(who.sheet, weapon=None), Stat.PDG)
    return [
        Text(rank, STRONG, "centre"),
        Stack(
            with_badge(badge(state, who.id, 20), Stack(name, Text(scores, SMALL))),
            Text(" · ".join((*_means(who), *_conduct(state, who))), CAPTION),
        ),
        *(Shrinking(value, VALUE, 7, "centre") for value in (ini, str(who.scores[Stat.END]), damage or "—")),
        Stack(*_tracks(who, rulings), gap=2) if not who.dead else "",
        Stack(Text(", ".join(_marks(who)), SMALL_STRONG), *(Text(effect_text(each), SMALL) for each in who.effects)),
    ]


def _means(who: Combatant) -> Iterator[str]:
    book, character = who.book, who.character
    for owned in sorted(character.inventory, key=lambda owned: not owned.equipped):
        if owned.item.kind is ItemKind.WEAPON:
            yield f"{possession_name(owned)} {item_facts(book, owned.item).replace(' · ', ', ')}"
        elif _acts(owned.item):
            yield possession_name(owned)
    if character.element:
        yield f"élément {book.power(character.element).name}"
    for power in powers_of(book, character):
        active = " (en usage)" if power.key in character.toggles else ""
        yield (f"{power.title} {power.cost} PM" if power.cost else power.title) + active
    if character.god and character.favour:
        yield f"{book.god(character.god).name} : {book.god(character.god).gift}"
    yield from map(trait_text, character.nature)
    yield from character.book_tags
    if character.shabakan:
        yield "Shabakan : ne peut pas mourir"


def _conduct(state: State, who: Combatant) -> Iterator[str]:
    yield from unusual_tactics(who.book, who.tactics)
    if leader := state.find(Character, who.fighter.leader if who.fighter else None):
        yield f"fuit si {leader.name} tombe"


def _glossary(fighters: Sequence[Combatant]) -> list[Part]:
    """Says what each of the powers and items that the rows name does, once."""
    powers = {power.key: power for who in fighters for power in powers_of(who.book, who.character)}
    items = {owned.item: who.book for who in fighters for owned in who.character.inventory if _acts(owned.item)}
    said = (power_paragraph(power) for power in powers.values() if power_words(power).whole)
    return [*said, *(item_paragraph(book, item) for item, book in items.items())]


def _acts(item: Item) -> bool:
    return bool(item.outcomes or item.traits or item.secret)


def _tracks(who: Combatant, rulings: Rulings) -> Iterator[Part]:
    def small(name: str, boxes: Part) -> Part:
        return track(name, boxes, 14, _BOX, CAPTION)

    yield small(Stat.PV, _life(who, rulings))
    for stat, (values, _) in reserves(who, rulings).items():
        yield small(stat, countdown(values, _BOX))
    if who.arrows:
        yield small("Fl.", tally(who.arrows, 6))
    if left := points_left(who, rulings):
        yield Text(f"Il reste {' · '.join(left)}", SMALL_STRONG)


def _life(who: Combatant, rulings: Rulings) -> Part:
    """Draws the PV boxes, with each wound's penalty before the first box at which it applies."""
    ranges = {who.book.wound[state]: values for state, values in living_ranges(who.max_pv, rulings).items()}
    if who.max_pv > MOST_BOXES:
        penalties = ", ".join(
            f"{signed(row.modifier)} à {span(values)}" for row, values in ranges.items() if row.modifier
        )
        return Text(f"{who.max_pv}, puis ________\n{penalties}", SMALL)
    cells: list[tuple[str, bool | None]] = []
    for wound, values in ranges.items():
        cells += [(signed(wound.modifier), None)] if wound.modifier else []
        cells += [(str(value), False) for value in values]
    return Boxes(cells, _BOX)


def _marks(who: Combatant) -> Iterator[str]:
    if who.state is not WoundState.FIT:
        yield who.wound.name
    if who.state is WoundState.UNCONSCIOUS:
        yield f"meurt dans {counted(who.clock, 'tour')}" if who.clock else "stable"
    if who.conscious and who.modifier:
        yield f"jet {signed(who.modifier)}"
    if who.out:
        yield OUT_WORDS[who.out]
    if who.hidden:
        yield "Caché"


def _notes(state: State, fight: Id, fighters: Sequence[Combatant]) -> Iterator[Part]:
    briefing = state.briefing(fight)
    yield Text(briefing.notes.strip(), BODY)
    if loot := ", ".join((*briefing.loot, *([f"{briefing.gold} Po"] if briefing.gold else []))):
        yield paragraph("Butin.", loot)
    foes = (who for who in fighters if who.character.role is Role.FOE and who.fighter)
    notes = {(who.fighter and who.fighter.group) or who.name: _all_notes(state.notes(who.id)) for who in foes}
    yield from (paragraph(f"{name}.", text) for name, text in notes.items() if text)


def _all_notes(notes: Notes) -> str:
    return f"{notes.text.strip()}\n{notes.private.strip()}".strip()
