"""From the first deal to the winner, through the pages, at the size of a phone."""

from playwright.sync_api import expect

from tests.support import table
from tests.support.table import choose, expect_result, expect_totals, mode, save


def test_a_game_of_scopa_entered_in_each_of_the_four_ways(new_phone):
    page = new_phone()
    page.goto("/")
    page.get_by_role("link", name="Scopa", exact=True).tap()
    table.type_names(page, "Anna", "Bruno")
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator(".turn")).to_contain_text("Anna deals")

    table.scopa_winners(page, "Anna", "Tie", "Bruno", "Anna")
    table.sweep(page, "Anna")
    expect(page.locator(".sums p")).to_have_text(["Anna 0 + 3 = 3", "Bruno 0 + 1 = 1"])
    save(page, 3, 1)
    expect(page.locator(".totals > li").last).to_contain_text("Bruno 1 10 to go")
    expect(page.locator(".turn")).to_contain_text("Bruno deals")

    mode(page, "pile")
    choose(page, "Whose pile?", "Bruno")
    table.tap_pile(page, "7d 6d 5d 4d 3d 7h 7c")
    working = page.locator(".pile-working")
    for said in ("33+1", "5 each: tie, no point", "16+18+21+18", "no swords, cannot compete"):
        expect(working).to_contain_text(said)
    save(page, 5, 2)

    table.tap(page, "Only the Primiera")
    for holder, other, rank in (*(("Anna", "Bruno", rank) for rank in "6A5"), ("Bruno", "Anna", "J")):
        table.has_seven(page, holder)
        table.best_card(page, other, rank)
    expect(page.locator("[data-sum] strong")).to_have_text(["73", "70"])
    table.scopa_winners(page, "Anna", "Anna")
    save(page, 9, 2)

    mode(page, "counts")
    page.get_by_label("Carte: Anna").fill("23")
    page.get_by_label("Denari: Bruno").fill("4")
    choose(page, "Settebello", "Bruno")
    choose(page, "Primiera", "Bruno")
    page.tap("#save")
    expect_result(page, "Anna wins", 11, 4)

    page.get_by_role("button", name="Rematch").tap()
    expect_totals(page, 0, 0)


def test_a_game_of_scala_40_with_a_latecomer_an_elimination_and_a_reentry(new_phone):
    page = new_phone()
    page.goto("/new/scala40")
    table.type_names(page, "Anna", "Bruno", "Carla")
    page.fill("[name='rules.reentries']", "1")
    page.get_by_role("button", name="Start the game").tap()

    table.scala40_round(page, "Anna", Bruno="K 9 JK", Carla=23)
    expect(table.seat(page, "Bruno")).to_contain_text("0 + 44 = 44")
    save(page, 0, 44, 23)

    table.from_menu(page, "Add a player")
    page.get_by_label("Who is joining?").fill("Dario")
    page.get_by_role("button", name="Add the player").tap()
    expect_totals(page, 0, 44, 23, 44)

    table.scala40_round(page, "Carla", Anna="A", Bruno=80, Dario="-")
    expect(page.locator(".outcome")).to_have_text("Bruno goes out.")
    save(page, 11, 124, 23, 44)
    page.get_by_role("button", name="Bring back Bruno at 44").tap()
    expect_totals(page, 11, 44, 23, 44)

    table.scala40_round(page, "Anna", Bruno=90, Carla="2", Dario=100)
    save(page, 11, 134, 25, 144)
    expect(page.locator("[data-seat]")).to_have_count(2)
    table.scala40_round(page, "Carla", Anna=110)
    page.tap("#save")
    expect_result(page, "Carla wins", 25, 121, 134, 144)


def test_a_game_of_scala_40_as_plain_forms_with_javascript_off(new_phone):
    page = new_phone(script=False, language="it")
    table.new_game(page, "scala40", "Anna", "Bruno")
    page.get_by_role("radio", name="Anna").tap()
    bruno = table.seat(page, "Bruno").get_by_role("textbox")
    bruno.fill("jolly jolly jolly jolly jolly")
    page.tap("#save")
    expect(page.get_by_role("alert")).to_contain_text("i jolly sono 5")
    expect(bruno).to_have_value("jolly jolly jolly jolly jolly")
    bruno.fill("jolly, jolly, K")
    page.get_by_role("button", name="Anteprima").tap()
    expect(table.seat(page, "Bruno")).to_contain_text("0 + 60 = 60")
    save(page, 0, 60)
    page.get_by_role("radio", name="Anna").tap()
    bruno.fill("61")
    page.tap("#save")
    expect_result(page, "Vince Anna", 0, 121)


