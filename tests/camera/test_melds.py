"""Which cards of a picture lie together, and in what order."""

import cmath
import random
from dataclasses import replace

import pytest

from companion.camera.cards import SeenCard, Spot
from companion.camera.melds import melds_in
from companion.rules.cards import read_card

#: The ways from a card's top left index to the one beside it and the one below it, and a rank's height.
ACROSS, DOWN, RANK = 150, 220j, 30


def laid(text, start=0, step=50, turn=0, held_by=0):
    """Cards that each lie `step` further on, turned clockwise about the first, and read at the corner `held_by`."""
    turned, cards = cmath.rect(1, turn * cmath.pi / 180), []
    for n, word in enumerate(text.split()):
        corners = [start + (n * step + way) * turned for way in (0, ACROSS, ACROSS + DOWN, DOWN)]
        outline = tuple(corners[held_by:] + corners[:held_by])
        spot = Spot(outline[0], RANK * turned * (1j if held_by else -1j), outline[1] - outline[0])
        cards.append(SeenCard(read_card(word), (spot,), outline, rank_in_doubt=False, suit_in_doubt=False))
    return cards


def read(*lots):
    cards = [card for lot in lots for card in lot]
    random.Random(1).shuffle(cards)
    return [" ".join(str(seen.card) for seen in meld) for meld in melds_in(cards)]


def test_melds_with_a_gap_between_them_come_in_lines_from_the_top():
    assert read(laid("Qs Qd Qc", 400j), laid("4h 5h 6h 7h"), laid("9c JK Jc", 600 + 60j)) == [
        "4h 5h 6h 7h",
        "9c JK Jc",
        "Qs Qd Qc",
    ]


def test_cards_that_lie_edge_to_edge_are_one_meld():
    assert read(laid("4h 5h 6h", step=ACROSS + 2 * RANK)) == ["4h 5h 6h"]


def test_a_column_is_read_from_its_top():
    assert read(laid("JK 5h 6h", step=70j)) == ["JK 5h 6h"]


def test_it_does_not_matter_which_corner_of_a_card_was_read():
    assert read(laid("4h"), laid("5h", 50, held_by=2), laid("6h", 100)) == ["4h 5h 6h"]


@pytest.mark.parametrize("turn", range(0, 360, 30))
def test_a_meld_at_any_angle_keeps_its_joker_between_the_same_cards(turn):
    far_side = cmath.rect(400, (turn + 90) * cmath.pi / 180)
    melds = read(laid("4h 5h JK 7h 8h", turn=turn), laid("Ks", far_side, turn=turn))
    assert sorted(melds) in (["4h 5h JK 7h 8h", "Ks"], ["8h 7h JK 5h 4h", "Ks"])


def test_the_order_is_that_of_the_corners_that_show_however_rough_the_outlines_are():
    joker, five, six = laid("JK 5h 6h", step=30)
    too_wide = replace(joker, outline=(0, 2 * ACROSS, 2 * ACROSS + DOWN, DOWN))
    assert read([too_wide, five, six]) == ["JK 5h 6h"]


def test_no_cards_make_no_melds():
    assert melds_in([]) == []
