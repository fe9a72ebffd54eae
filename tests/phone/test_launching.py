"""A later launch begins from the memory that the first one kept, and never depends on it."""

import pytest
from playwright.sync_api import expect

from tests.support.phone_site import LAUNCH, release

KEPT = """async () => {
  const cache = await caches.open(`companion:${companion.phone.folder}/`);
  return (await cache.keys()).map((each) => each.url).filter((url) => url.includes("/kept/memory/"));
}"""
SPOIL = """async ([address, how]) => {
  const cache = await caches.open(`companion:${companion.phone.folder}/`);
  const kept = await cache.match(address);
  const bytes = new Uint8Array(await kept.arrayBuffer());
  const headers = { "X-Layout": kept.headers.get("X-Layout") };
  if (how === "blanked") bytes.fill(0, 1e6);
  if (how === "another build's") headers["X-Layout"] = headers["X-Layout"].replace('"madeFrom":"', "$&0");
  await cache.put(address, new Response(how === "cut" ? bytes.subarray(0, 1e6) : bytes, { headers }));
}"""


def in_engine(page, expression):
    return page.workers[-1].evaluate(f"import(location.href).then(({{ python }}) => {expression})")


def began_from_memory(page):
    return in_engine(page, "Boolean(python._api.config._loadSnapshot)")


def test_later_launches_begin_from_kept_memory_with_todays_games_and_new_random_numbers(phone, circle):
    assert not began_from_memory(phone)
    game, numbers = circle.start("plain", "Anna", "Bruno"), set()
    for launch in (1, 2):
        circle.play(game, points=[3, 1])
        phone.reload()
        assert began_from_memory(phone)
        assert circle.sheet(game)["totals"] == [3 * launch, launch]
        numbers.add(in_engine(phone, "python.pyimport('random').random()"))
    assert len(numbers) == 2


@pytest.mark.parametrize("how", ["cut", "blanked", "another build's"])
def test_damaged_memory_is_made_again(phone, circle, how):
    game = circle.start("plain", "Anna", "Bruno")
    circle.play(game, points=[3, 1])
    phone.evaluate(SPOIL, [*phone.evaluate(KEPT), how])
    for is_whole in (False, True):
        phone.reload()
        assert began_from_memory(phone) == is_whole
        assert circle.sheet(game)["totals"] == [3, 1]


def test_an_engine_that_fails_later_on_drops_the_memory_too(phone):
    assert phone.evaluate(KEPT)
    phone.workers[-1].evaluate("postMessage({ failed: 'a fatal error' })")
    expect(phone.get_by_role("dialog")).to_contain_text("a fatal error")
    assert phone.evaluate(KEPT) == []


def test_an_update_makes_its_own_memory_and_drops_the_old(phone, host):
    (old,) = phone.evaluate(KEPT)
    release(host, phone_css=b"\n")
    phone.goto("/")
    with phone.expect_navigation():
        phone.get_by_role("button", name="Update now").tap(timeout=LAUNCH)
    phone.evaluate("companion.phone.ready")
    assert not began_from_memory(phone)
    phone.evaluate(f"async (old) => {{ while ((await ({KEPT})()).includes(old)); }}", old)
    assert len(phone.evaluate(KEPT)) == 1


def test_a_phone_with_little_room_keeps_it_for_games(phone, host):
    release(host, engine_mjs=b"\nnavigator.storage.estimate = async () => ({ quota: 90e6, usage: 30e6 });")
    phone.goto("/")
    before = phone.evaluate(KEPT)
    with phone.expect_navigation():
        phone.get_by_role("button", name="Update now").tap(timeout=LAUNCH)
    phone.evaluate("companion.phone.ready")
    assert set(phone.evaluate(KEPT)) <= set(before)


def test_a_page_whose_first_engine_always_fails_reloads_once_and_then_says_so(phone):
    phone.add_init_script("""
        let isFirst = true;
        window.Worker = new Proxy(Worker, {
          construct(Real, [address, options]) {
            const worker = new Real(isFirst ? new URL("gone.mjs", address) : address, options);
            isFirst = false;
            return worker;
          },
        });
    """)
    phone.evaluate("location.reload()")
    expect(phone.get_by_role("button", name="Try again")).to_be_visible(timeout=LAUNCH)
