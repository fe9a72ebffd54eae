"""No input gives a 500: requests generated from our own OpenAPI description, and junk in every page's fields."""

import re
from html import unescape

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance
from werkzeug.test import create_environ, run_wsgi_app

from tests.support.clients import Circle, Visitor
from tests.tournaments.club import Event
from tests.transfer.games import ids_by_name

pytestmark = pytest.mark.settings(rate_limit=False)
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
NASTY = ["", " ", "0", "-1", "1", "2", "7", "-", "x", "9" * 30, "²", "٣", "\0", "%s", "%(a)s", "<b>", "a" * 300, "on"]
NASTY += [
    "nobody",
    "none",
    "JK",
    "7d",
    "Kh Kh Kh",
    "0001-01-01",
    "9999-12-31",
    "1e9",
    "next:0",
    "replace:2",
    "//[",
    "\n",
]
JUNK = st.sampled_from(NASTY) | st.text(max_size=8)


def table_of(circle, game):
    game_id = circle.start(game, "Anna", "Bruno", "Carla")
    return game_id, circle.play(game_id, points=[0, 3, 5])["rounds"][0]["id"]


@pytest.mark.parametrize("mode", GenerationMode)
def test_the_api_answers_as_described_whatever_it_is_sent(app, mode):
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)
    operations = [each.ok() for each in schema.get_all_operations()]
    assert len(operations) > 30
    for operation in operations:
        if mode is GenerationMode.POSITIVE or operation.body or operation.query:
            try_operation(operation, mode, Circle(app))


def try_operation(operation, mode, circle):
    @settings(max_examples=max(8, settings.default.max_examples // 12))
    @given(operation.as_strategy(generation_mode=mode), st.sampled_from(["scopa", "scala40", None]))
    def send(case, game):
        # Random ids and versions would all stop at the door.
        if game and "game_id" in (case.path_parameters or {}):
            case.path_parameters["game_id"] = table_of(circle, game)[0]
            if "number" in case.path_parameters:
                case.path_parameters["number"] = 1
            if isinstance(case.body, dict):
                case.body.update({name: 2 for name in ("version", "number") if name in case.body})
        case.call_and_validate(headers={"Authorization": f"Bearer {circle.key}"}, checks=CHECKS)

    send()


def fields_in(page):
    """Each field of the page's forms, with the values that it offers."""
    found = {}
    for tag in re.findall(r"<(?:input|button|select|textarea)\b[^>]*>", page):
        if name := re.search(r' name="([^"]+)"', tag):
            value = re.search(r' value="([^"]*)"', tag)
            found.setdefault(name[1], []).append(unescape(value[1]) if value else "on")
    return found


@settings(max_examples=settings.default.max_examples + 300)
@given(st.sampled_from(["scopa", "scala40"]), st.sampled_from(["en", "it"]), st.data())
def test_every_page_answers_whatever_is_put_in_its_fields(app, game, language, data):
    circle = Circle(app)
    (game_id, round_id), visitor = table_of(circle, game), Visitor(app, circle.key, language=language)
    ids = {"game_id": game_id, "round_id": round_id, "circle_id": circle.id, "player_id": ids_by_name(circle)["Anna"]}
    ids |= {"name": game, "game": game, "role": "watch", "digest": "x"}
    rules = [rule for rule in app.url_map.iter_rules() if not rule.rule.startswith("/api/")]
    rule = data.draw(st.sampled_from(sorted(rules, key=lambda rule: (rule.rule, rule.endpoint))))
    posts = "POST" in rule.methods
    if "tournament_id" in rule.arguments:
        event = Event(circle, 4, data.draw(st.sampled_from(["swiss", "knockout"])), game, minutes=30)
        ids |= {"tournament_id": (event.draw() if data.draw(st.integers(0, 3)) else event).id, "played": 1, "number": 1}
    if "season_id" in rule.arguments:
        made = visitor.post(f"/circles/{circle.id}/seasons/new", {"name": "Inverno", "scale": "field"})
        ids["season_id"] = made.location.rpartition("/")[2]
    if "penalty_id" in rule.arguments:
        ids["penalty_id"] = circle.change(game_id, "POST", "penalty", side=0, points=1, reason="Late")["undo_target"]
    if "side_id" in rule.arguments:
        circle.call("POST", f"games/{game_id}/join", {"version": circle.sheet(game_id)["version"], "name": "Eva"})
        ids["side_id"] = circle.saved(game_id).sheet.side_ids[-1]
    path = rule.build(ids, append_unknown=False)[1]

    page = visitor.get(path if "GET" in rule.methods else path.rpartition("/")[0] or "/", follow_redirects=True)
    offered = {"page": ["2"], "into": [ids["player_id"]], "sheet": [game_id], "deleted": [game_id], "choice": [""]}
    offered |= fields_in(page.get_data().decode(errors="replace"))
    offered.pop("csrf_token", None)
    sent = {name: values[0] for name, values in offered.items() if name != "preview"}
    for at in data.draw(st.lists(st.integers(0, 99), max_size=8)):
        name = list(offered)[at % len(offered)]
        sent[name] = data.draw(st.integers(0, 9).map(lambda n, name=name: offered[name][n % len(offered[name])]) | JUNK)
    if data.draw(st.integers(0, 9)) == 9:
        path = rule.build(
            {name: data.draw(JUNK.filter(bool)) for name in ids} | {"role": "watch", "played": 9, "number": 0}, False
        )[1]

    headers = data.draw(st.sampled_from([{}, {"HX-Request": "true"}, {"Referer": "http://localhost//["}]))
    answer = (
        visitor.post(path, sent, headers=headers) if posts else visitor.get(path, query_string=sent, headers=headers)
    )
    assert answer.status_code < 500


@pytest.mark.parametrize("header", [{"HTTP_HOST": "xn--a"}, {"HTTP_REFERER": "http://["}])
def test_an_address_that_cannot_be_read_in_a_header_is_a_400(app, header):
    for method, path in (("GET", "/nowhere"), ("POST", "/open"), ("GET", "/api/v1/export")):
        environ = create_environ(path, "https://localhost", method=method) | header
        assert run_wsgi_app(app, environ)[1] == "400 BAD REQUEST"


def test_head_is_answered_like_get(circle, owner):
    game, round_id = table_of(circle, "scopa")
    data = f"/circles/{circle.id}/data"
    for path in ("/import", f"{data}/import", f"{data}/sheet", f"/games/{game}/rounds/{round_id}/correct"):
        assert owner.client.head(path).status_code == 200
