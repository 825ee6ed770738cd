"""The ways into the bestiary other than typing, and the ways out of it."""

from collections.abc import Sequence

from sacre_desktop.gui.asking.choosing import choose
from sacre_desktop.gui.desk import PREP, Desk
from sacre_desktop.gui.kit.picker import Pick, Picker
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.engine.command import Command, Done
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.creatures import as_creature
from sacre_desktop.rules.prep.creatures import (
    add_creatures,
    create_creature,
    not_in_bestiary,
    random_foe,
    template_from_character,
)
from sacre_desktop.text.preparation import creature_line
from sacre_desktop.transfer.starter import starter_creatures


def _run_and_show(desk: Desk, command: Command) -> Done | None:
    if done := desk.run(command):
        desk.go(PREP, done.created)
    return done


def missing_starters(desk: Desk) -> list[Creature]:
    return not_in_bestiary(desk.state, starter_creatures(desk.book))


def add_starters(desk: Desk) -> None:
    if done := _run_and_show(desk, add_creatures(starter_creatures(desk.book))):
        desk.notify(f"{done.title}.")


def roll_foe(desk: Desk) -> None:
    from sacre_desktop.transfer.names import random_names

    _run_and_show(desk, create_creature(random_foe(desk.book, desk.roller, random_names())))


def copy_character(desk: Desk) -> None:
    picks = [Pick(who.name, who.id, creature_line(as_creature(desk.book, who))) for who in desk.state.characters()]
    if not picks:
        desk.refuse("Cette campagne n’a pas encore de personnage.")
        return
    choose(
        desk,
        "Faire d’un personnage un modèle",
        Picker("Personnage", picks),
        lambda who: _run_and_show(desk, template_from_character(who)),
        "Le modèle reprend ses scores, ses armes et ses runes. Sa fiche ne change pas.",
    )


def import_file(desk: Desk) -> None:
    from sacre_desktop.gui.transfer.entry import open_import

    open_import(desk)


def paste(desk: Desk) -> None:
    from sacre_desktop.gui.transfer.entry import open_paste

    open_paste(desk)


def export_csv(desk: Desk, creatures: Sequence[Id]) -> None:
    from sacre_desktop.gui.transfer.entry import export_table

    export_table(desk, creatures)


def export_json(desk: Desk, creatures: Sequence[Id] = (), encounters: Sequence[Id] = ()) -> None:
    from sacre_desktop.gui.transfer.entry import open_export

    open_export(desk, creatures=creatures, encounters=encounters)
