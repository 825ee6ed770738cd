"""What the fight's menus and the palette offer at this moment."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from sacre_desktop.gui.actions import Action
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.widgets import literal
from sacre_desktop.gui.widgets.popups import Menu
from sacre_desktop.rules.base.french import of, quote
from sacre_desktop.rules.characters.inventory import equip
from sacre_desktop.rules.combat import fights, roster
from sacre_desktop.rules.combat.attack_options import roll_for_foes
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.rules.model.character import Role
from sacre_desktop.rules.model.fight import FIGHT_DICE, SHABAKAN_FATES, Fight, Out, Side
from sacre_desktop.rules.prep.encounters import start_encounter
from sacre_desktop.text.effects import effect_chip
from sacre_desktop.text.fighters import SIDE_WORDS

if TYPE_CHECKING:
    from sacre_desktop.gui.fight.board import Board


class MenuEntry(NamedTuple):
    title: str
    callback: Callable[[], object]
    key: str = ""
    ticked: bool | None = None
    group: str = ""
    """The submenu that holds it."""


MenuEntries = Iterator[MenuEntry | None]
"""None parts two kinds of things."""


class KeyedMenu(Menu):
    """The letter that an entry shows works while the menu is open too."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown = f"\t{event.text().upper()}"
        if action := next((each for each in self.actions() if each.text().endswith(shown)), None):
            self.close()
            action.trigger()
        else:
            super().keyPressEvent(event)


def fill(menu: QMenu, offers: Iterable[MenuEntry | None]) -> None:
    menu.clear()
    for former in menu.findChildren(QMenu):
        former.deleteLater()
    groups = {"": menu}
    for offer in offers:
        if offer is None:
            menu.addSeparator()
            continue
        if offer.group not in groups:
            groups[offer.group] = menu.addMenu(literal(offer.group))
        action = groups[offer.group].addAction(literal(offer.title) + (f"\t{offer.key}" if offer.key else ""))
        action.setCheckable(offer.ticked is not None)
        action.setChecked(bool(offer.ticked))
        action.triggered.connect(lambda _=False, callback=offer.callback: callback())


def for_palette(offers: Iterable[MenuEntry | None]) -> list[Action]:
    return [
        Action(
            each.title,
            each.callback,
            each.key,
            group=each.group,
            ticked=each.ticked,
            palette="anywhere" if each.title == "Nouveau combat" else "here",
        )
        for each in offers
        if each
    ]


def starting(context: Context) -> MenuEntries:
    state = context.state
    yield MenuEntry("Nouveau combat", partial(context.run, fights.start_fight()))
    for encounter in state.encounters():
        yield MenuEntry(
            encounter.name, partial(context.run, start_encounter(encounter.id)), group="Lancer une rencontre"
        )
    for fight in state.all(Fight):
        if fight is not state.current_fight:
            title = f"Reprendre {quote(fight.name)}, round {fight.round}"
            yield MenuEntry(title, partial(context.run, fights.switch_fight(fight.id)))


def on_the_bar(board: "Board") -> MenuEntries:
    for title, key, operation in board.bar_operations:
        yield MenuEntry(title, operation, key)
    yield MenuEntry("Tour suivant", board.operations.next_turn, "N")
    yield MenuEntry("Écran joueurs", board.operations.players_screen, "V")
    for die in FIGHT_DICE:
        yield MenuEntry(
            f"Passer le combat au d{die}",
            partial(board.shown_fight.context.run, fights.set_die(board.shown_fight.fight.id, die)),
        )


def on_the_fight(board: "Board") -> MenuEntries:
    context, fight, operations = board.shown_fight.context, board.shown_fight.fight, board.operations

    def switch(title: str, command: Command, ticked: bool) -> MenuEntry:
        return MenuEntry(title, partial(context.run, command), ticked=ticked)

    rolling = context.state.settings.roll_for_foes
    yield switch("L’appli lance pour les adversaires", roll_for_foes(not rolling), rolling)
    for side in Side:
        surprised = fight.surprised is side
        yield switch(
            f"{SIDE_WORDS[side]} surpris", fights.set_surprised(fight.id, None if surprised else side), surprised
        )
    yield switch("Garder cet ordre à chaque round", fights.keep_order(fight.id, not fight.keep_order), fight.keep_order)
    if fight.rulings:
        yield MenuEntry(
            "Suivre les arbitrages de la campagne", partial(context.run, fights.follow_campaign_rulings(fight.id))
        )
    yield MenuEntry("Renommer le combat…", partial(operations.notes, rename=True))
    yield None
    yield MenuEntry("Mettre le combat en pause", partial(context.run, fights.switch_fight(None)))
    yield from starting(context)
    yield None
    yield MenuEntry("Terminer le combat…", operations.end, "T")


def on_the_selection(board: "Board") -> MenuEntries:
    operations, who = board.operations, board.shown_fight.find(board.table.current())
    if who:
        yield MenuEntry("Corriger…", operations.correct, "C")
        if who.clock:
            yield MenuEntry("Stabiliser", operations.stabilise, "B")
        if who.dead:
            yield MenuEntry("Ressusciter…", operations.resurrect)
        for effect in who.effects:
            yield MenuEntry(
                effect_chip(effect), partial(operations.open_effect, who.id, effect.key), group="Modifier ou lever"
            )
        yield from _hands(board, who)
        yield MenuEntry("Action risquée…", operations.risk, "J")
        if who.conscious and who is not board.shown_fight.battle.active:
            yield MenuEntry("Attaquer hors tour", operations.attack_out_of_turn, "Maj A")
            yield MenuEntry("Rune ou capacité hors tour…", operations.power_out_of_turn, "Maj R")
        yield None
        yield from _places(board, who)
        yield None
        if who.character.role is not Role.FOE:
            yield MenuEntry(f"Ouvrir la fiche {of(who.name)}", operations.open_sheet)
    yield MenuEntry("Notes…", operations.notes, "O")
    yield MenuEntry("Relancer la rune Feu ou Froid", operations.repeat_rune, "F")
    yield MenuEntry("Lancer des dés…", operations.roll_dice, "L")


def _hands(board: "Board", who: Combatant) -> MenuEntries:
    for owned in who.character.inventory:
        if owned.item.damage and not owned.broken:
            verb = "Ranger" if owned.equipped else "Ramasser" if owned.thrown else "Prendre"
            command = equip(who.id, owned.id, not owned.equipped)
            yield MenuEntry(f"{verb} {owned.item.name}", partial(board.shown_fight.context.run, command), group="Armes")


def _places(board: "Board", who: Combatant) -> MenuEntries:
    operations, fight = board.operations, board.shown_fight.fight.id

    def mark(out: Out | None) -> Callable[[], object]:
        return partial(operations.on_selection, partial(roster.set_out, fight, out=out))

    yield MenuEntry("Révéler" if who.hidden else "Cacher aux joueurs", operations.switch_hiding, "H")
    yield MenuEntry("Changer de camp", operations.switch_side)
    if who.out:
        yield MenuEntry("Revenir au combat", mark(None))
    for out in Out:
        if out is not who.out and (out not in SHABAKAN_FATES or who.character.shabakan):
            yield MenuEntry(roster.OUT_WORDS[out], mark(out), group="Hors de combat")
    yield MenuEntry("Monter dans l’ordre", partial(operations.move, -1), "Ctrl ↑")
    yield MenuEntry("Descendre dans l’ordre", partial(operations.move, 1), "Ctrl ↓")
    yield MenuEntry("Retirer du combat", operations.remove, "Suppr")
