"""What the server makes of a picture's corners, for each place that takes cards."""

import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.camera.picture import MOST_CORNERS, MOST_PAIRS
from tests.camera.pictures import picture
from tests.support.clients import Visitor, text_of

THIRTEEN = "Ah 2s 3d 4c 5h 6s 7d 8c 9h 10s Jd Qc Kh"


class Screen:
    """The camera's screen without its script: it keeps the review from one answer to the next."""

    def __init__(self, visitor, address, entered=()):
        self.visitor, self.address, self.entered = visitor, address, urlencode(entered, doseq=True)
        self.review, self.pictures = "", 0

    def send(self, tap, **fields):
        fields = {"tap": tap, "entered": self.entered, "review": self.review} | fields
        return self.visitor.post(self.address, fields, headers={"HX-Request": "true"})

    def tap(self, tap, **fields):
        self.answer = self.send(tap, **fields)
        assert self.answer.status_code == 200, self.answer.text
        self.review, self.text = self.attribute("data-review"), text_of(self.answer)
        return self

    def sees(self, cards, **options):
        self.pictures += 1
        return self.tap(f"picture:{self.pictures}", picture=json.dumps(picture(cards, **options)))

    def attribute(self, name):
        found = re.search(rf"""{name}=(["'])(.*?)\1""", self.answer.text)
        return found and unescape(found[2])

    @property
    def entry(self):
        """The values that "Use these cards" would give the form's field, or None if the cards cannot be used."""
        fields = self.attribute("data-fields")
        return fields and " ".join(*json.loads(fields).values()).strip()

    def marked(self, how):
        return re.findall(rf'camera-card {how}".*?aria-label="(.*?)"', self.answer.text, re.DOTALL)


@pytest.fixture
def hand(owner, circle):
    """Opens the camera on Bruno's hand of Scala 40, given the hands that are keyed in."""

    def opened(bruno="", carla="", **rules):
        game = circle.start("scala40", "Anna", "Bruno", "Carla", **rules)
        first, second, third = circle.saved(game).sheet.side_ids
        entered = {"screen": second, "closer": first, f"hand-{second}": bruno, f"hand-{third}": carla}
        return Screen(owner, f"/games/{game}/camera", entered)

    return opened


@pytest.fixture
def pile(owner, circle):
    """Opens the camera on Anna's pile of Scopa for three, given the piles that are tapped."""

    def opened(anna="", bruno="", **rules):
        owner.client.set_cookie("companion_suits", "french")
        game = circle.start("scopa", "Anna", "Bruno", "Carla", **rules)
        first, second, _ = circle.saved(game).sheet.side_ids
        entered = {"screen": f"pile-{first}", f"pile-{first}": anna.split(), f"pile-{second}": bruno.split()}
        return Screen(owner, f"/games/{game}/camera", entered)

    return opened


@pytest.fixture
def referee(stranger):
    return lambda query: Screen(stranger, f"/referee/camera?game={query}")


def test_a_hand_is_counted_and_entered_as_the_keys_would_enter_it(hand):
    screen = hand().sees("2h 3s 4d 4c 6h 10s Kd")
    assert "7 cards, 39" in screen.text
    assert screen.entry == "2 3 4 4 6 10 K"


def test_a_hand_is_counted_by_the_house_rules(hand):
    assert "1 card, 1 " in hand(lone_ace=1).sees("Ah").text
    assert "1 card, 11 " in hand(lone_ace=11).sees("Ah").text


def test_a_doubtful_suit_is_ringed_only_where_suits_count(hand, pile):
    assert hand().sees("2h~ 3s? 4d").marked("doubtful") == ["3 of spades"]
    screen = pile().sees("2h~ 3s? 4d")
    assert screen.marked("doubtful") == ["2 of hearts", "3 of spades"]
    assert "Check the 2 cards marked “?”" in screen.text


def test_naming_a_doubtful_card_ends_the_doubt(pile):
    screen = pile().sees("2h~ 3s").tap("open:0:0")
    screen.tap(re.search(r'data-tap="([^"]*)">Yes, it is', screen.answer.text)[1])
    assert (screen.marked("doubtful"), screen.entry) == ([], "2h 3s")


