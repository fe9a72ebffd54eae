"""A deleted circle opens for nobody, comes back whole for 30 days, and is then erased."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect
from sqlmodel import update

from companion.actions.deleted_circles import delete_circle, deleted_circles, erase_expired_circles, restore_circle
from companion.store.circles.circles import home_circle
from companion.store.circles.links import Role, link_for
from companion.store.database.tables import CircleRow, now
from companion.store.problems import NotFound
from tests.support.browser import SMALL, flaws
from tests.support.clients import Circle, Visitor, text_of
from tests.support.dumps import rows_in
from tests.support.forms import form_at, form_in
from tests.support.valid_requests import Scene
from tests.transfer.games import FORMAT_1, take_in


def deleted_ago(circle, **age):
    circle.call("DELETE", "circle")
    with circle.database.writing() as session:
        session.exec(update(CircleRow).where(CircleRow.id == circle.id).values(deleted_at=now() - timedelta(**age)))


def test_every_link_is_shut_while_the_circle_is_deleted_and_works_again_once_it_is_back(app):
    scene = Scene(app)
    circle, tournament = scene.circle, f"/tournaments/{scene.event.id}/live"
    before = circle.call("GET", "export").json

    def opening():
        pages = {role: tournament if role in ("table", "follow") else f"/games/{scene.game}" for role in scene.keys}
        return {Visitor(app, scene.keys[role]).get(page).status_code for role, page in pages.items()}

    assert opening() == {200}
    answer = circle.call("DELETE", "circle").json
    assert timedelta(days=29, hours=23) < datetime.fromisoformat(answer["kept_until"]) - now() <= timedelta(days=30)
    assert opening() == {404}
    for method, path in [("GET", "export"), ("GET", f"games/{scene.game}"), ("POST", "sync"), ("DELETE", "circle")]:
        refusal = circle.call(method, path)
        assert (refusal.status_code, refusal.json["error"]["code"]) == (401, "unauthorized")
        assert "circle/restore" in refusal.json["error"]["message"]

    assert [circle.call("POST", "circle/restore").json for _ in range(2)] == [{"deleted": False}] * 2
    assert opening() == {200}
    assert circle.call("GET", "export").json == before


@pytest.mark.parametrize(("days", "status"), [(29.9, 200), (30.1, 401)])
def test_a_circle_can_be_brought_back_for_thirty_days(circle, days, status):
    deleted_ago(circle, days=days)
    assert circle.call("POST", "circle/restore").status_code == status


def test_after_thirty_days_every_row_of_the_circle_is_erased_and_no_other(app, database, monkeypatch):
    monkeypatch.setattr("companion.store.games.bulk_reading._AT_A_TIME", 3)
    living, recent = Circle(app), Circle(app)
    for each in (living, recent):
        take_in(each, FORMAT_1)
    deleted_ago(recent, days=29)
    before = rows_in(database)
    scene = Scene(app)
    assert scene.event
    take_in(scene.circle, FORMAT_1)
    deleted_ago(scene.circle, days=31)
    erase_expired_circles(database)
    assert rows_in(database) == before


def test_a_circle_that_is_erased_while_it_is_being_brought_back_stays_gone(circle, database):
    circle.call("DELETE", "circle")
    with database.reading() as session:
        (deleted,) = deleted_circles(session, [circle.key])
    deleted_ago(circle, days=31)
    erase_expired_circles(database)
    with pytest.raises(NotFound), database.writing() as session:
        restore_circle(session, deleted)


def test_a_request_that_was_let_in_before_the_deletion_makes_no_new_link(circle, database):
    circle.call("DELETE", "circle")
    with pytest.raises(NotFound), database.writing() as session:
        link_for(session, circle.id, Role.READ)


def test_the_servers_own_link_opens_a_new_circle_until_the_deleted_one_is_back(database):
    with database.writing() as session:
        first = home_circle(session)
        delete_circle(session, first.circle_id)
        assert home_circle(session).circle_id != first.circle_id
        restore_circle(session, *deleted_circles(session))
        assert home_circle(session) == first


def test_deleting_needs_the_tick(circle, owner):
    assert owner.post(f"/circles/{circle.id}/data/delete").status_code == 422
    assert circle.call("GET", "export").status_code == 200


def test_a_form_from_before_a_restoring_does_not_delete_the_circle_again(circle, owner):
    form = form_at(owner, f"/circles/{circle.id}/data/delete", "Delete the circle").fill({"sure": "yes"})
    assert [form.send().status_code for _ in range(2)] == [303, 303]
    circle.call("POST", "circle/restore")
    asked_again = form.send()
    assert (asked_again.status_code, circle.call("GET", "export").status_code) == (409, 200)
    form_in(owner, asked_again, "Delete the circle").fill({"sure": "yes"}).send()
    assert circle.call("GET", "export").status_code == 401


def test_each_page_of_a_deleted_circle_offers_the_way_back_to_its_own_link_alone(app):
    scene = Scene(app)
    pages = [f"/circles/{scene.circle.id}/games", f"/games/{scene.game}", f"/tournaments/{scene.event.id}"]
    elsewhere = Circle(app).start("scopa", "Ugo", "Ida")
    owner, scorer = Visitor(app, scene.circle.key), Visitor(app, scene.keys["score"])
    scene.deleted_circle()
    for page in pages:
        assert (owner.get(page).status_code, scorer.get(page).status_code) == (404, 404)
        assert form_at(owner, page, "Bring the circle back").action == f"/circles/{scene.circle.id}/restore"
        assert "deleted" not in text_of(scorer.get(page))
    assert "deleted" not in text_of(owner.get(f"/games/{elsewhere}"))
    assert "bring it back from Home" in owner.post(f"/games/{scene.game}", headers={"HX-Request": "true"}).text


def test_two_phones_may_both_bring_it_back_and_a_new_phone_can_do_so_with_the_link(app, circle, owner):
    circle.start("scopa", "Anna", "Bruno")
    circle.call("DELETE", "circle")
    assert "be brought back" in owner.read("/")
    newcomer = Visitor(app)
    page = newcomer.post("/open", {"key": f"https://table.test/open#{circle.key}"}).location
    for form in [form_at(phone, page, "Bring the circle back") for phone in (newcomer, owner)]:
        assert "The circle’s link" in text_of(form.send(follow_redirects=True))
    assert "be brought back" not in owner.read("/")


@pytest.mark.parametrize(("dark", "language"), [(False, "en"), (True, "it")])
def test_a_circle_is_deleted_and_brought_back_from_home(new_phone, circle, dark, language):
    circle.play(circle.start("scopa", "Anna", "Bruno"), points=[3, 1])
    phone = new_phone(circle.key, dark=dark, language=language, size=SMALL)
    phone.goto(f"/circles/{circle.id}/data/delete")
    phone.check("[name=sure]")
    phone.tap("button.danger")
    expect(phone).to_have_url(f"/circles/{circle.id}/restore")
    assert flaws(phone) == []
    phone.goto("/")
    expect(phone.locator(".in-play")).to_have_count(0)
    phone.tap("a[href$='/restore']")
    phone.tap("form[action$='/restore'] button")
    expect(phone).to_have_url(f"/circles/{circle.id}")
    phone.goto("/")
    expect(phone.locator(".in-play")).to_contain_text("Anna 3")
