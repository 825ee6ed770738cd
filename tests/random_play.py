"""Every command of the rules, with arguments drawn at random from the state. A new command is found by itself."""

import importlib
import inspect
import pkgutil
from dataclasses import replace

from sacre_desktop import rules
from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.base.validation import to_json
from sacre_desktop.rules.campaign.gate import Rewards
from sacre_desktop.rules.campaign.pages import NewPage
from sacre_desktop.rules.characters.creation import completed_at_random
from sacre_desktop.rules.characters.fates import Fate
from sacre_desktop.rules.characters.gm_correction import Corrected
from sacre_desktop.rules.characters.printed_sheets import Pencilled
from sacre_desktop.rules.combat.attack import Attack
from sacre_desktop.rules.combat.checks import CHECK_SCORES, Check
from sacre_desktop.rules.engine.requests import Roller
from sacre_desktop.rules.engine.scene import Scene
from sacre_desktop.rules.fight_end.end_fight import Settlement, victors
from sacre_desktop.rules.fight_end.loot import loot_of
from sacre_desktop.rules.history.restoring import Recovered
from sacre_desktop.rules.history.versions import Alternative
from sacre_desktop.rules.model.bestiary import Creature, Encounter, Participant, Rest, Stage
from sacre_desktop.rules.model.book_rows import Level, PowerKind
from sacre_desktop.rules.model.character import Character, Condition, Correction, Draft, Paper, Possession, Role
from sacre_desktop.rules.model.derived_stats import powers_of
from sacre_desktop.rules.model.effects import DamageKind, Effect
from sacre_desktop.rules.model.fight import CAMPS, FIGHT_DICE, Briefing, Fight, Out, Side
from sacre_desktop.rules.model.gains import Gains, GuildGains
from sacre_desktop.rules.model.marks import BookTable
from sacre_desktop.rules.model.rulebook import House, Rulebook
from sacre_desktop.rules.model.rulings import Rulings
from sacre_desktop.rules.model.scenario import Page, Picture
from sacre_desktop.rules.model.stakes import Stakes
from sacre_desktop.rules.model.tactics import Aim, Flees, Tactics
from sacre_desktop.rules.model.world import ChronicleLine, LineKind
from sacre_desktop.rules.sharing import import_plan
from sacre_desktop.rules.sharing.bundle import pack
from sacre_desktop.transfer.starter import starter_creatures
from tests.table import RULINGS

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
TEXTS = ("Borin", "Éloïse <b>d'Œuf</b> & l’<Rouge>", "Bandit", "3 torches", "=1+1", "mort-vivant", "")
NOBODY = 10**6
IN_A_FIGHT = ("roster", "splitting", "health", "gm_correction", "magic", "attack", "checks", "free_rolls")


