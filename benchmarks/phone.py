"""Measures the phone build in Chromium: its memory, its launch against a stock Pyodide, its saves against a server.

Run: python -m benchmarks.phone [memory] [launch] [saves] [--site DIR] [--launches N] [--games N] [--slowdown 1 4]

Memory is read from /proc, which needs Linux.

Chromium's own CPU throttling leaves workers alone, and the engine is one. So a slowdown stops and continues the
pages' whole processes, every few milliseconds, which needs a Unix. It does not slow the server or the disk.
"""

import argparse
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import tarfile
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from statistics import median
from threading import Event, Thread
from urllib.parse import urljoin

from companion.demo import fill_with_demo
from companion.phone.build import sources
from companion.phone.build.site import build_site, default_cache
from companion.settings import Settings
from companion.store.circles.circles import create_circle
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from tests.support import table
from tests.support.browser import FLAGS, chromium, installed_chromium
from tests.support.phone_site import (
    LAUNCH,
    confirmed,
    file_host,
    follow,
    own_browser,
    pages_are_drawn,
    plant,
    processes,
    release,
    replace_files,
)
from tests.support.processes import Server

NAMES = ("Nonna Pina", "Zio Gennaro", "Maria Grazia", "Maria Teresa")
ROUNDS = 15

#: Each gives milliseconds since the navigation began.
STOCK_PAGE = """<script>
const worker = new Worker("stock.mjs", { type: "module" });
window.started = new Promise((done) => (worker.onmessage = () => done(performance.now())));
</script>"""
STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; (await loadPyodide()).runPython("1"); postMessage(1);'
LAUNCH_TIMES = """addEventListener("DOMContentLoaded", () => {
  if (!window.htmx) return;
  const now = () => performance.now();
  const shown = new Promise((done) => setTimeout(() => requestAnimationFrame(() => setTimeout(() => done(now())))));
  const sheet = document.querySelector("form[data-queued]") && document.querySelector("[data-sheet]").dataset.sheet;
  // Working means that the engine itself has drawn the whole sheet.
  window.times = Promise.all([sheet && shown, fetch(sheet).then((page) => page.text()).then(now)]);
});"""
#: Enters a round and taps Save at the moment that `LAUNCH_TIMES` counts the sheet as shown.
TAP_AT_ONCE = """addEventListener("DOMContentLoaded", () => setTimeout(() => requestAnimationFrame(() => {
  document.getElementById("mode-points").click();
  for (const field of document.querySelectorAll("form[data-queued] [name^=points]")) {
    field.value = 1;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  document.getElementById("save").click();
})));"""
#: Types a round of points and saves it. Gives the time to its sums, and then to its line on the sheet.
ROUND = """async (points) => {
  const until = (isSo) => new Promise((done) => {
    const began = performance.now();
    const watcher = new MutationObserver(() => isSo() && (watcher.disconnect(), done(performance.now() - began)));
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  const rest = () => new Promise((done) => setTimeout(done, 600));
  const form = document.querySelector("form[data-queued]");
  const fields = [...form.querySelectorAll("[name^=points]")];
  await rest();
  fields.forEach((field) => (field.value = points));
  const previewed = until(() => !form.classList.contains("stale"));
  fields[0].dispatchEvent(new Event("input", { bubbles: true }));
  const preview = await previewed;
  const lines = () => document.querySelectorAll(".ledger a").length;
  const before = lines();
  const saved = until(() => lines() > before);
  document.getElementById("save").click();
  return [preview, await saved];
}"""
#: Added to the page's script. It starts a game, saves three rounds, rests, has the engine report, and reloads.
PLAY_ALONE = f"""
companion.phone.ready.then(async () => {{
  const rest = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
  const found = async (selector) => document.querySelector(selector) || rest(0.1).then(() => found(selector));
  await found("#page:not(.starting)");
  if (!document.querySelector("[data-sheet]")) {{
    await companion.phone.goTo(`${{companion.phone.site}}new/scala40`);
    document.querySelectorAll("[name=name]").forEach((field, seat) => (field.value = {list(NAMES)}[seat] || ""));
    (await found(".pinned .go")).form.requestSubmit();
    (await found("#mode-points")).click();
    for (const points of [1, 2, 3]) await ({ROUND})(points);
  }}
  await rest(5);
  phoneEngine.postMessage({{ report: true }});
  await rest(1);
  location.reload();
}});"""
#: Added to the engine. It tells the file host the bytes of WebAssembly's memory, and of the files that Python sees.
REPORT = """
addEventListener("message", ({ data }) => {
  if (!data.report) return;
  const buffers = new Set();
  const walk = ({ contents: held }) =>
    held?.buffer ? buffers.add(held.buffer) : Object.values(held || {}).forEach(walk);
  walk(python.FS.root);
  const files = [...buffers].reduce((sum, buffer) => sum + buffer.byteLength, 0);
  fetch(`/settled/${python._module.HEAPU8.length}/${files}`);
});"""
#: Takes the place of static/phone/snapshot.mjs, to show what the snapshot saves.
NO_SNAPSHOT = b"""export { startPython as startAfresh } from "./python.mjs";
export const snapshotOf = () => new Uint8Array();
export const startFromSnapshot = () => Promise.reject("There is no snapshot.");"""
#: Seconds between two readings of the memory.
SAMPLING = 0.01


