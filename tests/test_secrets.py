"""No secret reaches the players' view, nor the screen, documents, chronicle and export that are drawn from it."""

from random import Random

import pytest
from PySide6.QtWidgets import QRadioButton

from sacre_desktop.campaign import Campaign
from sacre_desktop.gui.core.context import CAMPAIGN, CHARACTERS, FIGHT
from sacre_desktop.gui.features.draws.taking import Taking
from sacre_desktop.printing import documents, page_documents
from sacre_desktop.printing.scenario import handouts_in
from sacre_desktop.rules.campaign.chronicle_lines import add_chronicle_line
from sacre_desktop.rules.campaign.pages import import_pages
from sacre_desktop.rules.characters.inventory import find_typed
from sacre_desktop.rules.characters.npcs import create_npc
from sacre_desktop.rules.combat.roster import add_group
from sacre_desktop.rules.engine.command import done
from sacre_desktop.rules.engine.requests import Roller
from sacre_desktop.rules.fight_end.end_fight import Settlement, end_fight
from sacre_desktop.rules.house.house import save_item
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.book_rows import Item
from sacre_desktop.rules.model.character import Notes, Role
from sacre_desktop.rules.model.fight import Fighter, Side
from sacre_desktop.rules.model.scenario import Page
from sacre_desktop.rules.model.world import ChronicleLine
from sacre_desktop.rules.players.known import known_to_players
from sacre_desktop.rules.players.screen import players_view
from sacre_desktop.rules.prep.encounters import start_unsaved_encounter
from sacre_desktop.rules.sharing.bundle import pack_for_players
from sacre_desktop.text.draw_findings import findings_of
from sacre_desktop.text.draws import ScenarioTables, TablePlace, rolled_by
from sacre_desktop.text.players import spoken
from sacre_desktop.text.recap import recap
from sacre_desktop.transfer.exports import write_export
from sacre_desktop.transfer.scenario_file import pages_of
from tests.planted_secrets import READ_ALOUD, SECRET, SECRET_FIELDS, STRANGER, fill_with_secrets, marker
from tests.printing.reading import Pdf, printed
from tests.random_play import COMMANDS, Obliging, random_command
from tests.stage import foes
from tests.table import Table

MOVING_THINGS = [
    *("use_item", "give", "sell", "equip", "attack", "next_turn", "template_from_character", "duplicate"),
    *("add_group", "start_encounter", "end_fight", "take_creature_scores", "set_role"),
]
ANY_OTHER = [name for name in COMMANDS if name != "keep_chronicle_line_secret"]

SECRET_TABLES = f"""# {SECRET} table
| 1d4 | Rencontre | Pour le MJ |
|-|-|-|
| 1-2 | [[#Gens]] | |
| 3 | 2 [[Loup]] %%{SECRET} aparté%% | {SECRET} colonne |
| 4 | [[#Butin]] | [[#Gens]] |

### Gens
| 1d6 | PNJ | Secret |
|-|-|-|
| 1-2 | Odon, meunier | {SECRET} colonne |
| 3 | Odon, meunier ; {SECRET} point-virgule | |
| 4 | Odon %%{SECRET} aparté%% · meunier | |
| 5 | Odon, meunier. Son secret : {SECRET} annoncé | |
| 6 | Odon, meunier [[#Aveux]] | |

### Aveux
| 1d4 | Secret |
|-|-|
| 1-4 | {SECRET} appelé |

### Butin
| 1d4 | Objet | Secret |
|-|-|-|
| 1-4 | une bague %%{SECRET} aparté%% | {SECRET} colonne |
"""


def leaks(text):
    return {part[:40] for part in text.split(SECRET)[1:]}


def players_documents(campaign):
    state = campaign.state
    everyone = [each.id for each in state.characters()]
    heroes = [each.id for each in state.characters() if each.role is not Role.NPC]
    yield from (documents.sheets(state, heroes), documents.changes(state, everyone))
    yield from (documents.blank(state), documents.prices(state))
    yield documents.card_pages(state, documents.card_subjects(state))
    yield documents.chronicle(state, campaign.nights(for_players=True))
    for page in state.table(Page):
        yield from (page_documents.handout(state, page, rank) for rank in range(len(handouts_in(state, page))))


@pytest.mark.parametrize("seed", range(3))
def test_no_secret_reaches_the_players(qapp, tmp_path, seed):
    random = Random(seed)
    with Campaign.create(tmp_path / "c.sacre", "Essai") as campaign:
        fill_with_secrets(campaign)
        stored = repr(list(campaign.state))
        assert [marker(*each) for each in SECRET_FIELDS if marker(*each) not in stored] == []
        gms, players = (repr(campaign.nights(for_players=public)) for public in (False, True))
        assert all(each in gms for each in (STRANGER, f"{SECRET} scène", f"{SECRET} dette", f"{SECRET} action"))
        assert STRANGER not in players and not leaks(players) and "Un moine passe à Bragon." in players
        for _ in range(80):
            name = random.choice(MOVING_THINGS if random.random() < 0.6 else ANY_OTHER)
            campaign.run(random_command(name, campaign.state, random), Obliging(random.random))
            assert not leaks(repr(list(known_to_players(campaign.state)))), name
            assert not leaks(spoken(campaign.book, players_view(campaign.state))), name
        state = campaign.state
        texts = [printed(state, document).text for document in players_documents(campaign)]
        npcs = [each.id for each in state.characters() if each.role is Role.NPC]
        assert not npcs or not leaks(printed(state, documents.sheets(state, npcs)).text)
        nights = campaign.nights(for_players=True)
    texts += (repr(nights), *map(recap, nights))
    texts.append(write_export(pack_for_players(state, [each.id for each in state.characters()], True)).decode())
    assert not leaks(" ".join(texts))
    assert READ_ALOUD in " ".join(texts) and "Pour le MJ" not in " ".join(texts)