def _commands():
    modules = (importlib.import_module(m.name) for m in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."))
    found = {name: each for module in modules for name, each in vars(module).items() if inspect.isfunction(each)}
    return {name: each for name, each in sorted(found.items()) if hasattr(each, "__wrapped__")}


COMMANDS = _commands()


class Obliging(Roller):
    """Answers whatever is asked."""

    def write(self, request):
        return "Un prix terrible"

    def override(self, request):
        return self.chance() < 0.8

    def choose(self, request):
        if request.many:
            return tuple(option.value for option in request.options if self.chance() < 0.5)
        return super().choose(request)


def random_command(name, state, random):
    """An optional argument is left out half of the time."""
    draw, arguments = _Draw(name, state, random), {}
    for parameter in list(inspect.signature(COMMANDS[name]).parameters.values())[1:]:
        if parameter.kind is parameter.VAR_KEYWORD:
            arguments["text"] = draw.text()
        elif parameter.kind is not parameter.VAR_POSITIONAL and (parameter.default is parameter.empty or draw.flag()):
            arguments[parameter.name] = draw.argument(parameter)
    return COMMANDS[name](**arguments)


class _Draw:
    def __init__(self, command, state, random):
        self.command, self.state, self.book, self.random = command, state, state.book, random
        self.fight = state.settings.current_fight if random.random() < 0.8 else None
        self.fight = self.fight or self.id_of(Fight)
        self.members = list(state.fighters(self.fight))
        self.who = self.anyone()
        self.character = state.find(Character, self.who) or Character(NOBODY, "Personne", {})

    def one(self, options, otherwise=None):
        options = list(options)
        return self.random.choice(options) if options else otherwise

    def some(self, options, most=3):
        options = list(options)
        return self.random.sample(options, min(len(options), self.random.randint(1, most)))

    def flag(self):
        return self.random.random() < 0.5

    def number(self):
        return self.random.choice((0, 1, 1, 2, 3, 5, 8, 13))

    def text(self):
        return self.one(TEXTS)

    def id_of(self, kind):
        return self.one(self.state.table(kind), NOBODY)

    def anyone(self):
        """A foe's copy has no sheet to edit, so he is drawn only for what happens in a fight."""
        in_fight = COMMANDS[self.command].__module__.rpartition(".")[2] in IN_A_FIGHT
        if in_fight and self.members and self.command != "add_characters" and self.random.random() < 0.8:
            return self.one(self.members)
        return self.one((each.id for each in self.state.characters()), NOBODY)

    def key(self, rows):
        return self.one((row.key for row in rows), "inconnu")

    def argument(self, parameter):
        special = getattr(self, f"{self.command}__{parameter.name}", None) or getattr(self, f"_{parameter.name}", None)
        if special:
            return special()
        plain = {bool: self.flag, int: self.number, int | None: self.number, str: self.text, str | None: self.text}
        plain[int | Dice] = lambda: self.one((self.number(), Dice(1, 6)))
        return plain[parameter.annotation]()

    def add_chronicle_line__kind(self):
        return self.one((LineKind.NOTE, LineKind.THREAD))

    def _sharing(self):
        return self.one(("split", "each", "common"))

    def _stowed(self):
        return self.one((owned.id for owned in self.state.common_bag.things), 1)

    def rest__amount(self):
        return self.one((None, 2, Dice(1, 6)))

    def _fates(self):
        return {each.id: self.one(Fate) for each in self.state.all(Condition) if each.clock}

    def _lifted(self):
        return [(self.who, self._effect().key)]

    def _reading(self):
        return self.one((0, 0, 1))

    def _fight(self):
        return self.fight

    def _character(self):
        return self.who

    def _characters(self):
        return [self.who, *(self.anyone() for _ in range(self.one((0, 0, 2))))]

    _character_id = _character
    _to = _by = anyone
    _targets = _eating = _learners = _characters

    def stabilise__characters(self):
        return [self.one((each.id for each in self.state.all(Condition) if each.clock), self.who)]

    def _owned(self):
        return self.one((owned.id for owned in self.character.inventory), 1)

    engrave__on = _owned

    def _changed(self):
        owned = self.one(self.character.inventory, Possession(1, self.one(self.book.items)))
        return replace(owned, broken=self.flag(), count=1 + self.number())

    def _key(self):
        if self.command in ("change_guild", "change_god", "change_alignment"):
            return self.key(getattr(self.book, self.command.removeprefix("change_") + "s"))
        if self.command.startswith("save_"):
            table = BookTable(self.command.removeprefix("save_") + "s")
            return self.key((self.flag() and self.state.house.rows(table)) or self.book.rows(table))
        if self.command in ("lift_effect", "repeat_power"):
            return self._effect().key
        rows = {
            "deal_element": self.book.powers_of(PowerKind.ELEMENT),
            "learn_power": self.book.powers_of(PowerKind.ABILITY, PowerKind.SPELL),
        }
        return self.key(rows.get(self.command, powers_of(self.book, self.character)))

    def _table_of_rows(self):
        self.table = self.one([table for table, _ in self.state.house.all_rows()] + list(BookTable))
        return self.table

    def _key_in_table(self):
        return self.key((self.flag() and self.state.house.rows(self.table)) or self.book.rows(self.table))

    delete_row__table = hide_row__table = restore_row__table = _table_of_rows
    delete_row__key = hide_row__key = restore_row__key = _key_in_table

    def _renamed(self, rows, **changes):
        return replace(self.one(rows), name=self.text(), **changes)

    def save_race__race(self):
        return self._renamed(self.book.races, bonuses=self._finals())

    def _guild(self):
        return self._renamed(
            self.book.guilds, ability=self.key(self.book.powers_of(PowerKind.ABILITY, PowerKind.SPELL))
        )

    def _god(self):
        return self._renamed(self.book.gods, guild=self.key(self.book.guilds))

    def _alignment(self):
        return self._renamed(self.book.alignments)

    def _wound(self):
        return self._renamed(self.book.wounds)

    def _characteristic(self):
        return self._renamed(self.book.characteristics)

    def _result(self):
        return self._renamed(self.book.results)

    def save_level__level(self):
        number, abilities = self.one((2, 3, 4)), self.book.powers_of(PowerKind.ABILITY, PowerKind.SPELL)
        own = GuildGains(self.key(self.book.guilds), Gains(powers=(self.key(abilities),)))
        gains = Gains(self._finals(), {Stat.PV: Dice(1, 4)})
        return Level(number, number * self.one((1, 1, 1, 5)), gains, (own,))

    def _effect(self):
        condition = self.state.find(Condition, self.who)
        return replace(self.one(condition.effects if condition else (), Effect("absent", "Absent")), turns=2)

    def _lasting(self):
        return self.one(self.book.effects)

    def _rune(self):
        return self.key(self.book.powers_of(PowerKind.RUNE))

    def erase_rune__rune(self):
        return self.one(self.character.all_runes, "rune-fire")

    def buy__item(self):
        return self.key(self.book.items)

    buy_together__item = buy__item

    def _item(self):
        model = self.one(self.book.powers_of(PowerKind.RUNE, PowerKind.ABILITY))
        acts = {"outcomes": model.outcomes, "traits": model.traits, "charges": self.one((None, 2))}
        acts |= {"consumed": self.flag(), "for_sale": self.flag(), "secret": self.text()}
        return self._renamed(self.book.items, **(acts if self.flag() else {}))

    def _items(self):
        return [Possession(0, item) for item in self.some(self.book.items)]

    def _power(self):
        model = self.one(self.book.powers_of(PowerKind.RUNE, PowerKind.ABILITY))
        return replace(model, name=self.text(), kind=self.one((PowerKind.SPELL, model.kind)))

    def _table(self):
        return self.one(("critical", "fumble"))

    def _row(self):
        return replace(self.one(self.book.criticals + self.book.fumbles), row=self._number())

    def _number(self):
        return self.one((11, 12))

    def _race(self):
        return self.key(self.book.races)

    def _guilds(self):
        return [guild.key for guild in self.some(self.book.guilds)]

    def _draft(self):
        return completed_at_random(self.book, Draft(notes=self.text()), Roller(self.random.random), TEXTS[:3])

    def _finals(self):
        return {stat: 1 + self.number() for stat in self.some((Stat.PV, Stat.END, Stat.INI, Stat.PM, Stat.VD))}

    def _stat(self):
        return self.one(Stat)

    def _stats(self):
        return self.some((Stat.PV, Stat.PB, Stat.END, Stat.PM))

    def _correction(self):
        return self.one(self.character.corrections, Correction(Stat.F, 1, "MJ"))

    def _side(self):
        return self.one(Side)

    def set_surprised__side(self):
        return self.one((None, *CAMPS))

    def _destination(self):
        return self.one((None, self.id_of(Fight)))

    def _participants(self):
        return self.save_encounter__encounter().participants

    def _stages(self):
        return [Stage(self.id_of(Encounter), self.one(Rest))]

    def keep_tactics__who(self):
        return self.one((self.who, self.id_of(Creature)))

    def keep_tactics__encounter(self):
        return self.state.find(Encounter, self.id_of(Encounter))

    def _tactics(self):
        return Tactics(self.one(Aim), self.flag(), self.one(Flees))

    def _after(self):
        return self.one(self.members)

    _leader = _after

    def _runes(self):
        return [self._rune(), self._rune()]

    def give_turn__character(self):
        return self.one(self.members, NOBODY)

    def _out(self):
        return self.one((None, None, *Out))

    def _role(self):
        return self.one((Role.HERO, Role.HERO, Role.NPC, Role.RETIRED))

    def _sex(self):
        return self.one(("f", "m", None))

    def _tags(self):
        return self.some(TEXTS)

    def _image(self):
        return self.one((PIXEL, PIXEL, None))

    def _die(self):
        return self.one(FIGHT_DICE)

    def _dice(self):
        return Dice(2, 6, 1)

    def _title(self):
        return "Une étape"

    def lose_seal__guild(self):
        return self.key(self.book.guilds)

    def _line(self):
        return self.id_of(ChronicleLine)

    add_chronicle_line__after = move_chronicle_line__after = number

    def _page(self):
        return self.id_of(Page)

    _parent = _before = _page

    def write_page__text(self):
        return f"> {self.text()}\n\n[[{self.character.name}]] ![](image:{self.id_of(Picture)})"

    def write_page__pictures(self):
        return (Picture(self.gone_id(), PIXEL),)

    def gone_id(self):
        """An id that nothing has, as a deleted thing's."""
        return NOBODY + self.random.randrange(1, NOBODY)

    def bring_back__things(self):
        key = self.gone_id()
        sheet = replace(self.character, id=key, scores=self.character.scores or {Stat.PV: 5})
        return self.one(
            (
                Recovered((sheet,), (Condition(key, 99),)),
                Recovered(creatures=(replace(self._creature(), id=key),)),
                Recovered(encounters=(replace(self.save_encounter__encounter(), id=key),)),
                Recovered(pages=(Page(key, "Retrouvée", self._page()),)),
            )
        )

    def bring_version_back__entities(self):
        richer = replace(self.character, gold=self.character.gold + 1)
        return [Alternative("character", richer.id, to_json(self.character).decode(), to_json(richer).decode())]

    def bring_row_back__rows(self):
        return House(items=(replace(self._item(), key=f"house_{self.gone_id()}", house=True),))

    def add_picture__image(self):
        return PIXEL

    def import_pages__pages(self):
        return (NewPage("Soirée", "![](image:1)"), NewPage("Scène", self.text(), depth=1))

    def import_pages__pictures(self):
        return {1: PIXEL}

    def _rulings(self):
        return Rulings(**{key: self.one(values) for key, values in RULINGS.items()})

    def _new(self):
        return replace(self.state.get(Rulebook, 0), starting_gold=50 + self.number())

    def save_power__creature(self):
        return self.one((None, self.id_of(Creature)))

    def _creature(self):
        known = self.state.find(Creature, self.id_of(Creature)) if self.command != "create_creature" else None
        if known and (self.command == "save_creature" or self.flag()):
            return replace(known, pv=1 + self.number(), powers=(self.key(self.state.house.powers or self.book.powers),))
        nature = {name: tuple(self.some(DamageKind)) for name in ("resists", "immune", "weak") if self.flag()}
        return Creature(
            self.text() or "Loup", 1 + self.number(), ini=self.number(), regenerates=self.one((0, 2)), **nature
        )

    def _creatures(self):
        return self.some(
            starter_creatures(self.book) if self.command == "add_creatures" else self.state.table(Creature)
        )

    def _encounter(self):
        return self.id_of(Encounter)

    def save_encounter__encounter(self):
        named = self.some([*self.state.table(Creature), *(each.id for each in self.state.characters())])
        lines = tuple(Participant(who, self._side(), 2, self.flag(), round=self.one((1, 1, 2, 3))) for who in named)
        return Encounter(self.text() or "Gué", participants=lines, loot=("Dague",), gold=9, notes=self.text())

    start_unsaved_encounter__encounter = save_encounter__encounter

    def _briefing(self):
        return Briefing(self.fight, self.text(), ("Corde",), self.number())

    def attack__wanted(self):
        weapon = self.one((None, None, None, self._owned()))
        spell = "fireball" if self.random.random() < 0.1 else None
        return Attack(self.fight, self.who, self.anyone(), weapon, bool(weapon) and self.flag(), spell)

    def check__wanted(self):
        amount, effect = self.one((None, 3, Dice(2, 6))), self.one((None, self._lasting()))
        stakes = Stakes(amount, self.flag(), self.one((None, *DamageKind)), effect)
        against = self.one(({}, {"against": 5 + self.number()}, {"on": self.anyone()}))
        options = {"modifier": self.number(), "action": self.text(), "stealthy": self.flag(), **against}
        return Check(tuple(self._characters()), self.one((None, *CHECK_SCORES)), stakes=stakes, **options)

    def correct__wanted(self):
        options = {"scores": self._finals(), "pv": self.number(), "pm": 25, "dead": self.flag(), "name": self.text()}
        return Corrected(**{key: options[key] for key in self.some(options, 2)})

    def _settlement(self):
        if self.fight == NOBODY:
            return Settlement()
        scene = Scene.reading(self.state, self.fight)
        takers = [who.id for who in victors(scene.battle)]
        shares = [(entry, {self.one(takers): 1}) for entry in loot_of(scene, scene.battle) if takers]
        fates = {who: self.one(Fate) for who in takers}
        copies = [who.id for who in scene.battle.members.values() if who.character.role is Role.FOE]
        return Settlement(fates, (), list(self._stats()), True, self.some(copies, 1), shares, dict.fromkeys(takers, 3))

    def _rewards(self):
        return Rewards(100, 1, "Gardien", self.number())

    def _papers(self):
        return [Paper(each.id, "2026-03-05", {"pv": "3"}) for each in self.some(self.state.characters())]

    def _pencilled(self):
        return {self.who: {self.one(Pencilled): self.number()}}

    def _bundle(self):
        heroes = [each.id for each in self.some(self.state.characters())]
        bundle = pack(self.state, heroes, self.some(self.state.table(Creature)), self.some(self.state.table(Encounter)))
        return replace(bundle, creatures=tuple(replace(each, pv=each.pv + 1) for each in bundle.creatures))

    def _usual(self):
        return self.one(import_plan.CHOICES)

    def _chosen(self):
        return {(import_plan.ImportKind.CREATURE, 0): self._usual()}

    def damage__kind(self):
        return self.one((None, *DamageKind))
