"""Find a split that gives a set of claims, or show that there is none.

Most claims only limit what a side may hold, and `deal` meets those exactly. For the rest, the search looks at the
split that was dealt. If it breaks a claim, the limits are divided into cases that between them keep every split
which does not, and each case is dealt again.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from companion.rules.cards import Card
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import COINS as COIN_SUIT
from companion.rules.scopa.pack import pack, ranks
from companion.rules.scopa.primiera import COURTS, PRIME
from companion.rules.scopa.score import SHORTEST_NAPOLA
from companion.rules.scopa.splits.bits import (
    ALL_COINS,
    ALL_COURTS,
    BETTER,
    BIT,
    SUIT,
    SUITS,
    Pile,
    Split,
    pile_of,
    top,
    worst_first,
)
from companion.rules.scopa.splits.claims import CARD_OF, Claim, Says
from companion.rules.scopa.splits.level import can_be_level
from companion.rules.scopa.splits.limits import CARDS, COINS, COUNTED, Limits, deal
from companion.rules.scopa.splits.strength import BySevens, strength_under

#: The sides whose Primiera is the highest: its winner, two who tie, or none when nobody can compete.
Leaders = tuple[int, ...]
_PATIENCE = 8


class TooLong(Exception):
    """The search has used up its steps, and knows neither way."""


class SearchBudget:
    """The steps that one or more searches may still take."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self) -> None:
        self.steps -= 1
        if self.steps < 0:
            raise TooLong


def find_split(claims: Iterable[Claim], sides: int, rules: ScopaRules, effort: SearchBudget) -> Split | None:
    return _Search(claims, sides, rules, effort).run()


@cache
def _dealt_round(whole: frozenset[Card], sides: int) -> Split:
    by_suit = [card for suit in SUITS for card in worst_first(pile_of(whole) & suit)]
    return tuple(sum(by_suit[side::sides]) for side in range(sides))