def test_a_card_is_changed_removed_or_added(hand):
    screen = hand().sees("2h 3s 4d")
    assert screen.tap("put:0:1:K").entry == "2 K 4"
    assert screen.tap("drop:0:0").entry == "K 4"
    assert screen.tap("put:0:2:JK").entry == "K 4 JK"
    assert "3 cards, 39" in screen.text


@pytest.mark.parametrize(("up", "turn"), [([0, -44], 0), ([44, 0], -90), ([0, 44], 180)])
def test_the_close_up_of_a_corner_stands_upright(hand, up, turn):
    sideways = picture("6h")
    sideways["corners"][0]["up"] = up
    screen = hand().tap("picture:0", picture=json.dumps(sideways)).tap("open:0:0")
    assert int(re.match(r"rotate\((\S+)", screen.attribute("transform"))[1]) % 360 == turn % 360


def test_there_is_no_third_king_of_hearts(hand):
    screen = hand().sees("Kh Kh 2s Kh")
    assert "There is no third king of hearts" in screen.text
    assert (screen.marked("culprit"), screen.entry) == (["king of hearts"] * 3, None)
    assert screen.tap("drop:0:0").entry == "K 2 K"


def test_a_king_whose_suit_is_in_doubt_is_not_taken_for_a_third_copy(hand):
    assert hand().sees("Kh Kh Kh~").entry == "K K K"


def test_there_are_no_14_cards_in_a_hand(hand):
    screen = hand().sees(f"{THIRTEEN} JK")
    assert "A hand has 1 to 13 cards, not 14." in screen.text
    assert screen.entry is None


def test_a_hand_is_checked_against_the_other_hands(hand):
    screen = hand(carla="K K K K K K K ").sees("Kh 2s Kd")
    assert "The two packs hold 8 cards of a rank" in screen.text
    assert screen.marked("culprit") == ["king of hearts", "king of diamonds"]


@pytest.mark.parametrize("carla", ["JK JK JK JK JK ", "nonsense", "45", "-"])
def test_a_fault_in_another_hand_does_not_hold_up_this_one(hand, carla):
    assert hand(carla=carla).sees("Kh 2s").entry == "K 2"


@pytest.mark.parametrize(("card", "name"), [("8h", "8 of hearts"), ("JK", "joker"), ("4d", "4 of diamonds")])
def test_a_pile_has_only_the_cards_of_its_pack(pile, card, name):
    screen = pile(drop_four_of_coins=True).sees(f"7d {card}")
    assert f"This pack has no {name}." in screen.text
    assert (screen.marked("culprit"), screen.entry) == ([name], None)


def test_a_pile_is_checked_against_the_other_piles(pile):
    screen = pile(bruno="7d").sees("7d 2s")
    assert "The 7 of diamonds is in two piles." in screen.text
    assert screen.entry is None


@pytest.mark.parametrize(
    ("cards", "light", "advice"),
    [("", 0.9, "Come closer"), ("", 0.02, "too little light"), ("2h 3s#", 0.9, "A corner is half hidden")],
)
def test_a_poor_picture_gets_advice(hand, cards, light, advice):
    screen = hand().sees(cards, light=light)
    assert advice in screen.text
    assert (screen.entry is None) == ("No cards found" in screen.text) == (not cards)


def test_a_second_picture_adds_to_the_first(hand):
    assert hand().sees("2h 3s").sees("2s Kd").entry == "2 3 2 K"


def test_a_card_of_which_the_pack_has_one_counts_once_without_a_question(pile):
    screen = pile(anna="Ac").sees("7d 2s").sees("2s Ac Kh")
    assert sorted(screen.entry.split()) == ["2s", "7d", "Ac", "Kh"]
    assert "2 cards were there already, and count once." in screen.text


def test_a_doubtful_repeat_is_asked_about_since_it_may_be_a_misread_card(pile):
    screen = pile().sees("7d 2s").sees("2s? Kh")
    assert "Is it the same one?" in screen.text
    assert screen.entry is None


