"""What a player does at the table, as taps on a phone."""

from playwright.sync_api import expect

from companion.web.shared.wording.formats import signed

SUITS = {"d": "coins", "h": "cups", "s": "swords", "c": "batons"}
#: The items that are not on the menu's first page, and the page that each is on.
UNDER = {
    "Add a player": "seats",
    **dict.fromkeys(("Show the score", "Add other phones", "Other phones", "Chart, send or print"), "share"),
    **dict.fromkeys(("Enter the round another way", "All changes", "Which version counts?", "Correct the day"), "more"),
    **dict.fromkeys(("Best of three or five", "End the game now", "Past games", "Delete this game"), "more"),
}


def new_game(page, game, *names):
    page.goto(f"/new/{game}")
    type_names(page, *names)
    page.locator(".pinned .go").tap()
    expect(page.locator("#board")).to_be_visible()


def type_names(page, *names):
    for seat, name in enumerate(names):
        page.locator("[name=name]").nth(seat).fill(name)


def open_sheet(page, game_id):
    page.goto(f"/games/{game_id}")
    # A round that was left half entered has the whole screen.
    expect(page.locator("#board:visible, .round.walking")).to_be_visible()
    return page


def expect_totals(page, *totals, **options):
    """Wait until the board shows these totals, confirmed by the server."""
    expect(page.locator("#board:not(.waiting) .totals > li > b")).to_have_text(
        [signed(total) for total in totals], **options
    )


def tap(page, name):
    """Tap the button with this name."""
    page.get_by_role("button", name=name).tap()


def mode(page, name):
    """Choose a way to enter the round. Those that the dock does not offer are opened as the menu opens them."""
    if name in ("counts", "points"):
        page.goto(f"/games/{page.url.partition('?')[0].rpartition('/')[2]}?mode={name}")
    else:
        page.locator(f".scopa-ways > :is([data-mode={name}], [for=mode-{name}]):visible").tap()


def choose(page, group, name):
    page.get_by_role("radiogroup", name=group, exact=True).get_by_role("radio", name=name).tap()


def scopa_winners(page, *winners):
    """Choose the winners of Carte, Denari, Settebello and Primiera, as many as are given."""
    for point, winner in zip(("Carte", "Denari", "Settebello", "Primiera"), winners, strict=False):
        choose(page, point, winner)


def sweep(page, name):
    page.locator(".step", has_text=name).locator("[data-step='1']").tap()


def has_seven(page, name):
    """Say who has the 7 of the suit that the form is asking about."""
    page.locator("[data-seven]:visible").get_by_role("radio", name=name).tap()


def best_card(page, name, rank):
    """Choose a side's best card in the suit that the form is asking about: 6, "A", "J" for a court, or "none"."""
    page.get_by_role("radiogroup", name=f"{name}: ").locator(f"[value='{rank}'], [value$=':{rank}']").tap()


def tap_pile(page, cards):
    for card in cards.split():
        page.locator(f"[name^=pile][value='{card}']:visible").tap()


def seat(page, name):
    """Find the heading of a hand of Scala 40, with its sum, whichever screen is in view."""
    return page.locator(f"[data-seat][aria-label='{name}']")


def closed(page, name):
    """Answer "Who closed?", from whichever screen is in view."""
    to_closer(page)
    page.locator(f"[data-closer='{seat(page, name).get_attribute('data-seat')}']").tap()


def to_closer(page):
    """Go back to "Who closed?", where the board and the rounds are in view."""
    expect(page.locator("form.scala40[data-shown]")).to_be_visible()
    while not page.locator(".closers").is_visible():
        page.locator("[data-walk-back]:visible, [data-hand=closer]:visible").last.tap()


def open_hand(page, name):
    """Go to a player's hand by the list of hands, unless it is open already."""
    expect(page.locator("form.scala40[data-shown]")).to_be_visible()
    if page.locator("[data-carry-on]").is_visible():
        page.tap("[data-carry-on]")
    if not seat(page, name).is_visible():
        page.tap(f"[data-hand='{seat(page, name).get_attribute('data-seat')}']")


