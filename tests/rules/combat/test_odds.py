from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from sacre_desktop.rules.characters.health import damage
from sacre_desktop.rules.combat.attack import Attack, attack, attack_chances
from sacre_desktop.rules.engine.command import resolve
from sacre_desktop.rules.engine.events import Exchanged, RowRolled
from tests.table import RULINGS, Table, foe, hero

rulings = st.fixed_dictionaries({key: st.sampled_from(RULINGS[key]) for key in ("roll", "defense", "tables")})
small = st.integers(0, 8)
UNWRITTEN_ROW = 20


@settings(max_examples=15)
@given(rulings, st.sampled_from((6, 10)), small, small, small, st.integers(-5, 5), st.sampled_from((1, 600, 800)))
def test_the_chances_shown_are_a_count_over_every_pair_of_faces(rulings, die, force, other, vd, modifier, lost):
    table = Table(hero("A", 1000, F=force), foe("B", 1000, F=other, VD=vd + 4), die=die, **rulings)
    table.run(damage([table["A"].id], lost))
    wanted = Attack(table.fight, table["A"].id, table["B"].id, modifier=modifier)
    counts = Counter()
    for faces in product(range(1, die + 1), repeat=2):
        for event in resolve(table.state, attack(wanted), (*faces, UNWRITTEN_ROW, UNWRITTEN_ROW)).events:
            if isinstance(event, Exchanged):
                counts["win"] += event.attack.total > event.defense.total
            elif isinstance(event, RowRolled) and event.who == "A":
                counts[event.table] += 1
    counted = tuple(Fraction(counts[what], die * die) for what in ("win", "critical", "fumble"))
    assert attack_chances(table.state, wanted) == counted
