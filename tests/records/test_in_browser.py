import re
import struct
from itertools import combinations

import pytest
from playwright.sync_api import expect

from companion.actions.whole_game import delete_game
from tests.support.browser import PHONE, SMALL, flaws

LONG_NAMES = [
    "Mariagrazia Annunziata Bevilacqua Rossi",
    "Mariagrazia Bianchi",
    "W" * 40,
    "Massimiliano",
    "陈" * 12,
    "Zio",
]
SIX = [[name] for name in LONG_NAMES]
WON = {"winners": {"carte": 0, "denari": 0, "settebello": 1, "primiera": None}, "scope": [1, 0]}


@pytest.fixture
def game(family):
    return family.play("scala40", "Ada Marco Lucia", [0, 130, 20], [15, None, 105])


@pytest.fixture
def addresses(family, game):
    teams = family.play("scopa", [LONG_NAMES[:3], LONG_NAMES[3:]], *[WON] * 4, simulated=True)
    binned = family.play("scala40", SIX, [1, 2, 3, 4, 5, 6])
    family.do(delete_game, binned.id)
    wide, ada = family.players["W" * 40], family.players["Ada"]
    paths = [f"games?deleted={binned.id}", "games/deleted", "stats", f"stats/{wide}", "players", f"players/{wide}"]
    paths.append(f"players/{wide}/merge?into={ada}")
    return [*(f"/circles/{family.id}/{path}" for path in paths), f"/games/{teams.id}/result"]


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")


@pytest.mark.parametrize(("language", "dark", "size"), [("en", False, PHONE), ("it", True, SMALL)])
def test_every_page_is_accessible_with_long_names_and_at_double_size(
    new_phone, family, addresses, language, dark, size
):
    page = new_phone(family.link.key, language=language, dark=dark, size=size)
    for address in addresses:
        assert page.goto(address).status == 200
        unfold(page)
        assert flaws(page) == [], address


@pytest.mark.parametrize("script", [True, False])
def test_filter_delete_bring_back_and_rename(new_phone, family, game, script):
    family.play("scopa", "Ada Beppe", [11, 4])
    page = new_phone(family.link.key, script=script)
    page.goto(f"/games/{game.id}/result")
    page.get_by_role("button", name="Delete this game").click()
    expect(page.locator(".scores")).to_have_count(1)
    page.get_by_role("button", name="Bring it back").click()
    expect(page.locator(".scores")).to_have_count(2)
    page.locator("summary").click()
    page.get_by_label("Player").select_option(label="Lucia")
    page.get_by_role("button", name="Show games").click()
    expect(page.locator("summary")).to_contain_text("1 game · Lucia")
    page.get_by_role("link", name="Players").click()
    # Until that page has come, "Lucia" is in the link to one of her games.
    expect(page.get_by_role("heading", level=1)).to_have_text("Players")
    page.get_by_role("link", name="Lucia").click()
    page.get_by_label("Name", exact=True).fill("Zia Lucia")
    page.get_by_role("button", name="Rename in every game").click()
    expect(page.locator(".flash")).to_contain_text("now Zia Lucia")
    page.get_by_role("link", name="Statistics").click()
    page.get_by_role("link", name="Scala 40", exact=True).click()
    expect(page.get_by_role("rowheader")).to_have_text(["Provisional: fewer than 5 games", "Ada", "Zia Lucia", "Marco"])


def test_a_phone_in_auckland_sees_its_own_day(new_phone, family, game):
    page = new_phone(family.link.key, timezone_id="Pacific/Auckland")
    page.goto("/open")
    page.goto(f"/circles/{family.id}/games")
    expect(page.get_by_role("heading", level=2)).to_have_text("3 March 2024")


def test_on_plain_http_the_text_is_copied_and_the_picture_saved_as_a_png(new_phone, family, game):
    page = new_phone(family.link.key)
    page.goto(f"/games/{game.id}/result")
    assert not page.evaluate("isSecureContext")
    page.evaluate("document.addEventListener('copy', () => (window.copied = document.activeElement.value))")
    page.get_by_role("button", name="Send as text").click()
    expect(page.locator("#toast")).to_have_text("Copied")
    assert page.evaluate("copied").splitlines() == [
        "Scala 40 · 2 rounds · 2 March 2024",
        "🏆 Ada wins",
        "",
        "1. Ada: 15",
        "2. Lucia: 125 (out in round 2)",
        "3. Marco: 130 (out in round 1)",
    ]
    expect(page.locator("[data-picture]")).to_have_attribute("src", re.compile("^blob:"))
    with page.expect_download() as saving:
        page.get_by_role("link", name="Send the picture").click()
    png = saving.value.path().read_bytes()
    assert saving.value.suggested_filename == "scala40-2024-03-02.png"
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1170, 1284))
    # An empty canvas of this size takes under 40 kB.
    assert len(png) > 60_000


def test_a_phone_that_can_share_files_is_handed_the_png(new_phone, family, game):
    page = new_phone(family.link.key)
    page.add_init_script("navigator.canShare = () => true; navigator.share = async (what) => (window.shared = what)")
    page.goto(f"/games/{game.id}/result")
    expect(page.locator("[data-picture]")).to_have_attribute("src", re.compile("^blob:"))
    page.get_by_role("link", name="Send the picture").click()
    assert page.evaluate("[Object.keys(shared), shared.files[0].type]") == [["files"], "image/png"]


@pytest.mark.parametrize("rounds", [3, 200])
def test_a_sheet_prints_on_one_page_and_no_two_labels_touch(new_phone, family, rounds):
    game = family.play("scala40", SIX, *[[7, 7, 7, 8, 8, 40]] * rounds, limit=40 * rounds)
    page = new_phone(family.link.key, dark=True)
    page.goto(f"/games/{game.id}/result")
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))) == 1
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})
    expect(page.locator(".rounds")).to_be_visible()
    assert page.locator(".rounds tspan").last.text_content() == str(40 * rounds)
    edge = page.locator(".chart svg").evaluate("(svg) => svg.viewBox.baseVal.width")
    boxes = page.locator(".chart text").evaluate_all(
        "(all) => all.map((each) => each.getBBox()).map((b) => [b.x, b.y + 2, b.x + b.width, b.y + b.height - 2])"
    )
    assert len(boxes) > 10
    assert all(left >= 0 and right <= edge + 1 for left, _, right, _ in boxes)
    assert [
        (a, b) for a, b in combinations(boxes, 2) if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ] == []
