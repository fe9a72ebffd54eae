"""List every new meld that a hand could lay."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from companion.rules.cards import Joker, Suit
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee.meld import (
    FULL_SET,
    HIGH_ACE,
    LOW_ACE,
    SMALLEST,
    WORTH,
    Kind,
    Meld,
    jokers,
    run_worth_without_jokers,
    set_worth_without_jokers,
    standing_alone,
    worth_in_set,
)
from companion.rules.scala40.referee.solver.hand import WILD, Hand


class Shape(NamedTuple):
    """A meld that a hand could lay, written as the numbers of its pieces."""

    #: The piece, or WILD, in each place.
    slots: tuple[int, ...]
    #: How many of the slots are wild jokers.
    wild: int
    value: int
    #: What the meld counts towards the 40.
    to_open: int
    #: The suit of a run, and the place of its first card. A set has neither.
    suit: Suit | None = None
    low: int = 0

    @property
    def pieces(self) -> tuple[int, ...]:
        return tuple(sorted(piece for piece in self.slots if piece != WILD))

    def meld(self, hand: Hand) -> Meld:
        cards = [hand.card(piece) for piece in self.slots]
        return Meld.run(cards, self.low, self.suit) if self.suit else Meld.set(cards)


def shapes(hand: Hand, wild: int, rules: Scala40Rules, *, opening: bool = False) -> list[Shape]:
    """Return the melds that the hand could lay with at most `wild` wild jokers.

    A long run is left out if it can be cut into two shorter ones. `joined` puts such runs together again. With
    `opening`, the melds are priced and cut by the table's rule on jokers in the 40.
    """
    is_joker = [isinstance(card, Joker) for card in hand.pieces]
    held = wild + sum(count for count, joker in zip(hand.counts, is_joker, strict=True) if joker)
    most_jokers = min(held, rules.jokers_per_meld) if held > 1 else held
    clean = opening and held > 0 and rules.open_without_jokers
    return [*_runs(hand, is_joker, wild, most_jokers, clean), *_sets(hand, is_joker, wild, most_jokers, clean)]


def _runs(hand: Hand, is_joker: list[bool], wild: int, most_jokers: int, clean: bool) -> Iterator[Shape]:
    """Yield the runs, growing them one place at a time from each starting place in each suit.

    With `clean`, the 40 must be made without jokers.
    """
    for suit, places in hand.places.items():
        if not places or len(places) + wild < SMALLEST:
            continue
        for low in range(LOW_ACE, HIGH_ACE - 1):
            # Each run so far: its slots, the wild jokers among them, and a bit for every place that a joker takes.
            runs: list[tuple[tuple[int, ...], int, int]] = [((), 0, 0)]
            value = 0
            for length, place in enumerate(range(low, HIGH_ACE + 1), 1):
                bit, longer = 1 << length - 1, []
                for slots, used, joker_places in runs:
                    room = joker_places.bit_count() < most_jokers
                    for piece in places.get(place, ()):
                        if not is_joker[piece]:
                            longer.append(((*slots, piece), used, joker_places))
                        elif room:
                            longer.append(((*slots, piece), used, joker_places | bit))
                    if room and used < wild:
                        longer.append(((*slots, WILD), used + 1, joker_places | bit))
                runs = [run for run in longer if length < 2 * SMALLEST or not _can_be_cut(run[2], length, clean)]
                if not runs:
                    break
                value += WORTH[place]
                if length >= SMALLEST:
                    for slots, used, joker_places in runs:
                        if joker_places.bit_count() < length:
                            to_open = run_worth_without_jokers(joker_places, length, low) if clean else value
                            yield Shape(slots, used, value, to_open, suit, low)


@cache
def _can_be_cut(joker_places: int, length: int, clean: bool) -> bool:
    """Return whether a run can be cut into two runs that each keep a real card.

    With `clean`, the two must also count as much towards the 40 as the whole.
    """
    real = ~joker_places & (1 << length) - 1

    def counts_the_same(cut: int) -> bool:
        apart = standing_alone(joker_places, cut) | standing_alone(joker_places >> cut, length - cut) << cut
        return not clean or apart == standing_alone(joker_places, length)

    cuts = range(SMALLEST, length - SMALLEST + 1)
    return any(real & (1 << cut) - 1 and real >> cut and counts_the_same(cut) for cut in cuts)


def _sets(hand: Hand, is_joker: list[bool], wild: int, most_jokers: int, clean: bool) -> Iterator[Shape]:
    for rank, pieces in hand.ranks.items():
        for size in range(max(1, SMALLEST - wild), min(len(pieces), FULL_SET) + 1):
            for chosen in combinations(pieces, size):
                declared = sum(is_joker[piece] for piece in chosen)
                if declared < size == len({hand.suits[piece] for piece in chosen}):
                    for used in range(max(0, SMALLEST - size), min(wild, most_jokers - declared, FULL_SET - size) + 1):
                        value = worth_in_set(rank) * (size + used)
                        to_open = set_worth_without_jokers(rank, size - declared) if clean else value
                        yield Shape(chosen + (WILD,) * used, used, value, to_open)


def joined(melds: Iterable[Meld], rules: Scala40Rules) -> tuple[Meld, ...]:
    """Arrange melds as a player would lay them: join runs that meet end to end, and put the most valuable first."""
    melds = list(melds)
    for low, high in permutations(melds, 2):
        if low.kind is high.kind is Kind.RUN and low.high + 1 == high.low and low.suit is high.suit:
            cards = low.cards + high.cards
            if len(cards) < HIGH_ACE and len(jokers(cards)) <= rules.jokers_per_meld:
                melds.remove(low)
                melds.remove(high)
                return joined([*melds, Meld(Kind.RUN, cards, low.low)], rules)
    return tuple(sorted(melds, key=lambda meld: -meld.value))
