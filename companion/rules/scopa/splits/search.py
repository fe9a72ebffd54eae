"""Find a split that satisfies a set of claims, or prove that there is none.

Most claims only limit what a side may hold, and `deal` meets those exactly. The other claims, such as who won a point,
are checked against the split that was dealt. If the split breaks one, the limits are divided into narrower cases that
together keep every valid split, and each case is dealt in turn.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from companion.rules.cards import Card
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import COINS as COIN_SUIT
from companion.rules.scopa.pack import pack, ranks
from companion.rules.scopa.primiera import primes
from companion.rules.scopa.score import CAPPOTTO, SHORTEST_NAPOLA
from companion.rules.scopa.splits.bits import (
    ALL_COINS,
    ALL_COURTS,
    BIT,
    SUIT,
    SUITS,
    Pile,
    Split,
    bit_of,
    pile_of,
    scale_under,
    top,
    worst_first,
)
from companion.rules.scopa.splits.claims import CARD_OF, Claim, Says
from companion.rules.scopa.splits.level import can_be_level
from companion.rules.scopa.splits.limits import CARDS, COINS, COUNTED, Limits, deal
from companion.rules.scopa.splits.strength import BySevens, strength_under
from companion.rules.table import sole_leader

#: The sides whose Primiera is the highest: its winner, two who tie, or none when nobody can compete.
Leaders = tuple[int, ...]
#: After this many dead ends the oldest untried case gets turns of its own, in case an early choice was wrong.
_DEAD_ENDS_BEFORE_BRANCHING = 8


class TooLong(Exception):
    """The search used up its budget before it could find a split or rule one out."""


class SearchBudget:
    """The steps that one or more searches may still take."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self) -> None:
        self.steps -= 1
        if self.steps < 0:
            raise TooLong


def find_split(claims: Iterable[Claim], sides: int, rules: ScopaRules, budget: SearchBudget) -> Split | None:
    """Return a split that satisfies every claim, or None if there is none. Raise `TooLong` if the budget runs out."""
    return _Search(claims, sides, rules, budget).run()


@cache
def _even_split(whole: frozenset[Card], sides: int) -> Split:
    """Share each suit evenly among the sides, to give the search a split to start from."""
    by_suit = [card for suit in SUITS for card in worst_first(pile_of(whole) & suit)]
    return tuple(sum(by_suit[side::sides]) for side in range(sides))


