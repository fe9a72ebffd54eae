import pytest

from companion.web.app import OPERATIONS
from tests.support.clients import Circle

WON = {"carte": 0, "denari": None, "settebello": 1, "primiera": 0}


def refusal(answer):
    return answer.status_code, answer.json["error"]["code"], answer.json["error"]["field"]


def test_a_game_of_scopa_goes_from_the_first_deal_to_the_winner(circle):
    game = circle.start("scopa", "Anna+Carla", "Bruno+Dario", target=5)
    assert circle.sheet(game)["dealer"] == "Anna"
    sheet = circle.play(game, scope=[1, 0], winners=WON)
    assert (sheet["totals"], sheet["dealer"], sheet["finished"]) == ([3, 1], "Bruno", False)
    sheet = circle.play(game, scope=[0, 0], winners=WON)
    assert [(each["number"], each["points"], each["totals"]) for each in sheet["rounds"]] == [
        (1, [3, 1], [3, 1]),
        (2, [2, 1], [5, 2]),
    ]
    assert (sheet["finished"], sheet["winners"]) == (True, [0])
    assert refusal(circle.offer(game, points=[1, 1])) == (409, "game_over", None)


def test_the_same_token_adds_nothing_whatever_has_happened_since(circle):
    game = circle.start("scala40", "Anna", "Bruno")
    body = {"token": "once", "number": 1, "entry": {"closer": 0, "hands": [None, ["K", "JK"]]}}
    assert circle.call("POST", f"games/{game}/rounds", body).status_code == 201
    assert circle.call("POST", f"games/{game}/rounds", body).json["totals"] == [0, 35]
    circle.change(game, "POST", "undo")
    again = circle.call("POST", f"games/{game}/rounds", body)
    assert (again.status_code, again.json["rounds"]) == (200, [])


