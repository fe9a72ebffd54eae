"""What iPhones do to the phone build, acted out in Chromium. `in_webkit.py` does some of it in WebKit itself."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import SMALL, flaws
from tests.support.phone_site import (
    FOLDER,
    LAUNCH,
    PhoneCircle,
    confirmed,
    enter,
    follow,
    in_folder,
    release,
    started,
    update,
)

SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1.15"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {SAFARI}"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {SAFARI}"
ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
)

#: Runs in the engine before Pyodide is imported, and notes what each WebAssembly module that is compiled exports.
NOTE_EXPORTS = b"""
self.exported = [];
const { compile, Module } = WebAssembly;
const note = (module) => (exported.push(...Module.exports(module).map((each) => each.name)), module);
WebAssembly.compile = (bytes) => compile(bytes).then(note);
WebAssembly.Module = new Proxy(Module, { construct: (_, given) => note(new Module(...given)) });
"""
#: An export of each of Pyodide's two modules that use wasm-gc.
WASM_GC = {"JsvError_Check", "trampoline_call"}

#: `cutOff()` closes the page's own databases with no event, as WebKit has just done when its network process dies.
CAN_BE_CUT_OFF = """
const open = IDBFactory.prototype.open, opened = [];
IDBFactory.prototype.open = function (...given) { return opened[opened.push(open.apply(this, given)) - 1]; };
window.cutOff = () => opened.forEach((request) => request.result.close());
"""
NOTE_OVERLAPS = """() => {
  const begin = IDBDatabase.prototype.transaction, open = new Set();
  self.begun = [];
  IDBDatabase.prototype.transaction = function (...given) {
    const transaction = begin.apply(this, given);
    begun.push([transaction.mode, open.size]);
    open.add(transaction);
    for (const end of ["complete", "abort"]) transaction.addEventListener(end, () => open.delete(transaction));
    return transaction;
  };
}"""
#: The next engine finds its files cut off, as it does in a page that is being left.
FIRST_ENGINE_FAILS = """
window.Worker = new Proxy(Worker, { construct(Usual, [address, options]) {
  const fails = sessionStorage.fails;
  delete sessionStorage.fails;
  return new Usual(fails ? new URL("gone.mjs", address) : address, options);
} });
"""


def wasm_gc_used_by(page):
    return WASM_GC & set(page.workers[-1].evaluate("exported"))


def reload_as(page, agent):
    page.context.new_cdp_session(page).send("Emulation.setUserAgentOverride", {"userAgent": agent})
    page.reload()
    assert page.workers[-1].evaluate("navigator.userAgent").startswith(agent)


def test_python_starts_without_wasm_gc_on_apple_devices(phones, host):
    """If this fails after a new pin of Pyodide, read static/phone/apple.mjs."""
    release(host, apple_mjs=NOTE_EXPORTS)
    page = in_folder(phones.open(user_agent=IPAD), host.address)
    page.goto("/")
    assert wasm_gc_used_by(page) == set()
    for agent in (IPAD, IPHONE):
        reload_as(page, agent)
        assert wasm_gc_used_by(page) == set()
        circle = PhoneCircle(page)
        assert circle.play(circle.start("plain", "Anna", "Bruno"), points=[3, 1])["totals"] == [3, 1]


def test_python_starts_with_wasm_gc_on_android(phone, circle, host):
    """This shows that the test above can see wasm-gc."""
    release(host, apple_mjs=NOTE_EXPORTS)
    update(phone)
    reload_as(phone, ANDROID)
    assert wasm_gc_used_by(phone) == WASM_GC
    assert circle.play(circle.start("plain", "Anna", "Bruno"), points=[3, 1])["totals"] == [3, 1]


def test_a_page_that_is_cut_off_sends_nothing_and_reloads_with_the_round_that_storage_lost(phone, circle):
    phone.add_init_script(CAN_BE_CUT_OFF)
    table.open_sheet(phone, circle.start("plain", "Anna", "Bruno"))
    table.plain_round(phone, 7, 7)
    lose_the_write = """() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = () => (Storage.prototype.setItem = setItem, localStorage.clear(), cutOff());
      companion.kept.change(location.pathname, (record) => {
        record.queue.push({ token: "lost", number: 1, fields: record.draft.fields });
        delete record.draft;
      });
      return companion.phone.fetch(location.href, { method: "POST" })
        .catch((error) => (sessionStorage.refused = error.message));
    }"""
    with phone.expect_navigation():
        phone.evaluate(f"void ({lose_the_write})()")
    confirmed(started(phone), 1)
    table.expect_totals(phone, 7, 7)
    assert phone.evaluate("sessionStorage.refused") == "The page is cut off from the app."


@pytest.mark.parametrize("send", ["companion.post(url, new URLSearchParams())", "htmx.ajax('POST', url)"])
def test_an_answer_from_the_file_host_is_not_taken_for_the_apps(phone, circle, host, send):
    table.open_sheet(phone, circle.start("plain", "Anna", "Bruno"))
    table.plain_round(phone, 7, 7)
    expect(phone.locator(".stale")).to_have_count(0, timeout=LAUNCH)
    host.start()
    network = phone.context.new_cdp_session(phone)
    network.send("Network.enable")
    network.send("Network.setBypassServiceWorker", {"bypass": True})
    note_loading = "({ detail }) => (window.loaded ||= detail.xhr.responseURL.endsWith('astray'))"
    phone.evaluate(f"addEventListener('htmx:beforeOnLoad', {note_loading}, true)")
    sheet = phone.url
    with phone.expect_navigation():
        note = "(answer) => (sessionStorage.wasHeard = Boolean(answer || window.loaded))"
        phone.evaluate(f"(url) => void {send}.catch(() => null).then({note})", f"{host.address}astray")
    assert f"POST {FOLDER}astray" in host.asked
    assert phone.evaluate("sessionStorage.wasHeard") == "false"
    network.send("Network.setBypassServiceWorker", {"bypass": False})
    phone.goto(sheet)
    phone.tap("#save")
    table.expect_totals(phone, 7, 7)


def test_no_transaction_begins_while_another_is_in_flight(phone, circle):
    follow(phone, f"/games/{circle.start('plain', 'Anna', 'Bruno')}")
    phone.workers[-1].evaluate(NOTE_OVERLAPS)
    enter(phone, 7, 3)
    confirmed(phone, 1)
    assert {tuple(each) for each in phone.workers[-1].evaluate("begun")} == {("readonly", 0), ("readwrite", 0)}


def test_an_update_is_not_given_up_because_its_first_start_was_cut_short(phone, host):
    release(host, phone_js=b"\nwindow.isNew = true;")
    phone.add_init_script(FIRST_ENGINE_FAILS)
    phone.goto("/")
    phone.evaluate("sessionStorage.fails = true")
    phone.get_by_role("button", name="Update now").tap(timeout=LAUNCH)
    expect(phone.locator("#toast")).to_have_text("The app is up to date.", timeout=LAUNCH)
    assert phone.evaluate("window.isNew")


def test_safari_is_offered_the_home_screen_before_the_first_game_and_the_installed_app_is_not(phone):
    phone.set_viewport_size({"width": SMALL[0], "height": SMALL[1]})
    offer = phone.locator("[data-install]")
    expect(offer).to_be_hidden()
    phone.get_by_role("link", name="Settings").tap()
    expect(phone.get_by_text("Games played here are kept in this browser.")).to_be_visible()
    expect(phone.get_by_text("kept in this installed app")).to_be_hidden()
    phone.evaluate("navigator.standalone = true")
    follow(phone, "/")
    expect(offer).to_be_hidden()

    phone.evaluate("navigator.standalone = false")
    follow(phone, "/")
    expect(offer).to_contain_text("Add to Home Screen")
    expect(offer).to_be_in_viewport(ratio=1)
    expect(offer.get_by_role("link")).to_have_count(0)
    PhoneCircle(phone).start("plain", "Anna", "Bruno")
    expect(offer.get_by_role("link", name="Keep a copy")).to_be_visible()
    assert flaws(phone) == []
    offer.get_by_role("button", name="Not now").tap()
    follow(phone, "/")
    expect(offer).to_be_hidden()


def test_every_file_of_an_installed_app_goes_to_the_share_sheet_and_none_is_downloaded(phone, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[11, 4])
    phone.evaluate("""() => {
      Object.assign(navigator, { standalone: true, canShare: () => true });
      window.shared = [];
      navigator.share = async ({ files: [file] }) => {
        if (window.refuses) throw new DOMException("", "NotAllowedError");
        shared.push(file.name.split(".").pop());
      };
    }""")
    downloads = []
    phone.on("download", downloads.append)
    for count, (path, name) in enumerate(
        [("/phone", "Send a copy"), (f"/games/{game}/result", "Spreadsheet"), (None, "Send the picture")], 1
    ):
        if path:
            follow(phone, path)
        else:
            expect(phone.locator("[data-picture][src^='blob:']")).to_be_attached()
        phone.get_by_role("link", name=name).first.tap()
        phone.wait_for_function(f"() => shared.length === {count}")
    assert phone.evaluate("shared") == ["txt", "csv", "png"]

    phone.evaluate("window.refuses = true")
    phone.get_by_role("link", name="Spreadsheet").first.tap()
    phone.get_by_role("dialog").get_by_role("button", name="Send").tap()
    expect(phone.locator("#toast")).to_contain_text("The file was not sent")
    assert downloads == []


def test_the_app_is_known_by_its_folder_so_that_two_builds_on_a_domain_are_two_apps(phone, host):
    host.start()
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert json.loads(manifest["data"])["scope"] == "./"
    assert manifest["manifest"]["id"] == f"http://127.0.0.1:{host.port}{FOLDER}?resume"
