"""Adds a picture's cards to a list that may have some of them already.

Two equal cards count as one only if the pack has no room for both, or if the player says that they are one.
"""

from dataclasses import dataclass, replace
from itertools import permutations

from companion.camera.place import Place, Shown
from companion.camera.review import Listed, Lot, Review
from companion.rules.cards import Card, Joker, Rank


@dataclass(frozen=True)
class Overlap:
    """A lot with new cards and a lot with equal cards from before, by their places in the review."""

    new: int
    old: int
    #: From the index of a card in the new lot, to the index of the equal card in the old lot.
    twins: dict[int, int]


def overlap_in(review: Review) -> Overlap | None:
    """The largest overlap, which is the one to ask about, or None if no new card is like an earlier one."""
    overlaps = (
        Overlap(new, old, _twins(review.lots[new], review.lots[old], review.shot.number))
        for new, old in permutations(range(len(review.lots)), 2)
    )
    return max((each for each in overlaps if each.twins), key=lambda each: len(each.twins), default=None)


def settled(review: Review, place: Place) -> Review:
    """Take the new cards into the list, up to the first overlap that only the player can decide."""
    while overlap := overlap_in(review):
        if not _is_proved(review, overlap, place):
            return review
        review = as_the_same(review, overlap)
    lots = review.lots if place.smallest_meld or not review.lots else [tuple(review.listed)]
    return replace(review, lots=tuple(tuple(replace(each, is_new=False) for each in lot) for lot in lots))


def as_the_same(review: Review, overlap: Overlap) -> Review:
    """Make one lot of the two, in which each pair of twins is one card. The newer picture gives the order."""
    old, new, twins = review.lots[overlap.old], review.lots[overlap.new], overlap.twins
    first = min(twins.values())
    joined = (
        *old[:first],
        *(_seen_again(old[twins[index]], each) if index in twins else each for index, each in enumerate(new)),
        *(each for index, each in enumerate(old) if index > first and index not in twins.values()),
    )
    review = review.with_lots(overlap.old, overlap.old + 1, joined).with_lots(overlap.new, overlap.new + 1)
    return replace(review, repeats=review.repeats + len(twins))


def as_others(review: Review, overlap: Overlap, only: int | None = None) -> Review:
    """Note that the overlap's new cards are further cards, or just the card at the index `only`."""
    others, new = overlap.twins.keys() if only is None else {only}, review.lots[overlap.new]
    lot = tuple(replace(each, is_new=False) if index in others else each for index, each in enumerate(new))
    return review.with_lots(overlap.new, overlap.new + 1, lot)


def _may_be_equal(one: Shown, other: Shown) -> bool:
    match one, other:
        case Joker(), Joker():
            return True
        case (Card() as card, Rank() as rank) | (Rank() as rank, Card() as card):
            return card.rank is rank
    return one == other


def _twins(new: Lot, old: Lot, picture: int) -> dict[int, int]:
    # Two cards of one picture are never the same card.
    free = {index: each.card for index, each in enumerate(old) if not each.mark or each.mark.picture != picture}
    twins = {}
    # Cards with a suit choose first, since a rank alone is content with any card that they leave.
    for index, each in sorted(enumerate(new), key=lambda pair: isinstance(pair[1].card, Rank)):
        alike = [twin for twin, card in free.items() if each.is_new and _may_be_equal(card, each.card)]
        if alike:
            twins[index] = min(alike, key=lambda twin: isinstance(free[twin], Rank))
            del free[twins[index]]
    return twins


def _is_proved(review: Review, overlap: Overlap, place: Place) -> bool:
    """Whether every pair of twins was read for sure, and the pack has no room for one more copy of its card."""
    old, new = review.lots[overlap.old], review.lots[overlap.new]

    def is_one_card(earlier: Listed, later: Listed) -> bool:
        copies = max(sum(each.card == later.card for each in lot) for lot in (old, new))
        is_sure = earlier.card == later.card and not earlier.doubtful and not later.doubtful
        return is_sure and place.refusal([[later.card] * (copies + 1)]) is not None

    # A card that was misread must not make one meld of two, so melds are always asked about.
    return not place.smallest_meld and all(is_one_card(old[twin], new[index]) for index, twin in overlap.twins.items())


def _seen_again(earlier: Listed, later: Listed) -> Listed:
    # A joker keeps the card that it was declared to stand for.
    card = earlier.card if isinstance(earlier.card, Joker) else later.card
    return Listed(card, later.mark, earlier.doubtful and later.doubtful)
