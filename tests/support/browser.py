"""A real server on loopback, and phones in a real Chromium."""

import os
import shutil
import ssl
from base64 import b64encode
from contextlib import contextmanager
from hashlib import sha256
from threading import Event, Thread

import trustme
from axe_playwright_python.sync_playwright import Axe
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect, sync_playwright
from waitress import create_server, wasyncore
from werkzeug.serving import make_server

#: Browsers trust localhost as if it were HTTPS, which would hide what a phone on a home network lacks.
HOST = "table.test"
PHONE, SMALL = (390, 664), (320, 568)
#: Made for this run, and trusted by its Chromium alone.
CERTIFICATE = trustme.CA().issue_cert(HOST)
_PUBLIC_KEY = x509.load_pem_x509_certificate(CERTIFICATE.cert_chain_pems[0].bytes()).public_key()
_FINGERPRINT = b64encode(sha256(_PUBLIC_KEY.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).digest())
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    f"--ignore-certificate-errors-spki-list={_FINGERPRINT.decode()}",
]
#: Chromium takes less CPU with no emulated graphics card, and with its drawing and networking in one process.
THRIFTY_FLAGS = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]

expect.set_options(timeout=15_000)


def installed_chromium():
    """Find Chromium or Chrome on PATH, or the program that COMPANION_CHROMIUM names. None if there is neither."""
    names = (os.environ.get("COMPANION_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def lightest_chromium():
    """Find Chromium's headless shell, which opens a page with half the work, or else the whole browser."""
    shell = None if "COMPANION_CHROMIUM" in os.environ else shutil.which("chromium-headless-shell")
    return shell or installed_chromium()


@contextmanager
def chromium(program=None, flags=()):
    """Start `program`, else the Chromium on PATH, else Playwright's own. With none, tests fail and are not skipped."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program or installed_chromium(), args=[*FLAGS, *flags])
        yield browser
        browser.close()


@contextmanager
def serving(app, port=0):
    """Serve the app with Waitress on loopback, and yield the port."""
    sockets = {}
    server = create_server(app, map=sockets, host="127.0.0.1", port=port)
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield int(server.effective_port)
    finally:
        server.task_dispatcher.shutdown()
        # The loop may wake for another reason first, and must not close the trigger while it is being pulled.
        pulled = Event()
        server.trigger.pull_trigger(lambda: pulled.wait() and wasyncore.close_all(sockets))
        pulled.set()
        thread.join()


@contextmanager
def serving_https(app):
    """Serve the app over HTTPS with the certificate that this run's Chromium trusts, and yield the address."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    CERTIFICATE.configure_cert(context)
    server = make_server("127.0.0.1", 0, app, threaded=True, ssl_context=context)
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"https://{HOST}:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


class Phones:
    """Opens pages that share no storage. A script error or a breach of the content security policy fails the test."""

    def __init__(self, browser, address):
        self.browser, self.address = browser, address
        self.contexts, self.faults = [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert not self.faults

    def open(self, key=None, *, language="en", dark=False, size=PHONE, script=True, **options):
        """Open a blank page with a touch screen, whose cookie holds `key`. Other options go to Playwright's context."""
        context = self.browser.new_context(
            base_url=self.address,
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            locale=language,
            color_scheme="dark" if dark else "light",
            java_script_enabled=script,
            **options,
        )
        self.contexts.append(context)
        if key:
            context.add_cookies([{"name": "companion_keys", "value": key, "url": self.address, "httpOnly": True}])
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        return page


def answer_to(route, **options):
    """Send an intercepted request to the app, and give its answer, which the page has not had."""
    return route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"), headers=route.request.all_headers(), **options)


def lose_the_answer(route):
    """Let an intercepted request reach the app, and have it fail in the page."""
    answer_to(route)
    route.abort()


def double_tap(control, between=None):
    """Tap twice at one point, 200 ms apart by the page's clock, however slow the machine.

    The page needs `page.clock.install()`. `between` waits for what the first tap brings, so that the second meets it.
    """
    page = control.page
    control.tap(trial=True)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 2"))
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*point)
    if between:
        between()
    page.clock.run_for(200)
    page.touchscreen.tap(*point)
    page.clock.resume()


# Every rule is run. Describing the elements that pass, and sending that to Python, would only take time.
_AXE_VIOLATIONS = """axe.run({ resultTypes: ["violations"], selectors: false }).then((found) => found.violations)"""

_SMALL_TARGETS = """() => [...document.querySelectorAll("a,button,input,select,textarea,summary")].flatMap((each) => {
  const inText = each.tagName === "A" && getComputedStyle(each).display === "inline";
  const { width, height } = (each.closest("label") || each).getBoundingClientRect();
  const narrowest = each.closest("[data-card-grid]") ? 36 : 44;
  const fine = inText || !width || each.closest(".unseen") || (width > narrowest - 0.5 && height > 43.5);
  return fine ? [] : [`${width}x${height} ${each.outerHTML.slice(0, 120)}`];
})"""

_SIDEWAYS = """() => ["200%", ""].flatMap((size) => {
  document.documentElement.style.fontSize = size;
  if (document.documentElement.scrollWidth <= innerWidth) return [];
  const parts = [...document.querySelectorAll("body :not(.wide *)")];
  const beyond = parts.find((each) => each.getBoundingClientRect().right > innerWidth);
  return [`scrolls sideways ${size}: ${beyond?.outerHTML.slice(0, 120)}`];
})"""


def flaws(page):
    """List the page's faults of accessibility.

    Those are what axe-core finds, targets under 44 px (36 wide inside `data-card-grid`), and sideways scrolling, with
    text at 200% too.
    """
    # Text is faded while it waits for the server.
    expect(page.locator(".stale, .asked")).to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = [
        f"{violation['id']}: {[node['html'][:160] for node in violation['nodes'][:3]]}"
        for violation in page.evaluate(_AXE_VIOLATIONS)
    ]
    return found + page.evaluate(_SMALL_TARGETS) + page.evaluate(_SIDEWAYS)
