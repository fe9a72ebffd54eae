"""An iPhone types D’Angelo and other keyboards D'Angelo. They are one person, wherever the name is typed."""

import pytest
from playwright.sync_api import expect

from companion.store.circles.players import name_key
from companion.store.games.kinds import kinds_in
from companion.web.shared.wording.names import short_names
from tests.support.clients import Circle, text_of
from tests.support.forms import form_at
from tests.support.table import type_names
from tests.tournaments.club import Event
from tests.transfer.copies import names, reading, rename, swap
from tests.transfer.games import take_in
from tests.transfer.sheets import papers

SPELLINGS = [f"D{mark}Angelo" for mark in "'’‘‛ʼʻʽʹ`´ˊˋ′‵＇｀ꞌ"]


def test_every_apostrophe_finds_the_player_under_the_spelling_that_was_typed_first(circle):
    circle.start("scopa", "D’Angelo", "Anna")
    for spelling in SPELLINGS:
        assert circle.sheet(circle.start("scopa", spelling, "Anna"))["sides"] == [["D’Angelo"], ["Anna"]]


def test_an_accent_or_a_missing_apostrophe_still_makes_another_name():
    assert len({name_key(name) for name in ("Nicolò", "Nicoló", "Nicolo'", "Nicolo")}) == 4


def test_a_player_can_be_renamed_to_the_other_apostrophe(circle):
    circle.start("scopa", "D`Angelo", "Anna")
    rename(circle, "D`Angelo", "D’Angelo")
    assert names(circle) == ["Anna", "D’Angelo"]


def test_dangelo_cannot_play_against_himself(circle):
    refused = circle.call("POST", "games", {"game": "scopa", "sides": [["D'Angelo"], ["D’Angelo"]]})
    assert refused.json["error"]["code"] == "name_twice"


def test_two_teams_cannot_differ_by_an_apostrophe_alone(circle):
    game = {"game": "scopa", "sides": [["Anna", "Carla"], ["Bruno", "Dario"]], "teams": ["L'Aquila", "L’Aquila"]}
    assert circle.call("POST", "games", game).json["error"]["code"] == "team_name_twice"


def test_dangelo_is_entered_in_a_tournament_only_once(circle, owner):
    twice = {"name": "Coppa", "game": "scopa", "format": "swiss", "entrants": [["D'Angelo"], ["Anna"], ["D’Angelo"]]}
    assert circle.call("POST", "tournaments", twice).json["error"]["code"] == "name_twice"
    event = Event(circle, [["D'Angelo"], ["Anna"], ["Bruno"], ["Carla"]])
    late = form_at(owner, f"{event.url}/entrants", "Enter them").fill({"player": "D’Angelo"}).send()
    assert "Two players are called “D'Angelo”" in text_of(late)


def test_a_title_is_one_game_with_either_apostrophe(circle):
    for title in ("L'Asino", "L’Asino"):
        circle.start("plain", "Anna", "Bruno", title=title)
    with circle.database.reading() as session:
        assert len([kind for kind in kinds_in(session, circle.id) if kind.title]) == 1


def test_two_copies_that_spell_him_differently_have_one_dangelo_after_a_swap(app, circle):
    iphone = Circle(app)
    circle.start("scopa", "D'Angelo", "Anna")
    iphone.start("scopa", "D’Angelo", "Anna")
    swap(circle, iphone)
    assert names(circle) == ["Anna", "D'Angelo"]
    assert reading(circle) == reading(iphone)


def test_a_paper_sheet_goes_to_the_player_whom_the_circle_has(circle):
    circle.start("scopa", "D’Angelo", "Anna")
    take_in(circle, b"D'Angelo,Anna\n0,25\n14,0\n0,70\n", "?game=scala40")
    assert names(circle) == ["Anna", "D’Angelo"]


def test_games_side_by_side_on_paper_part_where_his_name_comes_again():
    sheet = "D'Angelo,Anna,D’Angelo,Bruno\n0,25,0,31\n14,0,9,0\n0,70,0,12\n"
    assert [list(paper.names) for paper in papers(sheet)] == [["D'Angelo", "Anna"], ["D’Angelo", "Bruno"]]


def test_two_brothers_are_not_both_shortened_to_their_surname():
    brothers = short_names(("Massimiliano D'Alessio", "Massimo Maria D’Alessio"), 5.6)
    assert "d'alessio" not in map(name_key, brothers)


def test_the_pages_compare_names_as_the_server_does(phone):
    phone.goto("/new/scopa")
    typed = [*SPELLINGS, " Zia  Nicolò ", "Nicoló", "Nicolo´"]
    assert phone.evaluate("(names) => names.map(companion.nameKey)", typed) == [name_key(name) for name in typed]


def test_typing_a_regular_with_another_apostrophe_marks_his_key_and_a_tap_unseats_him(new_phone, circle):
    circle.start("scopa", "D'Angelo", "Anna")
    page = new_phone(circle.key)
    page.goto("/new/scopa")
    type_names(page, "D’Angelo", "Anna")
    key = page.get_by_role("button", name="D'Angelo", exact=True)
    expect(key).to_have_attribute("aria-pressed", "true")
    key.tap()
    expect(page.locator("[name=name]").first).to_have_value("Anna")


@pytest.mark.parametrize("typed", ["d'ang", "d´ang", "dang"])
def test_a_player_finds_their_name_with_any_apostrophe_or_none(new_phone, circle, typed):
    event = Event(circle, [["DʼAngelo"], ["Anna"], ["Bruno"], ["Carla"]])
    page = new_phone()
    page.goto(f"/open#{event.key()}")
    page.get_by_role("link", name="Find your name").tap()
    page.fill("[data-find-name]", typed)
    expect(page.locator("#names button:visible")).to_have_text(["DʼAngelo"])


def test_an_entrant_typed_with_another_apostrophe_marks_his_key_and_a_tap_takes_him_off(new_phone, circle):
    circle.start("scopa", "D'Angelo", "Anna")
    page = new_phone(circle.key)
    page.goto(f"/circles/{circle.id}/tournaments/new/scopa")
    page.fill("[name=entrants]", "D’Angelo\nAnna")
    key = page.locator("[data-enter]", has_text="Angelo")
    expect(key).to_have_attribute("aria-pressed", "true")
    key.tap()
    expect(page.locator("[name=entrants]")).to_have_value("Anna")
