"""`companion.openReader` in a browser: fetching the reader, reading in turn, failing, and ending."""

import pytest
from flask import request
from playwright.sync_api import expect

from tests.support.browser import Phones, serving
from tests.support.card_reader import KEPT, OPEN, READ, addresses, urls_in


class Network:
    """Stands between the app and the browser. `asked` lists the paths, and `alter` may change an answer."""

    def __init__(self, app):
        self.asked, self.alter = [], lambda response: None
        app.after_request(self.pass_on)

    def pass_on(self, response):
        self.asked.append(request.path)
        self.alter(response)
        return response

    def on(self, name, change):
        """Replace the body of the files that have `name` in their path with what `change` makes of it."""
        self.alter = lambda response: name in request.path and response.set_data(change(response.get_data()))

    def before_worker(self, script):
        self.on("camera-worker.js", lambda body: script.encode() + body)

    def fetched(self):
        return sorted(path for path in self.asked if path.startswith("/parts/"))


@pytest.fixture
def network(app):
    return Network(app)


@pytest.fixture
def files(app):
    return addresses(app)[1]


@pytest.fixture
def page(network, new_phone):
    """Home over plain HTTP, where a browser offers no cache to scripts."""
    page = new_phone()
    page.goto("/")
    return page


@pytest.fixture
def secure_page(network, app, browser):
    """Home at a loopback address, which a browser trusts as it does HTTPS."""
    with serving(app) as port, Phones(browser, f"http://127.0.0.1:{port}") as phones:
        page = phones.open(service_workers="block")
        page.goto("/")
        yield page


def test_it_loads_with_progress_by_bytes_and_reads_pictures_in_turn(app, page, network, files):
    assert network.fetched() == []
    page.evaluate(OPEN, addresses(app))
    widths, left = page.evaluate("""async () => {
      const pictures = await Promise.all([picture(640, 480), picture(32, 32), picture(90, 160)]);
      const widths = [];
      await Promise.all(pictures.map(async (each) => widths.push(await outcome(reader.read(each)))));
      return [widths, pictures.map((each) => each.width)];
    }""")
    assert (widths, left) == ([640, 32, 90], [0, 0, 0])
    assert network.fetched() == urls_in(files)

    heard, sizes = page.evaluate("heard"), [part["size"] for part in files["parts"].values()]
    assert heard == sorted(heard)
    assert {sum(sizes[: count + 1]) / sum(sizes) for count in range(len(sizes))} <= set(heard)


def test_the_worker_asks_nothing_of_another_site_and_could_not(app, page, server):
    asked = []
    page.context.on("request", lambda each: asked.append(each.url))
    page.evaluate(OPEN, addresses(app))
    assert page.evaluate(READ) == 64
    assert any("/parts/reader/" in url for url in asked)
    assert all(url.startswith((server, f"blob:{server}")) for url in asked)
    # The same server under its other name is another site.
    elsewhere = f"http://127.0.0.1:{server.rpartition(':')[2]}/health"
    tried = "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'reached', () => 'refused')"
    assert page.workers[0].evaluate(tried, elsewhere) == "refused"


@pytest.mark.parametrize("moment", ["", "await reader.ready;"])
def test_closing_ends_the_worker_and_nothing_more_is_heard(app, page, moment):
    with page.expect_worker() as started:
        page.evaluate(OPEN, addresses(app))
    with started.value.expect_event("close"):
        page.evaluate(f"""async () => {{
          {moment}
          const [first, second] = [await picture(640, 480), await picture(640, 480)];
          window.settled = [];
          outcome(reader.read(first)).then((each) => settled.push(each));
          reader.close();
          outcome(reader.read(second)).then((each) => settled.push(each));
          reader.close();
        }}""")
    assert page.evaluate("settled") == []


@pytest.mark.parametrize(
    "lack",
    [
        "WebAssembly.validate = () => false",
        "delete self.WebAssembly",
        "delete self.OffscreenCanvas",
        "delete self.DecompressionStream",
    ],
)
def test_a_browser_that_cannot_run_it_says_so_before_it_fetches_anything(app, page, network, lack):
    network.before_worker(lack)
    page.evaluate(OPEN, addresses(app))
    assert (page.evaluate(READ), page.evaluate("outcome(reader.ready)")) == ("unsupported", "unsupported")
    assert network.fetched() == []


