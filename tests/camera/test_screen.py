"""The camera's screen in a browser, with doubles for the reader and the camera."""

import json
from urllib.parse import parse_qs

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.camera.doubles import (
    at_brunos_hand,
    expect_headline,
    expect_nothing_running,
    jpeg,
    key,
    photograph,
    use,
    will_see,
    with_doubles,
)
from tests.support import table
from tests.support.browser import PHONE, SMALL, flaws

THIRTEEN = "Ah 2s 3d 4c 5h 6s 7d 8c 9h 10s Jd Qc Kh"
COUNT_TAPS = "window.taps = 0; addEventListener('pointerup', () => taps++, true)"


def test_a_hand_of_13_takes_two_taps_with_the_live_view(phone, circle, game):
    at_brunos_hand(phone, game, live=True).evaluate(COUNT_TAPS)
    will_see(phone, THIRTEEN)
    key(phone, "Camera").tap()
    expect_headline(phone, "13 cards, 95")
    use(phone)
    table.expect_hands(phone, "✓", 95, "")
    assert phone.evaluate("taps") == 2
    expect_nothing_running(phone)
    assert circle.sheet(game)["rounds"] == []
    table.hand(phone, "Carla", 7)
    table.save(phone, 0, 95, 7)


def test_a_hand_of_13_takes_two_taps_beside_the_two_in_the_phones_own_camera(phone, game):
    at_brunos_hand(phone, game).evaluate(COUNT_TAPS)
    will_see(phone, THIRTEEN)
    with phone.expect_file_chooser() as opened:
        key(phone, "Camera").tap()
    assert opened.value.element.get_attribute("capture") == "environment"
    phone.wait_for_function("() => double.readers === 1")
    opened.value.set_files(jpeg())
    use(phone)
    table.expect_hands(phone, "✓", 95, "")
    assert phone.evaluate("taps") == 2


def test_the_live_view_marks_cards_and_settles_only_when_three_frames_agree(phone, game):
    will_see(at_brunos_hand(phone, game, live=True), "", "", "", "2h", "2h", "2h Ks", "2h", "2h Ks 5d")
    key(phone, "Camera").tap()
    expect(phone.locator(".camera-marks .camera-label").first).to_be_visible()
    expect_headline(phone, "3 cards, 17")
    assert phone.evaluate("double.sizes.length") == 10
    assert phone.evaluate("double.tracks.map((track) => track.readyState)") == ["ended"]


def test_a_further_live_picture_waits_for_other_cards(phone, game):
    will_see(at_brunos_hand(phone, game, live=True), "2h Ks")
    key(phone, "Camera").tap()
    expect_headline(phone, "2 cards, 12")
    will_see(phone, *["2h Ks"] * 4, "5d")
    key(phone, "Add a picture").tap()
    expect_headline(phone, "3 cards, 17")


def test_the_shutter_takes_a_view_that_will_not_settle(phone, game):
    will_see(at_brunos_hand(phone, game, live=True), "")
    key(phone, "Camera").tap()
    key(phone, "Take it now").tap()
    expect_headline(phone, "No cards found")


def test_a_refused_camera_leads_to_a_photo_and_is_not_asked_for_again(phone, game):
    at_brunos_hand(phone, game, live=True).evaluate("() => { double.permission = () => Promise.reject(new Error()) }")
    key(phone, "Camera").tap()
    expect(phone.get_by_role("alert").first).to_contain_text("A photo works just as well")
    photograph(phone, "2h Ks", by="Take a photo")
    use(phone)
    table.open_hand(phone, "Carla")
    photograph(phone, "5d")
    use(phone)
    table.expect_hands(phone, "✓", 12, 5)


def test_cards_are_corrected_and_a_picture_is_added_or_taken_again(phone, game):
    photograph(at_brunos_hand(phone, game), "2h 3s? 4d")
    key(phone, "Check the card marked “?”").tap()
    key(phone, "8").tap()
    expect_headline(phone, "3 cards, 14")
    key(phone, "4 of diamonds").tap()
    key(phone, "Remove").tap()
    key(phone, "Add a card").tap()
    key(phone, "joker").tap()
    expect_headline(phone, "3 cards, 35")
    photograph(phone, "Kc Qc", by="Add a picture")
    expect_headline(phone, "5 cards, 55")
    photograph(phone, "2h", by="Take again")
    expect_headline(phone, "You have this card already. Is it the same one?")
    key(phone, "Back").tap()
    expect_headline(phone, "3 cards, 35")
    use(phone)
    table.expect_hands(phone, "✓", 35, "")


