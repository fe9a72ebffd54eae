from playwright.sync_api import expect

from tests.games.plain.test_sums import READINGS
from tests.support.browser import SMALL, flaws
from tests.support.table import (
    expect_result,
    expect_totals,
    open_sheet,
    plain_round,
    save,
    tap,
    type_names,
    type_points,
)


def expect_points(page, *points):
    expect(page.locator("[data-open] > b")).to_have_text(list(points))


def test_an_evening_of_burraco_on_two_phones(phone, new_phone, circle):
    phone.goto("/")
    phone.get_by_role("link", name="Another game").tap()
    phone.get_by_label("What are you playing?").fill("Burraco")
    type_names(phone, "Nonna Pina", "Zio Gennaro", "Maria Grazia", "Maria Teresa")
    phone.get_by_label("Two teams").tap()
    phone.fill("[name='rules.target']", "2005")
    assert flaws(phone) == []
    phone.locator(".pinned .go").tap()
    expect(phone.locator("#board h1")).to_contain_text("Burraco")
    other = open_sheet(new_phone(circle.key, language="it", dark=True, size=SMALL), phone.url.rpartition("/")[2])

    plain_round(phone, -150, 1200)
    expect(phone.locator(".scorer:visible")).to_contain_text("0 + 1200 = 1200")
    expect_points(phone, "−150", "1200")
    assert flaws(phone) == []
    save(phone, -150, 1200)
    expect_totals(other, -150, 1200)
    assert flaws(other) == []
    plain_round(other, 99, 99)
    save(other, -51, 1299)
    expect_totals(phone, -51, 1299)
    phone.tap("#board-undo")
    expect_totals(phone, -150, 1200)

    plain_round(phone, 400, 805)
    expect(phone.locator(".outcome")).to_have_text("This ends the game.")
    phone.tap("#save")
    expect_result(phone, "Zio Gennaro and Maria Teresa win", 2005, 250)
    assert flaws(phone) == []


def test_an_earlier_title_brings_its_rules_and_keeps_the_names(phone, circle):
    circle.start("plain", "Anna", "Bruno", title="Ramino", lowest_wins=True, target=101)
    circle.start("plain", "Anna", "Bruno", title="Burraco", target=2005)
    phone.goto("/new/plain")
    type_names(phone, "Carla", "Dario")
    phone.get_by_role("link", name="Burraco").tap()
    expect(phone.locator("[name='rules.target']")).to_have_value("2005")
    phone.get_by_label("What are you playing?").fill("ramino ")
    phone.locator("[name=name]").first.focus()
    expect(phone.locator("[name='rules.lowest_wins']")).to_be_checked()
    expect(phone.locator("[name=name]").first).to_have_value("Carla")


def test_long_totals_stay_whole_in_their_columns(new_phone, circle):
    game = circle.start("plain", "Anna", "Bruno", "Carla", "Dario")
    phone = open_sheet(new_phone(circle.key, size=SMALL), game)
    plain_round(phone, 1250, -9992, 1010, 80)
    save(phone, 1250, -9992, 1010, 80)
    for view in ("", "/large"):
        phone.goto(f"/games/{game}{view}")
        assert phone.locator(".totals > li > b").evaluate_all(
            "(all) => all.every((b) => b.scrollWidth <= b.clientWidth && b.clientHeight === all[3].clientHeight)"
        )


def test_the_names_of_eight_pairs_do_not_overlap_and_no_figure_is_broken(new_phone, circle):
    game = circle.start("plain", *(f"Francesca{side}+Gianfranc{side}" for side in range(8)))
    circle.play(game, points=[-1000] * 8)
    phone = open_sheet(new_phone(circle.key, size=SMALL), game)
    first, second = (phone.locator(".totals .names > span").nth(line).bounding_box() for line in (1, 2))
    assert first["y"] + first["height"] <= second["y"] + 1
    assert phone.locator(".ledger td > small").first.evaluate("(total) => total.getClientRects().length") == 1


def test_burraco_opens_with_pairs_seated_and_a_tapped_title_seats_them_too(phone):
    for path in ("/new/plain?preset=burraco", "/new/plain"):
        phone.goto(path)
        type_names(phone, "Anna", "Bruno", "Carla", "Dario")
        if path == "/new/plain":
            phone.get_by_role("link", name="Burraco").tap()
        phone.locator(".pinned .go").tap()
        expect(phone.locator("#board h1")).to_have_text("Burraco first to 2005")
        expect(phone.locator(".totals .name")).to_have_text(["Anna Carla", "Bruno Dario"])


