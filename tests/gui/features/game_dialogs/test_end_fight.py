from datetime import date

import pytest

from sacre_desktop.gui.core.context import FIGHT
from sacre_desktop.rules.characters.health import add_effect, damage
from sacre_desktop.rules.characters.printed_sheets import record_papers
from sacre_desktop.rules.combat.attack import Attack, attack
from sacre_desktop.rules.combat.fights import start_fight, write_briefing
from sacre_desktop.rules.combat.roster import set_out, set_side
from sacre_desktop.rules.house.house import save_level
from sacre_desktop.rules.model.book_rows import Level
from sacre_desktop.rules.model.character import Character, Role
from sacre_desktop.rules.model.fight import Briefing, Fight, Out, Side
from sacre_desktop.text.paper import paper_now
from tests.gui.screens.fight.ring import line
from tests.stage import arrive, foes
from tests.table import together


@pytest.fixture
def won(gm, side):
    """Mage bleeds, has a broken limb and has thrown his dagger; Borin is dying; one bandit has surrendered."""
    side.fight(arrive("Borin"), foes("Bandit", 3, "short-sword"), items=["dagger"], scores={"PB": 4})
    fight, mage = gm.state.current_fight.id, side["Mage"].id
    bandits = [side[f"Bandit {n}"].id for n in (1, 2, 3)]
    steps = (
        attack(Attack(fight, mage, bandits[0], throw=True)),
        damage([mage], 20),
        damage([side["Borin"].id], 20),
        damage(bandits[:2], 99),
        set_out(fight, bandits[2:], Out.SURRENDERED),
        write_briefing(Briefing(fight, loot=("Carte du gué",), gold=25)),
        *(add_effect([mage], each) for each in gm.context.book.effects if each.key in ("deep-wound", "broken-limb")),
    )
    gm.run(together("Décor", *steps), [5, 5, 3])
    return side


def things(who):
    return [(owned.item.name, owned.count) for owned in who.character.inventory]


def in_bag(gm):
    return [(owned.item.name, owned.count) for owned in gm.state.common_bag.things]


def test_t_then_enter_settles_all_in_one_step_that_undo_takes_back(gm, won):
    with gm.undoable():
        gm.press("T")
        for fact in ("1 round · 1 échange", "Mort × 2", "Rendu × 1", "PV 20 → 4 / 20", "Meurt dans 3 tours", "saigne"):
            assert fact in gm.text()
        gm.press("Enter")
    mage, borin = won["Mage"], won["Borin"]
    assert (mage.pv, mage.pb, mage.weapon.item.name, won.effects("Mage")) == (4, 4, "Dague", {"Membre brisé": None})
    assert (borin.pv, borin.clock, borin.dead) == (0, None, False)
    assert (mage.character.gold, borin.character.gold) == (13, 12)
    assert (gm.state.all(Fight), len(gm.state.all(Character))) == ([], 2)
    assert in_bag(gm) == [("Épée courte", 3), ("Carte du gué", 1)]
    assert not any("Laissé" in text for text in won.logged)


def test_the_gm_settles_the_wounded_and_shares_everything_in_one_grid(gm, won):
    gm.click("Terminer")
    gm.choose("Que devient Borin", "Soigner jusqu’à 5 PV")
    for box in ("Retirer : Membre brisé", "PB", "Bandit 3", "Carte du gué : Mage", "Carte du gué : Borin"):
        gm.click(box)
    gm.fill("Épée courte × 3 : Borin", 2)
    gm.fill("Po à partager", 40)
    gm.fill("Po : Borin", 5)
    gm.fill("Expérience pour chacun", 100)
    gm.click("Niveau supérieur : Mage")
    gm.fill("Autre trouvaille", "3 potions")
    gm.press("Enter")
    gm.type(3)
    gm.click("Terminer le combat")
    mage, borin = won["Mage"], won["Borin"]
    assert (borin.pv, mage.pb, mage.effects) == (5, 0, ())
    assert things(mage) == [("Dague", 1), ("Potions", 3)]
    assert things(borin) == [("Épée courte", 1), ("Épée courte", 1), ("Carte du gué", 1)]
    assert [(c.gold, c.experience, c.level) for c in (mage.character, borin.character)] == [(20, 100, 2), (5, 100, 1)]
    assert (won["Bandit 3"].character.role, things(won["Bandit 3"])) == (Role.NPC, [])


def test_sharing_more_than_there_is_is_refused_and_escape_goes_back_to_the_fight(gm, won):
    before = gm.state
    gm.press("T")
    for name in ("Mage", "Borin"):
        gm.fill(f"Épée courte × 3 : {name}", 2)
    gm.press("Ctrl+Enter")
    assert "Épée courte : il y en a 3 à partager, et non 4." in gm.text()
    gm.fill("Po : Mage", 30)
    gm.press("Ctrl+Enter")
    assert "Les parts dépassent de 17 Po" in gm.text()
    gm.press("Esc", "Esc")
    assert (gm.dialog, gm.state) == (None, before)


def test_the_list_of_paper_changes_follows_for_heroes_whose_sheet_was_printed(gm, won):
    gm.run(record_papers([paper_now(gm.state, won["Mage"].id, date(2026, 1, 1))]))
    gm.press("T", "Enter")
    assert "Po 0 → 13" in gm.text()


