"""Whole evenings: the organiser on one phone, and tables 1 and 2 on their own."""

import re

from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import SMALL, flaws
from tests.tournaments.club import Event

FIRST = ["Maria Grazia", "Maria Teresa", "Gennaro", "Pina", "Totò", "Concetta", "Pierfrancesco", "Ada"]
PLAYERS = [f"{first} {last}" for last in ("Rossi", "Esposito", "De Luca", "Russo") for first in FIRST]


def paste(phone, circle, game, lines):
    phone.goto(f"/circles/{circle.id}")
    phone.get_by_role("link", name="Tournaments").tap()
    phone.get_by_role("link", name=game).tap()
    phone.fill("[name=title]", "Coppa del circolo")
    phone.fill("[name=entrants]", "\n".join(lines))
    phone.tap(".pinned .go")


def open_it(phone, circle):
    phone.get_by_role("button", name="Open the tournament").tap()
    expect(phone.locator("#draw")).to_be_visible()
    return Event(circle, known=phone.url.rpartition("/")[2])


def scan(new_phone, event, number):
    # Drawing the flourish of every win, while the phone waits for the next round, would be much of the test's work.
    page = new_phone(reduced_motion="reduce")
    page.goto(f"/open#{event.key(table=number)}")
    expect(page.get_by_text("not drawn yet")).to_be_visible()
    return page


def draw(phone, number):
    phone.get_by_role("button", name=f"Draw round {number}").tap()
    expect(phone.locator(".round-head")).to_contain_text("to finish")


def go_on(page, number, first):
    """The phone stays on the table all evening, and is never scanned again."""
    if not first:
        page.get_by_role("link", name=f"Next at table {number}").tap()
    expect(page.locator("form.round")).to_be_visible()
    expect(page.locator("#at-table")).to_contain_text(f"Table {number}")


def score_game(page, points):
    table.mode(page, "points")
    for field, each in zip(page.locator("[name^=points-]:visible").all(), points, strict=True):
        field.fill(str(each))
    page.tap("#save")
    expect(page.locator(".win")).to_be_visible()


def from_paper(phone, at, totals):
    phone.tap(f"#table-{at['number']}")
    for place, total in enumerate(totals):
        phone.fill(f"[name=total-0-{place}]", str(total))
    phone.get_by_role("button", name="Save the result").tap()
    expect(phone.locator(f"#table-{at['number']} .done")).to_be_visible()


def test_sixteen_pairs_play_scopone_in_groups_and_then_best_of_three_from_the_semi_finals(phone, new_phone, circle):
    pairs = [f"{one} e {other}" for one, other in zip(PLAYERS[::2], PLAYERS[1::2], strict=True)]
    paste(phone, circle, "Scopa", [f"I Lupi: {pairs[0]}", *pairs[1:]])
    expect(phone.get_by_role("heading", name="16 pairs")).to_be_visible()
    expect(phone.get_by_role("button", name="Open the tournament")).not_to_be_in_viewport()
    phone.tap("[name=format][value=groups]")
    phone.tap("[name=preset][value=scopone]")
    phone.fill("[name=minutes]", "30")
    phone.get_by_text("Best of three, seeds and points").tap()
    phone.tap("[name=best_of][value='3']")
    phone.tap("[name=best_of_from][value='4']")
    phone.fill("[name=seeds]", "4")
    event = open_it(phone, circle)
    own = {number: scan(new_phone, event, number) for number in (1, 2)}
    hall = new_phone(event.key(), size=(1280, 720))
    hall.goto(f"/tournaments/{event.id}/hall")

    def totals(at):
        return [21 if each == min(at["entrants"]) else 5 for each in at["entrants"]]

    for number, count in enumerate([8, 8, 8, 4, 2, 1], start=1):
        draw(phone, number)
        tables = event.tables
        assert len(tables) == count
        for at in tables[:2]:
            go_on(page := own[at["number"]], at["number"], first=number == 1)
            if (number, at["number"]) == (1, 1):
                phone.get_by_role("button", name="Start the clock").tap()
                expect(page.get_by_role("timer")).to_have_text(re.compile(r"^\d\d:\d\d$"))
            score_game(page, totals(at))
            if count <= 2:
                page.get_by_role("link", name="Next game").tap()
                expect(page.locator("#save")).to_be_visible()
                score_game(page, totals(at))
        if number == 1:
            from_paper(phone, tables[2], totals(tables[2]))
        event.finish_round()
    expect(phone.locator(".trophy")).to_contain_text("I Lupi")
    assert event.json["winners"] == [0]
    expect(hall.locator(".hall-winner")).to_contain_text("I Lupi")
    expect(hall.locator(".tier").last).to_contain_text("I Lupi")