def test_a_sum_is_spelt_out_and_survives_a_reload(phone, circle):
    open_sheet(phone, circle.start("plain", "Anna", "Bruno", preset="burraco"))
    plain_round(phone, "200+100+85-")
    phone.reload()
    type_points(phone, 35)
    expect(phone.locator(".scorer-display > p")).to_have_text("200 + 100 + 85 − 35 = 350")
    expect(phone.locator("[data-spoken]")).to_have_text("200 + 100 + 85 − 35 = 350")
    tap(phone, "Next: Bruno")
    type_points(phone, "40+")
    save(phone, 350, 40)


def test_typed_points_are_replaced_by_a_new_number_and_added_to_by_a_plus(phone, circle):
    open_sheet(phone, circle.start("plain", "Anna", "Bruno", "Carla"))
    plain_round(phone, 150, 20, 5)
    expect(phone.get_by_role("button", name="Sat out")).to_be_disabled()
    for side, keys in (("Anna", "-50"), ("Bruno", "+30")):
        tap(phone, f"{side}: ")
        type_points(phone, keys)
    tap(phone, "Carla: 5")
    tap(phone, "Sat out")
    save(phone, -50, 50, 0)


def test_a_minus_alone_is_neither_points_nor_sitting_out(phone, circle):
    open_sheet(phone, circle.start("plain", "Anna", "Bruno"))
    plain_round(phone, 5, "-")
    phone.tap("#save")
    expect(phone.get_by_role("alert").filter(has_text="blank is not zero")).to_be_visible()


def test_briscola_for_two_is_a_name_the_digits_and_save(phone, circle):
    game = circle.start("plain", "Anna", "Bruno", preset="briscola")
    open_sheet(phone, game)
    tap(phone, "Bruno")
    type_points(phone, 71)
    expect(phone.locator(".scorer-rest")).to_have_text("49 left for Anna")
    expect(phone.locator(".outcome")).to_contain_text("The round goes to Bruno.")
    assert flaws(phone) == []
    save(phone, 0, 1)
    expect(phone.locator(".ledger td > b")).to_have_text(["49", "71"])

    phone.goto(f"/games/{game}/rounds/{circle.sheet(game)['rounds'][0]['id']}/correct")
    expect_points(phone, "49", "71")
    assert flaws(phone) == []
    tap(phone, "Anna: 49")
    type_points(phone, 61)
    expect_points(phone, "61", "59")
    save(phone, 1, 0)


def test_two_counts_of_briscola_that_disagree_are_not_saved(phone, circle):
    open_sheet(phone, circle.start("plain", "Anna", "Bruno", preset="briscola"))
    plain_round(phone, 71)
    tap(phone, "Bruno: The rest 49")
    type_points(phone, 59)
    expect(phone.get_by_text("A deal has 120 points, but 71 + 59 makes 130.")).to_be_visible()
    phone.tap("#save")
    expect_points(phone, "71", "59")


def test_eight_are_entered_from_a_real_keyboard(phone, circle):
    open_sheet(phone, circle.start("plain", "Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Ivo"))
    assert flaws(phone) == []
    phone.get_by_role("button", name="Anna").press("Enter")
    phone.keyboard.type("1\n-2\n3+30\n49")
    phone.keyboard.press("Backspace")
    phone.keyboard.type("\n5\n6\n")
    tap(phone, "Sat out")
    phone.keyboard.type("8")
    assert flaws(phone) == []
    phone.keyboard.press("Enter")
    expect_totals(phone, 1, -2, 33, 4, 5, 6, 0, 8)


def test_with_no_connection_a_sum_is_added_but_a_deal_of_briscola_waits(phone, circle):
    totals = phone.locator("#board.waiting .totals > li > b")
    open_sheet(phone, circle.start("plain", "Anna", "Bruno", preset="burraco"))
    phone.context.set_offline(True)
    plain_round(phone, "200+100-35", "-20")
    phone.tap("#save")
    expect(totals).to_have_text(["265", "−20"])
    phone.context.set_offline(False)
    expect_totals(phone, 265, -20)

    open_sheet(phone, circle.start("plain", "Anna", "Bruno", preset="briscola"))
    phone.context.set_offline(True)
    plain_round(phone, 41)
    phone.tap("#save")
    expect(phone.locator("#outbox")).to_contain_text("Still to add to the totals: round 1.")
    expect(totals).to_have_text(["0", "0"])
    phone.context.set_offline(False)
    expect_totals(phone, 0, 1)


def test_the_script_reads_a_sum_as_the_server_does(phone):
    phone.goto("/")
    for typed, terms in READINGS:
        assert phone.evaluate("(typed) => companion.sums.total(typed)", typed) == sum(terms)
    for typed in ("200+", "−", "200+-35", "200 100", "2.5", ""):
        assert phone.evaluate("(typed) => Number.isNaN(companion.sums.total(typed))", typed)