def test_enter_alone_gives_the_players_no_secret(gm, tmp_path):
    def saved(name):
        gm.press("Enter")
        gm.choose_file(tmp_path / name)
        return tmp_path / name

    fill_with_secrets(gm.context.campaign)
    stranger = next(each.id for each in gm.state.characters() if each.name == STRANGER)
    gm.run(find_typed(stranger, f"fiole {SECRET} du PNJ"))
    gm.run(save_item(Item(f"Épée {SECRET} à trouver", for_sale=False)))
    gm.menu("Fichier", "Exporter…")
    texts = [saved("export.json").read_text("utf-8")]
    of_the_players = (CHARACTERS, gm.state.party()[0].id), (CAMPAIGN, "chronicle"), (CAMPAIGN, "items")
    for rank, place in enumerate((*of_the_players, (CHARACTERS, stranger), (FIGHT,))):
        gm.go(*place)
        gm.press("Ctrl+P")
        pages = Pdf(saved(f"{rank}.pdf")).pages
        assert all("Pour le MJ" in page for page in pages) == (place not in of_the_players)
        texts += (page for page in pages if "Pour le MJ" not in page)
        gm.press("Esc")
    gm.press("Ctrl+P")
    for choice in gm.dialog.findChildren(QRadioButton):
        if choice.accessibleDescription() == "Pour les joueurs":
            gm.run(find_typed(gm.state.party()[0].id, "5 Po"))
            gm.click(choice)
            choice.setFocus()
            texts.append(Pdf(saved(f"{choice.text()}.pdf")).text)
    assert not leaks(" ".join(texts)) and READ_ALOUD in " ".join(texts)
    assert STRANGER not in " ".join(texts)


@pytest.mark.parametrize("aside", [f"%%{SECRET}%%", f"<!-- {SECRET} -->"])
def test_an_aside_is_the_gms_outside_a_page_too(aside):
    table = Table()
    table.run(create_npc("Odon", f"Meunier {aside}."))
    table.run(add_chronicle_line(1, 0, f"Un moine {aside} passe."))
    known = known_to_players(table.state)
    assert [each.text for each in (*known.all(Notes), *known.all(ChronicleLine))] == ["Meunier.", "Un moine passe."]


@pytest.mark.parametrize("seed", range(3))
def test_what_is_drawn_keeps_its_secrets(qapp, tmp_path, seed):
    roller = Roller(Random(seed).random)
    with Campaign.create(tmp_path / "c.sacre", "Essai") as campaign:
        fill_with_secrets(campaign)
        page = done(campaign.run(import_pages(list(pages_of(SECRET_TABLES, ""))))).made
        for _ in range(12):
            state = campaign.state
            draw = ScenarioTables(state).draw(TablePlace(page), rolled_by(roller))
            found = findings_of(state.book, draw)
            taking = Taking(state, found, draw.text)
            commands = [*(create_npc(*each) for each in found.people), *taking.gifts(state.party()[0].id)]
            for command in [
                *commands,
                *([start_unsaved_encounter(taking.encounter(state))] if found.creatures else []),
            ]:
                done(campaign.run(command, Obliging(roller.chance)))
            assert all(SECRET in each.secret for each in found.people)
            assert not leaks(repr(list(known_to_players(campaign.state)))), draw.text
            assert not leaks(spoken(campaign.book, players_view(campaign.state))), draw.text
        state = campaign.state
        assert "Odon" in [each.name for each in state.characters()]
        told = printed(state, documents.chronicle(state, campaign.nights(for_players=True))).text
    assert not leaks(told + write_export(pack_for_players(state, [each.id for each in state.characters()])).decode())


def test_a_foe_kept_as_a_pnj_keeps_his_creatures_notes_private():
    table = Table()
    table.run(add_group(table.fight, Creature("Guide", 5, notes=SECRET), 1, Side.HEROES))
    guide = table["Guide"].id
    table.run(end_fight(table.fight, Settlement(kept=[guide])))
    assert [each.role for each in table.state.characters()] == [Role.NPC]
    assert table.state.notes(guide) == Notes(guide, "", SECRET)


def test_the_players_view_holds_nothing_of_a_hidden_fighter():
    table = Table()
    table.run(foes("Bandit"))
    table.run(foes(SECRET, 2, hidden=True))
    known = known_to_players(table.state)
    assert SECRET.lower() not in repr(list(known)).lower()
    assert [each.alias for each in known.all(Fighter)] == ["Bandit"]
