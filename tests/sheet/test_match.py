"""Partita, rivincita e bella."""

from companion.rules.sheet.match import Result, match_of
from tests.support.clients import Circle, Visitor

ANNA, BRUNO = [11, 0], [0, 11]


def evening(circle, *results, best_of=None):
    """Gives the ids of those games, and of the rematch that is waiting."""
    games = [circle.start("scopa", "Anna", "Bruno")]
    if best_of:
        circle.change(games[0], "PUT", "match", best_of=best_of)
    for points in results:
        if points:
            circle.play(games[-1], points=points)
        else:
            circle.play(games[-1], points=[2, 2])
            circle.change(games[-1], "POST", "end")
        games.append(circle.call("POST", f"games/{games[-1]}/rematch").json["id"])
    return games


def tally(circle, game):
    match = circle.call("GET", f"games/{game}/match").json
    return match["wins"], match["winner"]


def test_best_of_three_goes_to_the_bella_and_then_starts_again(app, circle):
    _, second, bella, again = evening(circle, ANNA, BRUNO, BRUNO, best_of=3)
    phone = Visitor(app, circle.key)
    assert "Next is the bella" in phone.read(f"/games/{second}")
    assert tally(circle, bella) == ([1, 2], 1)
    for page in (bella, f"{bella}/result"):
        assert "The match goes to Bruno." in phone.read(f"/games/{page}")
    assert tally(circle, again) == ([0, 0], None)
    assert "All evening: Anna 1 · Bruno 2" in phone.read(f"/games/{again}")
    copy, export = Circle(app), circle.call("GET", "export").data
    copy.call("POST", "import", data=export)
    assert copy.call("GET", "export").data == export


def test_the_picture_of_a_result_has_the_tally_and_a_game_on_its_own_has_none(app, circle):
    _, second, bella, _ = evening(circle, ANNA, BRUNO, BRUNO, best_of=3)
    phone = Visitor(app, circle.key)
    assert "Best of 3: Anna 1 · Bruno 1 Next is the bella" in phone.read(f"/games/{second}/result.svg")
    assert "Best of 3: Anna 1 · Bruno 2 The match goes to Bruno." in phone.read(f"/games/{bella}/result.svg")
    alone, _ = evening(circle, ANNA)
    assert "Games won" not in phone.read(f"/games/{alone}/result.svg")


def test_a_match_can_be_agreed_after_the_first_game_and_a_shared_win_counts_for_nobody(app, circle):
    *_, third = evening(circle, ANNA, None)
    phone = Visitor(app, circle.key)
    assert "Games won Anna 1 – Bruno 0 1 game had no single winner." in phone.read(f"/games/{third}")
    phone.post(f"/games/{third}/match", {"version": 1, "token": "a", "best_of": "3"})
    circle.play(third, points=ANNA)
    assert tally(circle, third) == ([2, 0], 0)
    assert circle.call("PUT", f"games/{third}/match", {"version": 3, "best_of": 4}).status_code == 422


def test_other_phones_follow_an_undo_a_correction_and_a_deletion_in_an_earlier_game(app, circle):
    first, _, third = evening(circle, ANNA, BRUNO, best_of=5)
    phone = Visitor(app, circle.key)
    for change, wins in (
        (lambda: circle.change(first, "POST", "undo"), [0, 1]),
        (lambda: circle.change(first, "POST", "redo"), [1, 1]),
        (lambda: circle.change(first, "PUT", "rounds/1", entry={"points": BRUNO}), [0, 2]),
        (lambda: phone.post(f"/games/{first}/delete"), [0, 1]),
        (lambda: phone.post(f"/games/{first}/restore"), [0, 2]),
    ):
        poll = f"/games/{third}/live?stamp={circle.saved(third).stamp}"
        assert phone.get(poll).status_code == 204
        change()
        assert f"Anna {wins[0]} – Bruno {wins[1]}" in phone.read(poll)


def test_wins_outlast_a_corrected_name_and_follow_players_who_swap_seats(circle):
    _, second = evening(circle, ANNA)
    circle.change(second, "PUT", "seats", sides=[["Annina"], ["Bruno"]])
    assert tally(circle, second)[0] == [1, 0]
    circle.change(second, "PUT", "seats", sides=[["Bruno"], ["Anna"]])
    assert tally(circle, second)[0] == [0, 1]


def won(hour, sides="AC BD", best_of=None):
    return Result(dict(zip("xy", map(frozenset, sides.split()), strict=True)), ["x"], True, hour, best_of)


def test_new_partners_or_another_evening_start_from_nothing_but_an_open_match_goes_on():
    assert match_of([won(0), won(1)]).tally.wins["x"] == 2
    assert match_of([won(0), won(1, "AB CD")]).tally.wins["x"] == 1
    assert match_of([won(0), won(24)]).tally.wins["x"] == 1
    assert match_of([won(0, best_of=3), won(24, best_of=3)]).winner == "x"


def test_the_tally_of_a_larger_table_names_only_those_who_have_won(app, circle):
    first = circle.start("scopa", "Anna", "Bruno", "Carla")
    circle.play(first, points=[0, 11, 0])
    second = circle.call("POST", f"games/{first}/rematch").json["id"]
    assert "Games won Bruno 1 Large scores" in Visitor(app, circle.key).read(f"/games/{second}")
