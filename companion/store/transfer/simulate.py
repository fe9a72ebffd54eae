"""Whole games from shuffled packs, for the demo and for benchmarks. The same seed gives the same games."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from random import Random

from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.rules.changes import AddRound, Reenter, Start
from companion.rules.entries import Entry
from companion.rules.game import AnyGame
from companion.rules.house import HouseRules
from companion.rules.play import play, start
from companion.rules.scala40.hand import penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import COPIES, DEALT, JOKERS
from companion.rules.scala40.score import Hand, Scala40Entry, Uncounted
from companion.rules.scopa.entry import ScopaEntry
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import COINS, SETTEBELLO, captures_as, pack
from companion.rules.sheet import Sheet
from companion.rules.table import Seat, Side, SideId, order_of_play

#: By player, from 0 to 1: how often they find the better move.
Skills = Mapping[str, float]

_SCALA40_PACK: list[AnyCard] = [*(Card(rank, suit) for suit in Suit for rank in Rank)] * COPIES + [JOKER] * JOKERS
_NEVER_OPENS = 0.09
_CLOSES_IN_ONE_TURN = 0.04


def simulate(random: Random, game: AnyGame, table: Sequence[Sequence[str]], rules: HouseRules, skills: Skills) -> Sheet:
    """Play to the end. `table` holds each side's player ids."""
    sides = tuple(Side(_id(random), tuple(Seat(_id(random), player) for player in side)) for side in table)
    sheet = start(Start(game, sides, rules, random.choice(order_of_play(sides)).id))
    while not sheet.finished:
        sheet = play(sheet, AddRound(_id(random), sheet.next_number, _ROUNDS[game.name](random, sheet, skills)))
        for side in sheet.may_reenter:
            sheet = play(sheet, Reenter(side))
    return sheet


def _id(random: Random) -> str:
    return random.randbytes(8).hex()


def _scopa_round(random: Random, sheet: Sheet, skills: Skills) -> ScopaEntry:
    """Every card is played, with classic captures."""
    rules = sheet.rules
    assert isinstance(rules, ScopaRules)
    stock = sorted(pack(rules))
    random.shuffle(stock)
    values = {card: captures_as(card, rules) for card in stock}
    seats = order_of_play(sheet.sides)
    first = seats.index(sheet.leader)
    seats = seats[first:] + seats[:first]
    side_of = {seat: side.id for side in sheet.sides for seat in side.seats}
    table = [stock.pop() for _ in range(0 if rules.deal == 10 else 4)]
    piles: dict[SideId, list[Card]] = {side: [] for side in sheet.side_ids}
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
    low = [each for each in table if values[each] <= values[card]]
    groups = (group for size in range(1, len(low) + 1) for group in combinations(low, size))
    return next((group for group in groups if sum(map(values.__getitem__, group)) == values[card]), ())


def _worth(card: Card, taken: Sequence[Card], table: Sequence[Card]) -> int:
    def prize(each: Card) -> int:
        return 1 + (each.suit is COINS) + 2 * (each.rank is Rank.SEVEN) + 6 * (each == SETTEBELLO)

    return sum(map(prize, (card, *taken))) + 10 * (len(taken) == len(table)) if taken else -prize(card)


def _scala40_round(random: Random, sheet: Sheet, skills: Skills) -> Scala40Entry:
    """The turns are not played: a closer is drawn, and the others keep the cheapest of some cards from one pack."""
    rules = sheet.rules
    assert isinstance(rules, Scala40Rules)
    skill = {side.id: skills[side.seats[0].player] for side in sheet.sides if side.id in sheet.playing}
    [closer] = random.choices(list(skill), [0.3 + each for each in skill.values()])
    stock = random.sample(_SCALA40_PACK, DEALT * len(skill))
    hands: dict[SideId, Hand] = {}
    for side in skill:
        dealt = [stock.pop() for _ in range(DEALT)]
        if side == closer:
            continue
        if random.random() < _NEVER_OPENS:
            hands[side] = tuple(dealt) if rules.unopened_penalty is None else Uncounted.UNOPENED
            continue
        left = min(1 + int(random.expovariate(0.3 + 0.3 * skill[side])), DEALT - 3)
        hands[side] = tuple(sorted(dealt[: left + 2], key=lambda card: penalties([card], rules))[:left])
    return Scala40Entry(closer, hands, random.random() < _CLOSES_IN_ONE_TURN)


_ROUNDS: Mapping[str, Callable[[Random, Sheet, Skills], Entry]] = {"scopa": _scopa_round, "scala40": _scala40_round}
