"""How a picture's corners become cards, and which of those are doubtful."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from companion.camera.cards import cards_in
from companion.camera.picture import Picture
from tests.camera.pictures import corner, picture

#: The way from a card's top left index to each of the four, and what the finder says of that corner.
CORNERS = {
    "top left": ((0, 0), {}),
    "top right": ((150, 0), {"across": [-150, 0]}),
    "bottom left": ((0, 220), {"up": [0, 44], "down": [0, -220]}),
    "bottom right": ((150, 220), {"up": [0, 44], "across": [-150, 0], "down": [0, -220]}),
}


def index(word, which="top left", x=100, **changes):
    (right, down), findings = CORNERS[which]
    return corner(word, x + right, 100 + down) | findings | changes


def sighting(*corners, pairs=(), light=0.9):
    return cards_in(TypeAdapter(Picture).validate_python(picture(light=light) | {"corners": corners, "pairs": pairs}))


def read(*corners, pairs=()):
    return " ".join(f"{seen.card}{'?' * seen.doubtful}" for seen in sighting(*corners, pairs=pairs).cards)


def one_card(*numbers):
    return [(one, other, 0.99) for one, other in combinations(numbers, 2)]


def test_a_card_with_four_indices_counts_once():
    assert read(*(index("Kh", which) for which in CORNERS), pairs=one_card(0, 1, 2, 3)) == "Kh"


def test_two_equal_cards_in_a_fan_count_twice_though_the_top_one_shows_four_indices():
    under, top = index("7s", x=50), [index("7s", which) for which in CORNERS]
    # The index under the fan lies almost where the top card's own does, which misleads the judge about two pairs.
    misled = [(0, 1, 0.02), (0, 2, 0.9), (0, 4, 0.9)]
    assert read(under, *top, pairs=misled + one_card(1, 2, 3, 4)).replace("?", "") == "7s 7s"


def test_two_top_left_corners_are_two_cards_unless_the_judge_is_certain():
    assert read(index("7s"), index("7s", x=250), pairs=[(0, 1, 0.3)]) == "7s 7s"


@pytest.mark.parametrize(("chance", "cards"), [(0.99, "9d"), (0.15, "9d?"), (0.04, "9d? 9d?"), (0.001, "9d 9d")])
def test_where_the_judge_cannot_tell_one_card_from_two_they_are_doubtful(chance, cards):
    assert read(index("9d"), index("9d", "bottom right"), pairs=[(0, 1, chance)]) == cards


def test_two_jokers_are_doubtful_where_they_could_be_the_ends_of_one():
    assert read(index("JK"), index("JK", "bottom right"), index("JK", x=900)) == "JK? JK? JK"


def test_a_clear_corner_outvotes_a_poor_one_of_the_same_card():
    assert read(index("8c?", covered=0.8), index("3c", "bottom right"), pairs=one_card(0, 1)) == "3c"


def test_two_clear_corners_that_disagree_make_a_doubtful_card():
    assert read(index("8c"), index("3c", "bottom right"), pairs=one_card(0, 1)).endswith("?")


def test_doubt_of_a_rank_and_doubt_of_a_suit_are_told_apart():
    cards = sighting(index("2h?"), index("3h~", x=300), index("JK~", x=500)).cards
    assert [(seen.rank_in_doubt, seen.suit_in_doubt) for seen in cards] == [
        (True, False),
        (False, True),
        (False, False),
    ]


@pytest.mark.parametrize(("found", "cards"), [(0.9, "JK"), (0.5, "JK?"), (0.2, "")])
def test_a_faint_corner_is_doubtful_and_a_fainter_one_is_no_card(found, cards):
    assert read(index("JK", found=found)) == cards


def test_small_print_among_larger_ranks_is_no_card():
    assert read(index("Kh"), index("2s", x=300), index("JK", x=500, found=0.5, up=[0, -15])) == "Kh 2s"


def test_a_half_hidden_corner_is_pointed_out_unless_its_card_shows_another():
    corners = index("5h#"), index("5h", "bottom right")
    assert [spot.at for spot in sighting(corners[0]).half_hidden] == [100 + 100j]
    assert read(corners[0]) == ""
    assert sighting(*corners, pairs=one_card(0, 1)).half_hidden == ()


def test_a_dim_picture_is_too_dark():
    assert (sighting(light=0.1).too_dark, sighting(light=0.5).too_dark) == (True, False)


@given(
    st.lists(st.tuples(st.sampled_from(["Kh", "Kh?", "2s~", "JK"]), st.sampled_from(list(CORNERS))), max_size=7),
    st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8), st.floats(0, 1)), max_size=30),
)
def test_whatever_the_judge_says_each_clear_corner_is_on_one_card_of_at_most_four(corners, pairs):
    found = [index(word, which, x=400 * n) for n, (word, which) in enumerate(corners)]
    cards = sighting(*found, pairs=pairs).cards
    assert sorted(spot.at.real for seen in cards for spot in seen.spots) == [each["at"][0] for each in found]
    assert all(len(seen.spots) <= 4 for seen in cards)