def test_a_game_of_scopa_in_pairs_as_plain_forms_with_javascript_off(new_phone):
    page = new_phone(script=False)
    page.goto("/new/scopa")
    table.type_names(page, "Anna", "Bruno", "Carla", "Dario")
    page.get_by_label("Two teams").tap()
    page.get_by_label("Scientifico").tap()
    page.fill("[name='rules.target']", "7")
    page.get_by_role("button", name="Start the game").tap()
    table.scopa_winners(page, "Anna", "Anna", "Anna", "Bruno")
    page.get_by_label("Scope: Bruno and Dario").fill("2")
    save(page, 3, 3)
    page.get_by_text("Count the Primiera for me").locator("visible=true").tap()
    table.scopa_winners(page, "Bruno", "Bruno")
    for suit in ("coins", "cups", "swords", "batons"):
        page.get_by_role("radio", name=f"6 of {suit}").first.tap()
    page.get_by_role("button", name="Preview").tap()
    expect(page.get_by_text("Primiera to Bruno and Dario.")).to_be_visible()
    mode(page, "pile")
    choose(page, "Whose pile?", "Bruno")
    table.tap_pile(page, "Kh Ks")
    page.tap("#save")
    expect_result(page, "Anna and Carla win", 7, 3)


def test_three_play_with_39_cards_a_napola_and_the_re_bello(phone, circle):
    rules = {"drop_four_of_coins": True, "napola": True, "re_bello": True}
    table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno", "Carla", **rules))
    mode(phone, "pile")
    expect(phone.locator("[name^=pile][value='4d']")).to_have_count(0)
    choose(phone, "Whose pile?", "Anna")
    table.tap_pile(phone, "Ad 2d 3d 7h")
    expect(phone.locator("#save")).to_be_hidden()
    choose(phone, "Whose pile?", "Bruno")
    expect(phone.get_by_role("checkbox", name="7 of cups")).to_be_disabled()
    table.tap_pile(phone, "Kd")
    save(phone, 3, 1, 4)


def test_a_point_or_a_hand_left_blank_is_refused_beside_it_and_the_rest_stays(phone, circle):
    table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno"))
    table.scopa_winners(phone, "Anna", "Bruno")
    choose(phone, "Primiera", "Tie")
    phone.tap("#save")
    expect(phone.locator("[aria-label=Settebello] + .problem")).to_have_text("Settebello is still to score.")
    choose(phone, "Settebello", "Anna")
    save(phone, 2, 1)

    table.open_sheet(phone, circle.start("scala40", "Anna", "Bruno", "Carla"))
    table.scala40_round(phone, "Anna", Bruno="K")
    table.tap(phone, "Next: Carla")
    phone.tap("#save")
    expect(phone.locator("[aria-label=Carla] + .problem")).to_have_text("Carla’s hand is still to count.")
    table.hand(phone, "Carla", 5)
    save(phone, 0, 10, 5)


def test_a_paper_sheet_with_no_limit_is_played_through_the_pages(phone):
    table.play_paper_sheet(phone, ["Ada,Marco,Lucia", "0,100,17", "104,-,0", "9,3,100"])
    expect_result(phone, "Marco wins", 103, 113, 117)


def test_language_and_suits_follow_the_browser_and_can_be_switched(new_phone, circle):
    page = table.open_sheet(new_phone(circle.key, language="it-CH"), circle.start("scopa", "Anna", "Bruno"))
    expect(page.locator("#save")).to_have_text("Salva smazzata 1")
    page.tap("#to-menu")
    page.get_by_role("link", name="Impostazioni").tap()
    page.get_by_role("button", name="English").tap()
    page.get_by_role("button", name="French suits").tap()
    expect(page.get_by_role("button", name="French suits")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="Back").tap()
    page.get_by_role("link", name="Game", exact=True).tap()
    expect(page.locator("[aria-label=Settebello]")).to_contain_text("7 of diamonds")


def test_last_used_rules_that_do_not_fit_the_table_are_refused_in_view_and_a_typed_target_stays(phone, circle):
    circle.start("scopa", "Anna+Carla", "Bruno+Dario", preset="scopone")
    phone.goto("/new/scopa")
    for name in ("Anna", "Bruno"):
        phone.get_by_role("button", name=name).tap()
    phone.fill("[name='rules.target']", "16")
    phone.get_by_role("button", name="Start the game").tap()
    expect(phone.get_by_text("needs four players")).to_be_in_viewport()
    phone.get_by_label("Classic", exact=True).tap()
    phone.get_by_role("button", name="Start the game").tap()
    expect(phone.locator("#board h1")).to_have_text("Scopa first to 16")
