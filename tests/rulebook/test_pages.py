import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.support.browser import PHONE, SMALL, flaws
from tests.support.clients import Visitor, text_of

WORDS = "7h 8♥ 10S Q K A 2 7 10 JK JK=7h joker jolly re di cuori of on su + , - / settebello 7d 4c 3b x2 two <b> ?"


def results(app, typed, language="en", book=""):
    return Visitor(app, language=language).get(
        f"/rules{book}", query_string={"q": typed}, headers={"HX-Request": "true"}
    )


@pytest.mark.parametrize(
    ("typed", "language", "said"),
    [
        ("7h 8h 9h", "en", "Legal run"),
        ("7♥,8♥,9♥", "en", "Legal run"),
        ("10S JS QS KS + 5s 5c joker", "en", "Opens with 55"),
        ("10h-10c-10s", "en", "Legal set"),
        ("re di cuori, jolly, fante di cuori", "it", "Scala valida"),
        ("7c 8c 9c", "en", "Three clubs"),
        ("7c 8c 9c", "it", "Tre carte di cuori"),
        ("7h 8h 9x", "en", "Not read as a card: “9x”"),
    ],
)
def test_typed_cards_are_ruled_on(app, typed, language, said):
    assert said in text_of(results(app, typed, language))


@given(
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=16).map(" ".join),
    st.sampled_from(["en", "it"]),
    st.sampled_from(["", "/scopa", "/scala40"]),
)
def test_whatever_is_typed_gets_an_answer_and_stays_text(app, typed, language, book):
    answer = results(app, typed, language, book)
    assert answer.status_code == 200
    assert "<b> " not in answer.text


def test_the_right_rule_comes_up_as_the_question_is_typed_and_typed_cards_are_drawn(new_phone):
    page = new_phone()
    page.goto("/rules")
    box = page.get_by_role("searchbox")
    box.press_sequentially("asso dopo il re")
    expect(page.locator(".rb-found h2").first).to_contain_text("The ace in a run")
    box.fill("Kh Ah 2h")
    expect(page.locator(".rb-laid").get_by_role("img", name="ace of hearts")).to_be_visible()
    expect(box).to_be_focused()
    page.get_by_role("link", name="Change the cards").tap()
    expect(page.locator(".referee .ruling h2")).to_have_text("Not a meld")


@pytest.mark.parametrize(("language", "dark", "size"), [("en", False, PHONE), ("it", True, SMALL)])
def test_no_page_of_the_book_has_a_flaw(new_phone, language, dark, size):
    page = new_phone(language=language, dark=dark, size=size)
    for path in (
        "/rules?q=settanta",
        "/rules/scopa",
        "/rules/scala40?q=7♥8♥9♥",
        "/referee",
        "/referee/rules?game=scopa",
    ):
        page.goto(path)
        assert flaws(page) == [], path


def test_a_book_is_chapters_to_open_and_a_link_opens_the_chapter_of_its_rule(new_phone):
    page = new_phone()
    page.goto("/rules/scala40")
    assert page.evaluate("document.documentElement.scrollHeight") < 2 * PHONE[1]
    page.get_by_text("Often forgotten").tap()
    page.locator(".rb-chapters .row-link").first.tap()
    expect(page.locator(".rb-rule:focus h3")).to_be_in_viewport()
    page.goto("/rules/scopa#last-card")
    expect(page.locator("#last-card h3")).to_be_in_viewport()


def test_a_rule_that_is_opened_from_practice_leads_back_to_the_marked_answer(new_phone):
    page = new_phone()
    page.goto("/learn/scala40/practice?seed=7&answers=0&question=1")
    page.locator(".ruling .link").tap()
    expect(page.locator(".rb-rule:focus h3")).to_be_in_viewport()
    page.locator(".rb-foot").get_by_role("link", name="Back").tap()
    expect(page.locator(".learn-mark")).to_be_visible()
