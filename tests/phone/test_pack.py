"""The phone build asks for the pack once, as a server does."""

from playwright.sync_api import expect


def test_the_answer_outlasts_the_app_being_closed(phone):
    phone.goto("/rules/scopa")
    phone.get_by_role("button", name="Poker cards").tap()
    expect(phone.locator(".pack-question")).to_have_count(0)
    phone.goto("/rules/scopa")
    phone.get_by_role("heading", name="Scoring and winning").tap()
    expect(phone.get_by_role("img", name="7 of diamonds").first).to_be_visible()
    expect(phone.locator(".pack-question")).to_have_count(0)
