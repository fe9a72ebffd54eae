"""Statistics against small histories, worked out in the comments."""

from math import exp, sqrt

import pytest

from companion.rules.sheet.changes import Undo
from companion.store.games import edits
from companion.store.records.league import CategoryTotal, HeadToHead, Record


def scopa_round(carte, denari, settebello, primiera, scope):
    return {
        "winners": {"carte": carte, "denari": denari, "settebello": settebello, "primiera": primiera},
        "scope": scope,
    }


@pytest.fixture
def scopa_evenings(family):
    # Ada beats Marco 6 to 4.
    family.play("scopa", "Ada Marco", scopa_round(0, 0, 1, 0, [2, 0]), scopa_round(1, None, 0, 1, [0, 1]))
    # Ada and Lucia beat Marco and Beppe 12 to 4; the second round is copied from paper.
    family.play("scopa", "Ada+Lucia Marco+Beppe", scopa_round(0, 1, 0, None, [1, 0]), [9, 3])
    # Marco 3, Ada 1, Lucia 1, at a table without the Primiera.
    three = {"winners": {"carte": 1, "denari": 1, "settebello": 0}, "scope": [0, 1, 1]}
    family.play("scopa", "Ada Marco Lucia", three, primiera="off")
    # Beppe and Marco beat Lucia and Ada 11 to 7, all from paper.
    family.play("scopa", "Lucia+Ada Beppe+Marco", [7, 11])
    # Neither of these counts: one is still going, the other was given up before its first round.
    family.play("scopa", "Ada Marco", scopa_round(0, 0, 0, 0, [3, 0]), end=False)
    family.play("scopa", "Ada Nonna")
    return family


def test_played_won_and_streaks(scopa_evenings):
    records = scopa_evenings.records("scopa")
    assert {name: (r.played, r.won, r.streak, r.best_streak) for name, r in records.items()} == {
        "Ada": (4, 2, -2, 2),  # won, won, lost, lost
        "Marco": (4, 2, 2, 2),  # lost, lost, won, won
        "Lucia": (3, 1, -2, 1),  # won, lost, lost
        "Beppe": (2, 1, 1, 1),  # lost, won
    }
    assert scopa_evenings.statistics("scopa").league.games == 4
    assert scopa_evenings.records("scala40") == {}


def test_head_to_head_compares_places_and_leaves_partners_out(scopa_evenings):
    found = scopa_evenings.statistics("scopa")
    assert [(found.names[other], met) for other, met in found.opponents(scopa_evenings.players["Ada"])] == [
        ("Marco", HeadToHead(ahead=2, behind=2)),
        ("Beppe", HeadToHead(ahead=1, behind=1)),
        ("Lucia", HeadToHead(level=1)),
    ]
    assert [(found.names[a], found.names[b], met.ahead, met.behind) for a, b, met in found.rivalries(2)] == [
        ("Ada", "Marco", 2, 2),
        ("Marco", "Lucia", 2, 1),
    ]


def test_a_partnership_is_the_same_whoever_sits_first(scopa_evenings):
    found = scopa_evenings.statistics("scopa")
    assert [(sorted(map(found.names.get, each.players)), each.played, each.won) for each in found.partnerships()] == [
        (["Ada", "Lucia"], 2, 1),
        (["Beppe", "Marco"], 2, 1),
    ]
    assert len(found.partnerships(scopa_evenings.players["Beppe"])) == 1


def test_scopa_points_leave_out_rounds_from_paper_and_points_not_played(scopa_evenings):
    assert scopa_evenings.records("scopa")["Ada"].tallies == {
        "carte": CategoryTotal(total=2, rounds=4, games=3),
        "denari": CategoryTotal(total=1, rounds=4, games=3),
        "settebello": CategoryTotal(total=3, rounds=4, games=3),
        "primiera": CategoryTotal(total=1, rounds=3, games=2),
        "scope": CategoryTotal(total=3, rounds=4, games=3),
    }
    games_with = scopa_evenings.statistics("scopa").league.games_with
    assert (games_with["carte"], games_with["primiera"]) == (3, 2)


