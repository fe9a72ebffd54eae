import io
import re
from html import unescape
from random import Random
from threading import Event

import pytest
from playwright.sync_api import expect

from companion.demo import fill_with_demo
from companion.transfer.archive.importing import ExportImport
from companion.web.transfer.progress import AT_ONCE
from tests.support.browser import SMALL, flaws
from tests.support.clients import Circle, Visitor, text_of
from tests.support.dumps import rows_in
from tests.transfer.games import FORMAT_1, export, take_in
from tests.transfer.sheets import WAYS, as_workbook, random_games

RUNNING = "Anna;Niccolò\n0;14\n22;14\n22;40\n"
LONG_NAMES = ",".join(f"Massimiliano Bartolomeo {n}" for n in "ABCDEF") + "\n0,100,5,8,13,21\n100,0,1,2,3,-"


@pytest.fixture
def data(circle):
    return f"/circles/{circle.id}/data"


@pytest.fixture
def large_export(app, database):
    source = Circle(app)
    fill_with_demo(database, source.id, AT_ONCE + 10)
    return export(source)


def games_in(circle):
    return circle.call("GET", "export").json["games"]


def upload(file):
    return {"file": (io.BytesIO(file), "export.json")}


def choose(page, file, name="export.json"):
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": file})


def test_only_the_circles_link_opens_its_data(app, circle, data):
    game = circle.start("scopa", "Anna", "Bruno")
    for keys in [(), (Circle(app).key,), (circle.key_to("score", game),), (circle.key_to("watch", game),)]:
        visitor = Visitor(app, *keys)
        for page in ("", "/export.json", "/history.csv", "/sheet", "/import", "/delete"):
            assert visitor.get(data + page).status_code == 404
        for page in ("/sheet", "/import", "/delete"):
            assert visitor.post(data + page, {"sure": "yes", **upload(FORMAT_1)}).status_code == 404
    assert len(games_in(circle)) == 1


def test_whoever_may_see_a_game_may_download_it(app, circle, stranger):
    game = circle.start("scopa", "Anna", "Bruno")
    answer = Visitor(app, circle.key_to("watch", game)).get(f"/games/{game}/sheet.csv")
    assert re.fullmatch(r'attachment; filename="scopa-[-\d]+\.csv"', answer.headers["Content-Disposition"])
    assert stranger.get(f"/games/{game}/sheet.csv").status_code == 404


@pytest.mark.parametrize("script", [True, False])
def test_a_paper_sheet_is_asked_about_previewed_dated_and_only_then_stored(new_phone, circle, data, script):
    page = new_phone(circle.key, script=script, timezone_id="Pacific/Auckland")
    page.goto(data)
    page.get_by_role("link", name="A paper sheet").click()
    page.get_by_label("Scala 40").check()
    choose(page, RUNNING.encode("cp1252"), "natale.csv")
    page.get_by_role("button", name="Show a preview").click()
    expect(page.get_by_role("button", name="The points of each round")).to_contain_text("Anna 44 · Niccolò 68")
    page.get_by_role("button", name="Running totals").click()
    expect(page.get_by_role("heading", name="Won by Anna")).to_be_visible()
    expect(page.locator("tfoot td")).to_have_text(["22", "40"])
    assert games_in(circle) == []

    page.get_by_label("The day it was played").fill("1998-12-25")
    page.get_by_role("button", name="Add to the record book").click()
    expect(page.get_by_text("The sheet is in the record book.")).to_be_visible()
    [game] = games_in(circle)
    assert game["changes"][0]["at"].startswith("1998-12-24T23:00" if script else "1998-12-25T12:00")


def test_a_wrong_file_lands_in_the_box_where_it_can_be_put_right(phone, data):
    phone.goto(f"{data}/sheet")
    phone.get_by_label("Scopa").check()
    choose(phone, b"\n<b>Anna</b>,Bruno\n3,1\n1,O\n", "sheet.csv")
    phone.get_by_role("button", name="Show a preview").click()
    expect(phone.get_by_role("alert")).to_contain_text("Row 4 has “O” for Bruno")
    box = phone.get_by_label("Paste or type the cells")
    expect(box).to_have_value("\n<b>Anna</b>,Bruno\n3,1\n1,O\n")
    box.fill(box.input_value().replace("O", "0"))
    phone.get_by_role("button", name="Show a preview").click()
    expect(phone.get_by_role("heading", name="Won by <b>Anna</b>")).to_be_visible()