class _Search:
    def __init__(self, claims: Iterable[Claim], sides: int, rules: ScopaRules, effort: SearchBudget) -> None:
        self.sides, self.effort, self.strength = range(sides), effort, strength_under(rules)
        self.first = _dealt_round(pack(rules), sides)
        self.limits = Limits.none(sum(self.first), sides)
        self.run_of_coins = [BIT[Card(rank, COIN_SUIT)] for rank in ranks(rules)]
        #: Who has the most `CARDS` or `COINS`, where that is claimed.
        self.most: dict[int, int | None] = {}
        #: A side with cards of which it holds at least one.
        self.one_of: list[tuple[int, Pile]] = []
        self.no_napola = False
        self.primiera: Claim | None = None
        for claim in claims:
            self._take(claim)
        for kind, winner in self.most.items():
            if winner is not None:
                others = (count for side, count in enumerate(self.limits.fewest[kind]) if side != winner)
                self.limits.at_least(kind, winner, max(others) + 1)

    def _take(self, claim: Claim) -> None:
        limits, side, suit = self.limits, claim.side or 0, SUIT[claim.suit]
        match claim.says:
            case Says.CARDS | Says.COINS:
                kind = CARDS if claim.says is Says.CARDS else COINS
                limits.at_least(kind, side, claim.number).at_most(kind, side, claim.number)
            case Says.SCOPE:
                limits.at_least(CARDS, side, 2 * claim.number)
            case Says.NAPOLA:
                limits.give(side, sum(self.run_of_coins[: claim.number]))
                limits.deny(side, sum(self.run_of_coins[claim.number : claim.number + 1]))
            case Says.NO_NAPOLA:
                self.no_napola = True
            case Says.LACKS:
                limits.deny(side, suit)
            case Says.BEST:
                assert claim.card
                limits.give(side, BIT[claim.card]).deny(side, suit & BETTER[PRIME[claim.card.rank]])
            case Says.BEST_IS_A_COURT:
                limits.deny(side, suit & BETTER[PRIME[COURTS[0]]])
                self.one_of.append((side, suit & ALL_COURTS))
            case _ if claim.point == "primiera":
                self.primiera = claim
            case _ if claim.point in CARD_OF:
                limits.give(-1 if claim.side is None else side, BIT[CARD_OF[claim.point]])
            case _:
                self._take_most(CARDS if claim.point == "carte" else COINS, claim.side)

    def _take_most(self, kind: int, winner: int | None) -> None:
        self.most[kind] = winner
        total, sides = (self.limits.pack & COUNTED[kind]).bit_count(), len(self.sides)
        for side in self.sides:
            if side == winner:
                self.limits.at_least(kind, side, (total + 2 * sides - 2) // sides)
            else:
                self.limits.at_most(kind, side, (total if winner is None else total - 1) // 2)

    def run(self) -> Split | None:
        split = self._deal(self.limits, self.first)
        if split is None or self.primiera is None:
            return split
        # Each way to get the result takes a step in turn, so a hopeless one cannot hold up an easy one.
        ways = deque((leaders, [(self._limits_of(leaders), split)]) for leaders in self._leaders(self.primiera.side))
        dead_ends = 0
        while ways:
            leaders, cases = ways[0]
            limits, near = cases.pop()
            if split := self._deal(limits, near):
                further = self._mend_primiera(limits, split, leaders)
                if further is None:
                    return split
                cases += [(case, split) for case in reversed(further)]
            if not cases:
                ways.popleft()
            elif not split:
                dead_ends += 1
                if dead_ends % _PATIENCE == 0 and len(cases) > 1:
                    # The fault may lie in an early choice, so its other case gets turns too.
                    ways.append((leaders, [cases.pop(0)]))
                ways.rotate(-1)
        return None

    def _deal(self, limits: Limits, near: Split) -> Split | None:
        """A split that gives every claim but the Primiera."""
        self.effort.spend()
        split = deal(limits, near)
        if split is None or (cases := self._mend(limits, split)) is None:
            return split
        return next(filter(None, (self._deal(case, split) for case in cases)), None)

    def _mend(self, limits: Limits, split: Split) -> Iterable[Limits] | None:
        """The cases to try in place of a split that breaks a claim; None if it breaks none."""
        for side, cards in self.one_of:
            if not split[side] & cards:
                return [limits.copy().give(side, card) for card in worst_first(cards & limits.may[side])]
        for kind, winner in self.most.items():
            counts = [(pile & COUNTED[kind]).bit_count() for pile in split]
            leader = counts.index(max(counts)) if counts.count(max(counts)) == 1 else None
            if leader != winner:
                return self._level(limits, kind, counts) if winner is None else self._lead(limits, kind, counts, winner)
        if self.no_napola:
            run = sum(self.run_of_coins[:SHORTEST_NAPOLA])
            for side, pile in enumerate(split):
                if pile & run == run:
                    return [limits.copy().give(side, run & card - 1).deny(side, card) for card in worst_first(run)]
        return None

    def _lead(self, limits: Limits, kind: int, counts: Sequence[int], winner: int) -> Iterator[Limits]:
        """The winner has more than some count, or else everyone else has fewer."""
        count = (counts[winner] + max(counts)) // 2
        yield limits.copy().at_least(kind, winner, count + 1)
        fewer = limits.copy()
        for side in self.sides:
            fewer.at_most(kind, side, count - (side != winner))
        yield fewer

    def _level(self, limits: Limits, kind: int, counts: Sequence[int]) -> Iterator[Limits]:
        """A side other than the present leader reaches some count, or else nobody does."""
        leader, second, *rest = sorted(self.sides, key=lambda side: -counts[side])
        count = max((counts[leader] + counts[second] + 1) // 2, *limits.fewest[kind])
        fewer = limits.copy()
        for side in (second, *rest):
            if fewer.most[kind][side] >= count:
                yield fewer.copy().at_least(kind, side, count)
            fewer.at_most(kind, side, count - 1)
        yield fewer.at_most(kind, leader, count - 1)

    def _leaders(self, winner: int | None) -> list[Leaders]:
        if winner is not None:
            return [(winner,)]
        roomiest = sorted(self.sides, key=lambda side: -self.limits.most[CARDS][side])
        pairs = {frozenset(self._kind_of(self.limits, s) for s in pair): pair for pair in combinations(roomiest, 2)}
        return [*pairs.values(), *([()] if self.strength.all_suits else [])]

    def _limits_of(self, leaders: Leaders) -> Limits:
        limits = self.limits.copy()
        if self.strength.all_suits:
            for side in leaders:
                limits.at_least(CARDS, side, len(SUITS)).at_least(COINS, side, 1)
            for suit in SUITS[1:]:
                # A winner holds every suit. Where no claim names its cards, swapping one for the 7 can only help.
                if len(leaders) == 1 and all(may & suit == suit for may in limits.may):
                    limits.give(leaders[0], top(suit))
        return limits

    def _kind_of(self, limits: Limits, side: int) -> tuple[object, ...]:
        """Sides of one kind could change places."""
        named = side in self.most.values() or any(side == other for other, _ in self.one_of)
        return side if named else None, limits.may[side], *(row[side] for row in (*limits.fewest, *limits.most))

    def _mend_primiera(self, limits: Limits, split: Split, leaders: Leaders) -> list[Limits] | None:
        strength, margin = self.strength, int(len(leaders) == 1)
        values = list(map(strength.of, split))
        if not leaders:
            able = [side for side in self.sides if values[side]]
            if not able:
                return None
            side = max(able, key=lambda side: limits.fewest[CARDS][side])
            suits = sorted(SUITS, key=lambda suit: (split[side] & suit).bit_count())
            return [limits.copy().deny(side, suit) for suit in suits]
        low = min(leaders, key=values.__getitem__)
        high = max((side for side in self.sides if side != low), key=values.__getitem__)
        if values[low] >= values[high] + margin and values[low]:
            return None
        rooms = limits.rooms()
        reach = min(strength.most(rooms[side]) for side in leaders)
        rivals = (side for side in self.sides if values[side] + margin > reach and (side,) != leaders)
        if not reach or any(strength.least(rooms[side]) + margin > reach for side in rivals):
            return []
        if isinstance(strength, BySevens) and not margin:
            if not can_be_level(rooms, leaders, limits.pack):
                return []
            # A tie is lost at the first rank that differs, so the ranks are decided in order.
            undecided = {side: limits.may[side] & ~rooms[side].has for side in (*leaders, high)}
            side = max(undecided, key=lambda side: top(undecided[side]))
            if not (card := top(undecided[side] & ~ALL_COURTS)):
                return []
            cases = [limits.copy().give(side, card), self._deny_alike(limits, side, card, leaders)]
            return cases if side in leaders else cases[::-1]
        # The leader must gain a card that counts, or the side above it must lose one.
        gains = strength.gains(split[low]) & limits.may[low]
        losses = strength.losses(split[high], rooms[high].has) if values[low] else 0
        if not gains | losses:
            return []
        if strength.all_suits and not values[low]:
            gains &= sum(suit for suit in SUITS if not split[low] & suit)
        card = top(gains | losses)
        side = low if card & gains else high
        cases = [limits.copy().give(side, card), self._deny_alike(limits, side, card, leaders)]
        return cases if card & gains else cases[::-1]

    def _deny_alike(self, limits: Limits, side: int, card: Pile, leaders: Leaders) -> Limits:
        """The case where a side lacks a card, beside the case where it has it.

        That other case also covers, by a change of places, the same rank in a suit that nothing tells apart, and a
        side of the same kind. So those are left out here.
        """
        cards = card
        if not card & ALL_COINS and not self.one_of:
            place = (card.bit_length() - 1) % len(SUITS)
            for other in range(1, len(SUITS)):
                if all(not (may >> place ^ may >> other) & ALL_COINS for may in limits.may):
                    cards |= card >> place << other
        denied, kind = limits.copy(), self._kind_of(limits, side)
        for other in self.sides:
            if other == side or ((other in leaders) == (side in leaders) and self._kind_of(limits, other) == kind):
                denied.deny(other, cards)
        return denied