@pytest.mark.parametrize(
    ("answers", "entry"), [("same", "2 K 9 5"), ("other", "2 K 9 K 9 5"), ("other:0 same", "2 K K 9 5")]
)
def test_only_the_player_knows_whether_equal_cards_of_two_packs_are_the_same(hand, answers, entry):
    screen = hand().sees("2h Kh 9s").sees("Kh 9s 5c")
    for answer in answers.split():
        assert screen.entry is None
        screen.tap(answer)
    assert screen.entry == entry


def test_a_card_that_would_be_a_third_copy_is_known_to_be_a_repeat(hand):
    assert hand().sees("Kh Kh").sees("Kh 5c").entry == "K 5 K"
    assert hand().sees("Kh").sees("Kh Kh").entry == "K K"


def test_jokers_are_asked_about_while_some_of_them_could_be_new(hand):
    assert "Are they the same ones?" in hand().sees("JK JK JK").sees("JK JK").text


def test_cards_that_were_keyed_in_are_kept_and_asked_about(hand):
    assert hand(bruno="K 9 ").sees("2s").entry == "K 9 2"
    assert hand(bruno="K 9 ").sees("Kh 2s").tap("same").entry == "K 2 9"


@given(*[st.lists(st.sampled_from(["Kh", "Kh~", "Ks", "Ks?", "2d", "JK"]), max_size=5)] * 2)
def test_whatever_two_pictures_show_each_card_is_listed_or_said_to_be_a_repeat(hand, first, second):
    screen = hand().sees(" ".join(first)).sees(" ".join(second))
    while "the same one" in screen.text:
        screen.tap("same")
    review = json.loads(screen.review)
    assert sum(map(len, review["lots"])) + review["repeats"] == len(first) + len(second)
    assert review["repeats"] <= min(len(first), len(second))


def test_cards_that_lie_together_are_one_meld_in_their_order(referee):
    screen = referee("scala40&ask=close&hand=4h&at=melds.0").sees("7h JK 5h / Ks Kd Kc")
    assert "2 melds, 6 cards" in screen.text
    assert screen.entry == "lay:7h.JK.5h/Ks.Kd.Kc"


def test_melds_are_split_and_joined(referee):
    screen = referee("scala40&ask=close&at=melds.0").sees("5h 6h 7h Ks Kd / Kc")
    assert "Too few for a meld" in screen.text
    assert screen.tap("split:0:3").tap("join:1").entry == "lay:5h.6h.7h/Ks.Kd.Kc"
    assert "Too few for a meld" not in screen.text


def test_a_meld_that_two_pictures_show_is_asked_about_by_itself(referee):
    screen = referee("scala40&ask=close&melds=5h.JK-6h.7h&at=melds.1").sees("7h 7s 7c / 5h JK 7h 8h")
    assert screen.tap("same").entry == "lay:5h.JK-6h.7h.8h/7h.7s.7c"


def test_melds_that_touch_in_a_second_picture_are_each_asked_about(referee):
    screen = referee("scala40&ask=close&melds=5h.6h.7h&melds=Ks.Kd.Kc&at=melds.0").sees("5h 6h 7h Ks Kd Kc")
    assert screen.tap("same").entry is None
    assert screen.tap("same").entry == "lay:5h.6h.7h.Ks.Kd.Kc"


def test_one_equal_card_does_not_join_two_melds_unasked(referee):
    screen = referee("scala40&ask=close&hand=7h.2c&melds=7h.7s.7c&at=melds.0").sees("7h 8h 9h")
    assert "Is it the same one?" in screen.text
    assert "no third 7 of hearts" in screen.tap("other").text


def test_a_meld_that_is_laid_with_gaps_is_read_along_its_line(referee):
    spread = picture("Qh Kh JK")
    for corner, at in zip(spread["corners"], ([100, 122], [450, 124], [800, 120]), strict=True):
        corner["at"] = at
    assert referee("scala40&ask=meld").tap("picture:0", picture=json.dumps(spread)).entry == "lay:Qh.Kh.JK"


