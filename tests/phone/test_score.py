"""Show the score in the phone build: the page stands alone, and the game passes from phone to phone."""

import json

from playwright.sync_api import expect

from companion.phone.build.site import publish
from tests.score.games import SENT
from tests.support.phone_site import LAUNCH, confirmed, enter, follow, in_folder, started

PAGE = f"parts/score.html#{SENT['for_a_chat']}"


def link_shown(page, game):
    follow(page, f"/games/{game}/menu")
    page.get_by_role("link", name="Show the score").tap()
    return page.locator("[data-copy]").get_attribute("data-copy")


def keep_score(page, said):
    """Tap Keep score on this phone, wait for the sheet, and give the game's id."""
    page.get_by_role("link", name="Keep score on this phone").tap()
    expect(page.locator(".flash")).to_contain_text(said, timeout=LAUNCH)
    return started(page).url.rpartition("/")[2]


def test_the_page_is_under_50_kb_and_fetches_no_engine(phones, host):
    page, asked = phones.open(language="it-CH"), []
    # The host also hears other tests' phones, which check for a new service worker in their own time.
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(host.address + PAGE, wait_until="networkidle")
    expect(page.locator("header p")).to_have_text("limite 121 · dopo la smazzata 3")
    files = {url.removeprefix(host.address).partition("#")[0] for url in asked} | {"icon.svg"}
    assert files == {"parts/score.html", "parts/score.css", "parts/score.js", "icon.svg"}
    assert sum((host.folder / name).stat().st_size for name in files) < 50_000
    stored = "Promise.all([navigator.serviceWorker.getRegistrations(), caches.keys(), indexedDB.databases()])"
    assert page.evaluate(stored) == [[], [], []]


def test_a_battery_dies_a_friend_installs_the_app_and_the_game_comes_back(phone, circle, phones, host):
    game = circle.start("plain", "Anna", "Bruno")
    circle.play(game, points=[0, 30])
    link = link_shown(phone, game)
    assert link.startswith(f"{host.address}parts/score.html#")
    expect(phone.get_by_text("no other phone can open the link")).to_be_visible()

    host.start()
    friend = phones.open()
    friend.goto(link)
    copy = keep_score(friend, "your own copy")
    enter(friend, 7, 0)
    confirmed(friend, 2)
    back = link_shown(friend, copy)

    # The first phone has the app, so it needs no signal, and it starts no engine until it is asked to.
    host.stop()
    phone.launch(back)
    expect(phone.locator(".shown-board b")).to_have_text(["7", "30"])
    assert phone.workers == []
    assert keep_score(phone, "up to date") == game
    assert circle.sheet(game)["totals"] == [7, 30]


def test_a_build_from_before_the_page_is_updated_before_it_takes_the_game(phones, host):
    whole = (host.folder / "build.json").read_text()
    listing = json.loads(whole)["files"]
    publish(host.folder, {name: file for name, file in listing.items() if not name.startswith("score.")})
    page = in_folder(phones.open(), host.address)
    page.goto("/")
    page.launch("about:blank")
    host.reset()
    page.launch(host.address + PAGE)
    host.stop()
    page.get_by_role("link", name="Keep score on this phone").tap()
    expect(page.get_by_role("alert")).to_contain_text("needs an update first")
    other_tab = in_folder(page.context.new_page(), host.address)
    other_tab.goto("/")
    host.start()
    page.get_by_role("link", name="Keep score on this phone").tap()
    expect(page.get_by_role("alert")).to_contain_text("Close it wherever it is open")
    other_tab.close()
    page.evaluate("(site) => navigator.locks.request(`${site} open`, () => {})", host.address)
    keep_score(page, "your own copy")
    assert page.evaluate("buildsIn(companion.phone.site).get('current')")["id"] == json.loads(whole)["id"]
