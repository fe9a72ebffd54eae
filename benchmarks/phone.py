"""The phone build against a stock Pyodide and against the served app, in one Chromium and in turns.

Run: python -m benchmarks.phone [--site DIR] [--launches N] [--games N] [--slowdown 1 4]

Chromium's own CPU throttling leaves workers alone, and the engine is one. So a slowdown stops and continues the
pages' whole processes, every few milliseconds, which needs a Unix. It does not slow the server or the disk.
"""

import argparse
import os
import re
import signal
import sqlite3
import tarfile
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from statistics import median
from threading import Event, Thread

from companion.demo import fill_with_demo
from companion.phone.build import sources
from companion.phone.build.site import build_site, default_cache
from companion.settings import Settings
from companion.store.circles.circles import create_circle
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from tests.support import table
from tests.support.browser import chromium
from tests.support.phone_site import LAUNCH, file_host, follow, own_browser, pages_are_drawn, plant, processes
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
MEMORY = """async () => {
  const { python } = await import(location.href);
  const buffers = new Set([python._module.HEAPU8.buffer]);
  const walk = ({ contents: held }) =>
    held?.buffer ? buffers.add(held.buffer) : Object.values(held || {}).forEach(walk);
  walk(python.FS.root);
  return [...buffers].reduce((sum, buffer) => sum + buffer.byteLength, 0);
}"""


@contextmanager
def slowed(page, times):
    """For the processes that the browser has now, so the page must stay on its site."""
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


def record_book(folder, games):
    """The bytes of a database with so many games, and its key."""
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
    go("/new/scala40")
    table.type_names(page, *NAMES)
    page.locator(".pinned .go").tap()
    page.locator("#mode-points").dispatch_event("click")


def launches(page, host, count, slowdown):
    times = defaultdict(list)
    for _ in range(count):
        with slowed(page, slowdown):
            page.launch(host.address.replace("cards/", "stock/"))
            times["stock"].append(page.evaluate("started"))
            # An empty page, so that neither is timed while the other is being cleared away.
            page.launch(host.address.replace("cards/", "stock/empty.html"))
            page.wait_for_timeout(500)
            page.launch(f"{host.address}?resume")
            shown, working = page.evaluate("times")
            assert shown, "the launch did not open on the last sheet"
            times["shown"].append(shown)
            times["working"].append(working)
        pages_are_drawn(page)
        page.launch(host.address.replace("cards/", "stock/empty.html"))
        page.wait_for_timeout(500)
    return {name: median(each) for name, each in times.items()}


def rounds(pages, slowdown):
    times = defaultdict(list)
    for number in range(ROUNDS):
        for name, page in pages.items():
            with slowed(page, slowdown):
                preview, save = page.evaluate(ROUND, 1 + number % 2)
            times[name, "preview"].append(preview)
            times[name, "save"].append(save)
    return {name: median(each) for name, each in times.items()}


def memory(page):
    """Of the engine in MB: WebAssembly's heap and the files that it holds. Then, on Linux, of the page's process."""
    engine = page.workers[-1].evaluate(MEMORY) / 1e6
    sizes = [0]
    for kind, process in processes(page):
        with suppress(OSError):
            if kind == "renderer":
                sizes.append(int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1e3)
    return engine, max(sizes)


def say(what, ours, theirs, target):
    print(f"  {what:<44}{ours:8.0f} ms against {theirs:6.0f} ms = {ours / theirs:.2f} (at most {target})", flush=True)


def main(options, work, stack):
    site = options.site or work / "site"
    if not options.site:
        build_site(site)
    host = stack.enter_context(file_host(site, work / "www"))
    stock = host.folder.with_name("stock")
    with tarfile.open(sources.runtime(default_cache())) as archive:
        archive.extractall(work, filter="data")
    (work / "package").rename(stock)
    for name, text in {"index.html": STOCK_PAGE, "stock.mjs": STOCK_WORKER, "empty.html": ""}.items():
        (stock / name).write_text(text)

    browser = stack.enter_context(chromium())
    server = stack.enter_context(Server(work / "data")).address + "/"
    pages = {
        name: stack.enter_context(own_browser(browser, work / name, server if name == "served" else host.address))
        for name in ("served", "empty", "full")
    }
    for page in pages.values():
        page.set_default_timeout(LAUNCH)
    empty, full = pages["empty"], pages["full"]
    empty.add_init_script(LAUNCH_TIMES)
    empty.goto("/")
    fetched = [file for path in set(host.asked) if (file := host.root / path[1:]).is_file()]
    print(f"First download: {sum(file.stat().st_size for file in fetched) / 1e6:.1f} MB (at most 12)")
    full.goto("/")
    (work / "book").mkdir()
    plant(full, *record_book(work / "book", options.games))
    full.reload()

    for slowdown in options.slowdown:
        print(f"With the CPU slowed {slowdown} times, medians:")
        sit_down(pages["served"], lambda path: pages["served"].launch(server + path[1:]))
        sit_down(empty, lambda path: follow(empty, path))
        sit_down(full, lambda path: follow(full, path))
        took = rounds(pages, slowdown)
        say("Tap to preview, against the served app", took["empty", "preview"], took["served", "preview"], 2)
        say("Save to new sheet, against the served app", took["empty", "save"], took["served", "save"], 2)
        say(f"Save with {options.games} games, against none", took["full", "save"], took["empty", "save"], 1.5)
        pages_are_drawn(empty)
        took = launches(empty, host, options.launches, slowdown)
        say("Launch to a working app, against stock", took["working"], took["stock"], 0.7)
        say("Launch to the last sheet, against stock", took["shown"], took["stock"], 0.15)
        empty.goto("/")
    for name, page in (("no", empty), (options.games, full)):
        print("Memory with {} games: engine {:.0f} MB (at most 150), whole page {:.0f} MB".format(name, *memory(page)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path)
    parser.add_argument("--launches", type=int, default=5)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--slowdown", type=int, nargs="+", default=[1, 4])
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        main(parser.parse_args(), Path(folder), opened)
