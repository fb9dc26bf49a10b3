import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.vote.count import count


def plain_count(ballots, seats, sections=None, room=None):
    """The rule as the manual states it, in exact fractions."""
    ballots, sections, room = [set(b) for b in ballots], sections or {}, room or {}
    winners = []

    def rank(card):
        backers = [b for b in ballots if card in b]
        weight = sum(Fraction(1, 1 + len(b.intersection(winners))) for b in backers)
        return -weight, -len(backers), card.casefold(), card

    for _ in range(seats):
        taken = Counter(sections.get(card) for card in winners)
        standing = [
            card
            for card in set().union(*ballots) - set(winners)
            if taken[sections.get(card)] < room.get(sections.get(card), seats)
        ]
        if standing:
            winners.append(min(standing, key=rank))
    return winners


def names(*args):
    return [winner.name for winner in count(*args)]


CARDS = list("abcdefABCDEF")


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(CARDS), max_size=9), max_size=20),
    st.integers(0, 14),
    st.dictionaries(st.sampled_from(CARDS), st.sampled_from(["red", "blue", "gold"])),
    st.dictionaries(st.sampled_from(["red", "blue"]), st.integers(0, 3)),
)
def test_agrees_with_exact_fractions(ballots, seats, sections, room):
    assert names(ballots, seats, sections, room) == plain_count(ballots, seats, sections, room)


@pytest.mark.parametrize(("voters", "share"), [(6, 0.5), (30, 0.1), (70, 0.6)])
def test_agrees_on_fields_wide_enough_for_scores_to_go_stale(voters, share):
    rng = random.Random(voters)
    cards = [f"card {n}" for n in range(90)]
    ballots = [[c for c in cards if rng.random() < share] for _ in range(voters)]
    assert names(ballots, 35) == plain_count(ballots, 35)


@pytest.mark.parametrize(
    ("blocs", "seats", "shares"),
    [((60, 40), 10, (6, 4)), ((600, 400), 50, (30, 20)), ((50, 30, 15, 5), 20, (10, 6, 3, 1))],
)
def test_blocs_get_their_share(blocs, seats, shares):
    ballots = [
        [f"{bloc} {n}" for n in range(seats)]
        for bloc, size in enumerate(blocs)
        for _ in range(size)
    ]
    won = Counter(name[0] for name in names(ballots, seats))
    assert tuple(won[str(bloc)] for bloc in range(len(blocs))) == shares


def test_a_tie_goes_to_more_approvals_then_to_the_alphabet():
    assert names([["Zap", "Opt"], ["Zap", "Opt"], ["Abrade"]], 3) == ["Opt", "Zap", "Abrade"]
    assert names([["b"], ["C"], ["a"]], 3) == ["a", "b", "C"]


def test_a_tie_that_floating_point_would_miss():
    # Ten tenths are one, though they add up to less as floats.
    first = [f"A{n}" for n in range(9)]
    assert names([[*first, "Tenths"]] * 10 + [["One"]], 10)[-1] == "Tenths"


def test_the_order_of_ballots_and_repeats_within_one_change_nothing():
    rng = random.Random(1)
    ballots = [rng.sample(CARDS, 4) for _ in range(9)]
    assert count([b[::-1] * 2 for b in reversed(ballots)], 8) == count(ballots, 8)


def test_a_full_section_passes_its_seats_on():
    ballots = [["Shock", "Bolt", "Abrade"]] * 9 + [["Opt"]]
    sections = {"Shock": "red", "Bolt": "red", "Abrade": "red", "Opt": "blue"}
    assert names(ballots, 3, sections, {"red": 1}) == ["Abrade", "Opt"]


def test_winners_carry_their_support():
    second = count([["a", "b"]] * 3, 2)[1]
    assert (second.approvals, second.weight) == (3, 1.5)


def test_nothing_approved_elects_nothing():
    assert count([], 5) == count([[], []], 5) == []
