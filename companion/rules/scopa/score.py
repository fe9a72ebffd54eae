"""Score a round of Scopa, keeping the working for each point."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import takewhile

from companion.rules.cards import Card
from companion.rules.scopa.entry import Counts, ScopaEntry
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import COINS, RE_BELLO, SETTEBELLO, pack, ranks
from companion.rules.scopa.primiera import Primiera, primiera
from companion.rules.sheet.game import Score
from companion.rules.table import SideId, sole_leader

Piles = Mapping[SideId, Collection[Card]]
SHORTEST_NAPOLA = 3
#: Taking all the coins. An entry names its winner as it does a point's, but it wins the game and scores nothing.
CAPPOTTO = "cappotto"


@dataclass(frozen=True)
class Point:
    """Who won one point, with each side's count if the entry gives the counts."""

    winner: SideId | None
    values: Counts | None = None


@dataclass(frozen=True)
class ScopaScore(Score):
    #: Who won each point that this table plays, by the name of the point.
    won: Mapping[str, Point | Primiera]
    scope: Counts
    napola: Counts | None
    bonus: Counts | None


def points_played(rules: ScopaRules) -> list[str]:
    """Return the names of the single points that these house rules play for."""
    extras = {"primiera": rules.primiera != "off", "re_bello": rules.re_bello}
    return ["carte", "denari", "settebello", *(point for point, played in extras.items() if played)]


def winners_asked(rules: ScopaRules) -> list[str]:
    """Return everything whose winner a round must settle: the single points, and the cappotto where it is played."""
    return [*points_played(rules), *([CAPPOTTO] if rules.all_coins_win else [])]


def whole_piles(entry: ScopaEntry, rules: ScopaRules) -> Piles | None:
    """Return each side's pile with the rest of the pack filled in, or None if the entry gives no piles."""
    if entry.piles is None:
        return None
    rest = pack(rules).difference(*(pile for pile in entry.piles.values() if pile))
    return {side: rest if pile is None else pile for side, pile in entry.piles.items()}


def count_cards(piles: Piles) -> dict[SideId, int]:
    return {side: len(pile) for side, pile in piles.items()}


def count_coins(piles: Piles) -> dict[SideId, int]:
    return {side: sum(card.suit is COINS for card in pile) for side, pile in piles.items()}


def napola(pile: Collection[Card], rules: ScopaRules) -> int:
    """Return a pile's points for the Napola: the length of its run of coins from the ace, or 0 if that is too short."""
    run = len(list(takewhile(lambda rank: Card(rank, COINS) in pile, ranks(rules))))
    return run if run >= SHORTEST_NAPOLA else 0


def shown_by_facts(entry: ScopaEntry, rules: ScopaRules) -> dict[str, Point | Primiera]:
    """Return the points that the entry's cards and counts settle, ignoring the winners that it names."""
    piles = whole_piles(entry, rules)
    shown: dict[str, Point | Primiera] = {}
    if cards := count_cards(piles) if piles else entry.cards:
        shown["carte"] = Point(sole_leader(cards), cards)
    if coins := count_coins(piles) if piles else entry.coins:
        shown["denari"] = Point(sole_leader(coins), coins)
    # A side with no best card in coins has no coins at all, so the best cards settle this as well as a count does.
    if holding := coins or (entry.best and count_coins(entry.best)):
        holders = [side for side, count in holding.items() if count]
        shown[CAPPOTTO] = Point(holders[0] if len(holders) == 1 else None)
    if best := piles or entry.best:
        shown["settebello"] = Point(_holder(SETTEBELLO, best))
        if piles or rules.primiera == "points":
            shown["primiera"] = primiera(best, rules)
    if piles:
        shown["re_bello"] = Point(_holder(RE_BELLO, piles))
    return shown


def _holder(card: Card, piles: Piles) -> SideId | None:
    return next((side for side, pile in piles.items() if card in pile), None)


def score_round(entry: ScopaEntry, rules: ScopaRules) -> ScopaScore:
    """Score a checked entry.

    Each point comes from the cards or counts if they settle it, or else from its named winner.
    """
    shown = shown_by_facts(entry, rules)
    won = {point: shown.get(point) or Point(entry.winners.get(point)) for point in points_played(rules)}
    napole = None
    if rules.napola:
        piles = whole_piles(entry, rules)
        napole = {side: napola(pile, rules) for side, pile in piles.items()} if piles else entry.napola
    bonus = entry.bonus if rules.bonus_points else None
    points = {
        side: sum(point.winner == side for point in won.values())
        + sum(extra[side] for extra in (entry.scope, napole, bonus) if extra)
        for side in entry.scope
    }
    cappotto = shown.get(CAPPOTTO) or Point(entry.winners.get(CAPPOTTO))
    outright = cappotto.winner if rules.all_coins_win else None
    return ScopaScore(points, frozenset(), won, entry.scope, napole, bonus, outright=outright)
