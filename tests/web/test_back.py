"""The browser's Back button."""

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.clients import Visitor
from tests.transfer.games import ids_by_name


@pytest.fixture
def game(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[3, 1])
    return game


def follow(page, href):
    """As a link in the page would, wherever that link is."""
    page.evaluate(
        """(href) => {
          const link = Object.assign(document.createElement("a"), { href, id: "followed" });
          document.body.append(link);
          htmx.process(link);
          link.click();
        }""",
        href,
    )
    expect(page.locator("#followed")).to_have_count(0)


def back_to_home(page):
    page.evaluate("history.back()")
    expect(page).to_have_url("/")
    expect(page.locator("a[href='/new/scopa']")).to_be_visible()


def test_it_steps_over_a_deleted_round(phone, game):
    phone.goto("/")
    follow(phone, f"/games/{game}")
    phone.get_by_role("link", name="Round 1").tap()
    phone.get_by_role("button", name="Delete this round").tap()
    table.expect_totals(phone, 0, 0)
    back_to_home(phone)


def test_it_steps_over_every_page_of_a_deleted_game(app, phone, circle, game):
    phone.goto("/")
    for href in (f"/games/{game}", f"/games/{game}/menu", "/rules"):
        follow(phone, href)
    Visitor(app, circle.key).post(f"/games/{game}/delete")
    back_to_home(phone)


def test_it_steps_over_the_question_before_a_merge(phone, circle, game):
    circle.start("scopa", "Ana", "Ugo")
    players = ids_by_name(circle)
    phone.goto("/")
    follow(phone, f"/circles/{circle.id}/players/{players['Ana']}/merge?into={players['Anna']}")
    phone.locator("form[method=post] button").tap()
    expect(phone.locator(".flash")).to_contain_text("Merged.")
    back_to_home(phone)


def test_it_returns_to_the_same_place_in_the_rulebook(phone):
    phone.goto("/rules/scala40")
    phone.locator(".rb-chapters summary").nth(1).tap()
    phone.evaluate("scrollTo(0, 1500)")
    follow(phone, "/")
    phone.wait_for_function("() => scrollY === 0")
    phone.evaluate("history.back()")
    expect(phone.locator(".rb-book")).to_be_visible()
    phone.wait_for_function("() => scrollY === 1500")
    expect(phone.locator(".rb-chapters > details[open]")).to_have_count(1)


def test_back_with_no_connection_shows_the_latest_totals_and_the_draft_once_there_is_one(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    circle.play(game, points=[0, 5])
    table.scala40_round(table.open_sheet(phone, game), "Anna", Bruno=7)
    title = phone.title()
    follow(phone, "/rules")
    phone.context.set_offline(True)
    phone.evaluate("history.back()")
    expect(phone.locator("#toast")).to_contain_text("There is no connection")
    circle.change(game, "PUT", "rounds/1", entry={"points": [0, 9]})
    phone.context.set_offline(False)
    table.expect_totals(phone, 0, 9)
    expect(phone).to_have_title(title)
    table.save(phone, 0, 16)
    phone.evaluate("history.forward()")
    expect(phone.locator("#rb-box")).to_be_visible()


def test_a_page_that_went_while_back_was_waiting_for_a_connection_is_stepped_over(app, phone, circle, game):
    phone.goto("/")
    for href in (f"/games/{game}", "/rules"):
        follow(phone, href)
    phone.context.set_offline(True)
    phone.evaluate("history.back()")
    expect(phone.locator("#toast")).to_contain_text("There is no connection")
    Visitor(app, circle.key).post(f"/games/{game}/delete")
    phone.context.set_offline(False)
    expect(phone).to_have_url("/")
    expect(phone.locator("a[href='/new/scopa']")).to_be_visible()
