"""Rates, sizes, and whose forwarded headers are believed."""

import pytest

from companion.rules.sheet import play
from companion.web.shared.rates import NEW_CIRCLES, SOLVER_CALLS, WRONG_KEYS
from tests.support.clients import Visitor, text_of

HAND = {"hand": ["2h", "2c", "2d", "3h"]}
FORWARDED = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.example.org"}


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    monkeypatch.setattr("throttled.utils.now_mono_f", lambda: 1000.0)


def use_up(app, rate, address="127.0.0.1"):
    with app.test_request_context(environ_base={"REMOTE_ADDR": address}):
        for _ in range(rate.most):
            rate.spend()


def new_circle(app, address="127.0.0.1", **headers):
    return app.test_client().post("/api/v1/circles", environ_base={"REMOTE_ADDR": address}, headers=headers)


@pytest.mark.sqlite
def test_a_clubs_200_phones_behind_one_address_trip_nothing(app):
    client = app.test_client()
    for _ in range(200):
        assert [new_circle(app).status_code for _ in range(2)] == [201] * 2
        assert [client.get("/api/v1/export").status_code for _ in range(2)] == [401] * 2
        assert [client.post("/api/v1/scala40/best", json=HAND).status_code for _ in range(15)] == [200] * 15


def test_past_the_rate_of_new_circles_only_that_address_waits_and_its_games_go_on(app, circle, owner, stranger):
    use_up(app, NEW_CIRCLES, "2001:db8::1")
    refused = new_circle(app, "2001:db8::2")
    assert (refused.status_code, refused.json["error"]["code"]) == (429, "too_many_requests")
    assert refused.headers["Retry-After"] == "6"
    assert new_circle(app, "2001:db8:0:1::1").status_code == 201

    form = {"name": ["Anna", "Bruno"], "preset": "classic", "rules.target": 11, "rules.primiera": "points"}
    form |= {"rules.deal": 3, "rules.capture": "classic", "rules.primiera_courts": "equal"}
    there = {"environ_base": {"REMOTE_ADDR": "2001:db8::1"}, "headers": {"Referer": "http://localhost/new/scopa"}}
    page = stranger.post("/new/scopa", form, **there)
    assert page.status_code == 429
    assert "Too many circles" in text_of(page)
    assert 'value="Bruno"' in page.text
    assert owner.post("/new/scopa", form, **there).status_code == 303


def test_past_the_rate_of_wrong_keys_a_right_one_still_opens(app, circle, stranger):
    use_up(app, WRONG_KEYS)
    assert stranger.post("/open", {"key": "wrong"}).status_code == 429
    assert stranger.get("/api/v1/export", headers={"Authorization": "Bearer wrong"}).status_code == 429
    assert stranger.post("/open", {"key": circle.key}).status_code == 303
    assert circle.call("GET", "export").status_code == 200


def test_past_the_rate_of_solver_calls_simple_rulings_are_still_given(app, stranger):
    use_up(app, SOLVER_CALLS)
    opening = ["10s", "Js", "Qs", "Ks"]
    asked = {"best": HAND, "close": HAND, "pickup": {"card": "2s", **HAND}, "opening": {"cards": opening}}
    for route, body in asked.items():
        assert stranger.client.post(f"/api/v1/scala40/{route}", json=body).status_code == 429
    for page in ("/referee?game=scala40&ask=best&hand=2h.2c.2d.3h", "/rules?q=10s Js Qs Ks %2B 5s 5c 5d"):
        assert stranger.get(page).status_code == 429
    assert stranger.client.post("/api/v1/scala40/meld", json={"cards": opening}).status_code == 200


@pytest.mark.settings(rate_limit=False)
def test_rates_can_be_switched_off(app):
    use_up(app, NEW_CIRCLES)
    assert new_circle(app).status_code == 201


def test_forwarded_headers_count_for_nothing_unless_a_proxy_is_configured(app, circle, owner):
    page = owner.get(f"/circles/{circle.id}", headers=FORWARDED)
    assert f"http://localhost/open#{circle.key}" in page.text
    assert "Strict-Transport-Security" not in page.headers
    use_up(app, NEW_CIRCLES, "192.0.2.1")
    assert new_circle(app, "192.0.2.1", **FORWARDED).status_code == 429


@pytest.mark.settings(proxies=1)
def test_behind_a_proxy_only_the_address_that_the_proxy_saw_counts(app, circle, owner):
    assert "https://cards.example.org/open#" in owner.get(f"/circles/{circle.id}", headers=FORWARDED).text
    use_up(app, NEW_CIRCLES, "203.0.113.9")
    assert new_circle(app, **{"X-Forwarded-For": "198.51.100.1, 203.0.113.9"}).status_code == 429
    assert new_circle(app, **{"X-Forwarded-For": "203.0.113.9, 198.51.100.1"}).status_code == 201


def test_a_name_a_form_and_a_game_each_have_a_size(app, circle, monkeypatch):
    answer = circle.call("POST", "games", {"game": "scopa", "sides": [["a" * 41], ["b"]]})
    assert (answer.status_code, "40" in answer.json["error"]["message"]) == (422, True)

    page = Visitor(app, language="it").post("/open", {"key": "k" * 70_000})
    assert (page.status_code, 'lang="it"' in page.text) == (413, True)

    monkeypatch.setattr(play, "MOST_ROUNDS", 1)
    monkeypatch.setattr(play, "MOST_CHANGES", 3)
    monkeypatch.setattr(play, "MOST_RULE_CHANGES", 0)
    game = circle.start("scopa", "Anna", "Bruno")
    answer = circle.call("PUT", f"games/{game}/rules", {"version": 1, "rules": {"target": 21}})
    assert answer.json["error"]["code"] == "too_many_rule_changes"
    circle.play(game, points=[1, 1])
    assert circle.offer(game, points=[1, 1]).json["error"]["code"] == "too_many_rounds"
    circle.change(game, "POST", "end")
    assert circle.call("POST", f"games/{game}/undo", {"version": 3}).json["error"]["code"] == "too_many_changes"
