"""Check that each side could hold everything that a round credits it with.

Every fact puts a floor or a ceiling on a side's cards or coins. An entry is refused if a floor is above a ceiling.
"""

from collections.abc import Collection

from companion.rules.cards import Card, Rank
from companion.rules.problems import Impossible
from companion.rules.scopa.entry import ScopaEntry
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import COINS, pack, ranks
from companion.rules.scopa.primiera import Primiera, primes
from companion.rules.scopa.problems import ScopaProblem
from companion.rules.scopa.score import Point, ScopaScore
from companion.rules.table import SideId

_OTHER_SUITS = 3


def coins_in(rules: ScopaRules) -> int:
    """Return the number of coins in the pack."""
    return len(ranks(rules)) - rules.drop_four_of_coins


def check_holdings(entry: ScopaEntry, score: ScopaScore, rules: ScopaRules) -> None:
    """Refuse an entry whose points need more cards or coins than some side can have."""
    sides = len(entry.scope)
    for point, total in (("carte", len(pack(rules))), ("denari", coins_in(rules))):
        if score.won[point].winner is None and sides == 2 and total % 2:
            raise Impossible(ScopaProblem.WINNER_CONTRADICTED, f"winners.{point}", point=point)
    for side, scope in entry.scope.items():
        fewest_cards, most_cards = _bounds(score.won["carte"], side, sides, len(pack(rules)))
        fewest_coins, most_coins = _bounds(score.won["denari"], side, sides, coins_in(rules))
        if entry.best is not None:
            possible = _no_better_than(entry.best[side], rules)
            coins = sum(card.suit is COINS for card in possible)
            if len(possible) < fewest_cards or coins < fewest_coins or (coins and not most_coins):
                raise Impossible(ScopaProblem.BEST_CONTRADICTS_COUNT, "best", side=side)
            most_cards, most_coins = min(most_cards, len(possible)), min(most_coins, coins)
        if 2 * scope > most_cards:
            raise Impossible(ScopaProblem.SCOPE_NEED_CARDS, "scope", side=side, count=scope, most=most_cards)
        if entry.piles is not None:
            continue
        coins = max(fewest_coins, _coins_needed(entry, score, side, most_coins, rules))
        if entry.best is not None:
            others = sum(card.suit is not COINS for card in entry.best[side])
        else:
            others = _OTHER_SUITS if _holds_every_suit(score, side, rules) else 0
        if coins + others > most_cards:
            field = "cards" if entry.cards else "winners.carte"
            raise Impossible(ScopaProblem.NEEDS_MORE_CARDS, field, side=side, count=coins + others)


def _bounds(point: Point | Primiera, side: SideId, sides: int, total: int) -> tuple[int, int]:
    """Return the fewest and the most cards or coins that a side can hold, from its count or from who has the most."""
    if point.values is not None:
        return (count := point.values[side] or 0), count
    if point.winner == side:
        return (total + 2 * sides - 2) // sides, total
    if point.winner is None:
        return (total // 2 if sides == 2 else 0), total // 2
    return 0, (total - 1) // 2


def _no_better_than(best: Collection[Card], rules: ScopaRules) -> list[Card]:
    """Return every card that a side could hold, given its best card in each suit."""
    worth = primes(rules)
    highest = {card.suit: worth[card.rank] for card in best}
    return [card for card in pack(rules) if worth[card.rank] <= highest.get(card.suit, 0)]


def _holds_every_suit(score: ScopaScore, side: SideId, rules: ScopaRules) -> bool:
    return rules.primiera == "points" and rules.primiera_needs_all_suits and score.won["primiera"].winner == side


def _coins_needed(entry: ScopaEntry, score: ScopaScore, side: SideId, most: int, rules: ScopaRules) -> int:
    """Return how many coins the side needs for its points. Refuse the entry if that is more than `most`."""
    length = score.napola[side] if score.napola else 0
    run, after = ranks(rules)[:length], ranks(rules)[length : length + 1]
    named = set(run)
    for point, rank in (("settebello", Rank.SEVEN), ("re_bello", Rank.KING)):
        if point not in score.won:
            continue
        holds = score.won[point].winner == side
        if (rank in run and not holds) or (length and rank in after and holds):
            raise Impossible(ScopaProblem.NAPOLA_CONTRADICTED, "napola", side=side, point=point, count=length)
        if holds and not most:
            raise Impossible(ScopaProblem.NEEDS_A_COIN, f"winners.{point}", side=side, point=point)
        if holds:
            named.add(rank)
    if _holds_every_suit(score, side, rules) and not most:
        raise Impossible(ScopaProblem.NEEDS_A_COIN, "winners.primiera", side=side, point="primiera")
    if entry.best is not None and length:
        best = max((primes(rules)[card.rank] for card in entry.best[side] if card.suit is COINS), default=0)
        if best < max(primes(rules)[rank] for rank in run):
            raise Impossible(ScopaProblem.BEST_CONTRADICTS_COUNT, "best", side=side)
    if len(named) > most:
        field = "coins" if entry.coins else "winners.denari"
        raise Impossible(ScopaProblem.NEEDS_MORE_COINS, field, side=side, count=len(named))
    return max(len(named), int(_holds_every_suit(score, side, rules)))
