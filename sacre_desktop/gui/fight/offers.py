"""What the fight's menus and the palette offer at this moment."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from sacre_desktop.gui.desk import Desk
from sacre_desktop.gui.kit import literal
from sacre_desktop.gui.kit.popups import Menu
from sacre_desktop.gui.place import PaletteCommand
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


class Offer(NamedTuple):
    title: str
    callback: Callable[[], object]
    key: str = ""
    ticked: bool | None = None
    group: str = ""
    """The submenu that holds it."""


Offers = Iterator[Offer | None]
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


def fill(menu: QMenu, offers: Iterable[Offer | None]) -> None:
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


def for_palette(offers: Iterable[Offer | None]) -> list[PaletteCommand]:
    commands = []
    for offer in filter(None, offers):
        title = f"{offer.group} : {offer.title}" if offer.group else offer.title
        commands.append(PaletteCommand(f"{title} (désactiver)" if offer.ticked else title, offer.callback, offer.key))
    return commands


def starting(desk: Desk) -> Offers:
    state = desk.state
    yield Offer("Nouveau combat", partial(desk.run, fights.start_fight()))
    for encounter in state.encounters():
        yield Offer(encounter.name, partial(desk.run, start_encounter(encounter.id)), group="Lancer une rencontre")
    for fight in state.all(Fight):
        if fight is not state.current_fight:
            title = f"Reprendre {quote(fight.name)}, round {fight.round}"
            yield Offer(title, partial(desk.run, fights.switch_fight(fight.id)))


def on_the_bar(board: "Board") -> Offers:
    for title, key, deed in board.bar_deeds:
        yield Offer(title, deed, key)
    yield Offer("Tour suivant", board.deeds.next_turn, "N")
    yield Offer("Écran joueurs", board.deeds.players_screen, "V")
    for die in FIGHT_DICE:
        yield Offer(
            f"Passer le combat au d{die}", partial(board.lineup.desk.run, fights.set_die(board.lineup.fight.id, die))
        )


def on_the_fight(board: "Board") -> Offers:
    desk, fight, deeds = board.lineup.desk, board.lineup.fight, board.deeds

    def switch(title: str, command: Command, ticked: bool) -> Offer:
        return Offer(title, partial(desk.run, command), ticked=ticked)

    rolling = desk.state.settings.roll_for_foes
    yield switch("L’appli lance pour les adversaires", roll_for_foes(not rolling), rolling)
    for side in Side:
        surprised = fight.surprised is side
        yield switch(
            f"{SIDE_WORDS[side]} surpris", fights.set_surprised(fight.id, None if surprised else side), surprised
        )
    yield switch("Garder cet ordre à chaque round", fights.keep_order(fight.id, not fight.keep_order), fight.keep_order)
    if fight.rulings:
        yield Offer("Suivre les arbitrages de la campagne", partial(desk.run, fights.follow_campaign_rulings(fight.id)))
    yield Offer("Renommer le combat…", partial(deeds.notes, rename=True))
    yield None
    yield Offer("Mettre le combat en pause", partial(desk.run, fights.switch_fight(None)))
    yield from starting(desk)
    yield None
    yield Offer("Terminer le combat…", deeds.end, "T")


def on_the_selection(board: "Board") -> Offers:
    deeds, who = board.deeds, board.lineup.find(board.table.current())
    if who:
        yield Offer("Corriger…", deeds.correct, "C")
        if who.clock:
            yield Offer("Stabiliser", deeds.stabilise, "B")
        if who.dead:
            yield Offer("Ressusciter…", deeds.resurrect)
        for effect in who.effects:
            yield Offer(effect_chip(effect), partial(deeds.open_effect, who.id, effect.key), group="Modifier ou lever")
        yield from _hands(board, who)
        yield Offer("Action risquée…", deeds.risk, "J")
        if who.conscious and who is not board.lineup.battle.active:
            yield Offer("Attaquer hors tour", deeds.attack_out_of_turn, "Maj A")
            yield Offer("Rune ou capacité hors tour…", deeds.power_out_of_turn, "Maj R")
        yield None
        yield from _places(board, who)
        yield None
        if who.character.role is not Role.FOE:
            yield Offer(f"Ouvrir la fiche {of(who.name)}", deeds.open_sheet)
    yield Offer("Notes…", deeds.notes, "O")
    yield Offer("Relancer la rune Feu ou Froid", deeds.repeat_rune, "F")
    yield Offer("Lancer des dés…", deeds.roll_dice, "L")


def _hands(board: "Board", who: Combatant) -> Offers:
    for owned in who.character.inventory:
        if owned.item.damage and not owned.broken:
            verb = "Ranger" if owned.equipped else "Ramasser" if owned.thrown else "Prendre"
            command = equip(who.id, owned.id, not owned.equipped)
            yield Offer(f"{verb} {owned.item.name}", partial(board.lineup.desk.run, command), group="Armes")


def _places(board: "Board", who: Combatant) -> Offers:
    deeds, fight = board.deeds, board.lineup.fight.id

    def mark(out: Out | None) -> Callable[[], object]:
        return partial(deeds.on_selection, partial(roster.set_out, fight, out=out))

    yield Offer("Révéler" if who.hidden else "Cacher aux joueurs", deeds.switch_hiding, "H")
    yield Offer("Changer de camp", deeds.switch_side)
    if who.out:
        yield Offer("Revenir au combat", mark(None))
    for out in Out:
        if out is not who.out and (out not in SHABAKAN_FATES or who.character.shabakan):
            yield Offer(roster.OUT_WORDS[out], mark(out), group="Hors de combat")
    yield Offer("Monter dans l’ordre", partial(deeds.move, -1), "Ctrl ↑")
    yield Offer("Descendre dans l’ordre", partial(deeds.move, 1), "Ctrl ↓")
    yield Offer("Retirer du combat", deeds.remove, "Suppr")
