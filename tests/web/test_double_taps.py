"""The second half of a double tap does nothing more, while a key that stays put counts every tap."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.rules.sheet.changes import Undo
from tests.support import table
from tests.support.browser import double_tap
from tests.support.clients import Circle, Visitor
from tests.support.table import expect_totals
from tests.support.valid_requests import CSV, Scene
from tests.tournaments.anyhow import (
    final_with_the_wrong_player,
    scored_though_taken_back,
    scored_without_a_swap,
    went_on_differently,
)
from tests.tournaments.club import Event
from tests.transfer.copies import parted


@pytest.fixture
def phone(phone):
    phone.clock.install()
    return phone


def test_a_card_of_the_primiera_is_not_given_to_the_next_side_too(phone, circle):
    table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno", "Carla"))
    table.scopa_winners(phone, "Anna", "Anna", "Anna")
    table.tap(phone, "Count the Primiera for me")
    double_tap(phone.get_by_role("radio", name="No coins"))
    expect(phone.locator("[data-best] :checked[value=none]")).to_have_count(1)
    table.best_card(phone, "Carla", "none")
    expect(phone.locator("[data-best] :checked[value=none]")).to_have_count(2)


def test_keys_that_stay_put_count_every_tap(phone, circle):
    table.open_sheet(phone, circle.start("scala40", "Anna", "Bruno"))
    table.scala40_round(phone, "Anna", Bruno="K")
    double_tap(phone.locator("[data-way=cards] [data-key='7']"))
    table.save(phone, 0, 24)

    table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno"))
    table.scopa_winners(phone, "Anna", "Anna", "Anna", "Bruno")
    double_tap(phone.locator(".step", has_text="Bruno").locator("[data-step='1']"))
    table.save(phone, 3, 3)


def test_keeping_the_saved_round_leaves_the_next_queued_one_to_be_seen(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    table.open_sheet(phone, game).context.set_offline(True)
    for points in (1, 2):
        table.scala40_round(phone, "Anna", Bruno=points)
        phone.tap("#save")
        circle.play(game, points=[0, 10 * points])
    phone.context.set_offline(False)
    expect_totals(phone, 0, 30)
    second = phone.locator(".held-round", has_text="Round 2")
    double_tap(phone.get_by_role("button", name="Keep the saved one"), expect(second).to_be_visible)
    phone.reload()
    expect(second).to_be_visible()


def button(page, name):
    return page.get_by_role("button", name=name).first


def press(path, name, *, before=None, fill=(), opening=()):
    """Opens a page, fills its fields by name, taps the texts that lead to the control, and gives that."""

    def reach(page, scene):
        if before:
            before(scene)
        page.goto(scene.path(f"GET {path}"))
        for field, value in dict(fill).items():
            page.locator(f"[name^='{field}']:visible").first.fill(value)
        for text in opening:
            page.locator("label, summary").filter(has_text=text).first.tap()
        return button(page, name) if name else page.locator("form[method=post] .go:visible").first

    return reach


def new_game(page, scene):
    page.goto("/new/scala40")
    table.type_names(page, "Olga", "Piero")
    return page.locator(".pinned .go")


def winning_round(page, scene):
    table.scala40_round(table.open_sheet(page, scene.game), "Anna", Bruno=130)
    return page.locator("#save")


def score_link(page, scene):
    page.goto(scene.path("GET /games/GAME/score"))
    link = page.locator("[data-send]").get_attribute("data-send")
    return press("/score/keep", None, fill={"link": link})(page, scene)


def correction(page, scene):
    page.goto(scene.path("GET /games/GAME/rounds/ROUND/correct"))
    page.fill(f"[name=points-{scene.sides[1]}]", "8")
    return page.locator("#save")


def another_tables_rule(page, scene):
    page.goto(f"/referee?sheet={scene.game}&ask=cards&cards=8h.JK.JK")
    return button(page, "We play it that way")


def two_went_out(scene):
    scene.game = scene.ids["GAME"] = scene.circle.start("scala40", "Anna", "Bruno", "Carla", "Dario", reentries=1)
    scene.circle.play(scene.game, points=[0, 9, 130, 140])


def two_rounds(scene):
    scene.circle.play(scene.game, points=[0, 4, None])


def two_undone(scene):
    two_rounds(scene)
    scene.after("undo").after("undo")


def ended(scene):
    scene.after("end")


def two_deleted(scene):
    for game in (scene.game, scene.circle.start("scopa", "Ugo", "Ida")):
        Visitor(scene.circle.client.application, scene.circle.key).post(f"/games/{game}/delete")


def two_versions(scene):
    parted(scene.circle, scene.game)


def penalty(page, scene):
    control = press("/games/GAME/penalty", None, fill={"points": "5", "reason": "Late"})(page, scene)
    page.get_by_role("radio", name="Anna").tap()
    return control


def confirmed(path, fill):
    """Fills in a correction, and gives the button that saves it once the page has said what would change."""

    def reach(page, scene):
        press(path, "See what changes", fill=fill)(page, scene).tap()
        expect(control := button(page, "Save correction")).to_be_visible()
        return control

    return reach


def circle_name(page, scene):
    control = press("/circles/CIRCLE", "Save", opening=["Name this circle"])(page, scene)
    page.fill("[name=name]", "Sundays")
    return control


def merge(page, scene):
    return press(f"/circles/CIRCLE/players/PLAYER/merge?into={scene.players['Ugo']}", None)(page, scene)


def open_link(page, scene):
    return press("/open", None, fill={"key": Circle(scene.circle.client.application).key})(page, scene)


def upload(path):
    def reach(page, scene):
        control = press(path, None)(page, scene)
        export = scene.circle.call("GET", "export").data
        page.set_input_files("[type=file]", {"name": "games.json", "mimeType": "application/json", "buffer": export})
        return control

    return reach


def paper_sheet(page, scene):
    preview = press("/circles/CIRCLE/data/sheet", "Show a preview", fill={"cells": CSV})(page, scene)
    page.get_by_role("radio", name="Scala 40").tap()
    preview.tap()
    return button(page, "Add to the record book")


def organising(page_of_it, name, *, before=lambda event: None, **steps):
    path = f"/circles/CIRCLE/tournaments/TOURNAMENT{page_of_it}"
    return press(path, name, before=lambda scene: before(scene.event), **steps), 0


def new_tournament(page, scene):
    press("/circles/CIRCLE/tournaments/new/scopa", None, fill={"title": "Coppa", "entrants": "O\nP"})(page, scene).tap()
    expect(control := button(page, "Open the")).to_be_visible()
    return control


def first_tournament(page, scene):
    page.context.clear_cookies()
    return press("/", "Run a tournament")(page, scene)


def late_entry(page, scene):
    control = organising("/entrants", "Enter them", opening=["Add an entrant"])[0](page, scene)
    page.fill("[name=player]", "Olga")
    return control


def swap_seats(page, scene):
    control = organising("/swap", "Swap them")[0](page, scene)
    page.select_option("[name=one]", "0")
    page.select_option("[name=other]", "1")
    return control


#: By page: how to reach the control that sends it, and how many changes that adds to the scene's game.
WRITES = {
    "home.prefer": (press("/settings", "Italiano"), 0),
    "circles.open_link": (open_link, 0),
    "sheet.replace_game_link": (press("/games/GAME/share/score", "Replace the link", opening=["Replace this"]), 0),
    "circles.replace_circle_link": (press("/circles/CIRCLE", "Replace the link", opening=["Replace this"]), None),
    "circles.replace_read_link": (press("/circles/CIRCLE/read-only", "Replace the link", opening=["Replace this"]), 0),
    "sheet.new_game": (new_game, 0),
    "sheet.save": (winning_round, 1),
    "sheet.correct_round": (correction, 1),
    "sheet.delete_round": (press("/games/GAME/rounds/ROUND", "Delete this round", before=two_rounds), 1),
    "sheet.undo": (press("/games/GAME", "Undo", before=two_rounds), 1),
    "sheet.redo": (press("/games/GAME", "Redo", before=two_undone), 1),
    "sheet.reenter": (press("/games/GAME", "Bring back", before=two_went_out), 1),
    "sheet.play_again": (press("/games/GAME", "Rematch", before=ended), 0),
    "sheet.end": (press("/games/GAME/end", None), 1),
    "sheet.join": (press("/games/GAME/join", None, fill={"name": "Eva"}), 1),
    "sheet.seats": (press("/games/GAME/seats", None, fill={"name-": "Eva"}), 1),
    "referee.play_that_way": (another_tables_rule, 1),
    "sheet.house_rules": (press("/games/GAME/rules", None, fill={"rules.reentries": "2"}), 1),
    "sheet.match": (press("/games/GAME/match", None, opening=["Best of 3"]), 1),
    "circles.rename": (circle_name, 0),
    "sheet.give_penalty": (penalty, 1),
    "sheet.correct_penalty": (confirmed("/games/GAME/penalties/PENALTY/correct", {"points": "6"}), 1),
    "sheet.remove_penalty": (press("/games/GAME/penalties/PENALTY", "Remove"), 1),
    "sheet.correct_latecomer": (confirmed("/games/GAME/latecomers/LATECOMER/correct", {"total": "6"}), 1),
    "sheet.remove_starting_total": (press("/games/GAME/latecomers/LATECOMER", "Use the usual total"), 1),
    "sheet.remove_latecomer": (press("/games/GAME/latecomers/LATECOMER", "Remove"), 1),
    "records.delete_game": (press("/games/GAME/result", "Delete this game", before=ended), None),
    "transfer.correct_day": (press("/games/GAME/date", None, fill={"date": "2019-12-24"}), None),
    "transfer.versions": (press("/games/GAME/versions", "Count this one", before=two_versions), None),
    "records.restore_game": (press("/circles/CIRCLE/games/deleted", "back", before=two_deleted), None),
    "records.player": (press("/circles/CIRCLE/players/PLAYER", "name", fill={"name": "Eva"}), 0),
    "records.remove": (press("/circles/CIRCLE/players/PLAYER", "Remove", before=Scene.idle_player), 0),
    "records.merge": (merge, 0),
    "circles.restore": (press("/circles/CIRCLE/restore", "Bring", before=Scene.deleted_circle), None),
    "circles.delete": (press("/circles/CIRCLE/data/delete", "Delete", opening=["I want all of it"]), None),
    "transfer.paper_sheet": (paper_sheet, 0),
    "transfer.into_circle": (upload("/circles/CIRCLE/data/import"), 0),
    "transfer.elsewhere": (upload("/import"), 0),
    "score.keep": (score_link, 0),
    "tournaments.first": (first_tournament, 0),
    "tournaments.start": (new_tournament, 0),
    "tournaments.settings": organising("/settings", "Save", fill={"minutes": "45"}),
    "tournaments.delete": organising("/more", "Delete", opening=["Delete this"]),
    "tournaments.draw": organising("", "Draw round", before=Event.finish_round),
    "tournaments.take_back": organising("", "Take back"),
    "tournaments.clock": organising("", "Start the clock"),
    "tournaments.undo": organising("", "Undo", before=lambda event: event.on_paper(1, 11, 4).on_paper(2, 11, 4)),
    "tournaments.redo": organising("", "Redo", before=lambda event: event.on_paper(1, 11, 4).do(Undo())),
    "tournaments.swap": (swap_seats, 0),
    "tournaments.table": organising("/rounds/1/tables/1", "Save", fill={"total-0-0": "11", "total-0-1": "4"}),
    "tournaments.entrants": (late_entry, 0),
    "tournaments.entrant": organising("/entrants/1", "Withdraw", opening=["Withdraw"]),
    "tournaments.versions": organising("/versions", "Make this version count", before=went_on_differently),
    "tournaments.names": organising("", "Put these names", before=scored_without_a_swap),
    "tournaments.answer_for_taken_back": organising("/versions", "Put that draw back", before=scored_though_taken_back),
    "tournaments.seat_the_right_entrants": organising("", "Seat the right", before=final_with_the_wrong_player),
    "tournaments.share": organising("/link", "Replace the link", opening=["Replace this"]),
    "tournaments.share_table": organising("/tables/1/link", "Replace the link", opening=["Replace this"]),
    "tournaments.start_season": (press("/circles/CIRCLE/seasons/new", None, fill={"name": "Estate"}), 0),
    "tournaments.season_settings": (press("/circles/CIRCLE/seasons/SEASON/settings", None, fill={"name": "Estate"}), 0),
    "tournaments.restore": (
        press("/circles/CIRCLE/tournaments/deleted", "back", before=Scene.deleted_tournament),
        None,
    ),
    "tournaments.bring_back_season": (
        press("/circles/CIRCLE/tournaments/deleted", "back", before=Scene.deleted_season),
        None,
    ),
    "tournaments.remove_season": (
        press("/circles/CIRCLE/seasons/SEASON/settings", "Delete", opening=["Delete this"]),
        0,
    ),
}
ONLY_READ = {"sheet.preview_round", "sheet.preview_correction", "camera.for_round", "camera.for_referee"}
#: Sent by a key that stays put, which counts every tap.
COUNTED = {"sheet.write_marks"}


def test_every_page_that_writes_has_a_case(app):
    posts = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods and "/api/" not in rule.rule}
    assert posts - ONLY_READ - COUNTED == set(WRITES)


def writes_of(page, app):
    """Fills with the pages that are posted to from now on."""
    sent = []

    def note(request):
        if request.method == "POST":
            name, _ = app.url_map.bind("").match(urlsplit(request.url).path, "POST")
            sent.extend({name} - ONLY_READ)

    page.on("request", note)
    return sent


@pytest.fixture
def scorer(new_phone, scene):
    page = new_phone(scene.circle.key)
    page.clock.install()
    return page


@pytest.mark.parametrize("name", WRITES)
def test_a_double_tap_writes_once_when_the_answer_comes_between_the_taps(app, scene, scorer, name):
    reach, changes = WRITES[name]
    control = reach(scorer, scene)
    control.evaluate("(control) => control.toggleAttribute('data-tapped')")
    version = scene.circle.sheet(scene.game).get("version")
    sent, statuses = writes_of(scorer, app), []
    scorer.on("response", lambda answer: answer.request.method == "POST" and statuses.append(answer.status))
    double_tap(control, lambda: expect(scorer.locator("[data-tapped]")).to_have_count(0))
    # Nor has the second tap begun a round.
    assert scorer.evaluate("Object.values(localStorage)") == []
    scorer.goto("/health")
    assert sent == [name]
    assert max(statuses) < 400
    if changes is not None:
        assert scene.circle.sheet(scene.game)["version"] == version + changes


@pytest.mark.parametrize("name", ["sheet.new_game", "sheet.undo", "transfer.elsewhere"])
def test_a_double_tap_writes_once_when_the_answer_is_slow(app, scene, scorer, name):
    control = WRITES[name][0](scorer, scene)
    sent, held = writes_of(scorer, app), []

    def delay(route):
        if route.request.method != "POST":
            route.continue_()
        elif route.request.is_navigation_request():
            # A page cannot be driven while it is being left. This leaves it on the screen, as a slow answer would.
            route.fulfill(status=204)
        else:
            held.append(route)

    scorer.route(lambda url: not url.endswith("/preview"), delay)
    control.evaluate("(control) => control.toggleAttribute('data-tapped')")
    with scorer.expect_request(lambda request: request.method == "POST" and "/preview" not in request.url):
        double_tap(control)
    scorer.evaluate("fetch('/health').then(() => {})")
    for route in held[:1]:
        route.continue_()
        expect(scorer.locator("[data-tapped]")).to_have_count(0)
    scorer.goto("/health")
    assert sent == [name]