def hand(page, name, held):
    """Enter a player's hand: a total such as 23, ranks such as "K 9 JK", "-" for sat out or "x" for never opened."""
    open_hand(page, name)
    if held in ("-", "x"):
        page.tap(f"[data-uncounted='{held}']")
        return
    way, keys = ("total", str(held)) if isinstance(held, int) else ("cards", held.split())
    for key in keys:
        page.tap(f"[data-way={way}] [data-key='{key}']")


def press(page, *keys):
    """Add to the open hand, in the way that it was begun, or take from it with "Backspace"."""
    for key in keys:
        page.tap("[data-erase]" if key == "Backspace" else f"[data-way]:enabled [data-key='{key}']")


def expect_hands(page, *points):
    """Wait until the list of hands shows these points, with a tick for the closer."""
    expect(page.locator(".hand-list li:not([hidden]) .hand-points")).to_have_text([str(each) for each in points])


def scala40_round(page, closer, **hands):
    closed(page, closer)
    for name, held in hands.items():
        hand(page, name, held)


def type_points(page, keys):
    """Tap the keys of the plain sheet's number pad, such as "200+100-35"."""
    for key in str(keys):
        page.tap(f".scorer-keys [data-key='{key.replace('-', '−')}']")


def plain_round(page, *points):
    """Tap the first side, and type each side's points, with Next between them."""
    page.locator("[data-open]").first.tap()
    for place, each in enumerate(points):
        if place:
            page.tap("[data-next-side]")
        type_points(page, each)


def save(page, *totals):
    """Tap Save, and wait for the totals."""
    page.tap("#save")
    expect_totals(page, *totals)


def expect_result(page, headline, *totals):
    """Wait for the game's result, with the totals best first."""
    expect(page.locator(".win h1")).to_have_text(headline)
    expect(page.locator(".places strong")).to_have_text([signed(total) for total in totals])


def from_menu(page, item):
    """Open the game's menu and tap an item, by way of the row that it is under."""
    page.tap("#to-menu")
    # In the phone build, Show the score is a row of the menu, and leads on to the other ways to share.
    if UNDER.get(item) == "share" and page.locator("html").get_attribute("data-folder") is not None:
        page.locator(".doors [href*='/score?']").tap()
        if item != "Show the score":
            page.locator("[href*='/share?']").tap()
            page.locator(".doors .row-link", has_text=item).tap()
        expect(page.locator(".doors")).to_have_count(0)
        return
    if item in UNDER:
        page.locator(f".doors [href*='/{UNDER[item]}?']").tap()
        # The menu is still there, and may have the same words, until the next page has come.
        expect(page.locator(".doors [href*='/settings?']")).to_have_count(0)
    page.locator(".doors .row-link, .late-seat").filter(has_text=item).first.tap()
    if item not in ("Share", "This game"):
        expect(page.locator(".doors, .late-seat" if item == "Add a player" else ".doors")).to_have_count(0)


def play_paper_sheet(page, lines):
    """Play a CSV sheet of Scala 40 with no limit to its end: 0 closed, 100 never opened, a dash sat out."""
    names, *rounds = (line.split(",") for line in lines)
    page.goto("/new/scala40")
    type_names(page, *names)
    page.get_by_text("More house rules").tap()
    page.fill("[name='rules.limit']", "")
    page.fill("[name='rules.unopened_penalty']", "100")
    page.locator(".pinned .go").tap()
    for number, row in enumerate(rounds, start=1):
        if "0" in row:
            closed(page, names[row.index("0")])
        else:
            page.get_by_role("button", name="Nobody closed").tap()
        for name, cell in zip(names, row, strict=True):
            if cell == "100":
                hand(page, name, "x")
            elif cell == "-":
                hand(page, name, "-")
            elif cell != "0":
                hand(page, name, int(cell))
        page.tap("#save")
        expect(page.locator(".ledger a")).to_have_count(number)
    from_menu(page, "End the game now")
    page.get_by_role("button", name="End the game").tap()


def tap_cards(page, taps):
    """Tap cards on the referee's screen. The other keys are named by their values."""
    for tap in taps.split():
        page.locator(f"[name=tap][value='{tap}']").first.tap()
