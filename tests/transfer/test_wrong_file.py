"""An export that shares no game with a circle joins it only after the page has said what would change."""

import io
import zlib
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from companion.demo import fill_with_demo
from companion.store.circles.circles import circle_name, home_circle, name_circle
from companion.web.transfer.progress import AT_ONCE
from tests.support.browser import SMALL, flaws
from tests.support.clients import Circle, Visitor, text_of
from tests.support.forms import form_in
from tests.transfer.games import export, ids_by_name


def named(circle, name, *players):
    circle.play(circle.start("scopa", *players), points=[3, 1])
    with circle.database.writing() as session:
        name_circle(session, circle.id, name)
    return circle


@pytest.fixture
def family(circle):
    return named(circle, "Family", "Marco", "Nonna")


@pytest.fixture
def club(app, family):
    return named(Circle(app), "The Club", "Marco", "Ugo")


def state(circle):
    with circle.database.reading() as session:
        name = circle_name(session, circle.id)
    return name, sorted(ids_by_name(circle)), len(circle.call("GET", "export").json["games"])


def offer(phone, path, file):
    return phone.post(path, {"file": (io.BytesIO(file), "export.json")})


def join(phone, question, circle):
    form = form_in(phone, question, "Join the two")
    form.action = f"/circles/{circle.id}/data/import"
    return form.send("Join the two")


def test_the_page_says_what_would_change_and_changes_only_that_when_told_to(owner, family, club):
    before = export(family)
    question = offer(owner, f"/circles/{family.id}/data/import", export(club))
    for line in ("no game in common with “Family”", "1 game comes in", "the name “The Club”", "one person: Marco."):
        assert line in text_of(question)
    assert export(family) == before
    for said in ("1 game added", "1 game was here already"):
        assert said in text_of(join(owner, question, family))
        assert state(family) == ("The Club", ["Marco", "Nonna", "Ugo"], 2)


def test_renaming_first_keeps_two_marcos_apart_and_the_old_answer_is_asked_again(owner, family, club):
    question = offer(owner, f"/circles/{family.id}/data/import", export(club))
    family.call("PUT", f"players/{ids_by_name(family)['Marco']}", {"name": "Zio Marco"})
    again = join(owner, question, family)
    assert "Is this the right file?" in text_of(again)
    assert "one person" not in text_of(again)
    join(owner, again, family)
    assert state(family)[1:] == (["Marco", "Nonna", "Ugo", "Zio Marco"], 2)


def test_a_servers_own_circle_that_has_only_a_name_is_asked_about_too(app, database, club):
    with database.writing() as session:
        home = home_circle(session)
        name_circle(session, home.circle_id, "Casa")
    phone = Visitor(app, home.key)
    form = form_in(phone, offer(phone, "/import", export(club)), "Keep it as")
    for _ in range(2):
        form.send("Keep it as")
    assert [phone.read("/").count(name) for name in ("Casa", "The Club")] == [1, 1]


def test_a_circle_of_this_phone_that_has_the_files_games_is_offered_by_name(app, family, club):
    phone = Visitor(app, family.key, club.key)
    question = offer(phone, f"/circles/{family.id}/data/import", export(club))
    answer = form_in(phone, question, "Import it into “The Club”").send("Import it into")
    assert ("1 game was here already" in text_of(answer), state(family)[2]) == (True, 1)


@pytest.mark.parametrize("carried", ["", "é", "bm90IHppcA==", b64encode(zlib.compress(b"[1]")).decode()])
def test_a_damaged_answer_stores_nothing(owner, family, carried):
    answer = owner.post(f"/circles/{family.id}/data/import", {"carried": carried, "asked_about": "x"})
    assert (answer.status_code, "Nothing was imported" in answer.text) == (422, True)


@pytest.mark.parametrize(
    ("dark", "language", "script"), [(False, "en", True), (True, "it", True), (False, "en", False)]
)
def test_either_answer_needs_no_second_choice_of_the_file(new_phone, family, club, dark, language, script):
    fill_with_demo(club.database, club.id, AT_ONCE + 5)
    page = new_phone(family.key, dark=dark, language=language, size=SMALL, script=script)
    for answer, games in (("apart", 1), ("asked_about", AT_ONCE + 7)):
        page.goto(f"/circles/{family.id}/data/import")
        page.set_input_files("[type=file]", {"name": "club.json", "mimeType": "text/plain", "buffer": export(club)})
        page.click(".go")
        expect(page.locator("[name=asked_about]")).to_be_visible()
        assert not script or flaws(page) == []
        page.click(f"[name={answer}]")
        expect(page.get_by_role("heading", name=str(AT_ONCE + 6))).to_be_visible()
        assert state(family)[2] == games
    if script:
        page.go_back()
        expect(page.locator("[type=file]")).to_be_visible()
