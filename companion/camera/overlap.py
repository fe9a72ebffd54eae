"""Adds a picture's cards to a list that may have some of them already.

Two equal cards count as one only if the pack has no room for both, or if the player says that they are one.
"""

from dataclasses import dataclass, replace

from companion.camera.place import Place, Shown
from companion.camera.review import Listed, Lot, Review
from companion.rules.cards import Card, Joker, Rank


@dataclass(frozen=True)
class Overlap:
    """A waiting lot and a listed lot that have equal cards, by their places in the review."""

    waiting: int
    listed: int
    #: From the index of a card in the waiting lot, to the index of the equal card in the listed lot.
    twins: dict[int, int]


def overlap_in(review: Review) -> Overlap | None:
    """The largest overlap, which is the one to ask about, or None if no waiting card is like a listed one."""
    overlaps = (
        Overlap(waiting, listed, _twins(new, old, review.shot.number))
        for waiting, new in enumerate(review.waiting)
        for listed, old in enumerate(review.lots)
    )
    return max((each for each in overlaps if each.twins), key=lambda each: len(each.twins), default=None)


def settled(review: Review, place: Place) -> Review:
    """Move the waiting lots into the list, up to the first overlap that only the player can decide."""
    while overlap := overlap_in(review):
        if not _is_proved(review, overlap, place):
            return review
        review = as_the_same(review, overlap)
    lots = (*review.lots, *review.waiting)
    if lots and not place.smallest_meld:
        lots = (tuple(each for lot in lots for each in lot),)
    return replace(review, lots=lots, waiting=())


def as_the_same(review: Review, overlap: Overlap) -> Review:
    """Make one lot of the two, in which each pair of twins is one card. The newer picture gives the order."""
    old, new, twins = review.lots[overlap.listed], review.waiting[overlap.waiting], overlap.twins
    first = min(twins.values())
    joined = (
        *old[:first],
        *(_seen_again(old[twins[index]], each) if index in twins else each for index, each in enumerate(new)),
        *(each for index, each in enumerate(old) if index > first and index not in twins.values()),
    )
    waiting = review.waiting[: overlap.waiting] + review.waiting[overlap.waiting + 1 :]
    review = review.with_lots(overlap.listed, overlap.listed + 1, joined)
    return replace(review, waiting=waiting, repeats=review.repeats + len(twins))


def as_others(review: Review, overlap: Overlap, only: int | None = None) -> Review:
    """Note that the overlap's waiting cards are further cards, or just the card at the index `only`."""
    others = overlap.twins.keys() if only is None else {only}
    waiting = list(review.waiting)
    waiting[overlap.waiting] = tuple(
        replace(each, is_another=True) if index in others else each
        for index, each in enumerate(waiting[overlap.waiting])
    )
    return replace(review, waiting=tuple(waiting))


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
        alike = [twin for twin, card in free.items() if _may_be_equal(card, each.card) and not each.is_another]
        if alike:
            twins[index] = min(alike, key=lambda twin: isinstance(free[twin], Rank))
            del free[twins[index]]
    return twins


def _is_proved(review: Review, overlap: Overlap, place: Place) -> bool:
    """Whether every pair of twins was read for sure, and the pack has no room for one more copy of its card."""
    old, new = review.lots[overlap.listed], review.waiting[overlap.waiting]

    def is_one_card(earlier: Listed, later: Listed) -> bool:
        copies = max(sum(each.card == later.card for each in lot) for lot in (old, new))
        is_sure = earlier.card == later.card and not earlier.doubtful and not later.doubtful
        return is_sure and place.refusal([[later.card] * (copies + 1)]) is not None

    return all(is_one_card(old[twin], new[index]) for index, twin in overlap.twins.items())


def _seen_again(earlier: Listed, later: Listed) -> Listed:
    # A joker keeps the card that it was declared to stand for.
    card = earlier.card if isinstance(earlier.card, Joker) else later.card
    return Listed(card, later.mark, earlier.doubtful and later.doubtful)
