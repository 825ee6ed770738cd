"""Commands on the bestiary and on encounters."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .bestiary import Creature, Encounter, Participant
from .character import Character, Draft
from .command import command
from .creation import completed_at_random, preview
from .creatures import as_creature
from .fight import Briefing, Side
from .fights import open_fight
from .limits import MAX_FIGHTERS, Id
from .names import fold, listed, of, quote, sort_key, unused
from .refusal import Refusal
from .requests import Roller
from .roster import seat_character, seat_group
from .rulebook import Rulebook
from .scene import Scene
from .state import State


def _free_name(name: str, others: Iterable[Creature | Encounter]) -> str:
    return unused(name, (other.name for other in others))


def not_in_bestiary(state: State, creatures: Iterable[Creature]) -> list[Creature]:
    """Those whose name it does not have yet, each name once."""
    taken = {fold(creature.name) for creature in state.table(Creature).values()}
    missing: dict[str, Creature] = {}
    for creature in creatures:
        if fold(creature.name) not in taken:
            missing.setdefault(fold(creature.name), creature)
    return list(missing.values())


def encounters_with(state: State, creatures: Iterable[Id]) -> list[Encounter]:
    wanted = set(creatures)
    return [each for each in state.all(Encounter) if any(part.who in wanted for part in each.participants)]


def random_foe(book: Rulebook, roller: Roller, names: Sequence[str]) -> Creature:
    """Rolled and equipped as a new character would be. His notes keep what a template has no field for."""
    character = preview(book, completed_at_random(book, Draft(), roller, names))
    origins = [
        f"{caption} : {find(key).name}."
        for caption, find, key in (
            ("Race", book.race, character.race),
            ("Guilde", book.guild, character.guild),
            ("Dieu", book.god, character.god),
        )
        if key
    ]
    gear = ", ".join(owned.item.name for owned in character.inventory)
    notes = (
        "Tiré au sort selon les règles de création.",
        " ".join(origins),
        f"Sur lui : {gear}, {character.gold} Po.",
    )
    return as_creature(book, character, "\n".join(notes))


def _add_creature(scene: Scene, creature: Creature) -> str:
    name = _free_name(creature.name, scene.state.table(Creature).values())
    scene.created = scene.new_id()
    scene.put(replace(creature, id=scene.created, name=name))
    return f"{quote(name)} entre au bestiaire"


@command
def create_creature(scene: Scene, creature: Creature) -> str:
    """A name that is taken gets a number, so this also duplicates."""
    return _add_creature(scene, creature)


@command
def template_from_character(scene: Scene, character_id: Id) -> str:
    state = scene.state
    notes = state.notes(character_id)
    text = "\n\n".join(filter(None, (notes.text, notes.private)))
    return _add_creature(scene, as_creature(scene.book, state.get(Character, character_id), text))


@command
def add_creatures(scene: Scene, creatures: Iterable[Creature]) -> str:
    """A name that the bestiary already has is left as it is."""
    added = [replace(creature, id=scene.new_id()) for creature in not_in_bestiary(scene.state, creatures)]
    if not added:
        raise Refusal("Le bestiaire a déjà toutes ces créatures.")
    scene.put(*added)
    scene.created = added[0].id
    return f"{len(added)} créatures entrent au bestiaire" if added[1:] else f"{quote(added[0].name)} entre au bestiaire"


@command
def save_creature(scene: Scene, creature: Creature) -> str:
    state = scene.state
    former, name = state.get(Creature, creature.id), " ".join(creature.name.split())
    if fold(name) != fold(former.name) and not not_in_bestiary(state, [creature]):
        raise Refusal(f"Le bestiaire a déjà une créature nommée {quote(name)}.")
    scene.put(replace(creature, name=name))
    return f"Modification {of(name)}"


@command
def tag_creatures(scene: Scene, creatures: Sequence[Id], tag: str) -> str:
    state = scene.state
    chosen = [state.get(Creature, each) for each in creatures]
    lacking = [creature for creature in chosen if fold(tag) not in map(fold, creature.tags)]
    scene.put(*(replace(creature, tags=(*creature.tags, tag.strip())) for creature in lacking))
    return f"Étiquette {quote(tag.strip())} pour {listed(creature.name for creature in chosen)}"


@command
def delete_creatures(scene: Scene, creatures: Sequence[Id]) -> str:
    """They leave the encounters too. Their copies in a fight stay."""
    state, gone = scene.state, set(creatures)
    names = [quote(state.get(Creature, each).name) for each in creatures]
    for encounter in encounters_with(state, gone):
        scene.put(encounter.without(gone))
    scene.drop(Creature, *gone)
    return f"Suppression de {listed(names)}"


def with_participant(state: State, encounter: Encounter, new: Participant) -> Encounter:
    """A creature joins its like, if they stand the same way; a character has one line at most."""
    lines = list(encounter.participants)
    is_creature = new.who in state.table(Creature)
    for index, line in enumerate(lines):
        if line.who == new.who and not is_creature:
            lines[index] = replace(new, count=1)
            break
        if replace(line, count=new.count) == new:
            lines[index] = replace(line, count=line.count + new.count)
            break
    else:
        lines.append(new if is_creature else replace(new, count=1))
    return replace(encounter, participants=tuple(lines))


def with_line(state: State, encounter: Encounter, old: Participant, new: Participant | None) -> Encounter:
    """Changes or removes a line of `line_up`. Once a hero is left out, the others are named one by one."""
    party = _party_lines(state) if encounter.with_party else []
    in_party = any(line.who == old.who for line in party)
    if in_party and new is None:
        others = tuple(line for _, line in line_up(state, encounter) if line.who != old.who)
        return replace(encounter, with_party=False, participants=others)
    lines = list(encounter.participants)
    is_creature = old.who in state.table(Creature)
    found = (index for index, line in enumerate(lines) if line == old or (line.who == old.who and not is_creature))
    place = next(found, len(lines))
    lines[place : place + 1] = [] if new is None or new in party else [new]
    return replace(encounter, participants=tuple(lines))


def with_party(state: State, encounter: Encounter, wanted: bool) -> Encounter:
    """The party comes or goes as a whole. On coming, a hero who is hidden or on the other side stays so."""
    party = _party_lines(state)
    heroes = {line.who for line in party}
    kept = (line for line in encounter.participants if line.who not in heroes or (wanted and line not in party))
    return replace(encounter, with_party=wanted, participants=tuple(kept))


def _party_lines(state: State) -> list[Participant]:
    return [Participant(hero.id, Side.HEROES) for hero in state.party()]


def line_up(state: State, encounter: Encounter) -> list[tuple[Character | Creature, Participant]]:
    """The party, then the lines. Each character comes once: a line of his own prevails over his place in the party."""
    named = {line.who for line in encounter.participants}
    party = [line for line in _party_lines(state) if line.who not in named]
    found: list[tuple[Character | Creature, Participant]] = []
    seen = set()
    for line in (*(party if encounter.with_party else ()), *encounter.participants):
        if creature := state.find(Creature, line.who):
            found.append((creature, line))
        elif (character := state.find(Character, line.who)) and line.who not in seen:
            seen.add(line.who)
            found.append((character, replace(line, count=1)))
    return found


@command
def save_encounter(scene: Scene, encounter: Encounter) -> str:
    """One with no id is new, and gets a number if its name is taken: that also duplicates."""
    state, name = scene.state, " ".join(encounter.name.split())
    if sum(line.count for _, line in line_up(state, encounter)) > MAX_FIGHTERS:
        raise Refusal(f"Un combat compte au plus {MAX_FIGHTERS} combattants.")
    if encounter.id:
        state.get(Encounter, encounter.id)
        scene.put(replace(encounter, name=name))
        return f"Rencontre modifiée : {name}"
    name, scene.created = _free_name(name, state.all(Encounter)), scene.new_id()
    scene.put(replace(encounter, id=scene.created, name=name))
    return f"Création de la rencontre {quote(name)}"


@command
def delete_encounter(scene: Scene, encounter: Id) -> str:
    name = scene.state.get(Encounter, encounter).name
    scene.drop(Encounter, encounter)
    return f"Suppression de la rencontre {quote(name)}"


@command
def start_encounter(scene: Scene, encounter: Id) -> str:
    """A new fight each time, with fresh copies of the creatures. Characters come as they are, unless dead."""
    state = scene.state
    planned = state.get(Encounter, encounter)
    battle = open_fight(scene, planned.name, planned.die)
    battle.fight = replace(battle.fight, surprised=planned.surprised)
    for who, line in line_up(state, planned):
        if isinstance(who, Creature):
            seat_group(scene, battle, who, line.count, line.side, line.hidden)
        elif not scene.who(who.id).dead:
            seat_character(scene, battle, who.id, line.side, line.hidden)
        elif line in planned.participants:
            scene.warn(f"{who.name} n’est plus en vie, et ne prend pas part au combat.")
    if not battle.members:
        raise Refusal("Cette rencontre n’a aucun combattant.")
    if planned.notes or planned.loot or planned.gold:
        scene.put(Briefing(battle.fight.id, planned.notes, planned.loot, planned.gold))
    return f"Début du combat {quote(battle.fight.name)}"


def tags_in_use(state: State) -> list[str]:
    spellings = {tag for creature in state.table(Creature).values() for tag in creature.tags}
    return sorted({fold(tag): tag for tag in sorted(spellings)}.values(), key=sort_key)
