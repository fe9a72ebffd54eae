"""What HTTPS adds, and that nothing else needs it."""

from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import Phones, serving_https

WAKE_LOCKS = """
window.locks = [];
const request = WakeLock.prototype.request;
WakeLock.prototype.request = async function (kind) {
  const lock = await request.call(this, kind);
  locks.push(lock);
  return lock;
};
"""
IS_KEPT = """async (text) => {
  for (let tries = 0; tries < 150; tries++) {
    const copy = await caches.match(location.pathname, { ignoreVary: true });
    if (copy && (await copy.text()).includes(text)) return true;
    await new Promise((done) => setTimeout(done, 100));
  }
}"""


def test_over_plain_http_a_link_is_still_copied(phone, circle):
    phone.goto(f"/games/{circle.start('scopa', 'Anna', 'Bruno')}/share/watch")
    assert phone.evaluate("[isSecureContext, 'clipboard' in navigator, 'serviceWorker' in navigator]") == [False] * 3
    link = phone.locator("[data-address]").inner_text()
    phone.get_by_role("button", name="Copy the link").tap()
    expect(phone.locator("#toast")).to_have_text("Copied")
    phone.goto("/open")
    phone.get_by_role("textbox").press("ControlOrMeta+v")
    expect(phone.get_by_role("textbox")).to_have_value(link)


def test_over_https_the_app_installs_and_keeps_the_screen_awake_while_a_game_lasts(whole_browser, app, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    with serving_https(app) as address, Phones(whole_browser, address) as phones:
        page = phones.open(circle.key)
        page.add_init_script(WAKE_LOCKS)
        tools = page.context.new_cdp_session(page)
        table.open_sheet(page, game)
        page.wait_for_function("() => locks.length === 1 && !locks[0].released")
        errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert [each["errorId"] for each in errors if each["errorId"] != "in-incognito"] == []
        assert tools.send("Page.getAppManifest")["manifest"]["display"] == "kStandalone"
        circle.play(game, points=[11, 0])
        page.wait_for_function("() => locks.every((lock) => lock.released)")


def test_over_https_the_rulebook_and_the_last_sheet_open_with_the_server_gone(browser, app, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    with Phones(browser, None) as phones:
        with serving_https(app) as phones.address:
            page = table.open_sheet(phones.open(circle.key), game)
            table.scopa_winners(page, "Anna", "Anna", "Anna", "Bruno")
            table.save(page, 3, 1)
            assert page.evaluate(IS_KEPT, "Anna 3. Bruno 1.")
        page.goto("/rules/scopa")
        page.get_by_role("heading", name="Scoring and winning").tap()
        expect(page.locator("#primiera")).to_be_visible()
        page.goto(f"/games/{game}/changes")
        page.get_by_role("link", name="The last sheet").tap()
        table.expect_totals(page, 3, 1)
        table.scopa_winners(page, "Anna", "Anna", "Anna", "Bruno")
        page.tap("#save")
        page.reload()
        expect(page.locator("#outbox")).to_contain_text("Not saved yet: round 2.")


def test_a_new_service_worker_takes_a_new_copy_of_the_kept_sheet(browser, app, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    with serving_https(app) as address, Phones(browser, address) as phones:
        page = table.open_sheet(phones.open(circle.key), game)
        assert page.evaluate(IS_KEPT, "Anna 0.")
        page.goto("/")
        circle.play(game, points=[3, 1])
        page.evaluate("navigator.serviceWorker.register('/worker.js?upgraded').then(() => null)")
        page.evaluate("(path) => history.replaceState(null, '', path)", f"/games/{game}")
        assert page.evaluate(IS_KEPT, "Anna 3.")
