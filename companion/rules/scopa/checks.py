"""Refuse a round of Scopa whose facts plainly cannot all be true.

`check_facts` must keep giving the same answers, because stored rounds are read through it: it decides which house rules
they are scored under, and an import must pass it. Put a stricter check in `exact.py`, which only new rounds go through.
"""

from collections.abc import Collection, Mapping

from companion.rules.cards import Card, Rank, Suit
from companion.rules.problems import Impossible, Problem
from companion.rules.scopa.entry import Counts, ScopaEntry
from companion.rules.scopa.holdings import check_holdings, coins_in
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import pack
from companion.rules.scopa.primiera import best_cards, primes
from companion.rules.scopa.problems import ScopaProblem
from companion.rules.scopa.score import (
    CAPPOTTO,
    SHORTEST_NAPOLA,
    Piles,
    count_cards,
    count_coins,
    napola,
    score_round,
    shown_by_facts,
    whole_piles,
    winners_asked,
)
from companion.rules.table import SideId

#: A scopa takes at least two of the forty cards.
MOST_SCOPE = 20
MOST_BONUS = 999


def check_asked(entry: ScopaEntry, rules: ScopaRules) -> None:
    """Refuse a point that this table does not play. Ignoring the point would hide a forgotten house rule."""
    for point, field, claimed, played in (
        ("napola", "napola", any((entry.napola or {}).values()), rules.napola),
        ("bonus", "bonus", any((entry.bonus or {}).values()), rules.bonus_points),
        ("re_bello", "winners.re_bello", entry.winners.get("re_bello") is not None, rules.re_bello),
        (CAPPOTTO, "winners.cappotto", entry.winners.get(CAPPOTTO) is not None, rules.all_coins_win),
    ):
        if claimed and not played:
            raise Impossible(ScopaProblem.NOT_PLAYED, field, point=point)


def check_facts(entry: ScopaEntry, rules: ScopaRules) -> None:
    """Refuse an entry whose counts, cards and winners are out of range, incomplete or contradict each other."""
    _check_range(entry.scope, "scope", MOST_SCOPE)
    if (scope := sum(entry.scope.values())) > MOST_SCOPE:
        raise Impossible(ScopaProblem.TOO_MANY_SCOPE, "scope", count=scope, most=MOST_SCOPE)
    _check_range(entry.bonus or {}, "bonus", MOST_BONUS)
    _check_counts(entry, rules)
    if entry.best is not None:
        _check_best(entry.best, rules)
    if entry.piles is not None:
        _check_piles(entry.piles, rules)
    if piles := whole_piles(entry, rules):
        _check_against_piles(entry, piles, rules)
    elif rules.napola:
        _check_napola(entry.napola, rules)
    _check_winners(entry, rules)
    score = score_round(entry, rules)
    check_holdings(entry, score, rules)
    if score.outright and score.outright != _may_have_all_coins(entry, rules):
        raise Impossible(ScopaProblem.CAPPOTTO_CONTRADICTED, "winners.cappotto", side=score.outright)


def check_apart(piles: Mapping[SideId, Collection[Card] | None], field: str, rules: ScopaRules) -> set[Card]:
    """Refuse a card that is not in the pack or is held twice, and return every card that is held."""
    holders: dict[Card, SideId] = {}
    whole = pack(rules)
    for side, pile in piles.items():
        for card in pile or ():
            if card not in whole:
                raise Impossible(Problem.NOT_IN_PACK, field, side=side, card=card)
            if card in holders:
                problem = Problem.CARD_TWICE if holders[card] == side else ScopaProblem.CARD_IN_TWO_PILES
                raise Impossible(problem, field, side=side, card=card)
            holders[card] = side
    return set(holders)


def _check_range(counts: Counts, field: str, high: int) -> None:
    for side, count in counts.items():
        if not 0 <= count <= high:
            raise Impossible(Problem.OUT_OF_RANGE, field, side=side, low=0, high=high)


