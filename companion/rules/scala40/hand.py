"""Work out what the cards left in a hand cost at the end of a round."""

from collections.abc import Sequence
from enum import StrEnum, auto

from companion.rules.cards import AnyCard, Card, Joker, Rank
from companion.rules.problems import Impossible
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import DEALT, Seen

#: Suits do not matter to the count, so a rank will do.
HandCard = AnyCard | Rank

JOKER_PENALTY = 25
ACE_PENALTY = 11
#: The most that thirteen cards can cost: four jokers, eight aces and a ten.
HIGHEST_HAND = 198


class HandProblem(StrEnum):
    """Why the hands left at the end of a round are refused. Each comment names the facts that come with the code."""

    HAND_SIZE = auto()  # count, most
    HAND_TOTAL = auto()  # count, most
    HAND_BLANK = auto()
    CLOSER_HAS_CARDS = auto()
    NO_FLAT_PENALTY = auto()
    ONE_TURN_NEEDS_CLOSER = auto()
    PARTNER_BLANK = auto()
    PARTNER_SAT_OUT = auto()
    NO_PARTNERS = auto()


def check_hand(hand: Sequence[HandCard], seen: Seen, field: str, side: str | None = None) -> None:
    """Refuse a hand of an impossible size, or with cards that the pack cannot hold beside those already `seen`."""
    if not 1 <= len(hand) <= DEALT:
        raise Impossible(HandProblem.HAND_SIZE, field, side=side, count=len(hand), most=DEALT)
    seen.add(hand, field, side)


def penalties(hand: Sequence[HandCard], rules: Scala40Rules) -> tuple[int, ...]:
    """Return what each card costs, in the order given."""

    def penalty(card: HandCard) -> int:
        if isinstance(card, Joker):
            return JOKER_PENALTY
        rank = card.rank if isinstance(card, Card) else card
        if rank is Rank.ACE:
            return rules.lone_ace if len(hand) == 1 else ACE_PENALTY
        return min(rank.value, 10)

    return tuple(map(penalty, hand))


def hand_value(hand: Sequence[HandCard], rules: Scala40Rules) -> int:
    return sum(penalties(hand, rules))
