"""Each rule of a fair draw, for 3 to 128 entrants."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.rules.problems import Conflict
from companion.rules.tournament.changes import Enter, Forfeit
from companion.rules.tournament.draws import has_more, is_finished, may_play_for_third
from companion.rules.tournament.knockout import first_of_tree
from companion.rules.tournament.looking_ahead import SMALL_FIELD
from companion.rules.tournament.play import next_draw
from companion.rules.tournament.round_robin import dealer_first
from companion.rules.tournament.setup import Entrant, most_swiss_rounds
from companion.rules.tournament.standings import group_tables, standings
from tests.tournaments.evening import Evening
from tests.tournaments.test_rules import LOTS, lower_is_stronger, meetings

FIELD = st.integers(3, 128)


def through_the_groups(count, lot, **setup):
    """An evening whose knock-out has just been drawn."""
    evening = Evening(count, "groups", lot=lot, **setup)
    while not evening.now.knockout_rounds:
        evening.play_round()
    return evening.now


def branch_sizes(tables, one, other):
    """Count the tables in the smallest branch of the tree that holds both entrants."""
    first, second = (next(at for at, table in enumerate(tables) if each in table) for each in (one, other))
    return 2 ** (first ^ second).bit_length()


@settings(max_examples=25)
@given(st.integers(4, 128), LOTS)
@example(16, 1)
@example(128, 1)
def test_the_first_and_second_of_a_group_cannot_meet_before_the_final(count, lot):
    now = through_the_groups(count, lot)
    tables = [match.entrants for match in now.knockout_rounds[0].matches]
    for first, second, *_others in group_tables(now).values():
        assert branch_sizes(tables, first.entrant, second.entrant) == len(tables)


@pytest.mark.parametrize("go_on", [1, 2, 3, 4])
@pytest.mark.parametrize("groups", range(2, 33))
def test_every_branch_of_the_tree_has_an_even_share_of_each_group_and_the_best_seeds_have_the_byes(groups, go_on):
    # The groups come in another order at each place, as they do when they are ranked by points.
    group_of = dict(enumerate((group + place * place) % groups for place in range(go_on) for group in range(groups)))
    tables = first_of_tree(list(group_of), group_of)
    assert sorted(each for table in tables for each in table) == list(group_of)
    byes = sorted(table[0] for table in tables if len(table) == 1)
    assert byes == list(range(2 * len(tables) - len(group_of)))
    size = len(tables) // 2
    while size:
        branches = [[each for table in tables[at : at + size] for each in table] for at in range(0, len(tables), size)]
        for group in range(groups):
            shares = [sum(group_of[each] == group for each in branch) for branch in branches]
            assert max(shares) - min(shares) <= 1
        size //= 2


@settings(max_examples=25)
@given(st.integers(9, 128), LOTS)
@example(11, 1)
@example(23, 2)
def test_byes_after_groups_go_to_the_best_winners_by_points_a_match(count, lot):
    now = through_the_groups(count, lot)
    rank = {
        line.entrant: (-line.place, Fraction(line.points, len(table) - 1))
        for table in group_tables(now).values()
        for line in table[:2]
    }
    byes = now.knockout_rounds[0].byes
    assert all(rank[each] >= rank[other] for each in byes for other in rank.keys() - {*byes})


@settings(max_examples=12)
@given(st.integers(3, 24), LOTS)
@example(6, 1)
def test_where_all_play_all_everyone_deals_first_in_half_of_their_matches(count, lot):
    now = Evening(count, "round_robin", lot=lot).play_out().now
    dealt = Counter(match.entrants[0] for each in now.rounds for match in each.tables)
    assert {dealt[each] for each in range(count)} <= {(count - 1) // 2, count // 2}


@pytest.mark.parametrize("count", [25, 64, 127, 128])
def test_in_a_large_field_too_everyone_would_deal_first_in_half_of_their_matches(count):
    dealt = Counter(dealer_first(pair, range(count))[0] for pair in combinations(range(count), 2))
    assert {dealt[each] for each in range(count)} <= {(count - 1) // 2, count // 2}


@settings(max_examples=20)
@given(st.integers(4, 128), LOTS)
def test_in_groups_everyone_deals_first_in_half_of_their_matches(count, lot):
    now = through_the_groups(count, lot)
    dealt = Counter(match.entrants[0] for each in now.league_rounds for match in each.tables)
    for table in group_tables(now).values():
        assert {dealt[line.entrant] for line in table} <= {(len(table) - 1) // 2, len(table) // 2}


@settings(max_examples=30)
@given(FIELD, st.sampled_from(["swiss", "danese", "knockout"]), st.integers(2, 4), LOTS)
def test_the_first_deal_goes_to_whoever_at_the_table_has_had_it_least(count, kind, size, lot):
    dealt = Counter()
    for played in Evening(count, kind, "scala40", table_size=size, lot=lot).play_out().now.rounds:
        assert all(dealt[match.entrants[0]] == min(dealt[each] for each in match.entrants) for match in played.tables)
        dealt.update(match.entrants[0] for match in played.tables)


@settings(max_examples=40)
@given(FIELD.map(lambda count: count - 1 + count % 2), st.sampled_from(["swiss", "danese"]), LOTS)
@example(5, "swiss", 1)
def test_the_bye_goes_to_the_lowest_who_has_had_neither_a_bye_nor_a_win_by_forfeit(count, kind, lot):
    evening, free_points = Evening(count, kind, rounds=3, lot=lot), set()
    for _ in range(3):
        due = [line.entrant for line in standings(evening.now) if line.entrant not in free_points]
        played = evening.draw().now.rounds[-1]
        assert played.number == 1 or not due or played.byes == due[-1:]
        *others, last = played.tables
        for match in others:
            evening.score(match, evening.random.sample(range(12), 2))
        evening.do(Forfeit(last.seating.id, last.entrants[0]))
        free_points |= {*played.byes, last.entrants[1]}
        if len(free_points) >= count - 1:
            break


@settings(max_examples=30)
@given(FIELD.map(lambda count: count + count % 2), st.sampled_from(["swiss", "danese"]), LOTS)
def test_a_latecomer_does_not_start_with_a_bye(count, kind, lot):
    evening = Evening(count, kind, "scala40", lot=lot).play_round().do(Enter(Entrant(("late",))))
    [resting] = evening.draw().now.rounds[-1].byes
    assert resting != count


@settings(max_examples=40)
@given(st.integers(3, SMALL_FIELD), st.integers(0, 3), LOTS)
@example(6, 1, 1)
def test_a_small_swiss_has_no_rematch_and_no_second_bye_however_many_rounds_it_plays(count, fewer, lot):
    now = Evening(count, "swiss", rounds=max(most_swiss_rounds(count, 2) - fewer, 1), lot=lot).play_out().now
    byes = [entrant for each in now.rounds for entrant in each.byes]
    assert (set(meetings(now).values()), len(set(byes))) == ({1}, len(byes))


def test_six_entrants_play_four_swiss_rounds_with_no_rematch():
    for lot in range(60):
        assert set(meetings(Evening(6, "swiss", rounds=4, lot=lot).play_out().now).values()) == {1}


@settings(max_examples=25)
@given(st.integers(4, 128), LOTS)
def test_the_beaten_semi_finalists_can_play_for_third_place(count, lot):
    evening = Evening(count, "knockout", seeds=count, lot=lot).play_round(lower_is_stronger)
    while not may_play_for_third(evening.now):
        evening.play_round(lower_is_stronger)
    final, third = evening.do(next_draw(evening.now, "final", lot, third_place=True)).now.rounds[-1].tables
    assert (sorted(final.entrants), sorted(third.entrants)) == ([0, 1], [2, 3])
    evening.score(final, [11 * (each == 0) for each in final.entrants])
    assert (is_finished(evening.now), has_more(evening.now)) == (False, False)
    evening.score(third, [11 * (each == 3) for each in third.entrants])
    assert [(line.entrant, line.place) for line in standings(evening.now)][:4] == [(0, 1), (1, 2), (3, 3), (2, 4)]


def test_there_is_no_match_for_third_place_without_two_beaten_semi_finalists():
    evening = Evening(3, "knockout").play_round()
    with pytest.raises(Conflict, match="no_third_place"):
        next_draw(evening.now, "final", 1, third_place=True)
