"""The phone build on a plain file host, and phones that have installed it."""

import gzip
import json
import shutil
from base64 import b64encode
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Thread

from playwright.sync_api import Error, expect

from companion.phone.build.site import publish, write_parts
from tests.support import table
from tests.support.browser import FLAGS, lightest_chromium
from tests.support.clients import Circle

FOLDER = "/friends/cards/"
#: Milliseconds to wait for a launch, which on a busy machine takes far longer than a tap.
LAUNCH = 120_000


class _Files(SimpleHTTPRequestHandler):
    def parse_request(self):
        """A host that is stopped hangs up without an answer."""
        is_readable = super().parse_request()
        if not self.server.host.is_running:
            self.close_connection = True
        return is_readable and self.server.host.is_running

    def do_GET(self):
        self.server.host.asked.append(self.path)
        if self.server.host.refuses(self.path):
            self.close_connection = True
        else:
            super().do_GET()

    def do_POST(self):
        """Answer as a host might that accepts every address and sends a policy of its own."""
        self.server.host.asked.append(f"POST {self.path}")
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.send_response(200)
        self.send_header("Content-Security-Policy", "default-src 'self'")
        self.end_headers()

    def log_message(self, *_):
        pass


class FileHost:
    """Serves a copy of a site under a sub-path, with no header of its own.

    `asked` lists the paths that were requested, and `refuses` chooses those to hang up on. The port is held while the
    host is stopped, because a browser's storage belongs to the address.
    """

    def __init__(self, site, root):
        self.site, self.root, self.folder = site, root, root / FOLDER.strip("/")
        self.reset()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=root))
        self.server.host, self.port = self, self.server.server_port
        self.address = f"http://127.0.0.1:{self.port}{FOLDER}"
        Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def reset(self):
        """Serve the site as it was built, and forget every request."""
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(self.site, self.folder)
        self.asked, self.refuses, self.is_running = [], lambda path: False, True

    def start(self):
        self.is_running = True

    def stop(self):
        self.is_running = False


@contextmanager
def file_host(site, root):
    host = FileHost(site, root)
    try:
        yield host
    finally:
        host.server.shutdown()
        host.server.server_close()


#: Run outside the app's folder. If the phone has had an update, the site's first page will install the build again.
_FORGET_UPDATES = """async ([site, id]) => {
  const cache = await caches.open(`companion:${new URL(site).pathname}`);
  const drop = (role) => cache.delete(`${site}kept/build/${role}`);
  await Promise.all(["next", "previous", "failed"].map(drop));
  const current = await cache.match(`${site}kept/build/current`);
  if ((await current?.json())?.id !== id) await drop("current");
}"""


@contextmanager
def launched_without_games(context, host):
    """Launch the app in a new page of a browser context, and stop the host.

    Whatever an earlier test left is cleared, but for the build's files and its snapshot, so only a context's first
    test pays for a first launch. A script error or a breach of the content security policy fails the test.
    """
    page, faults = in_folder(context.new_page(), host.address), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    try:
        forget_games(page, host)
        yield page
    finally:
        for each in context.pages:
            each.close()
        context.set_offline(False)
        context.unroute_all()
    assert not faults


