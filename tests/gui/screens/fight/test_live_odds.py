"""The simulator at the table: `G` plays as it does, and the fight shows its odds and its reinforcements."""

import multiprocessing
import re
from random import Random

import pytest
from PySide6.QtCore import QTimer

from sacre_desktop.gui.core.context import FIGHT, PREP
from sacre_desktop.gui.features.odds import live
from sacre_desktop.rules.characters.creation import create_character
from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.combat.tactics import decide
from sacre_desktop.rules.engine.requests import Roller
from sacre_desktop.rules.model.bestiary import Reinforcements
from sacre_desktop.rules.model.character import Character
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.tactics import Aim, Flees
from sacre_desktop.rules.prep import live_odds
from sacre_desktop.rules.prep.creatures import add_creatures
from sacre_desktop.rules.prep.simulation import Arena, FightSnapshot, is_undecided
from sacre_desktop.rules.prep.tally import Tally
from sacre_desktop.transfer.starter import starter_creatures
from tests.gui.screens.fight.ring import battle, fight, names, option, party_against
from tests.gui.screens.prep.lookups import plan
from tests.table import draft, foe, hero

PATIENCE = 60_000


@pytest.mark.parametrize("seed", range(4))
def test_g_and_the_simulator_reach_the_same_state_from_the_same_dice(gm, seed):
    fight(
        gm,
        hero("Aldric", 30, "1d8", Ini=6, End=4, PB=3),
        hero("Ilwen", 22, "1d6", Ini=2, End=3, back=True, powers=("Soin Divin",)),
        foe("Mage", 12, Ini=9, PM=17, back=True, powers=("Rune Feu", "Rune Froid", "Boule de Feu")),
        foe("Prêtre", 9, "1d4", Ini=4, PM=8, target=Aim.WEAKEST, powers=("Soin Divin", "Rune Puissance")),
        foe("Archer", 8, "1d6", Ini=7, ranged=True, arrows=1, flees=Flees.WOUNDED, powers=("Tir Précis",)),
        death="stop_at_zero",
    )
    fight_id, table, simulated = gm.state.current_fight.id, gm.context.random, Random(seed)
    tally = Tally()
    expected = Arena(FightSnapshot.of(gm.state, fight_id), simulated.random).play_from({}, 0, tally).fighters
    table.seed(seed)
    while is_undecided(gm.state, fight_id):
        before = gm.state
        if battle(gm).active.side is Side.FOES:
            gm.press("Shift+G")
        else:
            gm.run(decide(battle(gm), gm.state.rulings(battle(gm).fight), table.random), Roller(table.random))
        assert gm.state is not before, gm.notice
    played = battle(gm)
    assert {who.id: (who.condition(), who.character, who.out) for who in played.order} == {
        who.id: (who.condition(), who.character, who.out) for who in expected.values()
    }
    assert (tally.exchanges, table.getstate()) == ({played.exchanges: 1}, simulated.getstate())
    assert any(entry.title.startswith("Mage utilise") for entry in gm.context.campaign.log())


def figure(gm):
    found = re.search(r"Risque de mort [≈<>] (\d+) %", gm.text())
    return int(found[1]) if found else None


def test_live_odds_follow_an_arrival_then_rest_and_can_be_switched_off(gm, qtbot, monkeypatch):
    monkeypatch.setattr(live, "PAUSE_MS", 10)
    monkeypatch.setattr(live_odds, "MOST_RUNS", 120)
    party_against(gm, "Rat géant", 1)
    gm.run(add_creatures(starter_creatures(gm.state.book)))
    option(gm, "Chances en direct")
    qtbot.waitUntil(lambda: figure(gm) is not None, timeout=PATIENCE)
    assert figure(gm) <= 20 and "Un héros finit à terre" in gm.text()
    gm.press("+")
    gm.enter("6 ogre")
    qtbot.waitUntil(lambda: "La rencontre devient un massacre" in gm.notice, timeout=PATIENCE)
    assert figure(gm) >= 80
    timers = gm.screen.findChild(live.LiveOdds).findChildren(QTimer)
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers), timeout=PATIENCE)
    option(gm, "Chances en direct")
    assert figure(gm) is None and not multiprocessing.active_children()
    gm.restart()
    assert not gm.context.preferences.get(live.PREFERENCE, True)


def test_live_odds_are_refined_to_the_same_figure_each_time_and_then_stop(gm, qtbot, monkeypatch):
    monkeypatch.setattr(live, "PAUSE_MS", 10)
    monkeypatch.setattr(live_odds, "MOST_RUNS", 500)
    fight(gm, hero("Aldric", 8, "1d8"), foe("Loup", 8, "1d8"))
    option(gm, "Chances en direct")
    timers = gm.screen.findChild(live.LiveOdds).findChildren

    def settled():
        qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers(QTimer)), timeout=PATIENCE)
        return figure(gm)

    before = settled()
    gm.run(damage([gm.named(Character, "Loup").id], 7, direct=True))
    assert settled() < before and before % 10 == 0
    gm.press("Ctrl+Z")
    assert settled() == before


@pytest.fixture
def awaiting(gm):
    """Sélène against a zombie, with two wolves due in round 2."""
    gm.run(create_character(draft()))
    gm.run(add_creatures(starter_creatures(gm.state.book)))
    plan(gm, Zombie=1, Loup=2)
    gm.click("Actions : Loup")
    gm.click("Tactique et renforts…")
    gm.fill("Arrive au round", 2)
    gm.press("Enter")
    assert gm.window.where is PREP and "renfort au round 2" in gm.text()
    gm.click("Lancer le combat")
    assert gm.window.where is FIGHT
    return gm


def test_reinforcements_are_announced_then_offered_in_their_round(awaiting):
    gm = awaiting
    assert "Renforts au round 2 : Loup × 2" in gm.text() and len(names(gm)) == 2
    gm.press("N", "N")
    assert "Les renforts arrivent : Loup × 2" in gm.text()
    with gm.undoable():
        gm.press("Shift+K")
    assert (battle(gm).round, battle(gm).active.name, len(battle(gm).order)) == (2, "Loup 1", 4)
    assert "enforts arrivent" not in gm.text()
    gm.press("Shift+K")
    assert "n’attend plus de renforts" in gm.notice


def test_reinforcements_can_be_called_off(awaiting):
    with awaiting.undoable():
        awaiting.click("Ils ne viendront pas")
    assert not awaiting.state.table(Reinforcements) and len(names(awaiting)) == 2