def _check_counts(entry: ScopaEntry, rules: ScopaRules) -> None:
    for field, counts, total, problem in (
        ("cards", entry.cards, len(pack(rules)), ScopaProblem.CARDS_DO_NOT_ADD_UP),
        ("coins", entry.coins, coins_in(rules), ScopaProblem.COINS_DO_NOT_ADD_UP),
    ):
        if counts is not None:
            _check_range(counts, field, total)
            if sum(counts.values()) != total:
                raise Impossible(problem, field, count=sum(counts.values()), total=total)
    if entry.cards and entry.coins:
        for side, cards in entry.cards.items():
            if (coins := entry.coins[side]) > cards:
                raise Impossible(ScopaProblem.MORE_COINS_THAN_CARDS, "coins", side=side, coins=coins, cards=cards)
        for side, cards in entry.cards.items():
            if cards - (coins := entry.coins[side]) > len(pack(rules)) - coins_in(rules):
                raise Impossible(ScopaProblem.TOO_FEW_COINS_FOR_CARDS, "coins", side=side, coins=coins, cards=cards)


def _check_best(best: Piles, rules: ScopaRules) -> None:
    held = check_apart(best, "best", rules)
    for suit in Suit:
        for side, cards in best.items():
            if sum(card.suit is suit for card in cards) > 1:
                raise Impossible(ScopaProblem.TWO_BEST_IN_A_SUIT, "best", side=side, suit=suit)
    for seven in (Card(Rank.SEVEN, suit) for suit in Suit):
        if seven not in held:
            raise Impossible(ScopaProblem.NOBODY_HAS_THE_SEVEN, "best", card=seven)


def _check_piles(piles: Mapping[SideId, Collection[Card] | None], rules: ScopaRules) -> None:
    unclaimed = pack(rules) - check_apart(piles, "piles", rules)
    rests = sum(pile is None for pile in piles.values())
    if rests > 1:
        raise Impossible(ScopaProblem.TWO_RESTS, "piles")
    if unclaimed and not rests:
        raise Impossible(ScopaProblem.CARDS_UNCLAIMED, "piles", cards=tuple(sorted(unclaimed)), count=len(unclaimed))


def _check_against_piles(entry: ScopaEntry, piles: Piles, rules: ScopaRules) -> None:
    """Refuse counts, best cards or a Napola that differ from what the piles show."""

    def worths(held: Piles) -> dict[SideId, dict[Suit, int]]:
        best = {side: best_cards(pile, rules) for side, pile in held.items()}
        return {side: {suit: primes(rules)[card.rank] for suit, card in each.items()} for side, each in best.items()}

    for field, differs in (
        ("cards", entry.cards and entry.cards != count_cards(piles)),
        ("coins", entry.coins and entry.coins != count_coins(piles)),
        ("best", entry.best and worths(entry.best) != worths(piles)),
        ("napola", rules.napola and entry.napola and entry.napola != {s: napola(p, rules) for s, p in piles.items()}),
    ):
        if differs:
            raise Impossible(ScopaProblem.DIFFERS_FROM_PILES, field)


def _check_napola(napole: Counts | None, rules: ScopaRules) -> None:
    if napole is None:
        raise Impossible(ScopaProblem.POINT_LEFT_OUT, "napola", point="napola")
    longest = napola(pack(rules), rules)
    for side, length in napole.items():
        if length and not SHORTEST_NAPOLA <= length <= longest:
            raise Impossible(ScopaProblem.NAPOLA_LENGTH, "napola", side=side, high=longest)
    if sum(map(bool, napole.values())) > 1:
        raise Impossible(ScopaProblem.TWO_NAPOLE, "napola")


def _check_winners(entry: ScopaEntry, rules: ScopaRules) -> None:
    """Refuse a point that has no winner given or shown, or whose given winner the cards contradict."""
    shown = shown_by_facts(entry, rules)
    for point in winners_asked(rules):
        field = f"winners.{point}"
        if point not in entry.winners:
            if point not in shown and (point != CAPPOTTO or _may_have_all_coins(entry, rules)):
                raise Impossible(ScopaProblem.POINT_LEFT_OUT, field, point=point)
        elif entry.winners[point] is None and point in ("settebello", "re_bello"):
            raise Impossible(ScopaProblem.SOMEBODY_HAS_IT, field, point=point)
        elif point in shown and shown[point].winner != entry.winners[point]:
            raise Impossible(ScopaProblem.WINNER_CONTRADICTED, field, point=point)


def _may_have_all_coins(entry: ScopaEntry, rules: ScopaRules) -> SideId | None:
    """Return the side that has both Denari and the Settebello, if one does. No other can have taken all the coins."""
    won = score_round(entry, rules).won
    return won["denari"].winner if won["denari"].winner == won["settebello"].winner else None
