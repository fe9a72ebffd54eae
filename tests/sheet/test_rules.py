"""Totals, the deal, who is out and who won; and what corrections and undo do to them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import (
    CorrectJoin,
    CorrectPenalty,
    End,
    Penalty,
    Redo,
    Reenter,
    RemoveJoin,
    RemovePenalty,
    Reseat,
    SetDealer,
    Undo,
)
from companion.rules.sheet.fold import fold
from tests.support.paper import Game

WON = {"carte": 0, "denari": 0, "settebello": 1, "primiera": 0}


def scala40(**rules):
    return Game("scala40", "Anna", "Bruno", "Carla", **rules)


@pytest.mark.parametrize("table", ["A B", "A B C", "A B C D", "A B C D E F", "A+C B+D", "A+D B+E C+F", "A+C+E B+D+F"])
def test_the_deal_goes_round_every_table_of_scopa_with_partners_apart(table):
    game, players = Game("scopa", *table.split()), sorted(filter(str.isalpha, table))
    dealers = [game.round(*[0] * len(table.split())).dealer for _ in players]
    assert dealers == [*players[1:], "A"]


def test_five_cannot_be_dealt_a_game_of_scopa():
    with pytest.raises(Impossible, match="table_size"):
        Game("scopa", *"ABCDE")


def test_leaders_who_are_level_at_the_target_play_on_and_so_does_everyone():
    game = Game("scopa", "Anna", "Bruno", "Carla").round(11, 11, 9)
    assert not game.sheet.finished
    assert game.round(0, 1, 4).sheet.winners == ["Carla"]


def test_ending_now_goes_by_the_totals_unless_a_winner_is_named():
    assert Game("scopa", "Anna", "Bruno").round(3, 1).do(End()).sheet.winners == ["Anna"]
    assert Game("scopa", "Anna", "Bruno").round(3, 1).do(End("Bruno")).sheet.winners == ["Bruno"]
    assert scala40(limit=None).round(500, 0, 0).do(End()).sheet.winners == ["Bruno", "Carla"]
    assert scala40().do(End()).sheet.winners == []


def test_at_the_limit_a_player_is_out_and_the_deal_skips_them():
    game = scala40().round(0, 121, 120)
    assert (game.sheet.playing, game.dealer, game.sheet.leader.player) == (("Anna", "Carla"), "Carla", "Anna")


def test_whoever_went_out_later_ranks_higher_and_within_a_round_the_lower_total():
    game = Game("scala40", *"ABCD").round(0, 121, 100, 100).round(0, None, 90, 80)
    assert game.sheet.places == {"A": 1, "D": 2, "C": 3, "B": 4}


def test_where_the_game_stops_at_the_limit_the_lowest_total_wins():
    sheet = scala40(at_limit="stop").round(30, 121, 0).sheet
    assert (sheet.finished, sheet.winners) == (True, ["Carla"])


def test_reentry_is_at_the_highest_total_in_play_and_only_at_once():
    game = scala40(reentries=1).round(0, 130, 45).do(Reenter("Bruno"))
    assert game.totals == [0, 45, 45]
    assert game.round(0, 100, 5).sheet.may_reenter == []
    assert scala40(reentries=1).round(0, 130, 45).round(0, None, 1).sheet.may_reenter == []
    assert scala40(reentries=1).round(0, 130, 130).sheet.may_reenter == []


def test_a_latecomer_starts_at_the_highest_total_in_play_or_a_typed_one():
    assert scala40().round(0, 130, 45).join("Dario").totals == [0, 130, 45, 45]
    assert scala40().round(0, 13, 45).join("Dario", total=7, after="Anna").totals == [0, 7, 13, 45]


def test_rounds_after_a_corrected_end_are_kept_but_not_counted():
    game = Game("scopa", "Anna", "Bruno").round(4, 0).round(4, 0).round(0, 4).correct(1, 7, 0)
    assert (game.totals, game.sheet.winners) == ([11, 0], ["Anna"])
    assert [each.counted for each in game.sheet.rounds] == [True, True, False]
    assert game.delete(1).totals == [4, 4]


def test_a_player_brought_back_to_life_is_flagged_where_a_hand_is_missing():
    game = scala40().round(0, 130, 5).round(0, None, 5).correct(1, 0, 13, 5)
    assert [each.missing for each in game.sheet.rounds] == [(), ("Bruno",)]
    assert game.correct(2, 0, 7, 5).totals == [0, 20, 10]


def test_a_new_rule_scores_the_piles_again_but_a_round_that_cannot_answer_it_keeps_its_points():
    game = Game("scopa", "Anna", "Bruno").round(scope=[0, 0], piles=[["Kd"], None]).round(scope=[0, 0], winners=WON)
    assert game.totals == [3, 5]
    assert game.rules(re_bello=True).totals == [4, 5]
    assert [each.kept_points for each in game.sheet.rounds] == [False, True]


def test_points_stay_with_their_side_when_seats_change():
    game = scala40().round(0, 10, 20)
    assert game.do(Reseat(game.sheet.sides[::-1])).totals == [20, 10, 0]


def changes(count):
    points = st.lists(st.integers(0, 70), min_size=count, max_size=count)
    number, name = st.integers(1, 4), st.sampled_from(["Anna", "Bruno", "Carla", "Dario"])
    penalty = st.builds(Penalty, name, st.integers(1, 130), st.just("Talk"))
    of_dario = st.sampled_from([CorrectJoin("Dario", 100), CorrectJoin("Dario", None), RemoveJoin("Dario")])

    def amend(kind, new):
        return lambda game: game.do(kind(game.sheet.fines[0].given_at, new))

    return st.one_of(
        points.map(lambda each: lambda game: game.round(*each)),
        points.map(lambda each: lambda game: game.round(*each)),
        st.tuples(number, points).map(lambda each: lambda game: game.correct(each[0], *each[1])),
        number.map(lambda each: lambda game: game.delete(each)),
        st.integers(40, 200).map(lambda limit: lambda game: game.rules(limit=limit)),
        st.one_of(name.map(Reenter), name.map(SetDealer), st.sampled_from([End(), Undo(), Redo()])).map(
            lambda change: lambda game: game.do(change)
        ),
        st.just(lambda game: game.join("Dario")),
        st.one_of(penalty, of_dario, st.builds(Reenter, name, st.just(True))).map(
            lambda change: lambda game: game.do(change)
        ),
        st.builds(amend, st.sampled_from([CorrectPenalty, RemovePenalty]), penalty),
    )


def state(sheet):
    return sheet.rules, sheet.sides, sheet.rounds, sheet.totals, sheet.out, sheet.dealer, sheet.winners


@given(st.data())
def test_any_change_can_be_undone_and_redone_and_the_sheet_is_always_the_fold_of_them_all(data):
    game = scala40(reentries=1)
    for _ in range(12):
        before = game.sheet
        with suppress(Impossible, IndexError):
            data.draw(changes(len(before.sides)))(game)
        after = game.sheet
        assert after == fold(after.changes)
        if after is not before and after.changes[-1] != Undo():
            assert state(game.do(Undo()).sheet) == state(before)
            assert state(game.do(Redo()).sheet) == state(after)


def test_with_no_limit_on_reentries_a_player_comes_back_again_and_again():
    game = scala40(reentries=None)
    for _ in range(12):
        game.round(0, 130, 1).do(Reenter("Bruno"))
    assert game.round(0, 130, 1).sheet.may_reenter == ["Bruno"]
