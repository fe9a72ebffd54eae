"""Tables at which a side that takes all the coins wins the game at once."""

import pytest
from playwright.sync_api import expect

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Undo
from companion.transfer.score_link.game import open_link
from tests.games.scopa.test_round import WON
from tests.score.games import fragment_of, link_to
from tests.support import table
from tests.support.clients import Circle
from tests.support.paper import Game
from tests.tournaments.club import Event
from tests.transfer.games import export, take_in

COINS = [f"{rank}d" for rank in "A234567JQK"]
#: Anna has the coins and nothing else, and Bruno makes three scope.
BY_PILE = {"scope": [0, 3], "piles": [COINS, None]}
BEST = [["7d"], ["7h", "7s", "7c"]]
ANNAS_COINS = {"carte": 1, "denari": 0, "settebello": 0, "primiera": None}


def behind(**rules):
    """Anna trails 0 to 10."""
    return Game("scopa", "Anna", "Bruno", all_coins_win=True, **rules).round(points=[0, 10], outright=None)


@pytest.mark.parametrize(
    "entry",
    [
        BY_PILE,
        {"scope": [0, 3], "cards": [10, 30], "coins": [10, 0], "winners": {"settebello": 0, "primiera": None}},
        {"scope": [0, 3], "best": BEST, "winners": {"carte": 1, "denari": 0}},
        {"scope": [0, 3], "winners": ANNAS_COINS | {"cappotto": 0}},
        {"points": [2, 4], "outright": 0},
    ],
)
def test_all_the_coins_win_the_game_even_against_a_side_that_passes_the_target(entry):
    game = behind().round(**entry)
    assert (game.totals, game.sheet.winners, game.sheet.places) == ([2, 14], ["Anna"], {"Anna": 1, "Bruno": 2})


def test_nine_coins_are_not_enough_unless_the_pack_has_only_nine():
    nine = [card for card in COINS if card != "4d"]
    for short_pack, winners in ((False, []), (True, ["Anna"])):
        game = Game("scopa", "Anna", "Bruno", "Carla", all_coins_win=True, drop_four_of_coins=short_pack)
        assert game.round(scope=[0, 0, 0], piles=[nine, ["7h"], None]).sheet.winners == winners


def test_at_other_tables_all_the_coins_win_nothing_and_a_cappotto_cannot_be_entered():
    game = Game("scopa", "Anna", "Bruno")
    assert not game.round(**BY_PILE).sheet.finished
    with pytest.raises(Impossible, match="not_played"):
        game.round(scope=[0, 0], winners=WON | {"cappotto": 0})
    with pytest.raises(Impossible, match="no_outright_win"):
        game.round(points=[4, 0], outright=0)


@pytest.mark.parametrize(
    ("entry", "refusal"),
    [
        ({"scope": [0, 0], "winners": WON}, "point_left_out"),
        ({"points": [4, 0]}, "outright_left_out"),
        ({"scope": [0, 0], "winners": WON | {"settebello": 1, "cappotto": 0}}, "cappotto_contradicted"),
        ({"scope": [0, 0], "winners": WON | {"primiera": 1, "cappotto": 0}}, "no_such_split"),
        (BY_PILE | {"winners": {"cappotto": None}}, "winner_contradicted"),
    ],
)
def test_a_cappotto_is_neither_guessed_nor_believed_against_the_rest_of_the_round(entry, refusal):
    with pytest.raises(Impossible, match=refusal):
        behind().round(**entry)


def test_correcting_or_undoing_the_round_reopens_the_game_and_a_correction_can_end_it_earlier():
    assert not behind().round(**BY_PILE).do(Undo()).sheet.finished
    game = behind(target=21).round(**BY_PILE).correct(2, scope=[0, 0], piles=[COINS[1:], None])
    assert not game.sheet.finished
    game.correct(1, **BY_PILE)
    assert (game.sheet.winners, [each.counted for each in game.sheet.rounds]) == (["Anna"], [True, False])


def test_dropping_the_rule_gives_the_game_back_to_the_totals():
    assert behind().round(**BY_PILE).rules(all_coins_win=False).sheet.winners == ["Bruno"]