def test_no_button_of_the_preview_loses_an_edit(phone, circle, data):
    phone.goto(f"{data}/sheet")
    phone.get_by_label("Scala 40").check()
    box = phone.get_by_label("Paste or type the cells")
    box.fill("Anna,Bruno,Carla\n0,14,3\n22,0,9\n0,5,2")
    phone.get_by_role("button", name="Show a preview").click()
    phone.get_by_label("The day it was played").fill("1998-12-25")
    phone.get_by_label("Column 3").select_option("other")
    expect(phone.locator(".data-total")).to_have_text(["22", "19"])
    phone.get_by_text("Change the cells").click()
    box.fill(box.input_value().replace("22", "12"))
    phone.get_by_role("button", name="Add to the record book").click()
    expect(phone.get_by_text("The sheet is in the record book.")).to_be_visible()
    sheet = circle.sheet(phone.url.rsplit("/", 1)[1])
    assert (sheet["totals"], sheet["started_at"][:10]) == ([12, 19], "1998-12-25")


def test_a_workbook_of_many_games_shows_its_doubts_first(new_phone, circle, data):
    rows = WAYS["dated above the names"](random_games(Random(1), 45))
    rows += [["2020-02-02"], ["Ugo", "Ida"], [0, 19], [24, 0], [0, 3], [25, 22]]
    page = new_phone(circle.key, size=SMALL)
    page.goto(f"{data}/sheet")
    page.get_by_label("Scala 40").check()
    choose(page, as_workbook({"2019": rows}), "partite.xlsx")
    page.get_by_role("button", name="Show a preview").click()
    expect(page.locator(".rows li").first).to_contain_text("the totals, or the last round?")
    assert flaws(page) == []
    page.get_by_role("button", name="Settle the first doubt").click()
    page.get_by_role("button", name="It is the last round").click()
    page.get_by_role("button", name="The next page").click()
    page.locator(".rows button").first.click()
    page.get_by_role("button", name="Leave this game out").click()
    page.get_by_role("button", name="Add 45 games").click()
    expect(page.get_by_role("heading", name="45 games added")).to_be_visible()


def test_what_was_said_of_a_game_stays_with_it_when_another_is_typed_above(owner, circle, data):
    cells = "Ugo,Ida\n0,9\n14,0\n\nUgo,Bo\n0,3\n5,0"
    page = owner.post(f"{data}/sheet", {"game": "scala40", "cells": cells, "answer": "games.2.leave_out=yes"})
    form = {name: unescape(re.search(f'name="{name}" value="(.*?)"', page.text)[1]) for name in ("kept", "marks")}
    owner.post(f"{data}/sheet", {**form, "game": "scala40", "cells": f"Ugo,Eva\n0,2\n7,0\n\n{cells}", "store": "yes"})
    assert sorted(each["name"] for each in circle.call("GET", "export").json["players"]) == ["Eva", "Ida", "Ugo"]


def test_a_plain_sheet_is_not_stored_until_it_is_known_who_wins(owner, circle, data):
    form = {"game": "plain", "cells": "Ramino\nUgo,Ida\n50,9\n4,3\n1,2", "store": "yes"}
    assert "Which total wins" in text_of(owner.post(f"{data}/sheet", form))
    assert games_in(circle) == []
    stored = owner.post(f"{data}/sheet", {**form, "answer": "lowest_wins=yes"})
    assert circle.sheet(stored.location.rsplit("/", 1)[1])["winners"] == [1]


@pytest.mark.parametrize("wrong", [{"game": ""}, {"date": "31/02"}, {"date": "1066-10-14"}, {"cells": "\0"}])
def test_a_wrong_form_stores_nothing(owner, circle, data, wrong):
    form = {"game": "scala40", "cells": RUNNING, "values": "running", "store": "yes", **wrong}
    answer = owner.post(f"{data}/sheet", form)
    assert (answer.status_code, games_in(circle)) == (422, [])
    assert form["cells"] in answer.text


