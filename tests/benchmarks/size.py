"""What a large campaign costs, and the first Ctrl+K."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random

from tests.benchmarks.report import Row
from tests.benchmarks.timing import own_home

# isort: split
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from sacre_desktop.campaign import Campaign
from sacre_desktop.demo import build_demo
from sacre_desktop.gui.core.context import CHARACTERS, PREP, Where
from sacre_desktop.gui.shell.app import open_window
from sacre_desktop.gui.widgets.picker import Picker
from sacre_desktop.rules.campaign.chronicle_lines import add_chronicle_line
from sacre_desktop.rules.campaign.pages import NewPage, import_pages
from sacre_desktop.rules.characters.identity import duplicate, set_present, write_notes
from sacre_desktop.rules.characters.rest import new_night
from sacre_desktop.rules.combat.fights import switch_fight
from sacre_desktop.rules.engine.command import done
from sacre_desktop.rules.fight_end.end_fight import Settlement, end_fight
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.prep.creatures import add_creatures
from sacre_desktop.rules.prep.encounters import save_encounter
from sacre_desktop.text.search import SearchHit
from tests.benchmarks.history import one_step, sturdy_fight
from tests.benchmarks.timed_window import CONTROL, SAMPLES, TimedWindow, first_palette

CHARACTERS_USUAL, ENCOUNTERS_USUAL, CREATURES_USUAL, PAGES_USUAL = 30, 20, 30, 50
NIGHTS_USUAL, STEPS_A_NIGHT = 10, 60
FIRST_TIMES = 5
WORDS = "la crypte garde un vieux trésor que les bandits du gué cherchent près de l’auberge où dort Éléonore".split()  # noqa: SIM905


def measure():
    with own_home() as home:
        large, usual = (campaign_of(Path(home, f"{times}.sacre"), times) for times in (10, 1))
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
            firsts = [fresh.submit(first_palette, usual).result() for _ in range(FIRST_TIMES)]
        QApplication([])
        tables = [Table(path) for path in (large, usual)]
        samples = [[table.one_round() for table in tables] for _ in range(SAMPLES)]
        for table in tables:
            table.window.close()
    rows = [
        Row(
            f"{what}, ten times the campaign",
            "the usual one",
            *(median(each[at][what] for each in samples) for at in (0, 1)),
            "ms",
            3,
        )
        for what in samples[0][0]
    ]
    return [
        *rows,
        Row(
            "the first Ctrl+K and its first letter",
            "a key in the fight",
            *map(median, zip(*firsts, strict=True)),
            "ms",
            10,
        ),
    ]


def median(times):
    return 1000 * statistics.median(times)


def campaign_of(path, times):
    """The demo, filled up to `times` the usual campaign."""
    random = Random(1)
    with Campaign.create(path, "Banc d’essai") as campaign:
        # Only while it is filled, which is not what is measured.
        campaign._database._driver.execute("PRAGMA synchronous = OFF")
        build_demo(campaign)
        state = campaign.state

        def run(command):
            return done(campaign.run(command)).created

        for number in range(times * NIGHTS_USUAL):
            fight = run(sturdy_fight(f"Combat {number}", 6))
            for _ in range(STEPS_A_NIGHT):
                one_step(campaign, random)
            run(end_fight(fight, Settlement()))
            run(add_chronicle_line(number + 1, campaign.last_step, prose(random, 1)))
            run(new_night())
        run(switch_fight(state.current_fight.id))
        for _ in range(times * CHARACTERS_USUAL - len(campaign.state.characters())):
            run(set_present(run(duplicate(random.choice(state.party()).id)), False))
        for number in range(times * ENCOUNTERS_USUAL - len(state.encounters())):
            run(save_encounter(replace(random.choice(state.encounters()), id=0, name=f"Rencontre {number}")))
        model = state.all(Creature)[0]
        more = range(times * CREATURES_USUAL - len(state.table(Creature)))
        run(add_creatures([replace(model, id=0, name=f"Bête {number}") for number in more]))
        pages = (NewPage(f"Scène {number}", prose(random), min(1, number % 5)) for number in range(times * PAGES_USUAL))
        run(import_pages(list(pages)))
        for character in campaign.state.characters():
            run(write_notes(character.id, prose(random, 2)))
        run(write_notes(character.id, "Il cherche le grimoire."))
    return path


def prose(random, paragraphs=8):
    return "\n\n".join(" ".join(random.choices(WORDS, k=60)) for _ in range(paragraphs))


class Table(TimedWindow):
    """A window on a campaign with no fight on."""

    def __init__(self, path):
        super().__init__(open_window(path))
        self.context.run(switch_fight(None))

    def search(self, words):
        """From Ctrl+K to the last letter, with the texts searched."""
        took = self.press(Qt.Key.Key_K, CONTROL) + sum(map(self.press, words))
        palette = QApplication.activePopupWidget()
        assert any(isinstance(pick.value, SearchHit) for pick in palette.findChild(Picker).shown())
        palette.close()
        return took

    def one_round(self):
        """Each screen is shown after a change, so that it must read the campaign again."""
        self.window.activateWindow()
        QApplication.processEvents()
        times = {}
        for where in (*list(Where)[1:], CHARACTERS):
            self.context.changed.emit()
            QApplication.processEvents()
            times[f"showing {where.title}"] = self.press(Qt.Key[f"Key_{where.key}"])
            assert self.window.where is where
        self.context.go(CHARACTERS, self.context.state.party()[0].id)
        times["duplicating a character"] = self.edit(Qt.Key.Key_D, CONTROL)
        self.context.go(PREP, self.context.state.encounters()[0].id)
        times["duplicating an encounter"] = self.edit(Qt.Key.Key_D, CONTROL)
        times["a search for a rare word"] = self.search("grimoire")
        times["a search for a common word"] = self.search("dort eleonore")
        self.context.go(CHARACTERS)
        return times
