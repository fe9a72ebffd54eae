"""A phone is asked once which cards it plays Scopa with."""

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import SMALL, flaws
from tests.support.clients import Visitor
from tests.support.forms import form_at, form_in

QUESTION = "Which cards do you play with?"
ASKING = ["/referee?game=scopa", "/rules/scopa", "/learn/scopa", "/new/scopa"]


@pytest.mark.parametrize("suits", ["italian", "french"])
def test_once_answered_the_question_is_asked_nowhere(stranger, suits):
    assert [path for path in ASKING if QUESTION in stranger.read(path)] == ASKING
    stranger.post("/preferences", {"suits": suits})
    assert [path for path in ASKING if QUESTION in stranger.read(path)] == []


def test_a_phone_that_chose_its_suits_under_1_1_0_is_not_asked(stranger):
    stranger.client.set_cookie("companion_suits", "italian")
    assert [path for path in ASKING if QUESTION in stranger.read(path)] == []


@pytest.mark.parametrize("path", [*(path.replace("scopa", "scala40") for path in ASKING), "/", "/rules", "/learn"])
def test_nobody_is_asked_for_scala_40_or_before_choosing_a_game(stranger, path):
    assert QUESTION not in stranger.read(path)


def test_a_table_whose_queen_is_eight_has_french_cards_and_is_not_asked(stranger):
    assert QUESTION not in stranger.read("/referee?game=scopa&queen_is_eight=true")


def test_the_first_game_keeps_the_answer_with_the_names_even_after_a_refusal(stranger):
    form = form_at(stranger, "/new/scopa", "Start the game").fill({"name": ["Anna"], "suits": "french"})
    form = form_in(stranger, form.send(), "Start the game")
    assert (form.fields["name"], form.fields["suits"]) == ("Anna", "french")
    assert form.fill({"name": ["Anna", "Bruno"]}).send().status_code == 303
    assert "Take out the 8s" in stranger.read("/learn/scopa")


def test_a_first_game_starts_without_an_answer_and_none_is_guessed(stranger):
    started = form_at(stranger, "/new/scopa", "Start the game").fill({"name": ["Anna", "Bruno"]}).send()
    assert started.status_code == 303
    assert [path for path in ASKING if QUESTION in stranger.read(path)] == ASKING


def test_a_phone_that_joined_by_a_link_is_offered_poker_cards_at_the_pile(phone, circle):
    table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno"))
    offer = phone.get_by_role("link", name="Playing with poker cards?")
    expect(offer).to_have_count(0)
    table.tap(phone, "Count for me")
    table.choose(phone, "Whose pile?", "Bruno")
    offer.tap()
    table.tap(phone, "Poker cards")
    expect(phone.get_by_role("button", name="Poker cards", pressed=True)).to_be_visible()
    phone.get_by_role("link", name="Back").tap()
    expect(phone.get_by_role("checkbox", name="queen of spades")).to_be_visible()
    expect(offer).to_have_count(0)


def test_a_sheet_and_a_sent_verdict_ask_nothing(app, circle, owner, stranger):
    game = circle.start("scopa", "Anna", "Bruno")
    for visitor in (owner, Visitor(app, circle.key_to("watch", game))):
        assert QUESTION not in visitor.read(f"/games/{game}")
    verdict = stranger.read("/referee?game=scopa&ask=captures&played=7d&table=7c.4h")
    assert ("Takes one card" in verdict, QUESTION in verdict) == (True, False)


@pytest.mark.parametrize("script", [True, False])
def test_the_answer_leads_back_to_the_same_question_of_the_referee_with_those_cards(new_phone, script):
    page = new_phone(size=SMALL, script=script)
    page.goto("/referee?game=scopa&ask=deal")
    for pack in ("Italian cards", "Poker cards"):
        expect(page.get_by_role("button", name=pack)).to_be_in_viewport(ratio=0.99)
    if script:
        assert flaws(page) == []
    page.get_by_role("button", name="Poker cards").tap()
    expect(page.get_by_role("button", name="queen of spades")).to_be_visible()
    expect(page.get_by_role("heading")).to_have_text(["Does the deal stand?"])
