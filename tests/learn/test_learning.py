"""Practice is marked as the referee rules."""

import html
import re
from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from companion.web.learn.contract import cases_of
from companion.web.learn.practice import QUESTIONS, exercise, marked
from companion.web.referee.contract import referees
from tests.support.browser import SMALL, flaws
from tests.support.clients import Visitor, text_of


def links(page, kind):
    return [html.unescape(each) for each in re.findall(rf'<a class="{kind}[^"]*" href="([^"]+)"', page.text)]


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("game", referees())
def test_practice_marks_one_choice_right_and_ends_in_a_score(app, game, language):
    visitor, onward = Visitor(app, language=language), f"/learn/{game}/practice"
    assert re.search(r"seed=\d+$", visitor.get(onward).location)

    page, right = visitor.get(f"{onward}?seed=7"), 0
    for _ in range(QUESTIONS):
        tried = [visitor.get(choice) for choice in links(page, "key")]
        marks = ["learn-mark right" in each.text for each in tried]
        assert marks.count(True) == 1
        assert all(f"/rules/{game}?back=" in each.text for each in tried)
        right += marks[0]
        page = visitor.get(links(tried[0], "go")[0])
    assert re.search(rf"\b{right} \D+ {QUESTIONS}\b", text_of(page))
    missed = [each for each in links(page, "row-link") if "practice" in each]
    assert ["learn-mark wrong" in visitor.get(each).text for each in missed] == [True] * (QUESTIONS - right)


@pytest.mark.parametrize("game", referees())
def test_every_kind_of_case_is_dealt_soon_and_has_one_right_choice(app, game):
    with app.test_request_context():
        for case in cases_of(game):
            random = Random(3)
            dealt = [each for each in (case(random) for _ in range(1500)) if each][:15]
            assert len(dealt) >= 3
            assert all(marked(each)[1].rule for each in dealt)


@pytest.mark.parametrize("game", referees())
def test_a_seed_always_deals_the_same_cards_and_no_one_key_wins(app, game):
    with app.test_request_context():
        dealt = [exercise(game, seed, number) for seed in range(12) for number in range(QUESTIONS)]
        assert exercise(game, 0, 3) == dealt[3] != dealt[3 + QUESTIONS]
        assert max(Counter(marked(each)[0] for each in dealt).values()) < 0.65 * len(dealt)


@pytest.mark.parametrize(
    "path",
    [
        "plain",
        "scopa?step=99",
        "scopa/practice?seed=x",
        "scopa/practice?seed=1&question=9",
        "scopa/practice?seed=1&answers=9",
    ],
)
def test_an_address_that_no_page_made_is_not_found(stranger, path):
    assert stranger.get(f"/learn/{path}").status_code == 404


def test_a_child_gets_from_home_to_a_marked_answer_and_back(new_phone):
    page = new_phone(size=SMALL, dark=True)
    page.goto("/")
    page.get_by_role("link", name="Learn in five minutes").tap()
    page.get_by_role("link", name="Play a deal with Nonna").first.tap()
    page.get_by_role("button", name="Italian cards").tap()
    page.get_by_role("link", name="Next").tap()
    expect(page.locator(".learn-count")).to_have_text("2 of 7")
    assert flaws(page) == []
    page.goto("/learn/scopa/practice?seed=5")
    assert flaws(page) == []
    page.locator(".learn-choices a").first.tap()
    expect(page.locator(":focus .learn-mark")).to_be_visible()
    expect(page.locator(":focus .ruling h2")).to_be_visible()
    assert flaws(page) == []
    page.go_back()
    expect(page.locator(".learn-choices")).to_be_visible()
    expect(page.locator(".learn-count")).to_have_text("1 of 8")
