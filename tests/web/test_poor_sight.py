"""Whole games, from Home to the winner, played with text at 200% and from the accessibility tree alone."""

import re
import time

import pytest
from playwright.sync_api import expect

PATIENCE = 15
#: Twice the smallest size that any control's text has at 100%.
DOUBLED = 26

SEEN = """(control) => {
  const shown = control.closest("label") || control;
  const { left, top, right, bottom } = shown.getBoundingClientRect();
  const inside = left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
  const middle = (left + right) / 2;
  return inside && [top + 4, bottom - 4].every((y) => shown.contains(document.elementFromPoint(middle, y)));
}"""
SMALLEST_TEXT = """(control) => {
  const texts = document.createTreeWalker(control.closest("label") || control, NodeFilter.SHOW_TEXT);
  const sizes = [];
  while (texts.nextNode()) {
    const holder = texts.currentNode.parentNode;
    const { width, height } = holder.getBoundingClientRect();
    const size = holder.closest("svg") ? height : parseFloat(getComputedStyle(holder).fontSize);
    if (texts.currentNode.data.trim() && width > 1 && !holder.closest(".fan, .pictured")) sizes.push(size);
  }
  return Math.min(99, ...sizes);
}"""


class Magnifier:
    """Plays by touch, with the browser's text size set to 200%."""

    def __init__(self, page):
        self.page = page
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    def find(self, role, name, within):
        scope = self.page.get_by_role("radiogroup", name=within) if within else self.page
        return scope.get_by_role(role, name=re.compile(name))

    def use(self, role, name, within=None, at_once=False):
        """Tap a control, which must be whole on the screen, and with `at_once` must be so without scrolling."""
        control = self.find(role, name, within)
        control.wait_for()
        expect(self.page.locator(".stale")).to_have_count(0)
        if not at_once:
            control.evaluate("(control) => control.scrollIntoView({ block: 'center' })")
        self.page.wait_for_function("() => new Promise(requestAnimationFrame)")
        expect(self.page.locator("#tap-cover")).to_have_count(0)
        assert control.evaluate(SEEN), f"{name} is not all in view"
        assert control.evaluate(SMALLEST_TEXT) >= DOUBLED, f"{name} has not grown"
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        control.tap()

    def type(self, name, text):
        self.use("textbox", name)
        self.page.keyboard.type(text)

    def learns(self, seen, heard):
        expect(self.page.locator("main")).to_contain_text(seen, use_inner_text=True)
        for total in self.page.locator(".resting .totals b").all()[:2]:
            assert total.evaluate(SEEN), "The dock covers the totals"


class ScreenReader:
    """Plays from Chromium's accessibility tree, with no selector and no sight of the screen."""

    def __init__(self, page):
        self.page, self.devtools = page, page.context.new_cdp_session(page)

    def nodes(self):
        """List the tree's nodes, each with its role, its name and the nodes above it."""
        tree = {node["nodeId"]: node for node in self.devtools.send("Accessibility.getFullAXTree")["nodes"]}

        def walk(node, above):
            said = tuple(" ".join(node.get(part, {}).get("value", "").split()) for part in ("role", "name"))
            if not node["ignored"]:
                yield node, *said, above
            for child in node["childIds"]:
                if child in tree:
                    yield from walk(tree[child], [*above, said])

        return list(walk(next(iter(tree.values())), []))

    def wait_for(self, find, wanted):
        deadline = time.monotonic() + PATIENCE
        while not (found := find()):
            assert time.monotonic() < deadline, f"The tree has no {wanted}: {[each[1:3] for each in self.nodes()]}"
        return found

    def focus(self, role, name, within=None):
        def find():
            return [
                node
                for node, its_role, its_name, above in self.nodes()
                if its_role == role and re.search(name, its_name)
                if not within or any(kind == "radiogroup" and within in group for kind, group in above)
            ]

        [only] = self.wait_for(find, f"{role} named {name}")
        self.devtools.send("DOM.focus", {"backendNodeId": only["backendDOMNodeId"]})

    def use(self, role, name, within=None, at_once=False):
        self.focus(role, name, within)
        self.page.keyboard.press("Enter" if role == "link" else "Space")

    def type(self, name, text):
        self.focus("textbox", name)
        self.page.keyboard.type(text)

    def learns(self, seen, heard):
        """Wait until a live region says `heard`."""

        def find():
            live = (name for _, role, name, above in self.nodes() if role == "StaticText" and "status" in dict(above))
            return heard in " ".join(" ".join(live).split())

        self.wait_for(find, f"status that says {heard}")