def test_enter_after_a_number_goes_down_the_grid_and_ends_the_fight_only_at_its_foot(gm, won):
    gm.press("T")
    gm.fill("Po à partager", "")
    gm.enter(40, 100, "", 1, "")
    assert gm.state.current_fight and gm.focus.accessibleName() == "Autre trouvaille"
    gm.enter("12 Po", "", "10 flèches", 10, "")
    mage = won["Mage"]
    assert (mage.character.gold, mage.character.experience, mage.arrows) == (20 + 6, 100, 10)
    assert things(mage) == [("Dague", 1), ("Épée courte", 1)]


def test_what_is_taken_from_a_beaten_pnjs_purse_leaves_his_sheet(gm, side):
    side.fight(arrive("Ulric", role=Role.NPC, gold=30))
    gm.run(set_side(gm.state.current_fight.id, [side["Ulric"].id], Side.FOES))
    gm.run(set_out(gm.state.current_fight.id, [side["Ulric"].id], Out.SURRENDERED))
    with gm.undoable():
        gm.press("T")
        gm.fill("Pièces d’or d’Ulric × 30 : Mage", 18)
        gm.press("Ctrl+Enter")
    assert (side["Mage"].character.gold, side["Ulric"].character.gold) == (18, 12)


def test_a_hero_in_a_paused_fight_too_is_pointed_out_and_keeps_his_wounds_there(gm, side):
    side.fight()
    gm.run(together("Décor", start_fight("La cave", whole_party=True), damage([side["Mage"].id], 12)))
    gm.press("T")
    assert "Mage combat aussi dans « Essai », en pause" in gm.text()
    gm.press("Enter")
    gm.click("Essai")
    assert "Mage, 8 / 20 PV" in line(gm, "Mage")
    gm.press("T")
    assert "en pause" not in gm.text()


def test_a_fight_with_no_sheet_in_it_ends_in_a_small_dialog(gm):
    gm.run(together("Décor", start_fight(), foes("Ogre")))
    gm.go(FIGHT)
    with gm.undoable():
        gm.press("T")
        assert "rien à soigner" in gm.text() and "Remettre" not in gm.text() and gm.dialog.height() < 300
        gm.press("Enter")


def test_the_bag_takes_what_nobody_claims_until_the_gm_leaves_it_behind(gm, won):
    gm.press("T")
    gm.fill("Épée courte × 3 : Mage", 1)
    gm.fill("Po : Mage", 3)
    gm.click("Carte du gué : Sac commun")
    gm.press("Ctrl+Enter")
    gm.restart()
    assert (in_bag(gm), gm.state.common_bag.gold) == ([("Épée courte", 2)], 10)
    assert "Laissé sur place : Carte du gué." in won.logged


def test_loot_whose_dice_were_not_typed_is_rolled_and_not_lost(gm, side):
    side.fight()
    gm.run(write_briefing(Briefing(gm.state.current_fight.id, loot=("2d6 Po", "1d4 torches"))))
    gm.press("T", "Enter")
    ((_, torches),) = in_bag(gm)
    assert 2 <= side["Mage"].character.gold <= 12 and 1 <= torches <= 4


def test_an_unconscious_foe_is_kept_alive_to_be_questioned(gm, side):
    side.fight(foes("Bandit", 1, "dagger"))
    gm.run(damage([side["Bandit"].id], 30), [2])
    with gm.undoable():
        gm.press("T")
        gm.click(gm.find("Bandit"))
        gm.press("Ctrl+Enter")
    bandit = side["Bandit"]
    assert (bandit.character.role, bandit.pv, bandit.clock, things(bandit)) == (Role.NPC, 0, None, [])


def test_after_a_defeat_nobody_tends_the_dying_or_takes_the_loot(gm, side):
    side.fight(foes("Ogre"))
    gm.run(write_briefing(Briefing(gm.state.current_fight.id, loot=("Carte du gué",), gold=25)))
    gm.run(damage([side["Mage"].id], 20), [3])
    with gm.undoable():
        gm.press("T")
        assert "personne n’est là pour soigner Mage" in gm.text()
        gm.press("Enter")
    assert (side["Mage"].dead, side["Mage"].character.gold, in_bag(gm), gm.state.common_bag.gold) == (True, 0, [], 0)


def test_a_table_of_levels_takes_the_place_of_their_row(gm, side):
    side.fight()
    gm.run(save_level(Level(2, 100)))
    gm.press("T")
    assert "Expérience" in gm.text() and "Niveau supérieur" not in gm.text()


def test_a_fight_that_was_never_named_is_not_named_at_its_end(gm):
    gm.run(start_fight())
    gm.go(FIGHT)
    gm.press("T")
    assert gm.dialog.windowTitle() == "Fin du combat"


def test_a_list_of_finds_is_refused_and_stays_in_its_field(gm, won):
    gm.press("T")
    field = gm.fill("Autre trouvaille", "2 potions, 2d6 Po")
    gm.press("Enter", "Ctrl+Enter")
    assert "Un seul objet à la fois" in gm.text() and field.text() == "2 potions, 2d6 Po" and gm.state.current_fight


def test_escape_warns_once_before_it_drops_a_find(gm, won):
    gm.press("T", "Esc")
    assert gm.dialog is None
    gm.press("T")
    gm.fill("Autre trouvaille", "3 potions")
    gm.press("Enter", "Esc")
    assert "sera perdu" in gm.text() and gm.dialog
    gm.press("Esc")
    assert gm.dialog is None and gm.state.current_fight
