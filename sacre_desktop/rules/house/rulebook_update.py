"""Replacing the campaign's copy of the rulebook, which never happens behind the GM's back."""

from collections.abc import Iterator
from dataclasses import replace

from ..base.french import listed, quote
from ..base.refusal import Refusal
from ..engine.combatant import Combatant
from ..engine.command import command
from ..engine.scene import Scene
from ..model.character import Character
from ..model.rulebook import Alignment, God, Guild, Power, Race, Rulebook
from ..model.rulebook_checks import check_book
from .references import change_rules, follow_item, users, with_item_followed, with_power_followed


def _dropped(old: Rulebook, new: Rulebook) -> Iterator[Race | Guild | God | Alignment | Power]:
    for table in ("races", "guilds", "gods", "alignments", "powers"):
        kept = {row.key for row in getattr(new, table)}
        yield from (row for row in getattr(old, table) if row.key not in kept)


@command
def adopt_rulebook(scene: Scene, new: Rulebook) -> str:
    """House content stays. Refused while somebody still leans on a row that the new tables lack."""
    state = scene.state
    old = state.get(Rulebook, 0)
    for row in _dropped(old, new):
        if names := users(state, row.key):
            raise Refusal(f"Les nouvelles tables n’ont plus {quote(row.name)}. À changer d’abord : {listed(names)}.")
    check_book(new.with_house(state.house))
    new_items, new_powers = {item.key: item for item in new.items}, {power.key: power for power in new.powers}
    items = [(item, new_items.get(item.key)) for item in old.items if item not in new.items]
    powers = [(power, new_powers.get(power.key)) for power in old.powers if power not in new.powers]

    def follow(who: Combatant) -> Character:
        character = who.character
        for former, power in powers:
            character = with_power_followed(who, character, former, power, {})
        for before, item in items:
            character = with_item_followed(character, before, item)
        return character

    change_rules(scene, new, follow)
    for before, item in items:
        follow_item(scene, before, item)
    guilds = {guild.key for guild in new.guilds}
    if not guilds.issuperset(state.gate.seals):
        scene.put(replace(state.gate, seals=tuple(key for key in state.gate.seals if key in guilds)))
    return "Adoption des nouvelles tables de règles"
