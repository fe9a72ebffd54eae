"""A first page comes with only its own scripts and styles, and nobody can tell."""

import pytest
from playwright.sync_api import expect

from companion.rules.games import GAMES
from companion.web.shared.assets import asset_url, minified_script

#: Without a style sheet and with it, in one go, so that no answer of the server can come between.
LOOKS = """async (href) => {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, media: "not all" });
  await new Promise((loaded) => (document.head.appendChild(link).onload = loaded));
  const names = ["display", "width", "height", "margin", "padding", "color", "background", "font", "border"];
  const looks = () => [...document.querySelectorAll("#page *:not(use)")].map((each) => {
    const style = getComputedStyle(each);
    return [each.tagName, each.getAttribute("class"), ...names.map((name) => style.getPropertyValue(name))].join();
  });
  const alone = looks();
  link.media = "all";
  return [alone, looks()];
}"""
PAGES = [
    "/",
    "/learn",
    "/learn/scopa?step=3",
    "/learn/scala40/practice?seed=1&answers=0",
    "/referee",
    "/referee?game=scala40",
    "/referee?game=scopa",
    "/rules?q=7h+8h+9h",
    "/rules/scopa",
]


def test_a_script_loses_its_comments_and_keeps_its_texts():
    assert minified_script(b"// Why.\nsay( `${ a }  and  ${b({})}` );") == b"say(`${ a }  and  ${b({})}`);"


@pytest.mark.parametrize("script", [b"say(`${a ? `one  more` : b}`)", b"say(`${a({}) + `one  more`}`)"])
def test_a_template_inside_another_keeps_its_spaces(script):
    assert minified_script(script) == script


@pytest.mark.parametrize("first", [*PAGES, *GAMES])
def test_a_page_looks_the_same_with_its_kit_as_with_every_style(phone, circle, first):
    phone.goto(f"/games/{circle.start(first, 'Anna', 'Bruno')}" if first in GAMES else first, wait_until="networkidle")
    alone, with_all = phone.evaluate(LOOKS, asset_url("app.css"))
    assert [pair for pair in zip(alone, with_all, strict=True) if pair[0] != pair[1]][-1:] == []


def test_the_comparison_of_looks_sees_a_missing_style(phone):
    phone.goto("/")
    phone.evaluate("document.querySelector('link[rel=stylesheet]').remove()")
    alone, with_all = phone.evaluate(LOOKS, asset_url("app.css"))
    assert alone != with_all


def test_the_next_page_waits_for_its_scripts_and_a_lost_one_is_asked_for_again(phone):
    phone.goto("/")
    phone.route("**/*-rest.js", lambda route: route.abort(), times=1)
    phone.tap("a[href='/referee']")
    expect(phone.locator("#toast")).not_to_be_empty()
    expect(phone.locator(".tiles")).to_be_visible()
    phone.tap("a[href='/referee']")
    phone.locator("a[href*='game=scala40']").first.tap()
    phone.tap("[name=tap][value='7h']")
    expect(phone.locator("button.laid")).to_have_css("display", "flex")
    expect(phone.locator("#morph")).to_be_attached()


def test_back_after_a_reload_fetches_what_the_earlier_page_needs(phone):
    phone.goto("/")
    phone.tap("a[href='/rules']")
    phone.wait_for_url("**/rules")
    phone.reload()
    phone.go_back()
    expect(phone.locator(".tiles")).to_be_visible()
    expect(phone.locator("script[src$='rulebook-rest.js']")).to_be_attached()