def test_a_browser_with_too_little_memory_for_the_runtime_is_unsupported(app, page, network):
    network.before_worker("WebAssembly.instantiate = () => Promise.reject(new RangeError('Out of memory'))")
    page.evaluate(OPEN, addresses(app))
    assert page.evaluate(READ) == "unsupported"


@pytest.mark.parametrize("missing", ["camera-worker.js", "/judge-"])
def test_a_file_that_cannot_be_fetched_is_offline_for_every_call(app, page, network, missing):
    network.alter = lambda response: missing in request.path and setattr(response, "status_code", 503)
    page.evaluate(OPEN, addresses(app))
    assert [page.evaluate(call) for call in (READ, "outcome(reader.ready)", READ)] == ["offline"] * 3


def test_a_net_that_is_no_net_fails_and_ends_the_worker(app, page):
    script, files = addresses(app)
    files["parts"]["judge"] = files["parts"]["library"]
    # The worker may end before a test could start to wait for that.
    page.on("worker", lambda worker: worker.on("close", lambda _: page.evaluate("document.title = 'Ended'")))
    page.evaluate(OPEN, [script, files])
    assert page.evaluate(READ) == "failed"
    expect(page).to_have_title("Ended")


def test_a_download_that_is_cut_off_over_plain_http_succeeds_at_the_next_try(app, page, network):
    def cut_off(response):
        if "/wasm-" in request.path:
            response.response = [response.get_data()[:1_000_000]]

    network.alter = cut_off
    page.evaluate(OPEN, addresses(app))
    assert page.evaluate(READ) == "offline"
    network.alter = lambda response: None
    page.evaluate(OPEN, addresses(app))
    assert page.evaluate(READ) == 64


@pytest.mark.parametrize(
    ("error", "reason"),
    [("TypeError('No corners')", "failed"), ("RangeError('Array buffer allocation failed')", "unsupported")],
)
def test_a_picture_that_fails_does_not_stop_the_next(app, page, error, reason):
    page.evaluate(OPEN, addresses(app))
    page.evaluate("reader.ready")
    page.workers[0].evaluate(f"""() => {{
      const real = findCorners;
      findCorners = () => {{ findCorners = real; throw new {error}; }};
    }}""")
    assert [page.evaluate(READ), page.evaluate(READ)] == [reason, 64]


@pytest.mark.parametrize("damage", [lambda body: body[:-1000], lambda body: body[:5000] + bytes(9) + body[5009:]])
def test_a_file_that_came_short_or_damaged_is_not_kept_and_only_the_rest_is_fetched_again(
    app, secure_page, network, files, damage
):
    network.on("/judge-", damage)
    secure_page.evaluate(OPEN, addresses(app))
    assert secure_page.evaluate(READ) == "offline"
    whole = secure_page.evaluate(KEPT, files["cache"])
    assert files["parts"]["wasm"]["url"] in whole
    assert files["parts"]["judge"]["url"] not in whole

    network.asked.clear()
    network.alter = lambda response: None
    secure_page.evaluate(OPEN, addresses(app))
    assert secure_page.evaluate(READ) == 64
    assert sorted(whole + network.fetched()) == urls_in(files)


def test_an_earlier_version_is_cleared_and_a_kept_file_that_has_rotted_is_fetched_again(
    app, secure_page, network, files
):
    plant = """async ([name, urls]) => {
      for (const url of urls) await (await caches.open(name)).put(url, new Response("?"));
    }"""
    secure_page.evaluate(plant, [files["cache"], ["/parts/reader/finder-earlier.bin", files["parts"]["judge"]["url"]]])
    secure_page.evaluate(OPEN, addresses(app))
    assert secure_page.evaluate(READ) == 64
    assert secure_page.evaluate(KEPT, files["cache"]) == urls_in(files)


def test_a_phone_with_no_room_to_keep_it_can_still_use_it(app, secure_page, network):
    network.before_worker("Cache.prototype.put = () => Promise.reject(new DOMException('', 'QuotaExceededError'))")
    secure_page.evaluate(OPEN, addresses(app))
    assert secure_page.evaluate(READ) == 64


def test_a_page_may_ask_for_the_camera_and_not_for_the_microphone(secure_page):
    allowed = secure_page.evaluate("document.featurePolicy.allowedFeatures()")
    assert ("camera" in allowed, "microphone" in allowed) == (True, False)