def test_scala_40_rounds_closed_mean_penalty_and_never_opened(family):
    whole_hand = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]  # 95
    family.play(
        "scala40",
        "Ada Marco Lucia",
        {"closer": 0, "hands": [None, "unopened", 20]},
        {"closer": 2, "hands": [10, "absent", None]},
        {"closer": 0, "hands": [None, 15, 5]},
        [30, 0, 30],
        unopened_penalty=100,
    )
    family.play(
        "scala40",
        "Ada Marco",
        {"closer": 1, "hands": [whole_hand, None]},
        # With no flat penalty, a typed total does not say whether Marco had opened.
        {"closer": 0, "hands": [None, 90]},
    )
    records = family.records("scala40")
    assert records["Ada"].tallies == {
        "closed": CategoryTotal(3, 5, 2),
        "penalty": CategoryTotal(105, 5, 2),
        "unopened": CategoryTotal(1, 4, 2),
    }
    assert records["Marco"].tallies == {
        "closed": CategoryTotal(1, 4, 2),
        "penalty": CategoryTotal(205, 4, 2),
        "unopened": CategoryTotal(1, 3, 2),
    }
    assert records["Ada"].tallies["penalty"].per_round == 21


def test_rounds_after_going_out_are_not_rounds_played(family):
    rounds = {"closer": 0, "hands": [None, 130, 10]}, {"closer": 0, "hands": [None, None, 120]}
    family.play("scala40", "Ada Marco Lucia", *rounds)
    records = family.records("scala40")
    assert [records[name].tallies["penalty"].per_round for name in ("Ada", "Marco", "Lucia")] == [0, 130, 65]
    # The same total, but Lucia went out later.
    assert records["Lucia"].against[family.players["Marco"]] == HeadToHead(ahead=1)


def test_a_shared_first_place_is_a_win_for_both(family):
    family.play("scala40", "Ada Marco Lucia Beppe", [10, 10, 30, 50])
    records = family.records("scala40")
    assert [(name, record.won) for name, record in records.items()] == [
        ("Ada", 1),
        ("Marco", 1),
        ("Lucia", 0),
        ("Beppe", 0),
    ]
    assert records["Ada"].rating == records["Marco"].rating > records["Lucia"].rating > records["Beppe"].rating


def test_the_first_rating_follows_weng_and_lins_formula(family):
    family.play("scopa", "Ada Marco", [11, 4])
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    c = sqrt(2 * variance + 2 * (25 / 6) ** 2)
    chance = 1 / (1 + exp(0))
    step = variance / c * (1 - chance)
    sigma = sqrt(variance * (1 - sqrt(variance) / c * variance / c**2 * chance * (1 - chance)))
    expected = [round(1000 + 20 * (25 + change - 3 * sigma)) for change in (step, -step)]
    assert [record.rating for record in family.records("scopa").values()] == expected == [1069, 963]


def test_partners_rise_together_and_beating_the_strong_is_worth_more(family):
    for _ in range(5):
        family.play("scopa", "Ada+Lucia Marco+Beppe", [11, 4])
    family.play("scopa", "Nonna Ada", [11, 4])
    family.play("scopa", "Zio Marco", [11, 4])
    rating = {name: record.rating for name, record in family.records("scopa").items()}
    assert rating["Lucia"] > rating["Ada"]
    assert rating["Lucia"] > rating["Beppe"] > rating["Marco"]
    assert rating["Nonna"] > rating["Zio"]


def test_a_game_counts_when_it_ends_and_follows_corrections(family):
    game = family.play("scopa", "Ada Marco", [6, 5], end=False)
    assert family.records("scopa") == {}
    family.add_round(game, [5, 0])
    assert family.records("scopa")["Ada"].won == 1
    family.correct(game, 2, [0, 6])
    assert family.records("scopa")["Ada"].won == 0
    family.change(game, Undo())
    family.change(game, Undo())
    assert family.records("scopa") == {}


def test_a_latecomer_to_a_game_that_turns_out_to_have_been_over_did_not_play(family):
    game = family.play("scala40", "Ada Marco", [0, 50], end=False)
    family.change(game, edits.join("Lucia", None, None))
    family.correct(game, 1, [0, 150, None])
    assert list(family.records("scala40")) == ["Ada", "Marco"]


def test_simulated_games_are_counted_as_such(family):
    family.play("scopa", "Ada Marco", [11, 4], simulated=True)
    family.play("scopa", "Ada Marco", [11, 4])
    book = family.statistics("scopa").league
    assert (book.games, book.simulated) == (2, 1)
    assert [game.simulated for game in family.page().games] == [False, True]


def test_another_circles_games_do_not_count(family, new_family):
    new_family(family.database).play("scopa", "Ada Marco", [11, 4])
    assert family.records("scopa") == {}
    assert family.listed() == []


def test_a_game_that_all_but_one_sat_out_moves_no_rating(family):
    family.play("scala40", "Ada Marco Lucia", [7, None, None])
    [(name, record)] = family.records("scala40").items()
    assert (name, record.won, record.rating) == ("Ada", 1, Record().rating)
