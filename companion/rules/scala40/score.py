"""Check and score a round of Scala 40: who closed, what the others were left with, and what that costs them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum

from companion.rules.problems import Impossible
from companion.rules.scala40.hand import HIGHEST_HAND, HandCard, HandProblem, check_hand, penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import Seen
from companion.rules.sheet.game import GameProblem, Score
from companion.rules.table import SideId


class Uncounted(Enum):
    """Why a hand has no cards to count: its player never opened and pays the flat penalty, or sat the round out."""

    UNOPENED = "unopened"
    ABSENT = "absent"


#: The cards, a typed total, or the reason there is nothing to count.
Hand = tuple[HandCard, ...] | int | Uncounted


@dataclass(frozen=True)
class Scala40Entry:
    """A round as entered: the side that closed, if any, and the hand of every other side in play."""

    closer: SideId | None
    hands: Mapping[SideId, Hand]
    #: Whether the closer opened and closed in the same turn.
    one_turn: bool = False
    #: In pairs, each side's second hand. For the pair that closed, this is the hand of the closer's partner.
    partners: Mapping[SideId, Hand] = field(default_factory=dict)
    #: Whether each of `hands` stands for both partners' cards, as when an API call gives one hand for each pair.
    pooled: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Scala40Score(Score):
    #: The numbers that add up to each hand's points, before doubling.
    terms: Mapping[SideId, tuple[int, ...]]
    doubled: bool
    #: The same numbers for each second hand that counts.
    partner_terms: Mapping[SideId, tuple[int, ...]]


def check_everyone_answers(entry: Scala40Entry, playing: Collection[SideId]) -> None:
    """Refuse an entry that lacks a side in play, includes a side that is out, or has fewer than two sides playing."""
    if entry.closer is not None and entry.closer not in playing:
        raise Impossible(GameProblem.NOT_IN_PLAY, "closer", side=entry.closer)
    for side in (*entry.hands, *entry.partners):
        if side not in playing:
            raise Impossible(GameProblem.NOT_IN_PLAY, "hands", side=side)
    for side in playing:
        if side != entry.closer and side not in entry.hands:
            raise Impossible(HandProblem.HAND_BLANK, "hands", side=side)
    if sum(entry.hands.get(side) is not Uncounted.ABSENT for side in playing) < 2:
        raise Impossible(GameProblem.TOO_FEW_PLAYING, "hands")


def check_partners(entry: Scala40Entry, in_pairs: bool, rules: Scala40Rules) -> None:
    """Refuse second hands in a game of singles, and a missing second hand that would count in a game of pairs."""
    if entry.partners and not in_pairs:
        raise Impossible(HandProblem.NO_PARTNERS, "partners")
    asked = [entry.closer] if entry.pooled else [entry.closer, *entry.hands]
    for side in asked if in_pairs else ():
        if side is not None and side not in entry.partners and _partner_pays(entry, side, rules):
            raise Impossible(HandProblem.PARTNER_BLANK, "partners", side=side)


def check_hands(entry: Scala40Entry, rules: Scala40Rules) -> None:
    """Refuse hands that the pack cannot hold, or that the closer or these house rules cannot have."""
    if entry.one_turn and entry.closer is None:
        raise Impossible(HandProblem.ONE_TURN_NEEDS_CLOSER, "one_turn")
    seen = Seen()
    for side, hand in entry.hands.items():
        if side == entry.closer:
            raise Impossible(HandProblem.CLOSER_HAS_CARDS, "hands", side=side)
        _check_held(hand, seen, rules, "hands", side)
    for side, hand in entry.partners.items():
        if hand is Uncounted.ABSENT:
            raise Impossible(HandProblem.PARTNER_SAT_OUT, "partners", side=side)
        _check_held(hand, seen, rules, "partners", side)


def _check_held(hand: Hand, seen: Seen, rules: Scala40Rules, where: str, side: SideId) -> None:
    if isinstance(hand, tuple):
        check_hand(hand, seen, where, side)
    elif isinstance(hand, int) and not 1 <= hand <= HIGHEST_HAND:
        raise Impossible(HandProblem.HAND_TOTAL, where, side=side, count=hand, most=HIGHEST_HAND)
    elif hand is Uncounted.UNOPENED and rules.unopened_penalty is None:
        raise Impossible(HandProblem.NO_FLAT_PENALTY, where, side=side)


def score_round(entry: Scala40Entry, rules: Scala40Rules) -> Scala40Score:
    """Score a checked entry.

    Each side pays for its hands, doubled after a close in one turn if the table plays that.
    """
    terms = {side: _terms(hand, rules) for side, hand in entry.hands.items()}
    second = {side: _terms(hand, rules) for side, hand in entry.partners.items() if _partner_pays(entry, side, rules)}
    doubled = entry.one_turn and rules.double_on_one_turn_close
    own = terms if entry.closer is None else terms | {entry.closer: ()}
    points = {side: (sum(each) + sum(second.get(side, ()))) * (2 if doubled else 1) for side, each in own.items()}
    absent = frozenset(side for side, hand in entry.hands.items() if hand is Uncounted.ABSENT)
    return Scala40Score(points, absent, terms, doubled, second)


def _partner_pays(entry: Scala40Entry, side: SideId, rules: Scala40Rules) -> bool:
    return side != entry.closer or rules.closers_partner == "pays"


def _terms(hand: Hand, rules: Scala40Rules) -> tuple[int, ...]:
    if isinstance(hand, tuple):
        return penalties(hand, rules)
    if isinstance(hand, int):
        return (hand,)
    return (rules.unopened_penalty or 0,) if hand is Uncounted.UNOPENED else ()
