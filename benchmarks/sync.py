"""Times a phone's first sync with an HTTPS server on loopback, and the Saves that are made meanwhile.

Run: python -m benchmarks.sync [--site DIR] [--games N]
"""

import argparse
import logging
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.phone import ROUND, record_book, sit_down
from benchmarks.tables import heading, row
from companion.demo import fill_with_demo
from companion.phone.build.site import build_site
from companion.settings import Settings
from companion.web import create_app
from tests.support.browser import chromium, serving_https
from tests.support.clients import Circle
from tests.support.phone_site import LAUNCH, file_host, follow, own_browser, plant

#: Notes how long the engine takes over each request of the syncing, which is the longest that a Save can wait.
WATCH = """() => {
  window.steps = [];
  new PerformanceObserver((list) => {
    for (const { name, duration } of list.getEntries()) if (name.includes("/phone/tie/")) steps.push(duration);
  }).observe({ type: "resource" });
}"""
IDLE_TURNS = 5
SAVES_AT_REST = 9


def tie(page: Page, link: str) -> None:
    """Tie the phone to the circle that `link` opens, as a person would."""
    follow(page, "/phone/tie")
    page.locator("[name=link]").fill(link)
    page.get_by_role("button", name="Check this link").tap()
    page.get_by_role("button", name="Join the two circles").tap()
    page.locator(".sync-title").wait_for()


def is_synced(page: Page) -> bool:
    return "Everything is sent" in (page.locator("[data-sync-line]").text_content() or "")


def idle_turn(page: Page) -> float:
    """The engine's time for one exchange in which nothing has changed, in milliseconds."""
    page.evaluate("steps = []; dispatchEvent(new Event('online'))")
    page.wait_for_timeout(1500)
    return sum(page.evaluate("steps"))


def say(what: str, times: list[float]) -> None:
    row(what, f"{median(times):.0f}", f"{max(times):.0f}")


def main(options: argparse.Namespace, work: Path, stack: ExitStack) -> None:
    site = options.site or work / "site"
    if not options.site:
        build_site(site)
    host = stack.enter_context(file_host(site, work / "www"))
    server = Circle(app := create_app(Settings(work / "data")))
    fill_with_demo(server.database, server.id, options.games, seed=1)
    address = stack.enter_context(serving_https(app))
    page = stack.enter_context(own_browser(stack.enter_context(chromium()), work / "profile", host.address))
    page.set_default_timeout(LAUNCH)
    page.goto("/")
    plant(page, *record_book(options.games))
    page.reload()
    sit_down(page, lambda path: follow(page, path))
    sheet = page.url.removeprefix(host.address[:-1])
    heading("Work", "Median, ms", "Worst, ms")
    say("A Save before tying", [page.evaluate(ROUND, 1)[1] for _ in range(SAVES_AT_REST)])

    page.evaluate(WATCH)
    tie(page, f"{address}/open#{server.key}")
    began, saves = time.monotonic(), []
    follow(page, sheet)
    page.locator("#mode-points").dispatch_event("click")
    while not is_synced(page):
        saves.append(page.evaluate(ROUND, 1)[1])
        page.wait_for_timeout(500)
    took = time.monotonic() - began
    say("A Save during the first sync", saves)
    say("One step of the first sync in the engine, which a Save could wait for", page.evaluate("steps"))
    say("The engine's time for an idle exchange afterwards", [idle_turn(page) for _ in range(IDLE_TURNS)])
    say("A Save afterwards", [page.evaluate(ROUND, 1)[1] for _ in range(SAVES_AT_REST)])
    print(f"\nThe first sync, of {options.games} games each way, took {took:.0f} s.")


if __name__ == "__main__":
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path)
    parser.add_argument("--games", type=int, default=400)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        main(parser.parse_args(), Path(folder), opened)
