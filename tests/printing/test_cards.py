"""Cards, stat blocks, and what a roster says of spells."""

from dataclasses import replace

import pytest

from sacre_desktop.printing import documents
from sacre_desktop.printing.pages import Format
from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.limits import MAX_LINE, MAX_NAME, MAX_SCORE
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.character import Possession
from sacre_desktop.rules.model.creatures import plain_weapon
from sacre_desktop.rules.model.effects import Outcome, OutcomeKind, Target
from sacre_desktop.rules.model.rulebook import House, Item, Power, PowerKind
from tests.printing.reading import printed
from tests.printing.scenes import AWKWARD, NOTE_WORDS, bare, edited, put, with_encounter, with_hero

HEALING = (Outcome(OutcomeKind.HEAL, Target.OPPONENT, dice=Dice(1, 8)),)
WAND = Item(
    "Baguette de saule",
    key="house:1",
    price=40,
    description="Elle sent la rivière.",
    outcomes=HEALING,
    charges=3,
    secret="Elle attire les noyés.",
    house=True,
)
BALM = Power("house:2", "Baume", PowerKind.SPELL, cost=2, targets="one", outcomes=HEALING, house=True)
WITCH = Creature(
    "Sorcière",
    11,
    id=900,
    end=4,
    pb=2,
    ini=6,
    pm=9,
    weapons=(plain_weapon(Dice(2, 4), name="Serpe"),),
    runes=("rune-fire",),
    powers=(BALM.key,),
    items=(WAND,),
    gold=7,
    notes="Elle marchande.",
)


@pytest.fixture
def state():
    return put(bare(), House(items=(WAND,), powers=(BALM,)), WITCH)


@pytest.mark.parametrize("paper", Format)
def test_every_card_prints_whole_nine_to_a_page(state, paper):
    things = documents.card_subjects(state)
    pdf = printed(state, documents.card_pages(state, things), paper)
    assert len(pdf.pages) == -(-len(things) // 9)
    assert [thing.name for index, thing in enumerate(things) if thing.name not in pdf.pages[index // 9]] == []
    assert not pdf.faults()


def test_a_card_says_what_the_thing_does_and_keeps_its_secret(state):
    text = printed(state, documents.card_pages(state, [WAND, BALM, state.book.power("rune-fire")])).text
    assert "Baguette de saule Elle sent la rivière. La cible regagne 1d8 PV. Charges 40 Po" in text
    assert "Baume 2 PM La cible regagne 1d8 PV." in text
    assert "Feu 5 PM · 3 tours 2d6 dégâts dans une zone de 5 m." in text
    assert "noyés" not in text


def test_a_thing_that_was_only_found_has_a_card_and_a_hidden_row_has_none(state):
    state, hero = with_hero(put(state, House(items=(replace(WAND, hidden=True),))))
    state = edited(state, hero, inventory=(Possession(1, Item("Clé de bronze")),))
    names = [thing.name for thing in documents.card_subjects(state)]
    assert "Clé de bronze" in names and WAND.name not in names


def test_the_longest_text_goes_on_in_another_card(state):
    wordy = replace(WAND, name="W" * MAX_NAME, description="mot " * (MAX_LINE // 4), outcomes=HEALING * 40, charges=100)
    pdf = printed(state, documents.card_pages(state, [wordy, replace(WAND, name=AWKWARD)]))
    assert pdf.text.count("mot") == MAX_LINE // 4 and pdf.text.count("1d8") == 41 and AWKWARD in pdf.text
    assert not pdf.faults()


def test_a_stat_block_has_all_that_the_creature_plays_with(state):
    text = printed(state, documents.creatures(state, [WITCH.id])).text
    assert "Sorcière PV 11 PB 2 End 4 Ini 6 A 1 VD 10 PM 9 À 3-5 PV : −2 aux jets" in text
    for said in ("Serpe. 2d4", "Baume (2 PM). La cible regagne 1d8 PV.", "Rune Feu (5 PM", "7 Po", "Elle marchande."):
        assert said in text


@pytest.mark.parametrize("paper", Format)
def test_a_long_bestiary_flows_on_and_loses_no_word(state, paper):
    huge = replace(WITCH, id=901, name="W" * MAX_NAME, pv=MAX_SCORE, f=MAX_SCORE, notes=" ".join(NOTE_WORDS))
    herd = [replace(WITCH, id=1000 + count, name=f"Bête{count}x") for count in range(12)]
    state = put(state, huge, *herd)
    pdf = printed(state, documents.creatures(state, [each.id for each in (herd[0], huge, *herd[1:])]), paper)
    assert {*NOTE_WORDS, *(each.name for each in herd)} <= set(pdf.text.split())
    assert not pdf.faults()


def test_a_roster_says_once_what_each_spell_and_item_does(state):
    state, encounter = with_encounter(state)
    (bandit,) = (each for each in state.all(Creature) if each.name == "Bandit")
    state = put(state, replace(WITCH, id=bandit.id))
    text = printed(state, documents.roster(state, encounter)).text
    for said in ("Baume (2 PM). La cible regagne 1d8 PV.", "2d6 dégâts dans une zone de 5 m.", "attire les noyés"):
        assert text.count(said) == 1


def test_a_sheet_says_what_an_item_does_and_keeps_its_secret(state):
    state, hero = with_hero(state)
    text = printed(state, documents.sheets(edited(state, hero, inventory=(Possession(1, WAND),)), [hero])).text
    assert "Elle sent la rivière. La cible regagne 1d8 PV. Charges" in text and "noyés" not in text
