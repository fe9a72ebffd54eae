"""Who may do what: every route, as a scorer, a watcher and a stranger."""

import json
import re
from types import SimpleNamespace

import pytest
from sqlmodel import select

from companion.store.tables import LinkRow
from tests.support.clients import Circle, Visitor
from tests.transfer.games import ids_by_name

#: The weakest link that each page needs. Other pages of a game need a scorer's, and those of a circle the circle's.
WATCHERS = {
    *(f"GET /games/GAME{page}" for page in ("", "/large", "/live", "/menu", "/changes", "/rounds/ROUND")),
    *(f"GET /games/GAME/{page}" for page in ("result", "result.svg", "sheet.csv", "share/watch")),
}
OWNERS = {f"POST /games/GAME/{page}" for page in ("delete", "restore", "share/score", "share/watch")}
ANYONE = re.compile(r"\w+ (/api/v1/(circles|openapi.json|(scopa|scala40)/\w+)|/(?!api/|games/|circles/).*)$")


@pytest.fixture
def table(app, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    ids = {"game_id": game, "round_id": circle.play(game, points=[0, 9])["rounds"][0]["id"], "circle_id": circle.id}
    ids |= {"player_id": ids_by_name(circle)["Anna"], "number": 1, "name": "scopa", "game": "scopa", "digest": "x"}
    keys = {role: circle.key_to(role, game) for role in ("score", "watch")}
    return SimpleNamespace(game=game, ids=ids, keys={"circle": circle.key, **keys, "stranger": Circle(app).key})


def routes(app, ids):
    for rule in app.url_map.iter_rules():
        for role in ("score", "watch") if "role" in rule.arguments else [None]:
            path = rule.build({**ids, "role": role}, append_unknown=False)[1]
            name = path.replace(ids["game_id"], "GAME").replace(ids["round_id"], "ROUND")
            yield from ((method, path, f"{method} {name}") for method in rule.methods - {"HEAD", "OPTIONS"})


def everything_in(circle):
    with circle.database.reading() as session:
        links = sorted(session.exec(select(LinkRow.key).where(LinkRow.circle_id == circle.id)))
    export = json.loads(circle.call("GET", "export").data)
    return export["players"], export["games"], links


@pytest.mark.parametrize("who", ["score", "watch", "stranger"])
def test_every_route_gives_each_link_what_it_may_have_and_no_stronger_link(app, circle, table, who):
    visitor, before, walked = Visitor(app, table.keys[who]), everything_in(circle), set()
    hidden = [table.keys[role] for role in {"score": ["circle"], "watch": ["circle", "score"]}.get(who, table.keys)]
    for method, path, name in routes(app, table.ids):
        walked.add(name)
        if path.startswith("/api/"):
            # A key to another circle may do as it likes with that one, so only a game's routes are tried with it.
            key = "" if who == "stranger" and "/games/" not in path else table.keys[who]
            body = {"version": 2} if path.endswith(("undo", "redo", "end")) else {}
            answer = visitor.client.open(path, method=method, json=body, headers={"Authorization": f"Bearer {key}"})
            refused = (404, 422) if who == "stranger" and key else (401,)
        else:
            form = {"version": 1, "token": "t", "number": 9, "sure": "yes", "name": "Eve"}
            answer = visitor.post(path, form) if method == "POST" else visitor.get(path)
            refused = (404,) if who == "stranger" or path.startswith("/circles") else (403, 404)
        in_game = path.startswith("/games/") and name not in OWNERS
        allowed = ANYONE.match(name) or (in_game and (who == "score" or (who == "watch" and name in WATCHERS)))
        if allowed:
            assert answer.status_code in (200, 201, 302, 303, 409, 422) or "/assets/" in path, name
        else:
            assert answer.status_code in refused, name
            assert "Anna" not in answer.text, name
        assert not [key for key in hidden if key.encode() in answer.data], name
        assert "default-src 'self'" in answer.headers["Content-Security-Policy"], name
        assert answer.headers["Cache-Control"] == "private, no-store", name
    assert walked >= WATCHERS | OWNERS
    # The scorer's changes were all stale, so this holds for each of the three.
    assert everything_in(circle) == before


def test_no_form_is_taken_without_its_csrf_token(app, circle, table, owner):
    before = everything_in(circle)
    for method, path, name in routes(app, table.ids):
        if method == "POST" and not path.startswith("/api/"):
            assert owner.client.post(path, data={"version": 2, "token": "t", "sure": "yes"}).status_code == 400, name
    assert everything_in(circle) == before


def test_a_games_link_opens_its_rematches_and_no_other_game(app, circle, table):
    circle.change(table.game, "POST", "end")
    rematch, other = circle.call("POST", f"games/{table.game}/rematch").json["id"], circle.start("scopa", "Ugo", "Ida")
    scorer = Visitor(app, table.keys["score"])
    assert [scorer.get(f"/games/{game}").status_code for game in (rematch, other)] == [200, 404]
    assert "Ugo" not in scorer.read("/") + scorer.read("/new/scopa")


@pytest.mark.parametrize("role", ["circle", "score", "watch"])
def test_replacing_a_link_shuts_out_the_phones_that_used_it_and_no_others(app, circle, table, owner, role):
    phones = {each: Visitor(app) for each in ("circle", "score", "watch")}
    for each, phone in phones.items():
        phone.post("/open", {"key": f"http://table.test/open#{table.keys[each]}"})
    owner.post(f"/circles/{circle.id}/link" if role == "circle" else f"/games/{table.game}/share/{role}")
    statuses = {each: phone.get(f"/games/{table.game}/live").status_code for each, phone in phones.items()}
    assert statuses == dict.fromkeys(phones, 200) | {role: 404}
    assert owner.get(f"/games/{table.game}").status_code == 200


def test_opening_a_link_never_displaces_one_and_scripts_cannot_read_it(app, circle, owner):
    other = Circle(app)
    cookie = owner.post("/open", {"key": other.key}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert [owner.get(f"/circles/{each.id}").status_code for each in (circle, other)] == [200, 200]


def test_names_stay_text_on_every_page(app, circle, table, owner):
    circle.change(table.game, "PUT", "seats", sides=[["<x-y>'\"{{7*7}}"], ["%(name)s %s"]])
    pages = [owner.get(path) for method, path, _ in routes(app, table.ids) if method == "GET"]
    pages = [page.text for page in pages if page.mimetype in ("text/html", "image/svg+xml")]
    assert sum("&lt;x-y&gt;" in page for page in pages) > 10
    assert not [page for page in pages if "<x-y>" in page or "'\"{{" in page]
