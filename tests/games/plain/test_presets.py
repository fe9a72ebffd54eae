"""Briscola, Tressette, Burraco and Ramino on the plain sheet, and its largest tables."""

import pytest

from companion.rules.plain.house import PlainRules
from companion.rules.problems import Impossible
from companion.web.shared.games.house import nearest_preset
from tests.support.clients import Circle, Visitor
from tests.support.paper import Game

EIGHT = ["Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Ivo"]


def briscola(*sides):
    return Game("plain", *(sides or ("Anna", "Bruno")), preset="briscola")


def test_briscola_goes_to_whoever_wins_two_deals_however_few_points_they_took():
    game = briscola().round(61, 59).round(0, 120).round(62, 58)
    assert (game.totals, game.sheet.winners) == ([2, 1], ["Anna"])


def test_sixty_all_counts_for_nobody():
    assert briscola().round(60, 60).totals == [0, 0]


def test_among_three_the_highest_score_takes_the_deal_unless_it_is_tied():
    assert briscola("Anna", "Bruno", "Carla").round(41, 40, 39).round(50, 50, 20).totals == [1, 0, 0]


def test_a_correction_moves_the_deal_to_the_other_side():
    assert briscola().round(71, 49).correct(1, 49, 71).totals == [0, 1]


@pytest.mark.parametrize("points", [(71, 59), (71, 39), (130, -10), (120, None)])
def test_a_deal_of_briscola_shares_out_120_points(points):
    with pytest.raises(Impossible):
        briscola().round(*points)
    with pytest.raises(Impossible):
        briscola().round(60, 60).correct(1, *points)


def test_where_the_lowest_score_takes_a_round_the_most_rounds_still_win():
    game = Game("plain", "Anna", "Bruno", "Carla", lowest_wins=True, deals_won=True, target=1).round(9, 3, None)
    assert (game.totals, game.sheet.winners) == ([0, 1, 0], ["Bruno"])


def test_tressette_takes_declarations_on_top_of_its_eleven_points():
    game = Game("plain", "Anna+Carla", "Bruno+Dario", preset="tressette").round(7, 4).round(14, 3)
    assert game.sheet.winners == ["Anna"]


def test_at_ramino_the_others_play_on_when_one_reaches_101():
    game = Game("plain", "Anna", "Bruno", "Carla", preset="ramino").round(101, 40, -10)
    assert (game.sheet.playing, game.sheet.finished) == (("Bruno", "Carla"), False)
    assert list(game.round(None, -10, 120).sheet.places) == ["Bruno", "Carla", "Anna"]


def test_the_api_fills_in_the_other_side_and_names_the_cause_of_a_refusal(circle):
    game = circle.start("plain", "Anna", "Bruno", preset="briscola")
    error = circle.offer(game, points=[71, 59]).json["error"]
    assert error["code"] == "deal_does_not_add_up"
    assert error["message"] == "A deal has 120 points, but 71 + 59 makes 130."
    sheet = circle.play(game, points=[71, None])
    assert (sheet["rounds"][0]["points"], sheet["totals"], sheet["rules"]["title"]) == ([71, 49], [1, 0], "Briscola")


def test_a_game_that_is_only_titled_briscola_is_stored_and_scored_as_ever(circle):
    assert circle.play(circle.start("plain", "Anna", "Bruno", title="Briscola"), points=[71, 59])["totals"] == [71, 59]
    assert set(PlainRules(title="Briscola").stored_values()) == {"title", "lowest_wins", "target", "deals"}


def test_rounds_from_before_the_deal_had_fixed_points_still_import(app, circle):
    game = circle.start("plain", "Anna", "Bruno", title="Briscola")
    circle.play(game, points=[71, 59])
    circle.change(game, "PUT", "rules", rules={"preset": "briscola"})
    [came] = Circle(app).call("POST", "import", data=circle.call("GET", "export").data).json["games"]
    assert came["totals"] == [1, 0]


