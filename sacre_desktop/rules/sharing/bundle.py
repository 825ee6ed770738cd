"""What travels between campaigns, with everything that it leans on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from annotated_types import MaxLen

from ..base.limits import MAX_ROWS, Checked, Id
from ..base.names import fold
from ..model.bestiary import Creature, Encounter
from ..model.character import Character, Condition, Notes, Portrait
from ..model.rulebook import House, Item, Rulebook
from ..model.state import State

NO_HOUSE = House()


@dataclass(frozen=True)
class Dossier(Checked):
    """A character, with all that is stored under his id."""

    character: Character
    condition: Condition
    notes: Notes | None = None
    portrait: Portrait | None = None

    @property
    def id(self) -> Id:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    def given(self, new_id: Id, name: str) -> "Dossier":
        return Dossier(
            replace(self.character, id=new_id, name=name),
            replace(self.condition, id=new_id),
            self.notes and replace(self.notes, id=new_id),
            self.portrait and replace(self.portrait, id=new_id),
        )


@dataclass(frozen=True)
class Bundle(Checked):
    """Its ids and house keys hold within it alone: a campaign that takes it gives them new ones."""

    characters: Annotated[tuple[Dossier, ...], MaxLen(MAX_ROWS)] = ()
    creatures: Annotated[tuple[Creature, ...], MaxLen(MAX_ROWS)] = ()
    encounters: Annotated[tuple[Encounter, ...], MaxLen(MAX_ROWS)] = ()
    house: House = NO_HOUSE


def _unaimed(condition: Condition) -> Condition:
    """Whom his spells were aimed at is left behind, with the fight that they are in."""
    return replace(condition, effects=tuple(replace(effect, targets=()) for effect in condition.effects))


def dossier_of(state: State, character: Id) -> Dossier:
    notes = state.notes(character)
    return Dossier(
        state.get(Character, character),
        _unaimed(state.get(Condition, character)),
        notes if notes.text or notes.private else None,
        state.find(Portrait, character),
    )


class Links(NamedTuple):
    """Rewrites every reference that a value holds. None drops the reference."""

    power: Callable[[str], str | None]
    item: Callable[[Item], Item]
    loot: Callable[[str], str]
    who: Callable[[Id], Id | None]
    effect: Callable[[str], str] = str

    def of_item(self, item: Item) -> Item:
        return self.item(replace(item, element=self.power(item.element)) if item.element else item)

    def of_creature(self, creature: Creature) -> Creature:
        return replace(
            creature,
            weapons=tuple(map(self.of_item, creature.weapons)),
            element=creature.element and self.power(creature.element),
            runes=self._powers(creature.runes),
            powers=self._powers(creature.powers),
        )

    def of_dossier(self, dossier: Dossier) -> Dossier:
        character, condition = dossier.character, dossier.condition
        inventory = tuple(
            replace(owned, item=self.of_item(owned.item), runes=self._powers(owned.runes))
            for owned in character.inventory
        )
        effects = tuple(
            replace(effect, key=self.effect(effect.key), power=(effect.power and self.power(effect.power)) or "")
            for effect in _unaimed(condition).effects
        )
        return replace(
            dossier,
            character=replace(
                character,
                inventory=inventory,
                element=character.element and self.power(character.element),
                runes=self._powers(character.runes),
                powers=self._powers(character.powers),
                toggles=self._powers(character.toggles),
            ),
            condition=replace(condition, effects=effects, used=self._powers(condition.used)),
        )

    def of_encounter(self, encounter: Encounter) -> Encounter:
        lines = ((line, self.who(line.who)) for line in encounter.participants)
        return replace(
            encounter,
            participants=tuple(replace(line, who=who) for line, who in lines if who is not None),
            loot=tuple(map(self.loot, encounter.loot)),
        )

    def _powers(self, keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(self.power, keys)))


class Packer:
    """Notes the house content that the values passed through `links` use, and drops references that lead nowhere."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._known_powers = {power.key for power in state.book.powers}
        self._by_name = {fold(name): item for item in state.house.items for name in (item.name, item.shop_name)}
        self._powers: set[str] = set()
        self._items: set[str] = set()
        self.links = Links(self._power, self._item, self._loot, self._who)

    def take_house(self) -> House:
        """What has been used since the last call."""
        house = self._state.house
        items = tuple(item for item in house.items if item.key in self._items)
        used = self._powers | {item.element for item in items}
        self._powers, self._items = set(), set()
        return House(
            items=items,
            powers=tuple(power for power in house.powers if power.key in used),
            costs={key: cost for key, cost in (house.costs or {}).items() if key in used} or None,
        )

    def _power(self, key: str) -> str | None:
        self._powers.add(key)
        return key if key in self._known_powers else None

    def _item(self, item: Item) -> Item:
        self._items.add(item.key)
        return item

    def _loot(self, name: str) -> str:
        if item := self._by_name.get(fold(name)):
            self._items.add(item.key)
        return name

    def _who(self, who: Id) -> Id | None:
        return who if self._state.find(Creature, who) or self._state.find(Character, who) else None


def pack(
    state: State,
    characters: Iterable[Id] = (),
    creatures: Iterable[Id] = (),
    encounters: Iterable[Id] = (),
    whole_house: bool = False,
) -> Bundle:
    """Those, whoever the encounters name, and the house content that they all use."""
    packer = Packer(state)
    links = packer.links
    planned = tuple(links.of_encounter(state.get(Encounter, each)) for each in sorted(set(encounters)))
    wanted = {*characters, *creatures, *(line.who for encounter in planned for line in encounter.participants)}
    dossiers = tuple(
        links.of_dossier(dossier_of(state, each.id)) for each in state.characters_by_age() if each.id in wanted
    )
    for dossier in dossiers:
        for key in _granted_powers(state.book, dossier.character):
            links.power(key)
    templates = tuple(links.of_creature(each) for each in state.all(Creature) if each.id in wanted)
    return Bundle(dossiers, templates, planned, state.house if whole_house else packer.take_house())


def _granted_powers(book: Rulebook, character: Character) -> list[str]:
    """A sheet does not name them, but the GM may have put a price on them."""
    ability = character.guild and book.guild(character.guild).ability
    gift = character.god and book.god(character.god).power
    return [key for key in (ability, gift) if key]
