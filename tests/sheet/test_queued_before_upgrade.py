"""Rounds and drafts that an earlier release left on a phone.

`queued-0002.json` is the localStorage of a phone that played offline with release 1.0, and `.sql` its database.
"""

import json
from operator import sub
from pathlib import Path

import pytest
from playwright.sync_api import expect
from werkzeug.datastructures import MultiDict

from companion.settings import Settings
from companion.web import create_app
from tests.support import table
from tests.support.browser import HOST, Phones, serving
from tests.support.clients import Visitor
from tests.support.dumps import restored

HERE = Path(__file__).parent
WINNERS = {"mode": "winners", "won-carte": "{0}", "won-denari": "{0}", "won-settebello": "{0}"}
#: House rules, the fields with a side's place for its id, and the points that the release gave them.
ONCE_ACCEPTED = [
    ({"napola": True}, WINNERS | {"won-primiera": "{1}", "napola-{0}": "10"}, [13, 1]),
    (
        {"napola": True},
        WINNERS | {"mode": "counts", "cards-{0}": "25", "coins-{0}": "10", "won-primiera": "{0}"},
        [4, 0],
    ),
    ({}, {"mode": "points", "points-{0}": "4", "points-{1}": "-"}, [4, 0]),
    ({}, {"mode": "pile", "whose": "{0}", "pile": "7d 7h none"}, [1, 3]),
]
#: The fields that 1.1.0 queued in an offline Chromium, with a side's place for its id, and the points that 1.1.0 gave.
BY_1_1_0 = json.loads((HERE / "queued-by-1.1.0.json").read_text("utf-8"))


def with_ids(fields, circle, game):
    sides = circle.saved(game).sheet.side_ids
    return {name.format(*sides): text.format(*sides) for name, text in fields.items()}


def test_rounds_that_the_release_queued_are_saved_and_its_draft_comes_back(browser, tmp_path):
    with restored(HERE / "queued-0002.sql", tmp_path) as connection:
        [(key,)] = connection.execute("SELECT key FROM links WHERE circle_id = (SELECT circle_id FROM games)")
        games = dict(connection.execute("SELECT game, id FROM games"))
    stored = json.loads((HERE / "queued-0002.json").read_text("utf-8"))
    app = create_app(Settings(tmp_path))
    with serving(app) as port, Phones(browser, f"http://{HOST}:{port}") as phones:
        page = phones.open(key)
        page.goto("/open")
        page.evaluate("(stored) => Object.assign(localStorage, stored) && null", stored)
        # Bruno went out in the first round, and was entered as sitting out of the second.
        table.expect_totals(table.open_sheet(page, games["scala40"]), 36, 130, 19)
        expect(page.locator("#save")).to_have_text("Save round 3")
        table.tap(page, "Carry on")
        table.save(page, 36, 130, 23)
        table.expect_totals(table.open_sheet(page, games["scopa"]), 3, 6)
    app.extensions["database"].close()


@pytest.mark.parametrize(("rules", "fields", "points"), ONCE_ACCEPTED)
def test_a_page_of_the_release_that_is_still_open_saves_its_round_as_it_would_have(app, circle, rules, fields, points):
    game = circle.start("scopa", "Anna", "Bruno", **rules)
    sent = {name: text.split() for name, text in with_ids(fields, circle, game).items()}
    sent |= {"token": "queued", "number": 1, "choice": ""}
    answer = Visitor(app, circle.key).post(f"/games/{game}?shape=", sent, headers={"HX-Request": "true"})
    assert (answer.status_code, circle.sheet(game)["totals"]) == (200, points)


def test_an_impossible_round_is_saved_if_the_release_queued_it_and_refused_if_it_is_new(phone, circle):
    rules, fields, points = ONCE_ACCEPTED[0]
    game = circle.start("scopa", "Anna", "Bruno", target=21, **rules)
    queued = {"queue": [{"token": "queued", "number": 1, "fields": [*with_ids(fields, circle, game).items()]}]}
    phone.goto("/open")
    phone.evaluate(
        "(stored) => Object.assign(localStorage, stored) && null", {f"companion:/games/{game}": json.dumps(queued)}
    )
    table.expect_totals(table.open_sheet(phone, game), *points)

    phone.context.set_offline(True)
    phone.evaluate(
        "(fields) => companion.round.fill(document.querySelector('[data-queued]'), fields)",
        queued["queue"][0]["fields"],
    )
    phone.tap("#save")
    expect(phone.locator("#save")).to_have_text("Save round 3")
    phone.context.set_offline(False)
    expect(phone.locator("#save")).to_have_text("Save round 2")
    expect(phone.get_by_text("These cannot all be true.")).to_be_visible()
    assert circle.sheet(game)["totals"] == points


def test_a_sheet_whose_script_is_older_than_the_server_reloads_and_keeps_its_draft(phone, circle):
    table.scala40_round(table.open_sheet(phone, circle.start("scala40", "Anna", "Bruno")), "Anna", Bruno=7)
    with phone.expect_event("load"):
        phone.evaluate(
            """() => addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.scripts = "older"))"""
        )
    table.save(phone, 0, 7)


def entered_in_1_1_0(circle, name):
    """Start the game of one of those rounds, and give its id and the round's fields."""
    case = BY_1_1_0[name]
    game = circle.start(name.partition(":")[0], *case["sides"], **case["rules"])
    sides = circle.saved(game).sheet.side_ids
    return game, [[text.format(*sides) for text in pair] for pair in case["fields"]]


@pytest.mark.parametrize("name", BY_1_1_0)
def test_a_round_that_1_1_0_queued_gets_the_points_that_it_would_have(app, circle, name):
    game, fields = entered_in_1_1_0(circle, name)
    sent = MultiDict(fields).to_dict(flat=False) | {"token": "queued", "number": 1, "choice": "", "strict": 1}
    answer = Visitor(app, circle.key).post(f"/games/{game}?shape=", sent, headers={"HX-Request": "true"})
    assert (answer.status_code, circle.sheet(game)["totals"]) == (200, BY_1_1_0[name]["points"])


def test_each_of_those_rounds_comes_back_as_a_draft_and_saves_the_same(phone, circle):
    phone.goto("/open")
    for name, case in BY_1_1_0.items():
        game, fields = entered_in_1_1_0(circle, name)
        record = json.dumps({"queue": [], "seen": [], "draft": {"fields": fields, "number": 1}})
        phone.evaluate("(stored) => void Object.assign(localStorage, stored)", {f"companion:/games/{game}": record})
        # A draft's scope are read from the game's marks, and this game has none.
        scope = [int(dict(fields).get(f"scope-{side}", 0)) for side in circle.saved(game).sheet.side_ids]
        table.save(table.open_sheet(phone, game), *map(sub, case["points"], scope))
