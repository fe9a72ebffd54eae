"""What leaves the phone and comes into it: addresses, files and copies."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_LE
from html import unescape

from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import SMALL, flaws
from tests.support.phone_site import FOLDER, LAUNCH, fetch, follow, forget_games

#: Promises that only a served app can keep.
OF_A_SERVER = "Add other phones|on every phone|gets its link|with the circle’s link|the connection is back"
SHARE_SHEET = """() => {
  window.shared = [];
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => void shared.push([file.name, await file.text()]);
}"""


def test_a_verdict_on_a_hand_and_the_ways_back_to_its_cards_do_not_start_python_again(phone):
    follow(phone, "/referee")
    phone.evaluate("window.sameDocument = true")
    phone.get_by_role("button", name="More questions").tap()
    phone.get_by_role("button", name="May I take the discard?").tap()
    table.tap_cards(phone, "8h 8c 8d Qs 2c")
    for go_back in (phone.get_by_role("button", name="Change the cards").tap, phone.go_back):
        table.tap_cards(phone, "verdict")
        expect(phone.get_by_role("img", name="hidden card")).to_have_count(2, timeout=LAUNCH)
        assert "Qs" not in phone.url
        expect(phone.get_by_role("img", name="queen of spades")).to_have_count(0)
        go_back()
        expect(phone.locator("#dispute .laid")).to_have_count(5, timeout=LAUNCH)
    assert phone.evaluate("window.sameDocument")


def test_a_typed_sentence_is_ruled_on_in_both_languages(phone):
    follow(phone, "/referee")
    for sentence, verdict in (
        ("can I open with three kings and 2 3 4 of hearts", "39, one short"),
        ("posso aprire con tre assi e un tris di 5?", "Opens with 48"),
        ("I have a 7 and there's a 3, a 4 and a 7 on the table, can I take the 3 and 4?", "Illegal capture"),
    ):
        phone.fill("#rb-box", sentence)
        expect(phone.locator("#rb-results")).to_contain_text(verdict, timeout=LAUNCH)


def test_a_deep_link_a_reload_back_and_a_change_of_language_work_offline(phone, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    phone.goto("/rules/scala40#jokers")
    expect(phone.locator("#jokers")).to_be_in_viewport()
    follow(phone, f"/games/{game}")
    phone.tap("#to-menu")
    phone.get_by_role("link", name="Settings").tap()
    phone.get_by_role("button", name="Italiano").tap()
    expect(phone.get_by_role("link", name="Indietro")).to_be_visible(timeout=LAUNCH)
    expect(phone.locator("html")).to_have_attribute("lang", "it")
    phone.go_back()
    expect(phone.get_by_role("link", name="Regolamento")).to_be_visible(timeout=LAUNCH)
    phone.go_back()
    expect(phone.locator("#save")).to_have_text("Salva smazzata 1", timeout=LAUNCH)


def test_the_menu_leads_to_the_result_and_straight_back_to_the_game(phone, circle):
    follow(phone, f"/games/{circle.start('scopa', 'Anna', 'Bruno')}")
    table.from_menu(phone, "Chart, send or print")
    expect(phone.get_by_role("link", name="Send the picture")).to_be_visible()
    phone.get_by_role("link", name="Back to the game").tap()
    table.expect_totals(phone, 0, 0)


def test_every_page_that_links_lead_to_is_drawn_and_none_shows_a_secret_link(phone, circle):
    """This also loads each library, data file and template that is read only when first used."""
    for name in ("scopa", "scala40", "plain"):
        game = circle.start(name, "Anna", "Bruno")
        circle.play(game, points=[3, 1])
        circle.change(game, "POST", "end")
    circle.start("scala40", "Anna", "Bruno")
    waiting, seen = ["", "rules?q=can+I+open+with+K+K+K", "api/v1/openapi.json"], set()
    while waiting:
        status, page = fetch(phone, path := waiting.pop())
        assert (path, status) == (path, 200)
        assert "/open#" not in page, path
        assert path.startswith("api/") or not re.findall(OF_A_SERVER, page), path
        for address in map(unescape, re.findall(r'\b(?:href|src)="(/[^"#]*)', page)):
            assert address.startswith(FOLDER)
            if (shape := re.sub(r"(games|rounds|players|stats)/[\w-]+|=[^&]*", r"\1", address)) not in seen:
                seen.add(shape)
                waiting += [] if "manifest" in address or "/assets/" in address else [address.removeprefix(FOLDER)]
    assert len(seen) > 40


def test_a_copy_is_offered_shared_and_brought_back_on_a_phone_with_no_games(phone, circle, host, tmp_path):
    for each in range(60):
        circle.start("plain", "Nonna Pina", f"Nipote {each % 5}")
        if each == 1:
            assert "Send yourself a copy" not in fetch(phone, "")[1]
    phone.evaluate(SHARE_SHEET)
    follow(phone, "/")
    expect(phone.get_by_text("60 games have not been copied")).to_be_visible()
    assert flaws(phone) == []
    phone.get_by_role("link", name="Send a copy").tap()
    expect(phone.get_by_text("not been copied")).to_have_count(0)
    assert "Send yourself a copy" not in fetch(phone, "")[1]
    [(name, text)] = phone.evaluate("shared")
    assert len(json.loads(text)["games"]) == 60

    phone.set_viewport_size({"width": SMALL[0], "height": SMALL[1]})
    phone.emulate_media(color_scheme="dark")
    forget_games(phone, host)
    phone.get_by_role("link", name="Your games are on this phone").tap()
    expect(phone.get_by_text("There are no games to copy yet")).to_be_visible()
    assert flaws(phone) == []
    phone.get_by_role("link", name="Bring a copy back").tap()
    (tmp_path / name).write_text(text, "utf-8")
    phone.locator("[type=file]").set_input_files(tmp_path / name)
    phone.get_by_role("button", name="Import the games").tap()
    expect(phone.get_by_role("heading", name="60 games added")).to_be_visible(timeout=LAUNCH)
    follow(phone, "/")
    phone.get_by_role("button", name="Not now").tap()
    expect(phone.get_by_text("not been copied")).to_have_count(0)
    assert "Send yourself a copy" not in fetch(phone, "")[1]


def test_a_result_is_saved_as_a_picture_and_a_spreadsheet_and_other_phones_get_a_line(phone, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[11, 4])
    follow(phone, f"/games/{game}/result")
    expect(phone.locator("[data-picture]")).to_have_attribute("src", re.compile("^blob:"))
    for link, start in (("Send the picture", b"\x89PNG"), ("Spreadsheet", (BOM_UTF16_LE, BOM_UTF8))):
        with phone.expect_download() as download:
            phone.get_by_role("link", name=link).first.tap()
        assert download.value.path().read_bytes().startswith(start)
        assert download.value.suggested_filename.startswith("scopa-")
    follow(phone, f"/games/{game}/share/score")
    expect(phone.get_by_text("To show friends a game")).to_be_visible()


def test_a_page_can_call_a_server_elsewhere_and_hears_of_each_write(phone, circle):
    phone.context.route(
        "https://table.test/**", lambda route: route.fulfill(body="hello", headers={"Access-Control-Allow-Origin": "*"})
    )
    assert phone.evaluate("async () => (await fetch('https://table.test/api/v1/export')).text()") == "hello"
    phone.evaluate(
        "void (window.heard = new Promise((done) => document.addEventListener('phone:stored', () => done(true))))"
    )
    circle.start("plain", "Anna", "Bruno")
    assert phone.evaluate("heard")
