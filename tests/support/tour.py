"""Every screen of a game, and the address of each."""

from tests.support import table

LONG_NAMES = ["Massimiliano Bartolomeo", "Maria Antonietta Grazia", "Pierfrancesco di Mauro", "Wolfgang Wawrzyniak"]
LONG_NAMES += ["Concetta Immacolata", "Giovanbattistamariaserafino"]
NAMES = ["Anna", "Bruno", "Carla", "Dario", "Elisa", "Fabio"]


def scopa_screens(page):
    """Show each screen of Scopa's round form, from the sheet at rest, and yield the screen's name."""
    for screen, key in (
        ("at rest", "[data-mode=winners]"),
        ("who won", "[name=won-carte]"),
        ("who has the 7", "[data-count]"),
        ("the best card", "[name=won-settebello]"),
    ):
        page.locator(f"{key}:visible").first.tap()
        yield screen
    for _ in range(2):
        page.tap("[data-walk-back]")
    table.mode(page, "pile")
    yield "whose pile"
    page.locator("[name=whose]").first.tap()
    table.tap_pile(page, "7d Kh")
    yield "a pile"
    table.mode(page, "counts")
    yield "counts"


def tour(page, circle, names):
    """Show each screen on the page in turn, and yield the screen's name."""
    duel = circle.start("scopa", *names[:2], napola=True, re_bello=True, bonus_points=True)
    circle.play(duel, scope=[0, 1], piles=[["7d", "7h", "7s", "6c", "Ad", "2d", "3d"], None])
    six = circle.start("scopa", *names)
    circle.play(six, scope=[0] * 6, piles=[[f"{rank}{suit}" for suit in "dhsc"] for rank in "7A65K"] + [None])
    pairs = circle.start("scopa", "+".join(names[::2]), "+".join(names[1::2]))
    circle.play(pairs, points=[12, 7])
    scala = circle.start("scala40", *names, preset="traditional", reentries=1)
    circle.play(scala, closer=0, hands=[None, ["K", "JK", "4"], 104, "absent", "unopened", 17])

    for game, name in ((duel, "two"), (six, "six")):
        page.goto(f"/games/{game}")
        for screen in scopa_screens(page):
            yield f"scopa for {name}: {screen}"
    page.goto(f"/games/{scala}")
    yield "scala 40"
    page.locator("[data-closer]").first.tap()
    for key in ("K", "JK", "10"):
        page.tap(f"[data-way=cards] [data-key='{key}']")
    yield "scala 40: tapping a hand"

    rounds = [f"/games/{game}/rounds/{circle.sheet(game)['rounds'][0]['id']}" for game in (duel, six, scala, pairs)]
    behind_menu = ("menu", "share", "more", "seats", "join", "end", "rules", "share/score", "changes", "large")
    for path in (
        *("/", "/new/scopa", "/new/scala40", "/settings", "/open", "/offline", "/nowhere", f"/circles/{circle.id}"),
        f"/games/{pairs}",
        *rounds,
        *(f"{each}/correct" for each in rounds[2:]),
        *(f"/games/{scala}/{each}" for each in behind_menu),
    ):
        page.goto(path)
        yield path
