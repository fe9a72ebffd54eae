"""A game's menu is short, loses nothing, and shows each link only what it may use."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import SMALL
from tests.support.clients import Visitor


@pytest.fixture
def game(circle):
    return circle.start("scala40", "Anna", "Bruno", "Carla")


def rows(phone, path):
    """The name and address of each row on a page of the menu. A button's address is empty."""
    found = re.findall(r'class="row-link[^"]*"(?: href="([^"]+)")?><svg.*?<span>([^<]+)', phone.get(path).text)
    return {unescape(name): unescape(address) for address, name in found}


def way_back(phone, path):
    return unescape(re.search(r'class="bar-link" href="([^"]+)"', phone.get(path).text)[1])


def test_the_owner_of_a_game_in_play_has_seven_rows(owner, game):
    menu = rows(owner, f"/games/{game}/menu")
    assert list(menu) == ["Players", "House rules", "Give a penalty", "Share", "This game", "Rulebook", "Settings"]
    assert "Add a player" in owner.read(menu["Players"])
    assert {"Show the score", "Add other phones", "Chart, send or print"} <= set(rows(owner, menu["Share"]))
    more = {"All changes", "Best of three or five", "End the game now", "Past games", "Your circle", "Delete this game"}
    assert more | {"Enter the round another way"} <= set(rows(owner, menu["This game"]))


def test_a_game_with_one_way_to_enter_a_round_offers_no_other(owner, circle):
    assert "Enter the round another way" not in rows(owner, f"/games/{circle.start('plain', 'Anna', 'Bruno')}/more")


def test_a_finished_game_has_the_referee_in_place_of_the_penalty(owner, circle, game):
    circle.play(game, points=[0, 5, 9])
    circle.change(game, "POST", "end")
    menu = rows(owner, f"/games/{game}/menu")
    assert list(menu) == ["Players", "House rules", "Share", "This game", "Referee", "Rulebook", "Settings"]
    assert "Correct the day" in rows(owner, menu["This game"])
    assert "Add a player" not in owner.read(menu["Players"])


@pytest.mark.parametrize("role", ["circle", "score", "watch", "read"])
def test_every_row_opens_for_the_link_that_sees_it_and_leads_back(app, circle, game, role):
    key = {"circle": circle.key, "read": circle.read_key()}.get(role) or circle.key_to(role, game)
    phone, waiting, seen = Visitor(app, key), [f"/games/{game}/menu"], set()
    while waiting:
        for name, address in rows(phone, page := waiting.pop()).items():
            seen.add(name)
            if address:
                assert (phone.get(address).status_code, way_back(phone, address)) == (200, page), name
            waiting += [address] if name in ("Share", "This game") else []
    assert ("Delete this game" in seen, "Players" in seen) == (role == "circle", role in ("circle", "score"))


@pytest.mark.parametrize("back", ["https://elsewhere.test/", "//elsewhere.test", "javascript:alert(1)", ""])
def test_the_way_back_never_leaves_the_app(owner, back):
    assert way_back(owner, f"/settings?back={back}") == "/"


def test_the_menu_fits_a_small_screen_and_a_form_keeps_its_way_back(new_phone, circle, game):
    page = table.open_sheet(new_phone(circle.key, language="it", size=SMALL), game)
    page.tap("#to-menu")
    expect(page.get_by_role("link", name="Impostazioni")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Giocatori").tap()
    page.locator(".earlier").nth(1).tap()
    expect(page.locator(".sitter .text").first).to_have_value("Bruno")
    page.get_by_role("link", name="Indietro").tap()
    expect(page).to_have_url(f"/games/{game}/menu")
    page.get_by_role("link", name="Questa partita").tap()
    page.get_by_role("link", name="Torna alla partita").tap()
    table.expect_totals(page, 0, 0, 0)


@pytest.mark.parametrize("text_size", ["100%", "200%"])
def test_the_bars_text_grows_with_the_page_and_its_title_keeps_clear_of_its_links(new_phone, circle, game, text_size):
    page = new_phone(circle.key, language="it", size=SMALL)
    for path in (f"/games/{game}/menu", f"/games/{game}/match?back=/", f"/rules/scala40?sheet={game}&back=/"):
        page.goto(path)
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text_size)
        expect(page.locator(".bar .bar-link").first).to_have_css("font-size", "16px" if text_size == "100%" else "32px")
        back, title, action = (each.bounding_box() for each in page.locator(".bar > *").all())
        is_between = back["x"] + back["width"] <= title["x"] and title["x"] + title["width"] <= action["x"]
        assert is_between or title["y"] >= back["y"] + back["height"] - 4, path
        assert back["x"] + back["width"] <= action["x"], path