def test_twenty_two_players_play_scala_40_at_tables_of_four_and_three(phone, new_phone, circle):
    paste(phone, circle, "Scala 40", [f"{place}. {name}" for place, name in enumerate(PLAYERS[:22], start=1)])
    expect(phone.get_by_role("heading", name="22 players")).to_be_visible()
    phone.fill("[name=rounds]", "3")
    phone.fill("[name='rules.limit']", "51")
    event = open_it(phone, circle)
    own = {number: scan(new_phone, event, number) for number in (1, 2)}

    def totals(at):
        return [0 if each == min(at["entrants"]) else 60 + each for each in at["entrants"]]

    for number in (1, 2, 3):
        draw(phone, number)
        tables = event.tables
        assert [len(at["entrants"]) for at in tables] == [4, 4, 4, 4, 3, 3]
        for at in tables[:2]:
            go_on(own[at["number"]], at["number"], first=number == 1)
            hands = {PLAYERS[each]: total for each, total in zip(at["entrants"], totals(at), strict=True) if total}
            table.scala40_round(own[at["number"]], PLAYERS[min(at["entrants"])], **hands)
            own[at["number"]].tap("#save")
            expect(own[at["number"]].locator(".win")).to_be_visible()
        from_paper(phone, tables[5], totals(tables[5]))
        event.finish_round()
    # The first player wins every game. So may another who is never drawn at their table, and then the lot decides.
    [winner] = event.json["winners"]
    assert event.points[winner] == event.points[0] == 3
    expect(phone.locator(".trophy")).to_contain_text(PLAYERS[winner])
    own[1].get_by_role("link", name="Standings").tap()
    expect(own[1].locator(".ranking tbody tr").first).to_contain_text(PLAYERS[winner])


def test_the_circles_players_are_tapped_into_pairs(phone, circle):
    circle.start("scopa", "Anna", "Bruno", "Carla", "Dario")
    phone.goto(f"/circles/{circle.id}/tournaments/new/scopa")
    phone.tap("[data-in-pairs]")
    for name in ("Anna", "Carla", "Bruno", "Carla", "Dario", "Carla"):
        phone.tap(f"[data-enter={name}]")
    expect(phone.locator("[name=entrants]")).to_have_value("Anna & Dario\nBruno & Carla")


def test_no_page_of_the_organiser_has_a_flaw(new_phone, circle):
    pairs = [PLAYERS[at : at + 2] for at in range(0, 18, 2)]
    event = Event(circle, pairs, "groups", minutes=30).draw().finish_round().draw()
    page, found = new_phone(circle.key, language="it", dark=True, size=SMALL), {}
    pages = ("", "/standings", "/entrants", "/entrants/1", "/more", "/swap", "/settings", "/rounds/2/tables/1")
    won = Event(circle, 2, "knockout").draw().finish_round()
    for path in (*(event.url + each for each in pages), Event(circle).url + "/settings", won.url):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        found[path] = flaws(page)
    assert {path: each for path, each in found.items() if each} == {}


def test_a_semi_final_typed_backwards_is_put_right_and_the_tables_phone_follows(phone, new_phone, circle):
    event = Event(circle, [PLAYERS[at : at + 2] for at in range(0, 8, 2)], "knockout", seeds=4)
    card = scan(new_phone, event, 1)
    phone.set_viewport_size({"width": SMALL[0], "height": SMALL[1]})
    phone.goto(event.draw().url)
    for at, totals in zip(event.tables, ([4, 11], [11, 4]), strict=True):
        from_paper(phone, at, totals)
    phone.tap("#draw-with-third")
    expect(phone.locator("#table-2")).to_contain_text("For third place")
    card.goto(f"/tournaments/{event.id}/tables/1")
    phone.goto(f"{event.url}?round=1")
    from_paper(phone, {"number": 1}, [11, 4])
    expect(phone.locator("#wrong-seats-2")).to_contain_text(f"belongs to {PLAYERS[0]}")
    assert flaws(phone) == []
    phone.get_by_role("button", name="Seat the right pair").tap()
    expect(phone.locator("#table-1")).to_contain_text(PLAYERS[0])
    card.get_by_role("link", name="See what is on at this table").tap()
    go_on(card, 1, first=True)
    from_paper(phone, {"number": 2}, [11, 7])
    score_game(card, [11, 6])
    expect(card.locator("#at-table")).to_contain_text("This round of the tournament is closed.")
    expect(card.get_by_role("button", name="Undo")).to_have_count(0)
    expect(phone.locator(".trophy")).to_contain_text(PLAYERS[0])
