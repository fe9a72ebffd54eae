"""Simulate a round of Scopa from a shuffled pack, for the demo and the benchmarks."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from companion.rules.cards import Card, Rank
from companion.rules.scopa.entry import ScopaEntry
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import COINS, SETTEBELLO, captures_as, pack
from companion.rules.sheet.game import Skills
from companion.rules.table import Seat, Side, SideId, order_of_play


def simulate_round(
    random: Random, sides: Sequence[Side], leader: Seat, rules: ScopaRules, skills: Skills
) -> ScopaEntry:
    """Play out every card with classic captures. A player's skill is how often they look beyond one random card."""
    stock = sorted(pack(rules))
    random.shuffle(stock)
    values = {card: captures_as(card, rules) for card in stock}
    seats = order_of_play(sides)
    first = seats.index(leader)
    seats = seats[first:] + seats[:first]
    side_of = {seat: side.id for side in sides for seat in side.seats}
    table = [stock.pop() for _ in range(0 if rules.deal == 10 else 4)]
    piles: dict[SideId, list[Card]] = {side.id: [] for side in sides}
    scope = dict.fromkeys(piles, 0)
    last_taker = side_of[seats[0]]
    hands: list[list[Card]] = [[] for _ in seats]
    while stock or any(hands):
        if not any(hands):
            hands = [[stock.pop() for _ in range(rules.deal) if stock] for _ in seats]
        for seat, hand in zip(seats, hands, strict=True):
            if not hand:
                continue
            seen = hand if random.random() < skills[seat.player] else [random.choice(hand)]
            moves = [(each, _capture(each, table, values)) for each in seen]
            card, taken = max(moves, key=lambda move: _worth(move[0], move[1], table))
            hand.remove(card)
            if not taken:
                table.append(card)
                continue
            last_taker = side_of[seat]
            piles[last_taker] += [card, *taken]
            table = [each for each in table if each not in taken]
            scope[last_taker] += not table and bool(stock or any(hands) or rules.last_card_scopa)
    # As at a real table, one pile is not shown: it is the rest of the pack, with whatever was left lying.
    return ScopaEntry(scope, {side: None if side == last_taker else tuple(pile) for side, pile in piles.items()})


def _capture(card: Card, table: Sequence[Card], values: Mapping[Card, int]) -> tuple[Card, ...]:
    """Return the smallest group of table cards that the card takes, or an empty group if it trails."""
    low = [each for each in table if values[each] <= values[card]]
    groups = (group for size in range(1, len(low) + 1) for group in combinations(low, size))
    return next((group for group in groups if sum(map(values.__getitem__, group)) == values[card]), ())


def _worth(card: Card, taken: Sequence[Card], table: Sequence[Card]) -> int:
    """Rate a move roughly as a player would, favouring a scopa, the Settebello, sevens and coins."""

    def prize(each: Card) -> int:
        return 1 + (each.suit is COINS) + 2 * (each.rank is Rank.SEVEN) + 6 * (each == SETTEBELLO)

    return sum(map(prize, (card, *taken))) + 10 * (len(taken) == len(table)) if taken else -prize(card)
