"""Who may do what: every route is sent one valid request, by those who may not and then by those who may."""

import json
import re
from copy import deepcopy
from html import unescape
from itertools import takewhile

import pytest
from sqlmodel import select

from companion.store.database.tables import LinkRow, MarkRow, TournamentRow
from companion.web.shared.assets import assets
from companion.web.shared.reader_files import listing
from tests.support.clients import Circle, Visitor
from tests.support.valid_requests import API, OPEN_FORMS, PAGES, Scene
from tests.transfer.copies import parted

#: The weakest link that each page needs. Other pages of a game need a scorer's, and those of a circle the circle's.
WATCHERS = {
    *(f"GET /games/GAME{page}" for page in ("", "/large", "/live", "/changes", "/rounds/ROUND")),
    *(f"GET /games/GAME/{page}" for page in ("menu", "share", "more")),
    *(f"GET /games/GAME/{page}" for page in ("result", "result.svg", "sheet.csv", "score", "share/watch", "versions")),
    *(f"GET /games/GAME/{page}" for page in ("penalties/PENALTY", "latecomers/LATECOMER")),
}
#: All that the read-only link opens.
READ_ONLY = WATCHERS - {"GET /games/GAME/sheet.csv", "GET /games/GAME/score", "GET /games/GAME/share/watch"}
READ_ONLY |= {f"GET /circles/CIRCLE/{page}" for page in ("games", "stats", "stats/PLAYER")}
OWNERS = {f"POST /games/GAME/{page}" for page in ("delete", "restore", "share/score", "share/watch")}
OWNERS |= {"GET /games/GAME/date", "POST /games/GAME/date"}
KEYLESS = re.compile(r"\w+ /api/v1/(circles|openapi.json|rules/search|(scopa|scala40)/\w+)$")
GUARDED_PAGE = re.compile(r"\w+ /(games|circles|tournaments)/")
#: The links that open each page of a tournament outside its circle's.
READERS = {
    f"GET /tournaments/TOURNAMENT{page}": ["circle", "table", "follow"]
    for page in (
        "",
        "/live",
        "/me",
        "/hall",
        "/paper",
        "/paper/draw",
        "/paper/standings",
        "/draws.csv",
        "/standings.csv",
    )
} | {"GET /tournaments/TOURNAMENT/tables/1": ["circle", "table"]}
STRANGERS = ("no key", "a wrong key", "another circle")
_FILES = {
    "asset": {"name": "app.css", "digest": assets()["app.css"].digest},
    "reader_file": {"name": listing()["library"][0].rpartition("/")[2]},
}
_PLACEHOLDERS = {"game_id": "GAME", "round_id": "ROUND", "circle_id": "CIRCLE", "player_id": "PLAYER"}
_PLACEHOLDERS |= {
    "number": 1,
    "name": "scopa",
    "game": "scopa",
    "tournament_id": "TOURNAMENT",
    "played": 1,
    "season_id": "SEASON",
    "penalty_id": "PENALTY",
    "side_id": "LATECOMER",
    "rule": "jokers_per_meld.1",
}


@pytest.fixture
def circle(scene):
    return scene.circle


def routes(app):
    """Such as "POST /games/GAME/undo"."""
    found = set()
    for rule in app.url_map.iter_rules():
        values = _PLACEHOLDERS | _FILES.get(rule.endpoint, {})
        for role in ("score", "watch"):
            path = rule.build({**values, "role": role}, append_unknown=False)[1]
            found |= {f"{method} {path}" for method in rule.methods - {"HEAD", "OPTIONS"}}
    return sorted(found)


def everything_in(circle):
    with circle.database.reading() as session:
        links = sorted(session.exec(select(LinkRow.key).where(LinkRow.circle_id == circle.id)))
        marks = sorted(session.exec(select(MarkRow.game_id)))
        marks += sorted(session.exec(select(TournamentRow.stamp).where(TournamentRow.circle_id == circle.id)))
    export = json.loads(circle.call("GET", "export").data)
    return marks, export.get("name"), export.get("players"), export.get("games"), export.get("log"), links


def request_for(route, scene):
    assert "SEASON" not in route or scene.season
    assert "TOURNAMENT" not in route or scene.event
    scene.add_what_is_named_in(route)
    return (API | PAGES | OPEN_FORMS).get(route, lambda _scene: {})(scene)


