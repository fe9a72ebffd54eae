"""Scala 40 for two pairs."""

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.clients import Circle
from tests.tournaments.club import Event
from tests.transfer.copies import listed
from tests.transfer.games import export, take_in

PAIRS = [["Anna", "Carla"], ["Bruno", "Dario"]]


def start(circle, **rules):
    return circle.call("POST", "games", {"game": "scala40", "sides": PAIRS, "rules": rules}).json["id"]


@pytest.mark.parametrize(
    ("rules", "entry", "points"),
    [
        ({}, {"closer": 0, "hands": [None, ["K", "9"]], "partners": [None, 30]}, [0, 49]),
        ({}, {"closer": 0, "hands": [None, 5], "partners": [["JK"], 30]}, [0, 35]),
        ({"closers_partner": "pays"}, {"closer": 0, "hands": [None, 5], "partners": [["JK"], 30]}, [25, 35]),
        ({}, {"closer": 0, "hands": [None, 49]}, [0, 49]),
        ({}, {"closer": None, "hands": [["K", "9"], 49]}, [19, 49]),
        ({}, {"closer": None, "hands": [1, 2], "partners": [10, 20]}, [11, 22]),
        ({"lone_ace": 1}, {"closer": 1, "hands": [["A"], None], "partners": [["A"], None]}, [2, 0]),
        (
            {"unopened_penalty": 100},
            {"closer": 1, "hands": ["unopened", None], "partners": ["unopened", None]},
            [200, 0],
        ),
        (
            {"closers_partner": "pays", "double_on_one_turn_close": True},
            {"closer": 0, "hands": [None, 5], "partners": [4, 6], "one_turn": True},
            [8, 22],
        ),
    ],
)
def test_each_hand_is_counted_apart_and_a_pair_adds_its_two(app, circle, rules, entry, points):
    assert circle.play(start(circle, **rules), **entry)["totals"] == points
    take_in(away := Circle(app), export(circle))
    assert (listed(away)[0]["totals"], export(away)) == (points, export(circle))


@pytest.mark.parametrize(
    ("rules", "partners", "code"),
    [
        ({}, [None, None], "partner_blank"),
        ({"closers_partner": "pays"}, None, "partner_blank"),
        ({"closers_partner": "pays"}, [None, 9], "partner_blank"),
        ({}, [None, ["JK", "JK"]], "too_many_jokers"),
        ({}, [None, 199], "hand_total"),
    ],
)
def test_a_second_hand_that_is_missing_or_impossible_is_refused(circle, rules, partners, code):
    entry = {"closer": 0, "hands": [None, ["JK"] * 3]} | ({"partners": partners} if partners else {})
    assert circle.offer(start(circle, **rules), **entry).json["error"]["code"] == code


def test_players_on_their_own_have_no_partners_and_their_entries_name_none(circle):
    game, entry = circle.start("scala40", "Anna", "Bruno", closers_partner="pays"), {"closer": 0, "hands": [None, 9]}
    assert circle.offer(game, **entry, partners=[3, 4]).json["error"]["code"] == "no_partners"
    assert circle.play(game, **entry)["rounds"][0]["entry"] == entry


def test_a_change_of_the_rule_rescores_only_rounds_that_have_the_partners_hand(circle):
    game = start(circle)
    circle.play(game, closer=0, hands=[None, 1], partners=[None, 1])
    assert circle.change(game, "PUT", "rules", rules={"closers_partner": "pays"})["totals"] == [0, 2]
    assert circle.play(game, closer=0, hands=[None, 1], partners=[7, 1])["totals"] == [7, 4]
    assert circle.change(game, "PUT", "rules", rules={"closers_partner": "free"})["totals"] == [0, 4]


@pytest.mark.parametrize("between", [" & ", " e "])
def test_a_sheet_is_not_doubled_where_each_pair_was_once_kept_as_one_player(circle, between):
    names = [between.join(pair) for pair in PAIRS]
    game = circle.start("scala40", *names)
    circle.play(game, points=[0, 49])
    circle.change(game, "POST", "end")
    answer = circle.call("POST", "import?game=scala40&values=points", data=f"{','.join(names)}\n0,49\n")
    assert [each["id"] for each in answer.json["games"]] == [game]


def test_nobody_joins_two_pairs(circle, owner):
    assert "Add a player" not in owner.read(f"/games/{start(circle)}/seats")


def test_pairs_play_in_two_groups_of_four_to_101(circle):
    pairs = [[f"Nord {each}", f"Sud {each}"] for each in range(8)]
    event = Event(circle, pairs, "groups", "scala40", rules={"limit": 101}, minutes=30)
    while not event.json["finished"]:
        for each in event.draw().tables:
            closer = each["entrants"].index(min(each["entrants"]))
            hands = [None if side == closer else 51 for side in range(2)]
            assert circle.play(each["games"][0], closer=closer, hands=hands, partners=hands)["finished"]
    assert (len(event.json["rounds"]), event.json["winners"]) == (5, [0])


def test_the_keys_count_three_hands_with_no_connection_and_a_correction_finds_them(phone, circle):
    game = start(circle, closers_partner="pays")
    table.open_sheet(phone, game).context.set_offline(True)
    table.tap(phone, "Anna and Carla")
    table.hand(phone, "Anna and Carla, second hand", "4")
    table.tap(phone, "Next hand")
    table.hand(phone, "Bruno and Dario, first hand", "K 9")
    table.tap(phone, "Next hand")
    phone.tap("#save")
    expect(phone.get_by_text("The second hand of Bruno and Dario is still to count.").first).to_be_visible()
    table.hand(phone, "Bruno and Dario, second hand", "JK")
    phone.tap("#save")
    expect(phone.locator("#board.waiting .totals > li > b")).to_have_text(["4", "44"])
    phone.context.set_offline(False)
    table.expect_totals(phone, 4, 44)
    phone.goto(f"/games/{game}/rounds/{circle.sheet(game)['rounds'][0]['id']}/correct")
    table.expect_hands(phone, "✓", 4, 19, 25)


def test_a_partner_who_pays_nothing_is_not_asked_for(phone, circle):
    table.tap(table.open_sheet(phone, start(circle)), "Bruno and Dario")
    table.expect_hands(phone, "", "", "✓")
    table.hand(phone, "Anna and Carla, first hand", "2")
    table.hand(phone, "Anna and Carla, second hand", "3")
    table.save(phone, 5, 0)