def forget_games(page, host):
    """Make the page that of a phone which has the app and has never played, open on Home with the host stopped."""
    origin = f"http://127.0.0.1:{host.port}"
    host.start()
    page.launch(origin)
    cleared = {"origin": origin, "storageTypes": "indexeddb,local_storage"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    page.evaluate(_FORGET_UPDATES, [host.address, json.loads((host.site / "build.json").read_text())["id"]])
    page.goto("/")
    host.stop()
    host.asked.clear()


def enter(page, *points):
    """Type a round on the plain sheet and tap Save."""
    table.plain_round(page, *points)
    page.tap("#save")


def confirmed(page, rounds):
    """Wait until the sheet lists this many rounds. It lists only those that the engine has stored."""
    expect(page.locator(".ledger a")).to_have_count(rounds, timeout=LAUNCH)


@contextmanager
def own_browser(browser, profile, address):
    """A page in a Chromium of its own, whose storage is on disk and so outlasts it."""
    context = browser.browser_type.launch_persistent_context(
        profile,
        executable_path=lightest_chromium(),
        args=FLAGS,
        has_touch=True,
        viewport={"width": 390, "height": 664},
    )
    context.set_default_timeout(LAUNCH)
    try:
        yield in_folder(context.pages[0], address)
    finally:
        # A test may have killed it.
        with suppress(Error):
            context.close()


def processes(page):
    """The kind and the id of each process of the page's browser."""
    session = page.context.browser.new_browser_cdp_session()
    return [(each["type"], each["id"]) for each in session.send("SystemInfo.getProcessInfo")["processInfo"]]


def replace_files(folder, files):
    """Publish a build that is the one in a site's folder, but for these files."""
    listing = json.loads((folder / "build.json").read_text())["files"]
    publish(folder, listing | write_parts(folder, files))


def release(host, **endings):
    """Publish a build in which bytes are added to the end of some files, and start the host. `phone_js` is phone.js."""
    listing, files = json.loads((host.folder / "build.json").read_text())["files"], {}
    for key, ending in endings.items():
        name = key.replace("_", ".")
        parts = (host.folder / f"parts/{digest}.bin" for digest, _size in listing[name]["parts"])
        files[name] = b"".join(gzip.decompress(part.read_bytes()) for part in parts) + ending
    replace_files(host.folder, files)
    host.start()


def started(page):
    """Waits until the engine answers and the page is the app's own."""
    # `expect` would look only once a second by the time that Python has started.
    page.wait_for_function("() => document.querySelector('#page:not(.starting)')", polling=50, timeout=LAUNCH)
    page.evaluate("companion.phone.ready")
    return page


def update(page):
    """Launch the app, so that it finds the build which the host now offers, and update to that build."""
    page.goto("/")
    with page.expect_navigation(timeout=LAUNCH):
        page.get_by_role("button", name="Update now").tap(timeout=LAUNCH)
    started(page)


def in_folder(page, address):
    """Makes `page.goto("/rules")` and `page.reload()` launch the app in its folder, and wait for it."""
    page.launch, reload = page.goto, page.reload
    page.goto = lambda path: (page.launch(address + path[1:] if path[0] == "/" else path), started(page))[0]
    page.reload = lambda: (reload(), started(page))[0]
    return page


def follow(page, path):
    """Goes to one of the app's paths as a link in the page would."""
    script = """([path, patience]) => new Promise((done, fail) => {
      setTimeout(() => fail(new Error(`No page came for ${path}`)), patience);
      const link = Object.assign(document.createElement("a"), { href: companion.phone.folder + path });
      document.body.append(link);
      htmx.process(link);
      addEventListener("htmx:afterSettle", ({ detail }) => detail.target === document.body && done());
      link.click();
    })"""
    page.evaluate(script, [path, LAUNCH])


def fetch(page, path, method="GET", body=None, headers=None):
    """The status and the text of a request that a script of the page makes."""
    script = """async ([path, request]) => {
      const response = await fetch(companion.phone.site + path, request);
      return [response.status, await response.text()];
    }"""
    return page.evaluate(script, [path, {"method": method, "body": body, "headers": headers or {}}])


class _Answer:
    def __init__(self, status, text):
        self.status_code, self.json = status, json.loads(text)


class PhoneCircle(Circle):
    """A new circle in the phone, through the API that its pages can fetch. The phone is given its key."""

    def __init__(self, page):
        self.page, self._tokens = page, count()
        self.key = json.loads(fetch(page, "api/v1/circles", "POST")[1])["key"]
        fetch(page, "open", "POST", f"key={self.key}", {"Content-Type": "application/x-www-form-urlencoded"})

    def call(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        return _Answer(*fetch(self.page, f"api/v1/{path}", method, None if body is None else json.dumps(body), headers))


def pages_are_drawn(page):
    """Waits until the engine has kept the open sheet, as it stands, for the next launch."""
    script = """async () => {
      const done = (request) => new Promise((got) => (request.onsuccess = () => got(request.result)));
      const database = await done(indexedDB.open(`companion:${companion.phone.folder}`));
      for (;;) {
        const state = database.transaction("state").objectStore("state");
        const [head, drawn] = await Promise.all([done(state.get("head")), done(state.get("pages"))]);
        if (drawn?.revision === head.revision && drawn.resume === location.pathname) return database.close();
        await new Promise((next) => setTimeout(next, 50));
      }
    }"""
    page.evaluate(script)


def plant(page, database, key):
    """Puts the bytes of a database where the phone keeps its own, with a key to it."""
    script = """async ([encoded, key]) => {
      const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
      const { Store } = await import(`${companion.phone.site}assets/any/store.mjs`);
      const writing = await new Store(`companion:${companion.phone.folder}`).transaction("readwrite");
      const blocks = writing.objectStore("blocks");
      blocks.clear();
      for (let at = 0; at < bytes.length; at += 4096) blocks.put(bytes.slice(at, at + 4096), at / 4096);
      const head = { revision: 1000, size: bytes.length, cookies: { companion_keys: key } };
      writing.objectStore("state").put(head, "head");
      await new Promise((done) => (writing.oncomplete = done));
    }"""
    page.evaluate(script, [b64encode(database).decode(), key])