def test_taking_up_the_rule_in_mid_game_flags_only_the_rounds_that_may_have_been_a_cappotto():
    game = Game("scopa", "Anna", "Bruno").round(scope=[0, 0], winners=WON)
    game.round(scope=[0, 0], winners=WON | {"denari": 1}).rules(all_coins_win=True)
    assert [each.kept_points for each in game.sheet.rounds] == [True, False]


def test_the_api_works_out_a_cappotto_that_a_napola_of_ten_shows(app):
    asked = {"scope": [0, 0], "winners": WON, "napola": [10, 0], "rules": {"all_coins_win": True, "napola": True}}
    answer = app.test_client().post("/api/v1/scopa/round", json=asked).json
    assert (answer["points"], answer["cappotto"]["winner"]) == ([14, 0], 0)


@pytest.mark.parametrize(
    "entry", [{"points": [2, 4], "outright": 0}, {"scope": [0, 3], "winners": ANNAS_COINS | {"cappotto": 0}}]
)
def test_a_cappotto_keeps_its_winner_in_the_result_and_in_an_export_and_passes_in_a_link(app, circle, owner, entry):
    game = circle.start("scopa", "Anna", "Bruno", all_coins_win=True)
    assert circle.play(game, **entry)["rounds"][0]["outright"] == 0
    assert "1. Anna: 2 (Cappotto)" in owner.read(f"/games/{game}/result")
    [copied] = take_in(Circle(app), export(circle)).json["games"]
    assert (copied["totals"], copied["winners"], copied["rounds"][0]["entry"]) == ([2, 4], [0], entry)
    assert open_link(fragment_of(link_to(circle, game))).origin == game


def test_a_cappotto_takes_a_tournaments_table_from_the_side_with_more_points(circle):
    event = Event(circle, 2, "knockout", rules={"all_coins_win": True}).draw()
    [match] = event.tables
    circle.play(match["games"][0], points=[2, 9], outright=0)
    assert event.saved.now.rounds[0].tables[0].going_on == match["entrants"][:1]


@pytest.fixture
def page(phone, circle):
    return table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno", all_coins_win=True))


def test_who_won_asks_about_a_cappotto_only_when_the_other_answers_leave_room_for_one(page):
    table.scopa_winners(page, "Anna", "Anna", "Anna", "Bruno")
    expect(page.get_by_text("Cappotto goes to nobody.")).to_be_visible()
    table.save(page, 3, 1)
    table.scopa_winners(page, "Bruno", "Bruno", "Bruno", "Bruno")
    page.tap("#save")
    expect(page.get_by_role("alert").get_by_text("Cappotto is still to score.")).to_be_visible()
    table.choose(page, "Cappotto", "Bruno")
    expect(page.get_by_text("Cappotto! The game goes to Bruno.")).to_be_visible()
    page.tap("#save")
    expect(page.locator(".places .won")).to_contain_text("Bruno Cappotto")


def test_a_correction_that_makes_room_for_a_cappotto_asks_about_it(page):
    table.scopa_winners(page, "Anna", "Anna", "Anna", "Bruno")
    expect(page.get_by_text("Cappotto goes to nobody.")).to_be_visible()
    table.save(page, 3, 1)
    page.get_by_role("link", name="Round 1").click()
    page.get_by_role("link", name="Correct this round").click()
    table.choose(page, "Primiera", "Anna")
    page.locator(".foot .go").tap()
    expect(page.get_by_role("alert").get_by_text("Cappotto is still to score.")).to_be_visible()


def test_with_no_connection_a_cappotto_adds_no_point_to_the_waiting_totals(page):
    page.context.set_offline(True)
    table.scopa_winners(page, "Anna", "Anna", "Anna", "Anna")
    table.choose(page, "Cappotto", "Anna")
    page.tap("#save")
    expect(page.locator("#board.waiting .totals > li > b")).to_have_text(["4", "0"])


def test_bare_points_ask_about_a_cappotto_and_keep_the_answer_with_no_connection(page):
    table.mode(page, "points")
    page.get_by_label("Points: Anna").fill("2")
    page.get_by_label("Points: Bruno").fill("4")
    page.context.set_offline(True)
    page.tap("#save")
    expect(page.get_by_role("alert").get_by_text("Cappotto is still to score.")).to_be_visible()
    table.choose(page, "Cappotto", "Anna")
    page.tap("#save")
    expect(page.locator("#board.waiting")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".places .won")).to_contain_text("Anna Cappotto")
