"""A deleted tournament or season can be brought back."""

import pytest
from playwright.sync_api import expect

from companion.actions import deleted_tournaments as deleting
from tests.support.clients import Circle, Visitor, text_of
from tests.support.forms import form_at, form_in
from tests.tournaments.club import Event, events_in
from tests.transfer.copies import listed, merge, names, reading, swap
from tests.transfer.games import export, take_in


@pytest.fixture
def event(circle):
    """In its second round, with one result of the first from a sheet and one from paper."""
    event = Event(circle, 4, rounds=2).draw()
    event.finish(event.tables[0])
    return event.on_paper(2, 11, 4).draw()


@pytest.fixture
def season(circle, owner, event):
    form = {"name": "Inverno", "scale": "ladder", "by": "players", "best": "", "tournament": event.id}
    return owner.post(f"/circles/{circle.id}/seasons/new", form).location


def call(event, method, path=""):
    return event.circle.call(method, f"tournaments/{event.id}{path}")


def test_the_way_back_is_offered_at_once_and_brings_back_all_as_it_was(owner, event, season):
    event.finish_round()
    before, table = event.json, owner.read(season)
    deleted = owner.get(form_at(owner, f"{event.url}/more", "Delete").send().location)
    assert ("“Coppa” has been deleted" in text_of(deleted), owner.read(season) == table) == (True, False)
    form = form_in(owner, deleted, "Bring it back")
    assert [form.send().location for _ in range(2)] == [event.url] * 2
    assert "The tournament is back" in owner.read(event.url)
    assert (event.json, owner.read(season)) == (before, table)


def test_the_deleted_are_listed_only_while_there_are_any(owner, circle, event):
    index = f"/circles/{circle.id}/tournaments"
    before = event.json
    call(event, "DELETE")
    assert "Deleted tournaments" in owner.read(index)
    form_at(owner, f"{index}/deleted", "Bring it back").send()
    assert (event.json, "eleted" in owner.read(f"{index}?deleted={event.id}")) == (before, False)


def test_its_links_open_nothing_while_it_is_deleted_and_then_do_what_they_did(app, circle, event):
    earlier, current = (played["tables"][0]["games"][0] for played in event.json["rounds"])
    opened = [
        (event.key(), f"/tournaments/{event.id}"),
        (event.key(table=1), f"/games/{current}"),
        (circle.key_to("score", current), f"/games/{current}"),
        (circle.key_to("score", earlier), f"/games/{earlier}"),
    ]

    def statuses():
        return [Visitor(app, key).get(path).status_code for key, path in opened]

    call(event, "DELETE")
    assert statuses() == [404] * 4
    call(event, "POST", "/restore")
    assert statuses() == [200] * 4
    assert Visitor(app, opened[3][0]).post(f"/games/{earlier}/undo").status_code == 403


def test_a_game_that_was_deleted_meanwhile_comes_back_with_its_tournament(circle, event):
    before = event.json
    call(event, "DELETE")
    [game] = listed(circle)
    circle.call("DELETE", f"games/{game['id']}")
    call(event, "POST", "/restore")
    assert (event.json, circle.sheet(game["id"])["finished"]) == (before, True)


def test_two_entrants_who_were_merged_meanwhile_are_parted_and_the_page_says_so(circle, owner):
    event = Event(circle, 2, "round_robin").draw().on_paper(1, 11, 4)
    before = event.json
    call(event, "DELETE")
    merge(circle, "Anna", "Bruno")
    owner.post(f"{event.url}/restore")
    assert "this merge is undone: Anna and Bruno" in owner.read(event.url)
    assert (event.json, names(circle)) == (before, ["Anna", "Bruno"])


def test_bringing_it_back_travels_and_an_older_export_does_not_delete_it_again(app, circle, event):
    away, before = Circle(app), event.reading
    call(event, "DELETE")
    take_in(away, older := export(circle))
    assert events_in(away) == []
    call(event, "POST", "/restore")
    assert take_in(away, export(circle)).json["tournaments"][0]["became"] == "restored"
    take_in(away, older)
    assert [each.reading for each in events_in(away)] == [before]


def test_the_api_answers_twice_alike_and_only_to_its_own_circle(app, event):
    assert [call(event, "DELETE").json for _ in range(2)] == [{"id": event.id, "deleted": True}] * 2
    assert call(event, "GET").status_code == 404
    assert Circle(app).call("POST", f"tournaments/{event.id}/restore").status_code == 404
    assert [call(event, "POST", "/restore").json for _ in range(2)] == [{"id": event.id, "deleted": False}] * 2
    assert Circle(app).call("DELETE", f"tournaments/{event.id}").status_code == 404
    assert call(event, "GET").status_code == 200


def test_a_season_comes_back_with_its_points_and_tournaments_in_every_copy(app, circle, owner, event, season):
    event.finish_round()
    away, table = Circle(app), owner.read(season)
    deleted = owner.get(form_at(owner, f"{season}/settings", "Delete").send().location)
    take_in(away, export(circle))
    assert (owner.get(season).status_code, "Inverno" in owner.read(f"/circles/{circle.id}/tournaments/deleted")) == (
        404,
        True,
    )
    form = form_in(owner, deleted, "Bring it back")
    assert [form.send().location for _ in range(2)] == [season] * 2
    assert "The season is back" in owner.read(season)
    swap(circle, away)
    assert (owner.read(season), reading(away)) == (table, reading(circle))


def test_two_entrants_who_are_merged_while_it_is_being_brought_back_are_parted(circle, owner, monkeypatch):
    event, plan_merging = Event(circle, 4, "round_robin"), deleting.plan_merging
    circle.call("DELETE", f"tournaments/{event.id}")

    def overtaken_once(*arguments):
        monkeypatch.undo()
        merge(circle, "Anna", "Bruno")
        return plan_merging(*arguments)

    monkeypatch.setattr(deleting, "plan_merging", overtaken_once)
    owner.post(f"{event.url}/restore")
    assert event.json["entrants"] == [["Anna"], ["Bruno"], ["Carla"], ["Dario"]]
    assert "this merge is undone: Anna and Bruno" in owner.read(event.url)


def test_the_addresses_of_what_is_deleted_say_so_to_their_own_links_alone(app, circle, owner, event, season):
    table, stranger = Visitor(app, event.key(table=1)), Visitor(app, Circle(app).key)
    at_table = f"/tournaments/{event.id}/tables/1"
    owner.post(f"{event.url}/delete")
    owner.post(f"{season}/delete")
    assert "“Coppa” has been deleted. The organiser can bring it back" in text_of(table.get(at_table))
    assert ["deleted" in text_of(stranger.get(page)) for page in (at_table, event.url, season)] == [False] * 3
    for page in (event.url, season):
        assert owner.get(page).status_code == 404
        form_at(owner, page, "Bring it back").send()
        assert owner.get(page).status_code == 200


def test_a_tables_sheet_carries_on_by_itself_once_its_tournament_is_back(new_phone, circle, event):
    page = new_phone(event.key(table=1))
    page.goto(f"/tournaments/{event.id}/tables/1")
    circle.call("DELETE", f"tournaments/{event.id}")
    expect(page.locator("#link-state")).to_have_text("This sheet is no longer in use")
    circle.call("POST", f"tournaments/{event.id}/restore")
    expect(page.locator("#link-state")).to_be_empty(timeout=30_000)
    expect(page.locator("#back-to-table")).to_be_hidden()