@pytest.mark.parametrize(
    ("seen", "card", "index", "meld"), [("JK 6h 8h", "7h", 2, "JK.6h.7h.8h"), ("6h 7h 8h", "JK", 0, "JK.6h.7h.8h")]
)
def test_a_card_that_is_added_beside_a_joker_goes_where_the_player_says(referee, seen, card, index, meld):
    screen = referee("scala40&ask=meld").sees(seen).tap(f"put:0:3:{card}")
    assert screen.entry is None
    assert screen.tap(re.findall(r'data-tap="(.*?)"', screen.answer.text)[index]).entry == f"lay:{meld}"


def test_a_review_with_more_lots_than_its_place_can_have_is_refused(pile):
    screen = pile().sees("7d")
    review = json.loads(screen.review)
    assert screen.send("show", review=json.dumps(review | {"lots": review["lots"] * 3})).status_code == 400


def test_the_referee_checks_a_zone_against_its_size_and_the_other_zones(referee):
    assert "no third king of hearts" in referee("scala40&ask=close&hand=Kh.Kh&at=melds.0").sees("Kh Ks Kd").text
    assert "this place takes 4, not 5" in referee("scopa&ask=deal").sees("Ah 2h 3h 4h 5h").text
    assert "not on the table" in referee("scopa&ask=play&played=7h&table=7s&at=taken.0").sees("7c").text


def test_the_referee_takes_the_cameras_tap_whole_or_not_at_all(stranger):
    asked = "/referee?game=scala40&ask=meld&cards=2c&tap=lay:"
    assert "Legal run" in stranger.read(f"{asked}5h.6h.7h")
    for refused in ("5h.5h.5h", "5h.x", "5h/6h"):
        assert 'name="cards" value="2c"' in stranger.get(asked + refused).text


def test_frames_of_a_hand_agree_whatever_their_suits_and_order(hand, pile):
    def seen(screen, cards):
        return screen.tap("aim", picture=json.dumps(picture(cards))).attribute("data-seen")

    assert seen(hand(), "2h Ks") == seen(hand(), "Kc~ 2d") != seen(hand(), "2h Qs")
    assert seen(pile(), "2h Ks") != seen(pile(), "2d Ks")


@pytest.mark.parametrize(
    "tap", ["", "aim", "picture", "picture:x", "same", "drop:5:0", "drop:-1:0", "join:0", "open:0", "put:0:0:x"]
)
def test_a_tap_that_makes_no_sense_is_refused(hand, tap):
    assert hand().sees("2h").send(tap, picture="{}").status_code in (400, 422)


def test_a_screen_without_cards_has_no_camera(owner, circle):
    screen = Screen(owner, f"/games/{circle.start('scopa', 'Anna', 'Bruno')}/camera", {"screen": "round"})
    assert screen.send("aim", picture=json.dumps(picture())).status_code == 400


def test_the_largest_picture_fits_in_a_request_and_is_refused_in_words(hand):
    crowded = picture("/".join([" ".join(["Kh"] * 12)] * (MOST_CORNERS // 12)))
    for corner in crowded["corners"]:
        corner["ranks"] = [chance or 0.001 for chance in corner["ranks"]]
    crowded["pairs"] = [[100, 101, 0.001]] * MOST_PAIRS
    answer = hand().send("picture:0", picture=json.dumps(crowded))
    assert (answer.status_code, answer.text) == (422, "That is more cards than there can be. Show fewer.")


@pytest.mark.parametrize(("suits", "is_offered"), [("french", True), ("italian", False), ("", False)])
def test_scopa_offers_the_camera_only_for_french_suits(app, circle, suits, is_offered):
    phone = Visitor(app, circle.key)
    phone.client.set_cookie("companion_suits", suits)
    for path in (f"/games/{circle.start('scopa', 'Anna', 'Bruno')}", "/referee?game=scopa"):
        assert ("Camera" in phone.read(path)) == is_offered