@contextmanager
def slowed(page, times):
    """Slow the page's processes by a factor. A page that goes to another site gets one that is not slowed."""
    stop, renderers = Event(), [process for kind, process in processes(page) if kind == "renderer"]

    def throttle():
        while times > 1 and not stop.is_set():
            for sign, seconds in ((signal.SIGSTOP, 0.002 * (times - 1)), (signal.SIGCONT, 0.002)):
                for process in renderers:
                    with suppress(ProcessLookupError):
                        os.kill(process, sign)
                time.sleep(seconds)

    (thread := Thread(target=throttle)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


@cache
def record_book(games):
    """Return the bytes of a database that holds this many games, and its circle's key."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        database = Database(Settings(folder).sqlite)
        migrate(database)
        with database.writing() as session:
            link = create_circle(session)
        fill_with_demo(database, link.circle_id, games)
        database.close()
        with closing(sqlite3.connect(folder / "companion.db")) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
        return (folder / "companion.db").read_bytes(), link.key


def sit_down(page, go):
    """Start a game of Scala 40 and open its form for points. `go` takes the page to a path."""
    go("/new/scala40")
    table.type_names(page, *NAMES)
    page.locator(".pinned .go").tap()
    page.locator("#mode-points").dispatch_event("click")


def say(what, ours, theirs, target=None):
    limit = f" (at most {target})" if target else ""
    print(f"  {what:<48}{ours:6.0f} ms against {theirs:6.0f} ms = {ours / theirs:.2f}{limit}", flush=True)


def descendants(process):
    with suppress(OSError):
        for child in map(int, Path(f"/proc/{process}/task/{process}/children").read_text().split()):
            yield child
            yield from descendants(child)


def page_megabytes(browser_process):
    """The memory of a browser's largest page process, but for the program's own files, which all pages share."""
    sizes = [0]
    for process in descendants(browser_process):
        with suppress(OSError):
            if b"--type=renderer" in Path(f"/proc/{process}/cmdline").read_bytes():
                status = Path(f"/proc/{process}/status").read_text()
                sizes.append(sum(map(int, re.findall(r"(?:RssAnon|RssShmem|VmSwap):\s+(\d+)", status))) * 1024 / 1e6)
    return max(sizes)


@contextmanager
def unwatched_browser(browser, profile, address):
    """Yield the process id of a Chromium that Playwright does not drive.

    A page that Playwright watches also holds Playwright's scripts and a copy of every response.
    """
    program = installed_chromium() or browser.browser_type.executable_path
    flags = ["--headless", "--no-sandbox", "--no-first-run", "--disable-background-networking", "--window-size=390,664"]
    command = [program, *flags, *FLAGS, f"--user-data-dir={profile}", address]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process.pid
        finally:
            process.terminate()


def report_memory(what, host, browser_process):
    """Read the page's memory until the page says that it has settled, and print the peak and the last reading."""
    readings, asked_before, deadline = [], len(host.asked), time.monotonic() + LAUNCH / 1000
    while not (reports := [path for path in host.asked[asked_before:] if path.startswith("/settled/")]):
        assert time.monotonic() < deadline, "the page did not finish its game"
        readings.append(page_megabytes(browser_process))
        time.sleep(SAMPLING)
    heap, files = (int(size) / 1e6 for size in reports[0].split("/")[2:])
    print(f"  {what:<34}{max(readings):6.0f}{readings[-1]:9.0f}{heap:15.0f}{files:7.0f}", flush=True)


def measure_memory(browser, host, work, options):
    """Launch the app and play three rounds. Each launch but the reload has a new browser, as it has on a phone."""
    print(f"The page's whole process, in MB (at most 250):\n  {'':<34}  peak  settled  Python's heap  files")
    release(host, phone_js=PLAY_ALONE.encode(), engine_mjs=REPORT.encode())
    launched = partial(unwatched_browser, browser, work / "profile", host.address)
    with launched() as process:
        report_memory("The first launch", host, process)
    fetched = [file for path in set(host.asked) if (file := host.root / path[1:]).is_file()]
    with launched() as process:
        report_memory("A later launch", host, process)
        report_memory("A reload", host, process)
    with own_browser(browser, work / "profile", host.address) as page:
        page.goto("/")
        stored = page.evaluate("navigator.storage.estimate()")["usage"]
        page.evaluate("phoneEngine.terminate()")
        plant(page, *record_book(options.games))
    with launched() as process:
        report_memory(f"A later launch with {options.games} games", host, process)
    print(f"First download: {sum(file.stat().st_size for file in fetched) / 1e6:.1f} MB (at most 12)")
    print(f"Storage used: {stored / 1e6:.0f} MB")


def measure_launches(browser, host, work, options):
    """Launch a stock Pyodide, the app, and the app without its snapshot in turns, so that a busy machine slows all."""
    stock, plain = host.folder.with_name("stock"), host.folder.with_name("plain")
    with tarfile.open(sources.runtime(default_cache())) as archive:
        archive.extractall(work, filter="data")
    (work / "package").rename(stock)
    for name, text in {"index.html": STOCK_PAGE, "stock.mjs": STOCK_WORKER, "empty.html": ""}.items():
        (stock / name).write_text(text)
    shutil.copytree(host.folder, plain)
    replace_files(plain, {"snapshot.mjs": NO_SNAPSHOT})

    def address(folder, page=""):
        return urljoin(host.address, f"../{folder.name}/{page}")

    def leave():
        """Go to an empty page, so that nothing is timed while the last page is being cleared away."""
        page.launch(address(stock, "empty.html"))
        page.wait_for_timeout(500)

    def launch(folder, slowdown):
        with slowed(page, slowdown):
            page.launch(address(folder, "?resume"))
            shown, working = page.evaluate("times")
        assert shown, "the launch did not open on the last sheet"
        pages_are_drawn(page)
        leave()
        return shown, working

    with own_browser(browser, work / "launches", host.address) as page:
        page.add_init_script(LAUNCH_TIMES)
        for folder in (host.folder, plain):
            page.goto(address(folder))
            sit_down(page, partial(follow, page))
            pages_are_drawn(page)
        leave()
        for slowdown in options.slowdown:
            turns = []
            for _ in range(options.launches):
                with slowed(page, slowdown):
                    page.launch(address(stock))
                    started = page.evaluate("started")
                leave()
                turns.append((started, *launch(host.folder, slowdown), launch(plain, slowdown)[1]))
            started, shown, working, without = map(median, zip(*turns, strict=True))
            print(f"Launches with the CPU slowed {slowdown} times, medians:")
            say("To the last sheet, against stock", shown, started, 0.15)
            say("To a working app, against stock", working, started, 1.0)
            say("To a working app, against one with no snapshot", working, without, 0.8)
        page.add_init_script(TAP_AT_ONCE)
        page.launch(address(host.folder, "?resume"))
        confirmed(page, 1)
        print("A round that was tapped in as soon as the sheet showed was saved.")


def measure_saves(browser, host, work, options):
    """Enter rounds in turns in the served app, in an empty phone and in a phone with many games."""
    with ExitStack() as stack:
        server = stack.enter_context(Server(work / "data")).address + "/"
        addresses = {"served": server, "empty": host.address, "full": host.address}
        pages = {name: stack.enter_context(own_browser(browser, work / name, at)) for name, at in addresses.items()}
        served, empty, full = pages.values()
        empty.goto("/")
        full.goto("/")
        plant(full, *record_book(options.games))
        full.reload()
        for slowdown in options.slowdown:
            sit_down(served, lambda path: served.launch(server + path[1:]))
            for page in (empty, full):
                sit_down(page, partial(follow, page))
            previews, saves = defaultdict(list), defaultdict(list)
            for number in range(ROUNDS):
                for name, page in pages.items():
                    with slowed(page, slowdown):
                        preview, save = page.evaluate(ROUND, 1 + number % 2)
                    previews[name].append(preview)
                    saves[name].append(save)
            print(f"Rounds with the CPU slowed {slowdown} times, medians:")
            say("Tap to preview, against the served app", median(previews["empty"]), median(previews["served"]), 2)
            say("Save to new sheet, against the served app", median(saves["empty"]), median(saves["served"]), 2)
            say(f"Save with {options.games} games, against none", median(saves["full"]), median(saves["empty"]), 1.5)


MEASURES = {"memory": measure_memory, "launch": measure_launches, "saves": measure_saves}


def main(options, work):
    site = options.site or work / "site"
    if not options.site:
        build_site(site)
    with chromium() as browser:
        for name in options.measures or MEASURES:
            with file_host(site, work / name / "www") as host:
                MEASURES[name](browser, host, work / name, options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="|".join(MEASURES))
    parser.add_argument("--site", type=Path)
    parser.add_argument("--launches", type=int, default=5)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--slowdown", type=int, nargs="+", default=[1, 4])
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), Path(folder))