def send(app, scene, who, route, request, *, csrf=True):
    """Checks what holds for every answer: its headers, and that it shows no link stronger than the sender's."""
    method, path = route.split()[0], scene.path(route)
    key = Circle(app).key if who == "another circle" else {"no key": "", "a wrong key": "a" * 32, **scene.keys}[who]
    visitor = Visitor(app, key)
    # A file is closed once it is sent, so each sender gets a copy.
    request = deepcopy(request)
    if route in API:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        answer = app.test_client().open(path, method=method, headers=headers, **request)
    elif method == "POST" and csrf:
        answer = visitor.post(path, **request)
    else:
        answer = visitor.client.open(path, method=method, **request)
    stronger = takewhile(lambda role: role != who, scene.keys)
    assert not [role for role in stronger if scene.keys[role].encode() in answer.data], (route, who)
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"], route
    caching = dict.fromkeys(("assets", "parts"), "public, max-age=31536000, immutable") | {"phone": "no-cache"}
    folder = route.split("/")[1] if route.startswith(("GET /assets/", "GET /parts/", "GET /phone/")) else None
    assert answer.headers["Cache-Control"] == caching.get(folder, "private, no-store"), route
    return answer


def succeeds(app, scene, who, route, request):
    before = everything_in(scene.circle)
    answer = send(app, scene, who, route, request)
    assert answer.status_code in (200, 201, 303), (route, who, answer.text[:300])
    assert (everything_in(scene.circle) != before) == writes(route), (route, who)


def writes(route):
    guarded = GUARDED_PAGE.match(route) or (route in API and not KEYLESS.match(route))
    return bool(guarded) and not route.startswith("GET") and not route.endswith(("/preview", "/camera"))


def scenes(app, of_routes):
    """Each route with a scene that no other request has changed."""
    shared = Scene(app)
    return ((route, Scene(app) if writes(route) or route.endswith("/restore") else shared) for route in of_routes)


def test_every_route_has_a_valid_request_listed(app):
    listed = {*API, *PAGES, *OPEN_FORMS}
    assert {route for route in routes(app) if " /api/" in route or not route.startswith("GET")} <= listed
    assert listed | WATCHERS | OWNERS | READERS.keys() <= set(routes(app))


def test_what_needs_no_link_works_without_one_and_shows_no_circle(app, scene, tmp_path):
    (phone_build := tmp_path / "data/phone").mkdir()
    for name in ("index.html", "scopa"):
        (phone_build / name).touch()
    for route in routes(app):
        if KEYLESS.match(route) or not (route in API or GUARDED_PAGE.match(route)):
            before = everything_in(scene.circle)
            answer = send(app, scene, "no key", route, request_for(route, scene))
            assert answer.status_code in (200, 201, 302, 303), (route, answer.data[:300])
            assert scene.game.encode() not in answer.data, route
            assert everything_in(scene.circle) == before, route


def test_the_api_obeys_the_circles_key_and_refuses_the_same_request_with_any_other(app):
    for route, scene in scenes(app, [route for route in API if not KEYLESS.match(route)]):
        request = request_for(route, scene)
        before = everything_in(scene.circle)
        for who in (*list(scene.keys)[1:], *STRANGERS):
            answer = send(app, scene, who, route, request)
            if who == "another circle" and "GAME" not in route and "TOURNAMENT" not in route and "PLAYER" not in route:
                # It has acted on its own circle.
                assert answer.status_code in (200, 201), route
            else:
                refusal = (404, "not_found") if who == "another circle" else (401, "unauthorized")
                assert answer.status_code == refusal[0], (route, who)
                assert answer.json["error"]["code"] == refusal[1], (route, who)
            assert b"Anna" not in answer.data.replace(b"\0", b""), (route, who)
        assert everything_in(scene.circle) == before, route
        succeeds(app, scene, "circle", route, request)


def test_a_page_obeys_each_link_that_is_strong_enough_and_refuses_the_same_request_from_the_rest(app):
    for route, scene in scenes(app, filter(GUARDED_PAGE.match, routes(app))):
        of_circle = " /circles/" in route
        allowed = list(scene.keys)[: 1 if of_circle or route in OWNERS else 3 if route in WATCHERS else 2]
        allowed = list(READERS.get(route, allowed))
        request = request_for(route, scene)
        allowed += ["read"] * (route in READ_ONLY)
        before = everything_in(scene.circle)
        for who in (who for who in (*scene.keys, *STRANGERS) if who not in allowed):
            answer = send(app, scene, who, route, request)
            # A deleted game is gone for its own links too.
            unknown = who in STRANGERS or of_circle or route.endswith("/restore")
            # A game's links know nothing of a tournament, and its links nothing of that game.
            unknown |= (who in ("table", "follow")) != (route in READERS)
            assert answer.status_code == (404 if unknown else 403), (route, who)
            assert "Anna" not in answer.text, (route, who)
        assert everything_in(scene.circle) == before, route
        succeeds(app, scene, allowed.pop(), route, request)
        for who in allowed:
            fresh = Scene(app) if writes(route) else scene
            succeeds(app, fresh, who, route, request_for(route, fresh))


