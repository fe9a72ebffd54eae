"""Exercises of Scala 40, under the classic rules: whether cards make a meld, and whether melds open."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from companion.rules.cards import JOKER, Card, Rank, Suit
from companion.rules.scala40.house import CLASSIC
from companion.rules.scala40.questions import MELD, OPENING
from companion.rules.scala40.referee import TO_OPEN, judge_opening, judge_ungrouped
from companion.web.learn.contract import Case, Exercise, ExerciseChoice, Pile
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import WorkingLine, added_up
from companion.web.shared.languages import _

#: Deals a few cards of one kind, which may or may not be a meld.
Dealer = Callable[[Random], Cards]


def _run_from(low: int, count: int, random: Random) -> Cards:
    """Consecutive cards of one suit, starting at rank `low`. An ace follows the king."""
    suit = random.choice(list(Suit))
    return tuple(Card(Rank((rank - 1) % len(Rank) + 1), suit) for rank in range(low, low + count))


def _run(random: Random) -> Cards:
    return _run_from(random.randint(2, 10), random.randint(3, 4), random)


def _set(random: Random) -> Cards:
    rank = random.choice(list(Rank))
    return tuple(Card(rank, suit) for suit in random.sample(list(Suit), 3))


def _plain(random: Random) -> Cards:
    return random.choice([_run, _set])(random)


def _with_a_joker(random: Random) -> Cards:
    """A meld whose joker lies between two real cards, and so can stand for only one rank."""
    first, _second, *rest = _plain(random)
    return first, JOKER, *rest


def _suit_twice(random: Random) -> Cards:
    first, second, _third = _set(random)
    return first, second, first


def _gap(random: Random) -> Cards:
    first, second, _third, fourth = _run_from(random.randint(2, 10), 4, random)
    return first, second, fourth


def _two_suits(random: Random) -> Cards:
    low, suits = random.randint(2, 11), random.choice([(Suit.HEARTS, Suit.DIAMONDS), (Suit.SPADES, Suit.CLUBS)])
    return Card(Rank(low), suits[0]), Card(Rank(low + 1), suits[1]), Card(Rank(low + 2), suits[0])


_LOW_ACE: Dealer = partial(_run_from, Rank.ACE, 3)
_HIGH_ACE: Dealer = partial(_run_from, Rank.QUEEN, 3)
_ROUND_THE_CORNER: Dealer = partial(_run_from, Rank.KING, 3)


def _yes_or_no() -> list[ExerciseChoice]:
    return [ExerciseChoice(True, _("Yes")), ExerciseChoice(False, _("No"))]


def _meld(dealers: Sequence[Dealer], random: Random) -> Exercise:
    """Deal cards with one of the dealers, and ask whether they are a meld."""
    laid = random.choice(dealers)(random)
    return Exercise(
        _("Is this a meld?"), Dispute(MELD, CLASSIC, {"cards": (laid,)}), [Pile(_("You lay"), [laid])], _yes_or_no()
    )


def _opening(first: Dealer, least: int, most: int, random: Random) -> Exercise | None:
    """Deal two melds, and ask whether they open. The deal is kept only if they are worth `least` to `most`."""
    melds = first(random), _plain(random)
    laid = melds[0] + melds[1]
    if max(Counter(laid).values()) > 1:
        return None
    as_laid, at_best = judge_opening(melds).outcome, judge_ungrouped(laid).outcome
    # The referee groups the cards itself, and must read them as the picture does.
    if not as_laid or not at_best or not least <= as_laid.value <= most:
        return None
    if sorted(meld.value for meld in as_laid.melds) != sorted(meld.value for meld in at_best.melds):
        return None
    return Exercise(
        _("Does this open?"),
        Dispute(OPENING, CLASSIC, {"cards": (laid,)}),
        [Pile(_("You lay"), melds)],
        _yes_or_no(),
        _("It takes 40. Picture cards count 10, and an ace 11, or 1 before a 2."),
        tuple(WorkingLine("", meld.cards, added_up(meld.values)) for meld in as_laid.melds),
    )


CASES: Sequence[Case] = (
    partial(_opening, _plain, TO_OPEN, TO_OPEN),
    partial(_opening, _plain, TO_OPEN - 3, TO_OPEN - 1),
    partial(_opening, _with_a_joker, TO_OPEN - 4, TO_OPEN + 6),
    # The low ace's melds would open if an ace were always 11, and the high ace's would not if it were always 1.
    partial(_opening, _LOW_ACE, TO_OPEN - 10, TO_OPEN - 1),
    partial(_opening, _HIGH_ACE, TO_OPEN, TO_OPEN + 9),
    partial(_meld, [_with_a_joker]),
    partial(_meld, [_LOW_ACE, _HIGH_ACE, _plain]),
    partial(_meld, [_suit_twice]),
    partial(_meld, [_ROUND_THE_CORNER]),
    partial(_meld, [_gap, _two_suits]),
)
