"""A later launch begins from the snapshot that the first one kept, and never depends on it."""

import lzma

import pytest
from playwright.sync_api import expect

from tests.support.phone_site import LAUNCH, release, update

KEPT = """async () => {
  const cache = await caches.open(`companion:${companion.phone.folder}/`);
  return (await cache.keys()).map((each) => each.url);
}"""
SPOIL = """async ([address, how]) => {
  const cache = await caches.open(`companion:${companion.phone.folder}/`);
  const kept = await cache.match(address);
  const bytes = new Uint8Array(await kept.arrayBuffer());
  const headers = new Headers(kept.headers);
  if (how === "blanked") bytes.fill(0, 1e6);
  if (how === "another build's") headers.set("X-Library", "another");
  await cache.put(address, new Response(how === "cut" ? bytes.subarray(0, 1e6) : bytes, { headers }));
}"""


def snapshots(page):
    return [address for address in page.evaluate(KEPT) if address.endswith("?snapshot")]


def in_engine(page, expression):
    return page.workers[-1].evaluate(f"import(location.href).then(({{ python }}) => {expression})")


def began_from_snapshot(page):
    return in_engine(page, "Boolean(python._api.config._loadSnapshot)")


def test_later_launches_begin_from_the_snapshot_with_todays_games_and_new_random_numbers(phone, circle):
    game, numbers = circle.start("plain", "Anna", "Bruno"), set()
    for launch in (1, 2):
        circle.play(game, points=[3, 1])
        phone.reload()
        assert began_from_snapshot(phone)
        assert circle.sheet(game)["totals"] == [3 * launch, launch]
        numbers.add(in_engine(phone, "python.pyimport('random').random()"))
    assert len(numbers) == 2


@pytest.mark.parametrize("how", ["cut", "blanked", "another build's"])
def test_a_damaged_snapshot_is_made_again(phone, circle, how):
    game = circle.start("plain", "Anna", "Bruno")
    circle.play(game, points=[3, 1])
    phone.evaluate(SPOIL, [*snapshots(phone), how])
    for is_whole in (False, True):
        phone.reload()
        assert began_from_snapshot(phone) == is_whole
        assert circle.sheet(game)["totals"] == [3, 1]


def test_an_update_makes_its_own_snapshot_and_a_fatal_error_drops_it(phone, host):
    (old,) = snapshots(phone)
    # The added stream is empty, so this is the same app under another hash.
    release(host, app_xz=lzma.compress(b""))
    update(phone)
    assert not began_from_snapshot(phone)
    phone.evaluate(f"async (old) => {{ while ((await ({KEPT})()).includes(old)); }}", old)
    assert len(snapshots(phone)) == 1

    phone.workers[-1].evaluate("postMessage({ failed: 'a fatal error' })")
    expect(phone.get_by_role("dialog")).to_contain_text("a fatal error")
    assert snapshots(phone) == []


def test_a_launch_with_no_signal_gives_back_the_room_that_release_1_1_0_used(phone):
    left = ["kept/memory/0123456789abcdef", "kept/file/0123", "kept/file/0123?unpacked"]
    before = phone.evaluate(KEPT)
    keep = """async (names) => {
      const cache = await caches.open(`companion:${companion.phone.folder}/`);
      for (const name of names) await cache.put(companion.phone.site + name, new Response("old"));
    }"""
    phone.evaluate(keep, left)
    phone.reload()
    phone.evaluate(f"async () => {{ while ((await ({KEPT})()).some((url) => url.includes('/0123'))); }}")
    assert set(phone.evaluate(KEPT)) <= set(before)
    assert len(snapshots(phone)) == 1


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
