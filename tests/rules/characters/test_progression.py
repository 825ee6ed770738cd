import pytest

from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.characters.creation import create_character
from sacre_desktop.rules.characters.progression import award, change_alignment, change_god, change_guild, set_secret_god
from sacre_desktop.rules.combat.magic import set_favour, use_power
from tests.table import Table, draft


def table_with(**choices):
    table = Table()
    return table, table.run(create_character(draft(**choices))).made


def test_awards_add_up():
    table, selene = table_with()
    table.run(award([selene], 100, 1, "Novice"))
    table.run(award([selene], 50))
    character = table["Sélène"].character
    assert (character.experience, character.level, character.rank) == (150, 2, "Novice")
    with pytest.raises(Refusal, match="ne retire rien"):
        table.run(award([selene], -1))


def test_a_new_guild_leaves_nothing_of_the_old():
    table, selene = table_with(guild="force-rouge")
    table.run(use_power(selene, "stealth"))
    table.run(award([selene], rank="Lame"))
    table.run(change_guild(selene, "anneaux"))
    who = table["Sélène"]
    assert (who.scores[Stat.ES], who.scores[Stat.T], who.ini, who.pm) == (11, 16, 3, 5)
    assert (who.character.rank, who.book.alignment(who.character.alignment).name) == ("", "Neutre")


def test_an_alignment_that_the_new_guild_has_is_kept():
    table, selene = table_with(guild="anneaux")
    table.run(change_guild(selene, "dragon"))
    assert table["Sélène"].character.alignment == "neutral"


def test_evil_comes_from_the_puissance_noire_alone_and_outlasts_it():
    table, selene = table_with()
    evil = next(each.key for each in table.state.book.alignments if each.name == "Maléfique")
    with pytest.raises(Refusal, match="Seule la Puissance Noire"):
        table.run(change_alignment(selene, evil))
    table.run(change_guild(selene, "puissance-noire"))
    table.run(change_guild(selene, "lumiere"))
    assert table["Sélène"].character.alignment == evil
    with pytest.raises(Refusal, match="pour toujours"):
        table.run(change_alignment(selene, "good"))


def test_a_new_god_s_favour_starts_off():
    table, selene = table_with(god="morganna")
    table.run(set_favour(selene, True), 4)
    table.run(change_god(selene, "herecles"))
    assert (table["Sélène"].pv, table["Sélène"].max_pv, table["Sélène"].character.favour) == (11, 11, False)


def test_no_god_is_no_secret():
    table, selene = table_with(god="igmar", secret_god=True)
    table.run(change_god(selene, None))
    assert not table["Sélène"].character.secret_god
    with pytest.raises(Refusal, match="aucun dieu"):
        table.run(set_secret_god(selene, True))