def test_a_round_that_is_not_the_next_is_a_conflict(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    answer = circle.call("POST", f"games/{game}/rounds", {"token": "t", "number": 2, "entry": {"points": [1, 1]}})
    assert refusal(answer) == (409, "not_the_next_round", "number")


def test_rounds_are_corrected_and_deleted_at_the_current_version_only(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[1, 2])
    circle.play(game, points=[3, 0])
    stale = circle.call("PUT", f"games/{game}/rounds/1", {"version": 2, "entry": {"points": [0, 0]}})
    assert refusal(stale) == (409, "stale_version", "version")
    assert circle.change(game, "PUT", "rounds/1", entry={"points": [4, 0]})["totals"] == [7, 0]
    assert circle.call("DELETE", f"games/{game}/rounds/1?version=3").status_code == 409
    assert circle.call("DELETE", f"games/{game}/rounds/7?version=4").status_code == 404
    assert circle.call("DELETE", f"games/{game}/rounds/1?version=4").json["totals"] == [3, 0]


def test_undo_and_redo_say_what_they_will_do(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    assert refusal(circle.call("POST", f"games/{game}/undo", {"version": 1})) == (409, "nothing_to_undo", None)
    assert circle.play(game, points=[11, 2])["undo"] == "round 1"
    sheet = circle.change(game, "POST", "undo")
    assert (sheet["finished"], sheet["undo"], sheet["redo"]) == (False, None, "round 1")
    assert circle.change(game, "POST", "redo")["winners"] == [0]
    assert refusal(circle.call("POST", f"games/{game}/redo", {"version": 4})) == (409, "nothing_to_redo", None)


def test_every_other_change_has_a_route(circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla", reentries=1)
    assert circle.play(game, closer=0, hands=[None, 130, 20])["out"] == [1]
    assert circle.change(game, "POST", "reenter", side=1)["totals"] == [0, 20, 20]
    assert circle.change(game, "POST", "join", name="Dario", total=5, after=0)["totals"] == [0, 5, 20, 20]
    sheet = circle.change(game, "PUT", "seats", order=[1, 0, 2, 3], sides=[["Dario"], ["Ada"], ["Bruno"], ["Carla"]])
    assert (sheet["totals"], sheet["rounds"][0]["points"]) == ([5, 0, 20, 20], [None, 0, 130, 20])
    assert circle.change(game, "PUT", "dealer", dealer="carla")["dealer"] == "Carla"
    assert circle.change(game, "PUT", "rules", rules={"limit": 151})["totals"] == [5, 0, 130, 20]
    assert circle.change(game, "POST", "end")["winners"] == [1]
    again = circle.call("POST", f"games/{game}/rematch")
    assert (again.status_code, again.json["rules"]["limit"], again.json["totals"]) == (201, 151, [0, 0, 0, 0])
    assert circle.call("POST", f"games/{game}/rematch").json["id"] == again.json["id"]


def test_a_game_needs_its_own_circles_key(app, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    assert circle.client.get(f"/api/v1/games/{game}").status_code == 401
    watching = {"Authorization": f"Bearer {circle.key_to('watch', game)}"}
    assert circle.client.get(f"/api/v1/games/{game}", headers=watching).status_code == 401
    assert refusal(Circle(app).call("GET", f"games/{game}")) == (404, "not_found", None)


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ({"game": "scopa", "sides": [[name] for name in "abcde"]}, "table_size", "sides"),
        ({"game": "scopa", "sides": [["a", "b"], ["c"]]}, "uneven_sides", "sides"),
        ({"game": "scopa", "sides": [["anna"], ["Anna "]]}, "name_twice", "sides"),
        ({"game": "scopa", "sides": [["a"], [" "]]}, "name_blank", "sides"),
        ({"game": "scopa", "sides": [["a"], ["b\0"]]}, "name_unprintable", "sides"),
        ({"game": "scopa", "sides": [["a"], ["b"]], "dealer": "c"}, "no_such_dealer", "dealer"),
        ({"game": "scopa", "sides": [["a"], ["b"]], "rules": {"preset": "scopone"}}, "deal_needs_four", "rules.deal"),
        ({"game": "scopa", "sides": [["a"], ["b"]], "rules": {"limit": 9}}, "unknown_house_rule", "rules.limit"),
        ({"game": "scopa", "sides": [["a"], ["b"]], "rules": {"target": True}}, "out_of_range", "rules.target"),
        ({"game": "scopa", "sides": [["a"], [7]]}, "wrong_type", "sides.1.0"),
        ({"game": "scopa", "sides": [["a"], ["b"]], "stakes": 5}, "unknown_field", "stakes"),
        ({"game": "scopa"}, "missing_field", "sides"),
        ([], "not_an_object", None),
    ],
)
def test_a_table_that_cannot_be_is_refused(circle, body, code, field):
    assert refusal(circle.call("POST", "games", body)) == (422, code, field)


@pytest.mark.parametrize(
    ("entry", "code", "field"),
    [
        ({"closer": 0, "hands": [None, None]}, "hand_blank", "hands"),
        ({"closer": 0, "hands": [None, ["JK"] * 5]}, "too_many_jokers", "hands"),
        ({"closer": 0, "hands": [None, "unopened"]}, "no_flat_penalty", "hands"),
        ({"closer": 0, "hands": [None, 1.5]}, "wrong_type", "entry.hands.1"),
        ({"closer": 5, "hands": [None, 3]}, "no_such_side", "closer"),
        ({"hands": [4, 3]}, "missing_field", "entry.closer"),
        ({"points": [1, 2], "closer": 0}, "unknown_field", "entry.closer"),
        ({"points": [1]}, "one_per_side", "points"),
    ],
)
def test_a_round_that_cannot_be_is_refused(circle, entry, code, field):
    game = circle.start("scala40", "Anna", "Bruno")
    assert refusal(circle.offer(game, **entry)) == (422, code, field)
    assert circle.sheet(game)["version"] == 1


def test_a_refusal_names_the_player_in_the_language_asked_for(circle):
    game = circle.start("scala40", "Anna", "Bruno")
    body = {"token": "t", "number": 1, "entry": {"closer": 0, "hands": [None, None]}}
    answer = circle.call("POST", f"games/{game}/rounds", body, headers={"Accept-Language": "it-CH, en;q=0.5"})
    assert answer.json["error"]["message"] == "Mancano le carte di Bruno."


def test_failures_all_have_one_shape(circle):
    assert refusal(circle.call("POST", "games", data="{")) == (400, "bad_json", None)
    assert refusal(circle.call("POST", "games", data="[" * 5000)) == (400, "bad_json", None)
    assert refusal(circle.call("POST", "games", data=" " * 100_000)) == (413, "too_large", None)
    assert refusal(circle.call("GET", "nowhere")) == (404, "not_found", None)
    assert refusal(circle.call("GET", "circles")) == (405, "method_not_allowed", None)


def test_every_route_is_described(circle):
    paths = circle.call("GET", "openapi.json").json["paths"]
    assert sum(map(len, paths.values())) == len(OPERATIONS)
    assert paths["/api/v1/games/{game_id}/rounds"]["post"]["security"] == [{"circle": []}]