class _Search:
    """One search for a split, with the claims sorted into limits and conditions to check after each deal."""

    def __init__(self, claims: Iterable[Claim], sides: int, rules: ScopaRules, budget: SearchBudget) -> None:
        self.sides, self.budget, self.strength = range(sides), budget, strength_under(rules)
        self.rules = rules
        self.first = _even_split(pack(rules), sides)
        self.limits = Limits.none(sum(self.first), sides)
        self.run_of_coins = [bit_of(Card(rank, COIN_SUIT), rules) for rank in ranks(rules)]
        #: For `CARDS` and `COINS`, the side that is claimed to have the most, or None for a claimed tie.
        self.most: dict[int, int | None] = {}
        #: Pairs of a side and some cards, of which that side must hold at least one.
        self.one_of: list[tuple[int, Pile]] = []
        self.no_napola = False
        self.primiera: Claim | None = None
        for claim in claims:
            self._add_claim(claim)
        for kind, winner in self.most.items():
            if winner is not None:
                others = (count for side, count in enumerate(self.limits.fewest[kind]) if side != winner)
                self.limits.at_least(kind, winner, max(others) + 1)

    def _add_claim(self, claim: Claim) -> None:
        """Narrow the limits by one claim, or note it as a condition to check after each deal."""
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
                better = scale_under(self.rules).better[primes(self.rules)[claim.card.rank]]
                limits.give(side, bit_of(claim.card, self.rules)).deny(side, suit & better)
            case Says.BEST_IS_A_COURT:
                limits.deny(side, suit & ~ALL_COURTS)
                self.one_of.append((side, suit & ALL_COURTS))
            case _ if claim.point == "primiera":
                self.primiera = claim
            case Says.WINS if claim.point == CAPPOTTO:
                limits.give(side, limits.pack & ALL_COINS)
            case _ if claim.point == CAPPOTTO:
                for each in self.sides:
                    limits.at_most(COINS, each, (limits.pack & ALL_COINS).bit_count() - 1)
            case _ if claim.point in CARD_OF:
                # A claim that nobody has the card gives it to side -1, which denies it to every real side.
                limits.give(-1 if claim.side is None else side, BIT[CARD_OF[claim.point]])
            case _:
                self._add_claim_of_most(CARDS if claim.point == "carte" else COINS, claim.side)

    def _add_claim_of_most(self, kind: int, winner: int | None) -> None:
        """Note who has the most cards or coins.

        A winner has more than an even share, and no other side has over half.
        """
        self.most[kind] = winner
        total, sides = (self.limits.pack & COUNTED[kind]).bit_count(), len(self.sides)
        for side in self.sides:
            if side == winner:
                self.limits.at_least(kind, side, (total + 2 * sides - 2) // sides)
            else:
                self.limits.at_most(kind, side, (total if winner is None else total - 1) // 2)

    def run(self) -> Split | None:
        """Return a split that satisfies every claim, or None if there is none."""
        split = self._deal(self.limits, self.first)
        if split is None or self.primiera is None:
            return split
        # Each choice of leaders has its own stack of cases. The stacks take turns, so that a hopeless choice cannot
        # hold up an easy one.
        ways = deque(
            (leaders, [(self._limits_for_leaders(leaders), split)])
            for leaders in self._possible_leaders(self.primiera.side)
        )
        dead_ends = 0
        while ways:
            leaders, cases = ways[0]
            limits, near = cases.pop()
            if split := self._deal(limits, near):
                further = self._cases_if_primiera_broken(limits, split, leaders)
                if further is None:
                    return split
                cases += [(case, split) for case in reversed(further)]
            if not cases:
                ways.popleft()
            elif not split:
                dead_ends += 1
                if dead_ends % _DEAD_ENDS_BEFORE_BRANCHING == 0 and len(cases) > 1:
                    ways.append((leaders, [cases.pop(0)]))
                ways.rotate(-1)
        return None

    def _deal(self, limits: Limits, near: Split) -> Split | None:
        """Return a split within the limits that satisfies every claim but the Primiera, or None if there is none."""
        self.budget.spend()
        split = deal(limits, near)
        if split is None or (cases := self._cases_if_broken(limits, split)) is None:
            return split
        return next(filter(None, (self._deal(case, split) for case in cases)), None)

    def _cases_if_broken(self, limits: Limits, split: Split) -> Iterable[Limits] | None:
        """Return the narrower limits to try if the split breaks a claim other than the Primiera, or else None."""
        for side, cards in self.one_of:
            if not split[side] & cards:
                return [limits.copy().give(side, card) for card in worst_first(cards & limits.may[side])]
        for kind, winner in self.most.items():
            counts = [(pile & COUNTED[kind]).bit_count() for pile in split]
            if sole_leader(dict(enumerate(counts))) != winner:
                if winner is None:
                    return self._cases_for_tie(limits, kind, counts)
                return self._cases_for_winner(limits, kind, counts, winner)
        if self.no_napola:
            run = sum(self.run_of_coins[:SHORTEST_NAPOLA])
            for side, pile in enumerate(split):
                if pile & run == run:
                    return [limits.copy().give(side, run & card - 1).deny(side, card) for card in worst_first(run)]
        return None

    def _cases_for_winner(self, limits: Limits, kind: int, counts: Sequence[int], winner: int) -> Iterator[Limits]:
        """Divide at a middle count: either the winner has more than that count, or every other side has fewer."""
        count = (counts[winner] + max(counts)) // 2
        yield limits.copy().at_least(kind, winner, count + 1)
        fewer = limits.copy()
        for side in self.sides:
            fewer.at_most(kind, side, count - (side != winner))
        yield fewer

    def _cases_for_tie(self, limits: Limits, kind: int, counts: Sequence[int]) -> Iterator[Limits]:
        """Divide at a middle count: either a side other than the present leader reaches that count, or no side does."""
        leader, second, *rest = sorted(self.sides, key=lambda side: -counts[side])
        count = max((counts[leader] + counts[second] + 1) // 2, *limits.fewest[kind])
        fewer = limits.copy()
        for side in (second, *rest):
            if fewer.most[kind][side] >= count:
                yield fewer.copy().at_least(kind, side, count)
            fewer.at_most(kind, side, count - 1)
        yield fewer.at_most(kind, leader, count - 1)

    def _possible_leaders(self, winner: int | None) -> list[Leaders]:
        """List who could lead the Primiera: the claimed winner or, if nobody wins, each distinct pair, or no side."""
        if winner is not None:
            return [(winner,)]
        roomiest = sorted(self.sides, key=lambda side: -self.limits.most[CARDS][side])
        pairs = {frozenset(self._signature(self.limits, s) for s in pair): pair for pair in combinations(roomiest, 2)}
        return [*pairs.values(), *([()] if self.strength.all_suits else [])]

    def _limits_for_leaders(self, leaders: Leaders) -> Limits:
        """Return the limits narrowed so that the leaders can hold every suit, where the rules require that."""
        limits = self.limits.copy()
        if self.strength.all_suits:
            for side in leaders:
                limits.at_least(CARDS, side, len(SUITS)).at_least(COINS, side, 1)
            for suit in SUITS[1:]:
                # Where no claim names a card of the suit, the winner may as well have the 7: swapping a card of that
                # suit for the 7 changes no count and can only help.
                if len(leaders) == 1 and all(may & suit == suit for may in limits.may):
                    limits.give(leaders[0], top(suit))
        return limits

    def _signature(self, limits: Limits, side: int) -> tuple[object, ...]:
        """Return all that the search knows of a side. Two sides with equal signatures could swap piles."""
        named = side in self.most.values() or any(side == other for other, _ in self.one_of)
        return side if named else None, limits.may[side], *(row[side] for row in (*limits.fewest, *limits.most))

    def _cases_if_primiera_broken(self, limits: Limits, split: Split, leaders: Leaders) -> list[Limits] | None:
        """Return None if `leaders` lead the Primiera in this split, or else the narrower limits to try.

        An empty list means that no split within these limits can make them lead.
        """
        strength, margin = self.strength, int(len(leaders) == 1)
        values = list(map(strength.of, split))
        if not leaders:
            # No side may be able to compete, so a side that can must lose one of its suits.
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
        # Give up early if the leaders at their strongest cannot match a rival at its weakest.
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
        """Return the case in which `side` lacks `card`, to go with the case in which `side` has it.

        By symmetry, the case in which the side has the card also covers the same rank in any suit that the limits treat
        alike, and any side with the same signature. Those are denied here too, so that they are not searched twice.
        """
        cards = card
        if not card & ALL_COINS and not self.one_of:
            place = (card.bit_length() - 1) % len(SUITS)
            for other in range(1, len(SUITS)):
                if all(not (may >> place ^ may >> other) & ALL_COINS for may in limits.may):
                    cards |= card >> place << other
        denied, kind = limits.copy(), self._signature(limits, side)
        for other in self.sides:
            if other == side or ((other in leaders) == (side in leaders) and self._signature(limits, other) == kind):
                denied.deny(other, cards)
        return denied