@pytest.mark.parametrize("file", ["export", "history.csv", "games/{}/sheet.csv"])
@pytest.mark.parametrize(
    ("preset", "rounds"),
    [
        ("briscola", [[61, 59], [0, 120], [60, 60], [62, 58]]),
        ("ramino", [[101, 40, 0], [None, 0, 120]]),
        ("burraco", [[2005, -150, 30, 40, 50, 60, 70, 80]]),
    ],
)
def test_a_game_comes_back_from_each_of_its_files_with_its_places(app, circle, preset, rounds, file):
    game = circle.start("plain", *EIGHT[: len(rounds[0])], preset=preset)
    for points in rounds:
        sent = circle.play(game, points=points)
    data, path = circle.call("GET", file.format(game)).data, "import" if file == "export" else "import?game=plain"
    [came] = Circle(app).call("POST", path, data=data).json["games"]
    for fact in ("sides", "totals", "places"):
        assert came[fact] == sent[fact]
    assert came["rules"]["title"] == sent["rules"]["title"]
    assert circle.call("POST", path, data=data).json["added"] == 0


@pytest.mark.parametrize(
    ("game", "sides", "size", "status"),
    [("plain", 8, 1, 201), ("plain", 8, 2, 201), ("plain", 9, 1, 422), ("scala40", 7, 1, 422), ("scopa", 8, 1, 422)],
)
def test_only_the_plain_sheet_seats_eight(circle, game, sides, size, status):
    names = [[f"Player {side}{seat}" for seat in range(size)] for side in range(sides)]
    assert circle.call("POST", "games", {"game": game, "sides": names}).status_code == status


def test_another_game_to_2005_is_not_taken_for_burraco():
    assert nearest_preset(PlainRules(title="Canasta", target=2005))[0] == "classic"
    assert nearest_preset(PlainRules(title="Burraco", target=1005))[0] == "burraco"


def test_the_form_opens_on_a_preset_with_the_target_that_the_circle_last_played_to(circle, owner):
    assert 'name="rules.target" value="2005"' in owner.get("/new/plain?preset=burraco").text
    circle.start("plain", "Anna", "Bruno", preset="burraco", target=1005)
    assert 'name="rules.target" value="1005"' in owner.get("/new/plain?preset=burraco").text


def test_an_earlier_game_that_was_only_titled_briscola_does_not_replace_the_preset(circle, owner):
    circle.start("plain", "Anna", "Bruno", title="Briscola", deals=3)
    assert 'name="rules.deal_points" value="120"' in owner.get("/new/plain?preset=briscola").text


@pytest.mark.parametrize("file", ["history.csv", "games/{}/sheet.csv"])
def test_ramino_with_a_reentry_comes_back_from_a_spreadsheet(app, circle, file):
    game = circle.start("plain", "Anna", "Bruno", "Carla", preset="ramino")
    circle.play(game, points=[101, 40, 0])
    circle.change(game, "POST", "reenter", side=0, exception=True)
    sent = circle.play(game, points=[0, 70, 120])
    data = circle.call("GET", file.format(game)).data
    [came] = Circle(app).call("POST", "import?game=plain", data=data).json["games"]
    assert (came["totals"], came["places"]) == (sent["totals"], sent["places"]) == ([40, 110, 120], [1, 2, 3])


@pytest.mark.parametrize(
    ("title", "suits", "drawn"),
    [
        ("Briscola", "", "coins"),
        ("Tressette", "", "coins"),
        ("Briscola", "french", "diamonds"),
        ("Burraco", "", "diamonds"),
    ],
)
def test_the_winner_is_shown_the_pack_that_the_game_is_played_with(app, circle, title, suits, drawn):
    game = circle.start("plain", "Anna", "Bruno", title=title, target=2)
    circle.play(game, points=[2, 0])
    phone = Visitor(app, circle.key)
    phone.client.set_cookie("companion_suits", suits)
    assert f"7 of {drawn}" in phone.get(f"/games/{game}").text