def test_a_pile_is_ticked_beside_the_cards_that_were_tapped(phone, circle, server):
    phone.context.add_cookies([{"name": "companion_suits", "value": "french", "url": server}])
    with_doubles(table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno")))
    table.mode(phone, "pile")
    table.choose(phone, "Whose pile?", "Anna")
    table.tap_pile(phone, "Ac 7h")
    photograph(phone, "7d 7h 7s 7c")
    use(phone)
    expect(phone.locator("[data-size]:visible")).to_have_text("5 cards")
    table.save(phone, 2, 2)


def test_a_saved_hand_is_corrected_with_the_camera(phone, circle, game):
    table.scala40_round(table.open_sheet(phone, game), "Anna", Bruno="K", Carla=7)
    table.save(phone, 0, 10, 7)
    phone.goto(f"/games/{game}/rounds/{circle.sheet(game)['rounds'][0]['id']}/correct")
    table.open_hand(with_doubles(phone), "Bruno")
    photograph(phone, "5d")
    use(phone)
    table.save(phone, 0, 15, 7)


def test_the_referee_rules_on_a_hand_and_a_table_only_when_asked(phone):
    phone.goto("/referee?game=scala40&ask=close")
    photograph(with_doubles(phone), "8h Kh 2c")
    use(phone)
    table.tap_cards(phone, "at:melds.0")
    photograph(phone, "5h 6h 7h / Ks Kd Kc")
    expect_headline(phone, "2 melds, 6 cards")
    use(phone)
    expect(phone.locator(".zone .laid")).to_have_count(9)
    expect(phone.locator(".ruling")).to_have_count(0)
    table.tap_cards(phone, "verdict")
    expect(phone.locator(".ruling.yes")).to_be_visible()


def test_the_referees_camera_waits_for_the_taps_before_it(phone):
    phone.goto("/referee?game=scala40&ask=meld")
    will_see(with_doubles(phone, live=True), "6h 7h")
    held = []
    phone.route("**/referee?*", lambda route: held.append(route))
    with phone.expect_request("**/referee?*"):
        table.tap_cards(phone, "5h")
    key(phone, "Camera").tap()
    phone.unroute("**/referee?*")
    expect_headline(phone, "3 cards")
    use(phone)
    expect(phone.locator(".ruling h2")).to_have_text("Legal run")


def test_two_taps_on_camera_open_one_screen(phone, game):
    will_see(at_brunos_hand(phone, game, live=True), "2h")
    key(phone, "Camera").evaluate("(key) => { key.click(); key.click() }")
    expect_headline(phone, "1 card, 2")
    assert phone.evaluate("[double.readers, double.tracks.length]") == [1, 1]


def test_only_the_corners_leave_the_phone_and_nothing_of_the_picture_is_kept(phone, game):
    at_brunos_hand(phone, game)
    with phone.expect_request(lambda request: request.method == "POST" and request.url.endswith("/camera")) as sent:
        photograph(phone, "2h")
    fields = parse_qs(sent.value.post_data)
    assert fields.keys() == {"entered", "tap", "picture", "csrf_token"}
    assert json.loads(fields["picture"][0]).keys() == {"width", "height", "light", "corners", "pairs"}
    shown = phone.locator(".camera image").get_attribute("href")
    opens = "(src) => Object.assign(new Image(), { src }).decode().then(() => true, () => false)"
    assert phone.evaluate(opens, shown)
    use(phone)
    # A new fragment gets round the browser's memory of the image.
    assert not phone.evaluate(opens.replace("{ src }", "{ src: `${src}#again` }"), shown)


def test_the_draft_outlives_a_page_that_is_ended_behind_the_phones_camera(phone, game):
    table.hand(at_brunos_hand(phone, game), "Bruno", "K 9")
    table.open_hand(phone, "Carla")
    with phone.expect_file_chooser():
        key(phone, "Camera").tap()
    phone.reload()
    table.expect_hands(phone, "✓", 19, "")
    expect(table.seat(phone, "Carla")).to_be_visible()


@pytest.mark.parametrize(("size", "read"), [((1600, 1200), [1200, 1600]), ((8000, 4000), [2896, 5792])])
def test_a_photo_is_turned_by_its_exif_and_a_huge_one_is_made_smaller(phone, game, size, read):
    (exif := Image.Exif())[0x0112] = 6
    photograph(at_brunos_hand(phone, game), "2h", file=jpeg(size, exif=exif))
    expect_headline(phone, "1 card, 2")
    assert phone.evaluate("double.sizes") == [read]


def test_a_file_that_is_no_picture_is_refused_and_another_can_be_chosen(phone, game):
    photograph(at_brunos_hand(phone, game), "2h", file=jpeg() | {"buffer": b"Anna,Bruno"})
    expect(phone.locator(".camera-trouble")).to_contain_text("not a picture")
    assert photograph(phone, by="Choose a picture").get_attribute("capture") is None
    expect_headline(phone, "1 card, 2")


@pytest.mark.parametrize(("language", "dark", "size"), [("en", False, PHONE), ("it", True, SMALL)])
def test_no_part_of_the_screen_has_a_flaw(new_phone, language, dark, size):
    page = new_phone(language=language, dark=dark, size=size)
    page.goto("/referee?game=scala40&ask=close&melds=5h.6h.7h&at=melds.1")
    will_see(with_doubles(page, live=True), "")
    page.tap("[data-camera]")
    found = {}

    def look_at(selector):
        expect(page.locator(selector).first).to_be_visible()
        found[selector] = flaws(page)

    look_at(".camera-marks p")
    will_see(page, "5h 6h 7h / Ks Kd? JK / 2c 3c#")
    look_at(".camera-choice")
    page.tap("[data-tap=same]")
    look_at(".camera-doubts")
    page.tap(".camera-doubts")
    look_at(".camera-one")
    page.tap("[data-do=back]")
    page.tap("[data-tap='open:0:3']")
    page.tap("[data-tap='put:0:3:JK']")
    look_at(".camera-where")
    assert not any(found.values()), found