def test_a_history_is_previewed_and_stored(app, database, owner, circle, data):
    fill_with_demo(database, (source := Circle(app)).id, 7)
    form = {"game": "scopa", "cells": source.call("GET", "history.csv").data.decode("utf-16")}
    assert "A history of 7 games" in text_of(owner.post(f"{data}/sheet", form))
    assert "7 games added" in text_of(owner.post(f"{data}/sheet", {**form, "store": "yes"}))
    assert len(games_in(circle)) == 7


def test_an_export_moves_to_a_phone_with_no_circle(new_phone, phone, circle, data):
    take_in(circle, FORMAT_1)
    phone.goto(data)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Export everything").click()
    newcomer = new_phone(script=False)
    for said in ("4 games added", "4 games were here already"):
        newcomer.goto("/import")
        choose(newcomer, download.value.path().read_bytes())
        newcomer.get_by_role("button", name="Import the games").click()
        expect(newcomer.get_by_text(said)).to_be_visible()
    newcomer.get_by_role("link", name="See the games").click()
    expect(newcomer.get_by_text("Elisa").last).to_be_visible()
    assert circle.id not in newcomer.url


def test_a_large_import_shows_how_far_it_is_while_it_runs(new_phone, circle, data, large_export, monkeypatch):
    seen, run = Event(), ExportImport.run

    def held_up(job):
        for step in run(job):
            yield step
            if step.done == 50:
                seen.wait(30)

    monkeypatch.setattr(ExportImport, "run", held_up)
    page = new_phone(circle.key, script=False)
    page.goto(f"{data}/import")
    choose(page, large_export)
    try:
        page.get_by_role("button", name="Import the games").click(no_wait_after=True)
        expect(page.get_by_text("50 of 60 games")).to_be_visible()
        assert games_in(circle) == []
    finally:
        seen.set()
    expect(page.get_by_role("heading", name="60 games added")).to_be_visible()
    expect(page.locator("progress:visible")).to_have_count(0)


def test_a_wrong_export_leaves_no_circle_behind(database, stranger, large_export):
    before = rows_in(database)
    small = stranger.post("/import", upload(FORMAT_1.replace(b'"limit":111', b'"limit":0')))
    assert (small.status_code, "Change 9 of game 3" in small.text) == (422, True)
    head, _, tail = large_export.rpartition(b'"number":1,')
    assert "of game 60 in the file" in text_of(stranger.post("/import", upload(head + b'"number":9,' + tail)))
    assert rows_in(database) == before


def test_games_changed_on_both_sides_are_listed(owner, circle, data):
    rematch = take_in(circle, FORMAT_1).json["games"][1]["id"]
    answer = owner.post(f"{data}/import", upload(FORMAT_1.replace(b'"dealer":"seat-nico"', b'"dealer":"seat-anna"')))
    assert "1 game went on differently in two places" in text_of(answer)
    assert f'href="/games/{rematch}/versions"' in answer.text


@pytest.mark.parametrize(("dark", "language"), [(False, "en"), (True, "it")])
def test_no_screen_has_a_flaw(new_phone, circle, data, dark, language):
    page = new_phone(circle.key, dark=dark, language=language, size=SMALL)
    page.goto(f"{data}/import")
    found = flaws(page)
    choose(page, FORMAT_1)
    page.locator(".go").click()
    page.wait_for_selector(".data-steps .go")
    found += flaws(page)
    for path in ("", "/delete"):
        page.goto(data + path)
        found += flaws(page)
    for cells, result in [("Anna", ".problem"), (RUNNING, ".data-answer"), (LONG_NAMES, "tfoot")]:
        page.goto(f"{data}/sheet")
        page.get_by_label("Scala 40").check()
        page.locator("textarea").fill(cells)
        page.locator(".go").click()
        page.wait_for_selector(result)
        found += flaws(page)
    assert found == []
