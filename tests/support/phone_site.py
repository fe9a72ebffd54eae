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

from companion.phone.build.site import publish
from tests.support.browser import FLAGS, installed_chromium
from tests.support.clients import Circle

FOLDER = "/friends/cards/"
#: For a launch, which on a busy machine takes far longer than a tap.
LAUNCH = 120_000


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.refuses(self.path):
            self.close_connection = True
        else:
            super().do_GET()

    def do_POST(self):
        """As a host might that answers every address, and has a policy of its own."""
        self.server.asked.append(f"POST {self.path}")
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.send_response(200)
        self.send_header("Content-Security-Policy", "default-src 'self'")
        self.end_headers()

    def log_message(self, *_):
        pass


class FileHost:
    """Serves a copy of a site under a sub-path, with no header of its own. It can be stopped and started again."""

    def __init__(self, site, root):
        self.root, self.folder, self.port = root, root / FOLDER.strip("/"), 0
        shutil.copytree(site, self.folder)
        self.asked, self.refuses, self.server = [], lambda path: False, None
        self.start()

    def start(self):
        if self.server:
            return
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Files, directory=self.root))
        self.server.asked, self.server.refuses = self.asked, lambda path: self.refuses(path)
        self.port = self.server.server_port
        self.address = f"http://127.0.0.1:{self.port}{FOLDER}"
        Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None


@contextmanager
def file_host(site, root):
    host = FileHost(site, root)
    try:
        yield host
    finally:
        host.stop()


def enter(page, *points):
    for field, value in zip(page.locator("form.round [name^=points]:visible").all(), points, strict=True):
        field.fill(str(value))
    page.tap("#save")


def confirmed(page, rounds):
    """The ledger lists only rounds that the engine has answered for."""
    expect(page.locator(".ledger a")).to_have_count(rounds, timeout=LAUNCH)


@contextmanager
def own_browser(browser, profile, address):
    """A page in a Chromium of its own, whose storage is on disk and so outlasts it."""
    context = browser.browser_type.launch_persistent_context(
        profile,
        executable_path=installed_chromium(),
        args=FLAGS,
        has_touch=True,
        viewport={"width": 390, "height": 664},
    )
    try:
        yield in_folder(context.pages[0], address)
    finally:
        # A test may have killed it.
        with suppress(Error):
            context.close()


def processes(page):
    """The ids of the processes of the page's own browser, by their kind."""
    session = page.context.browser.new_browser_cdp_session()
    return [(each["type"], each["id"]) for each in session.send("SystemInfo.getProcessInfo")["processInfo"]]


def published(folder):
    """The files of the build in a site's folder."""
    files = json.loads((folder / "build.json").read_text())["files"]
    return {
        name: b"".join(gzip.decompress((folder / f"parts/{part}.bin").read_bytes()) for part, _size in file["parts"])
        for name, file in files.items()
    }


def release(host, **endings):
    """Publishes a build in which some files end differently: `phone_js` is phone.js."""
    files = published(host.folder)
    publish(host.folder, files | {(name := key.replace("_", ".")): files[name] + more for key, more in endings.items()})
    host.start()


def started(page):
    """Waits until the engine answers and the page is the app's own."""
    expect(page.locator("#page:not(.starting)")).to_be_attached(timeout=LAUNCH)
    page.evaluate("companion.phone.ready")
    return page


def in_folder(page, address):
    """Makes `page.goto("/rules")` and `page.reload()` launch the app in its folder, and wait for it."""
    page.launch, reload = page.goto, page.reload
    page.goto = lambda path: (page.launch(address + path[1:] if path[0] == "/" else path), started(page))[0]
    page.reload = lambda: (reload(), started(page))[0]
    return page


def follow(page, path):
    """Goes to one of the app's paths as a link in the page would."""
    script = """(path) => new Promise((done) => {
      const link = Object.assign(document.createElement("a"), { href: companion.phone.folder + path });
      document.body.append(link);
      htmx.process(link);
      addEventListener("htmx:afterSettle", ({ detail }) => detail.target === document.body && done());
      link.click();
    })"""
    page.evaluate(script, path)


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
