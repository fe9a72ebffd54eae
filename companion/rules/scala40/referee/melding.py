"""Rule on whether some cards are a meld, and work out what its jokers stand for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from companion.rules.cards import JOKER, AnyCard, Joker, Suit
from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem, check_size
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import CLASSIC, Scala40Rules
from companion.rules.scala40.pack import check_pack
from companion.rules.scala40.referee.faults import fault, over_joker_limit
from companion.rules.scala40.referee.meld import (
    FULL_SET,
    HIGH_ACE,
    LOW_ACE,
    SMALLEST,
    Kind,
    Meld,
    card_at,
    face,
    faces,
    jokers,
)
from companion.rules.scala40.referee.reasons import Allowed, Refused, refuse
from companion.rules.scala40.rule_ids import Rule

Cards = Sequence[AnyCard]


def judge_meld(cards: Cards, rules: Scala40Rules = CLASSIC) -> Ruling[Meld]:
    """Rule on cards in the order that they were laid. The fact `readings` holds the other melds that they could be."""
    ruling = _read(cards, rules)
    if ruling.outcome is None or not jokers(cards):
        return ruling
    facts = dict(ruling.facts)
    if rules.open_without_jokers:
        facts["without_jokers"] = True
    if leaves_a_suit_open(cards, ruling.outcome) and rules.joker_names_suit:
        facts["must_name"] = True
    return replace(ruling, facts=facts)


def leaves_a_suit_open(laid: Cards, meld: Meld) -> bool:
    """Return whether the cards `laid`, which make `meld`, are a set of three with an undeclared joker."""
    return meld.kind is Kind.SET and len(laid) == SMALLEST and JOKER in laid


def _read(cards: Cards, rules: Scala40Rules) -> Ruling[Meld]:
    check_size(cards, "cards")
    check_pack([("cards", cards)])
    if len(cards) < SMALLEST:
        return refuse(Refused.TOO_FEW_CARDS, cards, count=len(cards))
    if len(jokers(cards)) == len(cards):
        return refuse(Refused.ONLY_JOKERS, cards)
    runs = list(_runs_as_laid(cards, rules)) or list(runs_in_any_order(cards, rules))
    readings = best_first([*runs, *([Meld.set(cards)] if is_set(cards) else [])])
    if not readings:
        return fault(cards, rules)
    if refusal := over_joker_limit(cards, rules):
        return refusal
    meld = readings[0]
    reason = Allowed.RUN if meld.kind is Kind.RUN else Allowed.SET
    return Ruling(True, reason, _rule_shown_by(meld), {"readings": readings[1:]}, outcome=meld)


def read_table(table: Sequence[Cards], rules: Scala40Rules, field: str = "table") -> tuple[Meld, ...]:
    """Read the melds that are said to lie on the table, refusing the question if one of them is illegal."""
    melds = []
    for cards in table:
        check_size(cards, field)
        ruling = _read(cards, rules)
        if ruling.outcome is None:
            raise Impossible(RefereeProblem.ILLEGAL_TABLE_MELD, field, cards=tuple(cards), ruling=ruling)
        melds.append(ruling.outcome)
    return tuple(melds)


def every_reading(cards: Cards, rules: Scala40Rules) -> tuple[Meld, ...]:
    """Return every meld that the cards could be, in any order and with any declaration of their jokers, best first."""
    readings = list(runs_in_any_order(cards, rules))
    if is_set(cards):
        real = [card for card in cards if card != JOKER]
        choices = combinations(Meld(Kind.SET, tuple(cards)).missing, len(cards) - len(real))
        declared = [Meld.set([*real, *map(Joker, chosen)]) for chosen in choices]
        # Declaring the jokers of a set says something only if there is a choice of suits.
        readings += [Meld.set(cards), *(declared if len(declared) > 1 else ())]
    return best_first(readings)


def best_first(readings: Iterable[Meld]) -> tuple[Meld, ...]:
    """Sort melds by value, highest first. On a tie a run comes before a set, and a higher run before a lower one."""
    return tuple(sorted(dict.fromkeys(readings), key=lambda meld: (meld.value, meld.low), reverse=True))


def is_set(cards: Cards) -> bool:
    shown = faces(cards)
    return len(cards) <= FULL_SET and len({card.rank for card in shown}) == 1 and len(set(shown)) == len(shown)


def fill(places: Iterable[int], suit: Suit, cards: Cards) -> list[AnyCard] | None:
    """Put a card of the suit, or else an undeclared joker, in each place of a run.

    Return None if a place stays empty.
    """
    left, placed = list(cards), []
    for place in places:
        wanted = card_at(place, suit)
        card = next((card for card in left if face(card) == wanted), JOKER)
        if card not in left:
            return None
        left.remove(card)
        placed.append(card)
    return placed


def lows(length: int, rules: Scala40Rules) -> range:
    """Return the places at which a run of this length may start."""
    if length >= HIGH_ACE and length > rules.longest_run:
        return range(0)
    return range(LOW_ACE, HIGH_ACE - length + 2)


def runs_in_any_order(cards: Cards, rules: Scala40Rules) -> Iterator[Meld]:
    suit = faces(cards)[0].suit
    for low in lows(len(cards), rules):
        placed = fill(range(low, low + len(cards)), suit, cards)
        if placed and not (run := Meld.run(placed, low, suit)).has_two_real_aces:
            yield run


def _runs_as_laid(cards: Cards, rules: Scala40Rules) -> Iterator[Meld]:
    """Yield the runs that the cards make in the order given, read from either end."""
    suit = faces(cards)[0].suit
    for rising in (cards, cards[::-1]):
        shown = [(step, known) for step, card in enumerate(rising) if (known := face(card))]
        for low in lows(len(cards), rules):
            fits = all(known == card_at(low + step, suit) for step, known in shown)
            if fits and not (run := Meld.run(rising, low, suit)).has_two_real_aces:
                yield run


def _rule_shown_by(meld: Meld) -> Rule:
    """Pick the rule to cite for a legal meld: the most particular one that the meld illustrates."""
    if len(meld.cards) == HIGH_ACE:
        return Rule.LONGEST_RUN
    if jokers(meld.cards):
        return Rule.JOKERS
    if meld.kind is Kind.SET:
        return Rule.SETS
    return Rule.ACE if meld.low == LOW_ACE or meld.high == HIGH_ACE else Rule.RUNS