def test_no_form_is_taken_without_its_csrf_token(app):
    for route, scene in scenes(app, [route for route in PAGES | OPEN_FORMS if route.startswith("POST")]):
        request = request_for(route, scene)
        before = everything_in(scene.circle)
        answer = send(app, scene, "circle", route, request, csrf=False)
        assert (answer.status_code, "X-CSRFToken" in answer.headers) == (400, True), route
        assert everything_in(scene.circle) == before, route


def test_a_games_link_opens_its_rematches_and_no_other_game(app, circle, scene):
    circle.change(scene.game, "POST", "end")
    rematch, other = circle.call("POST", f"games/{scene.game}/rematch").json["id"], circle.start("scopa", "Ugo", "Ida")
    scorer = Visitor(app, scene.keys["score"])
    assert [scorer.get(f"/games/{game}").status_code for game in (rematch, other)] == [200, 404]
    assert "Ugo" not in scorer.read("/") + scorer.read("/new/scopa")


@pytest.mark.parametrize("role", ["circle", "score", "watch"])
def test_replacing_a_link_shuts_out_the_phones_that_used_it_and_no_others(app, circle, scene, owner, role):
    phones = {each: Visitor(app) for each in ("circle", "score", "watch")}
    for each, phone in phones.items():
        phone.post("/open", {"key": f"http://table.test/open#{scene.keys[each]}"})
    owner.post(
        f"/circles/{circle.id}/link" if role == "circle" else f"/games/{scene.game}/share/{role}", follow_redirects=True
    )
    statuses = {each: phone.get(f"/games/{scene.game}/live").status_code for each, phone in phones.items()}
    assert statuses == dict.fromkeys(phones, 200) | {role: 404}
    assert owner.get(f"/games/{scene.game}").status_code == 200


def test_the_read_only_link_leads_only_to_pages_that_it_opens_and_none_has_a_key_or_a_way_to_write(app, circle, scene):
    parted(circle, scene.game)
    circle.change(over := circle.start("scopa", "Ugo", "Ida"), "POST", "penalty", side=0, points=1, reason="Late")
    circle.change(over, "POST", "end")
    circle.call("DELETE", f"games/{(deleted := circle.start('scopa', 'Ugo', 'Ida'))}")
    before, reader = everything_in(circle), Visitor(app)
    first = reader.post("/open", {"key": scene.keys["read"]}).location
    assert f'href="{first}"' in reader.get("/").text
    waiting, seen = {first, f"/circles/{circle.id}/games?deleted={deleted}"}, set()
    while waiting:
        seen.add(path := waiting.pop())
        page = reader.get(path)
        assert page.status_code == 200, path
        assert not [key for key in scene.keys.values() if key in page.text], path
        assert "/delete" not in page.text, path
        for form in re.findall(r'(?s)<form[^>]*method="post".*?</form>', page.text):
            assert "/preferences" in form or "<button" not in form, path
        waiting |= set(map(unescape, re.findall(r'href="(/(?:games|circles)/[^"#]*)', page.text))) - seen
    assert {f"/games/{scene.game}/versions", f"/games/{over}/result"} <= seen
    assert reader.get(f"/games/{deleted}").status_code == 404
    assert everything_in(circle) == before


def test_a_read_only_link_adds_nothing_to_a_games_link_but_reading(app, circle, scene):
    other, phone = circle.start("scopa", "Ugo", "Ida"), Visitor(app, scene.keys["read"], scene.keys["score"])
    assert [phone.get(f"/games/{game}/end").status_code for game in (scene.game, other)] == [200, 403]
    assert phone.get(f"/circles/{Circle(app).id}/stats").status_code == 404


def test_opening_a_link_never_displaces_one_and_scripts_cannot_read_it(app, circle, owner):
    other = Circle(app)
    cookie = owner.post("/open", {"key": other.key}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert [owner.get(f"/circles/{each.id}").status_code for each in (circle, other)] == [200, 200]


def test_names_stay_text_on_every_page(app, circle, scene, owner):
    circle.change(scene.game, "PUT", "seats", sides=[["<x-y>'\"{{7*7}}"], ["%(name)s %s"], ["Carla"]])
    pages = [owner.get(scene.path(route)) for route in routes(app) if route.startswith("GET")]
    pages = [page.text for page in pages if page.mimetype in ("text/html", "image/svg+xml")]
    assert sum("&lt;x-y&gt;" in page for page in pages) > 10
    assert not [page for page in pages if "<x-y>" in page or "'\"{{" in page]
