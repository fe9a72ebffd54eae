"""The menu leads to counts and bare points, and the sheet leads back to the usual way."""

from playwright.sync_api import expect

from tests.support import table


def test_points_are_chosen_in_the_menu_and_stay_until_the_usual_way_is_chosen_again(phone, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    table.scopa_winners(table.open_sheet(phone, game), "Anna")
    phone.goto(f"/games/{game}/ways")
    phone.get_by_role("link", name="Points").tap()
    phone.get_by_label("Points: Anna").fill("3")
    phone.get_by_label("Points: Bruno").fill("1")
    assert phone.url.endswith(game)
    table.save(phone, 3, 1)

    phone.reload()
    expect(phone.get_by_label("Points: Anna")).to_be_empty()
    table.tap(phone, "Back to the usual way")
    phone.reload()
    table.scopa_winners(phone, "Anna", "Anna", "Bruno", "Tie")
    table.save(phone, 5, 2)


def test_an_address_that_names_a_way_chooses_it_only_once(phone, circle):
    table.open_sheet(phone, circle.start("scala40", "Anna", "Bruno"))
    table.mode(phone, "points")
    table.tap(phone, "Back to the usual way")
    table.scala40_round(phone, "Anna", Bruno="K")
    phone.reload()
    table.save(phone, 0, 10)
