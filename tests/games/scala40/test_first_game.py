"""A circle's first game of Scala 40 asks about the three rules that tables differ on most."""

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import SMALL, flaws

LIMIT, JOKERS, UNOPENED = QUESTIONS = (
    "At what total is a player out?",
    "How many jokers in a meld?",
    "What does never opening cost?",
)


def question(page, text):
    return page.get_by_role("group", name=text)


def expect_answers(page, limit, jokers, unopened):
    expect(question(page, LIMIT).get_by_role("button", pressed=True)).to_have_text(limit)
    expect(question(page, JOKERS).get_by_role("radio", name=jokers)).to_be_checked()
    expect(question(page, UNOPENED).get_by_role("button", pressed=True)).to_have_text(unopened)


def started_with(page, circle):
    table.type_names(page, "Anna", "Bruno")
    table.tap(page, "Start the game")
    expect(page.locator("#board")).to_be_visible()
    rules = circle.sheet(page.url.rpartition("/")[2])["rules"]
    return rules["limit"], rules["jokers_per_meld"], rules["unopened_penalty"]


def test_the_questions_come_answered_and_start_is_in_reach_on_a_small_phone(new_phone, circle):
    page = new_phone(circle.key, size=SMALL)
    page.goto("/new/scala40")
    expect_answers(page, "121", "4", "Count the cards")
    expect(page.get_by_role("button", name="Start the game")).to_be_in_viewport(ratio=1)
    assert flaws(page) == []
    assert started_with(page, circle) == (121, 4, None)


def test_an_answer_is_tapped_or_typed_and_the_next_game_keeps_it_without_asking(phone, circle):
    phone.goto("/new/scala40")
    question(phone, LIMIT).get_by_role("textbox").fill("201")
    expect(question(phone, LIMIT).get_by_role("button", pressed=True)).to_have_count(0)
    question(phone, JOKERS).get_by_role("radio", name="1").tap()
    question(phone, UNOPENED).get_by_role("button", name="100").tap()
    assert started_with(phone, circle) == (201, 1, 100)
    phone.goto("/new/scala40")
    expect(phone.locator("[name='rules.unopened_penalty']")).to_have_value("100")
    expect(phone.locator("[name='rules.unopened_penalty']")).to_be_hidden()
    expect(question(phone, JOKERS)).to_have_count(0)


def test_a_preset_answers_the_questions(phone):
    phone.goto("/new/scala40")
    phone.get_by_role("radio", name="Traditional").tap()
    expect_answers(phone, "101", "1", "100")
    phone.get_by_role("radio", name="Classic").tap()
    expect_answers(phone, "121", "4", "Count the cards")


@pytest.mark.parametrize(("played", "asks"), [("scopa", True), ("scala40", False)])
def test_only_an_earlier_game_of_scala_40_ends_the_asking(circle, owner, played, asks):
    circle.start(played, "Anna", "Bruno")
    assert [text in owner.read("/new/scala40") for text in QUESTIONS] == [asks] * 3
