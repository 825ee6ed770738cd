from sacre_desktop.rules.base.dice import Dice
from sacre_desktop.rules.base.stats import Stat
from sacre_desktop.rules.campaign.gate import (
    Rewards,
    lose_seal,
    missing_seals,
    name_bearer,
    place_seals,
    release_bearer,
)
from sacre_desktop.rules.campaign.settings import set_day
from sacre_desktop.rules.characters.creation import create_character
from sacre_desktop.rules.engine.command import resolve
from sacre_desktop.rules.engine.events import SealChanged
from sacre_desktop.rules.model.world import LostSeal
from tests.table import Table, draft, hero


def test_the_fourteen_seals_are_placed_and_lost():
    table = Table(hero("Bandit"))
    assert len(missing_seals(table.state)) == 14
    table.run(place_seals([guild.key for guild in table.state.book.guilds]))
    table.run(lose_seal("jade"))
    assert [guild.name for guild in missing_seals(table.state)] == ["Jade"]


def test_a_lost_seal_keeps_its_holder_its_place_and_its_day_until_it_is_back():
    table = Table(hero("Bandit"))
    table.run(place_seals(["jade"]))
    table.run(set_day(4))
    assert table.run(lose_seal("jade", " Varkos ", "la crypte")).events == (
        SealChanged("Jade", False, "Varkos", "la crypte"),
    )
    assert table.state.gate.lost == (LostSeal("jade", "Varkos", "la crypte", 4),)
    assert table.run(lose_seal("jade", "Varkos", "la crypte", 2)).events == ()
    assert table.run(lose_seal("jade", "Maëlle", "", 2)).events == (SealChanged("Jade", False, "Maëlle", "", True),)
    assert "pas encore venu" in resolve(table.state, lose_seal("jade", day=5)).reason
    assert table.run(place_seals(["jade"])).events == (SealChanged("Jade", True),)
    assert (table.state.gate.seals, table.state.gate.lost) == (("jade",), ())


def test_the_bearer_gains_experience_rank_and_better_equipment():
    table = Table(hero("Bandit"))
    selene = table.run(create_character(draft())).made
    table.run(name_bearer(selene, Rewards(500, 1, "Matriarche", 2)))
    bearer = table["Sélène"]
    assert (bearer.character.experience, bearer.character.level, bearer.character.rank) == (500, 2, "Matriarche")
    assert [owned.item.name for owned in bearer.character.inventory] == ["Arc long +2", "Armure de cuir +2"]
    assert (bearer.sheet.value(Stat.PDG), bearer.scores[Stat.VD]) == (Dice(1, 8, 2), 27 + 2)
    assert "déjà" in resolve(table.state, name_bearer(selene, Rewards(500))).reason


def test_the_title_passes_on_and_the_rewards_stay():
    table = Table(hero("Bandit"))
    selene, ilwen = (table.run(create_character(draft(name))).made for name in ("Sélène", "Ilwen"))
    table.run(name_bearer(selene, Rewards(500)))
    table.run(name_bearer(ilwen, Rewards()))
    assert (table["Sélène"].character.tags, table["Ilwen"].character.tags) == ((), ("Porteur du Cœur",))
    table.run(release_bearer())
    assert (table.state.gate.bearer, table["Ilwen"].character.tags, table["Sélène"].character.experience) == (
        None,
        (),
        500,
    )
