"""The search, on a made-up game whose risk is known: each PV of the foes adds a hundredth."""

from sacre_desktop.rules.prep.balance import Group, balance
from sacre_desktop.rules.prep.tally import Tally


def tuned(goal, *groups, room=50):
    """With the runs that each candidate was given."""
    asked = {}

    def play(plans, runs):
        (plan,) = plans
        asked.setdefault(plan, []).extend(runs)
        risk = min(100, sum(group.size * group.pv for group in plan))
        return [Tally(runs=len(runs), deadly=sum(run * 37 % 100 < risk for run in runs))]

    return balance(groups, lambda each: each, goal, play, room), asked


def test_counts_are_enough_when_they_reach_the_risk():
    assert tuned(0.6, Group(2, 10))[0].groups == (Group(6, 10),)


def test_groups_keep_their_proportions():
    assert tuned(0.6, Group(2, 5), Group(1, 10))[0].groups == (Group(6, 5), Group(3, 10))


def test_pv_make_up_the_rest_and_a_locked_group_is_untouched():
    best, _ = tuned(0.56, Group(1, 30, locked=True), Group(4, 20))
    assert best.groups[0] == Group(1, 30, True) and best.groups[1].size == 1 and best.miss <= 0.02


def test_pv_are_more_than_halved_only_as_a_last_resort():
    best, _ = tuned(0.05, Group(3, 40))
    assert best.groups[0].size == 1 and best.reached


def test_a_risk_out_of_reach_gives_the_nearest_and_says_so():
    best, _ = tuned(0.1, Group(1, 30, locked=True), Group(4, 5))
    assert (best.groups[1].size, best.reached) == (0, False)


def test_the_fight_is_never_overfilled():
    assert tuned(0.9, Group(1, 1), room=8)[0].groups == (Group(8, 5),)


def test_every_candidate_gets_the_same_runs_and_a_far_one_gets_few():
    best, asked = tuned(0.6, Group(1, 5))
    assert all(runs == list(range(len(runs))) for runs in asked.values())
    assert len(asked[(Group(1, 5),)]) < 100 < 1000 <= len(asked[best.groups])