@pytest.fixture(params=[Magnifier, ScreenReader])
def player(request, new_phone):
    page = new_phone()
    player = request.param(page)
    page.goto("/")
    return player


def start(player, game, *names):
    player.use("link", f"^{game}$")
    for seat, name in enumerate(names, start=1):
        player.type(f"^Player {seat}$", name)
    player.use("button", "Start the game")


def test_a_whole_game_of_scopa(player):
    start(player, "Scopa", "Nonna Pina", "Massimiliano")

    player.use("button", "One more scopa for Nonna Pina", at_once=True)
    player.use("radio", "Nonna Pina", "Carte", at_once=True)
    player.use("radio", "Tie", "Denari", at_once=True)
    player.use("radio", "Massimiliano", "Settebello")
    player.use("radio", "Nonna Pina", "Primiera")
    player.use("button", "Save round 1")
    player.learns(seen="8 to go", heard="Nonna Pina 3. Massimiliano 1.")

    for point in ("Carte", "Denari", "Settebello"):
        player.use("radio", "Nonna Pina", point)
    player.use("button", "Count the Primiera for me")
    player.use("radio", "^6 of coins, worth 18", at_once=True)
    for suit in ("cups", "swords", "batons"):
        player.use("radio", "Nonna Pina", f"7 of {suit}", at_once=True)
        player.use("radio", f"^ace of {suit}", at_once=True)
    player.learns(seen="Primiera to Nonna Pina", heard="Primiera to Nonna Pina")
    player.use("button", "Save round 2")
    player.learns(seen="4 to go", heard="Nonna Pina 7. Massimiliano 1.")

    player.use("button", "Count for me", at_once=True)
    player.use("radio", "Massimiliano", "Whose pile?", at_once=True)
    player.use("checkbox", "^2 of coins", at_once=True)
    player.use("checkbox", "^king of batons")
    player.learns(seen="2 cards", heard="king of batons")
    player.use("button", "Save round 3")
    player.learns(seen="Nonna Pina wins", heard="Nonna Pina wins")


def test_a_rematch_for_pairs_keeps_the_totals_and_a_notice_whole_with_large_text(new_phone, circle):
    first = circle.start("scopa", "Maria Concetta+Assunta", "Giovanni+Pierfrancesco")
    circle.play(first, points=[11, 0])
    game = circle.call("POST", f"games/{first}/rematch").json["id"]
    page = new_phone(circle.key, language="it")
    player = Magnifier(page)
    page.goto(f"/games/{game}")
    player.use("button", "Conta tu", at_once=True)
    player.learns(seen="Quale mazzetto?", heard=None)

    player.use("button", "A chi va", at_once=True)
    player.use("radio", "Pari", "Carte", at_once=True)
    circle.play(game, points=[3, 1])
    player.use("button", "Cancella la mia", at_once=True)


def test_a_whole_game_of_scala_40(player):
    start(player, "Scala 40", "Nonna Pina", "Massimiliano", "Zio Gennaro")

    player.use("button", "^Nonna Pina$", at_once=True)
    player.use("button", "Card: ace", at_once=True)
    player.use("button", "Card: joker")
    player.learns(seen="2 cards: 11 + 25 = 36", heard="Added: joker. 2 cards: 11 + 25 = 36")
    player.use("button", "^Next", at_once=True)
    for digit in "125":
        player.use("button", f"^{digit}$")
    player.learns(seen="Zio Gennaro goes out", heard="Zio Gennaro goes out")
    player.use("button", "Save round 1")
    player.learns(seen="85 to limit", heard="Massimiliano 36. Zio Gennaro 125, out.")

    player.use("button", "Bring back Zio Gennaro at 36")
    player.learns(seen="Zio Gennaro came back in at 36", heard="Zio Gennaro 36.")
    player.use("link", "^Round 1$")
    player.use("link", "^Game$")

    player.use("button", "^Nonna Pina$", at_once=True)
    for digit in "90":
        player.use("button", f"^{digit}$")
    player.use("button", "^Next", at_once=True)
    for digit in "85":
        player.use("button", f"^{digit}$")
    player.use("button", "Save round 2")
    player.learns(seen="Nonna Pina wins", heard="Nonna Pina wins")
