"""Refuse a new round that no split of the pack gives, and fill in the points on which all possible splits agree."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from companion.rules.problems import Impossible
from companion.rules.scopa.checks import check_facts
from companion.rules.scopa.entry import ScopaEntry
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import pack
from companion.rules.scopa.primiera import best_cards
from companion.rules.scopa.problems import ScopaProblem
from companion.rules.scopa.score import SHORTEST_NAPOLA, napola, shown_by_facts, whole_piles, winners_asked
from companion.rules.scopa.splits.bits import Split, cards_in
from companion.rules.scopa.splits.claims import Claim, Says, claims_of, napola_in, winner_in, won
from companion.rules.scopa.splits.clash import smallest_clash
from companion.rules.scopa.splits.search import SearchBudget, TooLong, find_split

#: The most deals that one search may try, so that no Save is held up. A search that runs out has proved nothing, so the
#: round is accepted and nothing is filled in.
MOST_DEALS = 20_000

Claims = tuple[Claim, ...]
#: The entry's field to blame for a kind of claim, where the two names differ.
_FIELDS = {Says.NO_NAPOLA: "napola", Says.BEST_IS_A_COURT: "best", Says.LACKS: "best"}


def check_split(entry: ScopaEntry, rules: ScopaRules) -> None:
    """Refuse an entry that no split of the pack gives. The entry must have passed `check_facts`."""
    if piles := whole_piles(entry, rules):
        if any(card not in piles[side] for side, best in (entry.best or {}).items() for card in best):
            raise Impossible(ScopaProblem.DIFFERS_FROM_PILES, "best")
        return
    with suppress(TooLong):
        _split_or_refuse(claims_of(entry, rules), entry, rules)


def completed(entry: ScopaEntry, rules: ScopaRules) -> ScopaEntry:
    """Return the entry with each point that it leaves out filled in, if the rest of the entry settles that point."""
    if _leaves_out_a_point(entry, rules):
        with suppress(TooLong):
            claims = claims_of(entry, rules)
            return _with_settled_points(entry, claims, _split_or_refuse(claims, entry, rules), rules)
    return entry


def completed_from_taps(entry: ScopaEntry, rules: ScopaRules) -> ScopaEntry:
    """Complete an entry from the round form, as `completed` does, allowing for two things that taps cannot say.

    Where the courts count the same, the form has one key for all three, so a court named as a best card may be replaced
    by another. A Napola of 0 may only mean that nobody touched that field, so if there must be a Napola it is filled in
    or asked for.
    """
    if entry.piles is not None:
        return entry
    _leaves_out_a_point(entry, rules)
    sides = len(entry.scope)
    with suppress(TooLong):
        claims = claims_of(entry, rules, any_court=rules.primiera_courts == "equal")
        rest = tuple(claim for claim in claims if claim.says is not Says.NO_NAPOLA)
        untouched = rest != claims and not _cached_split(claims, sides, rules)
        if untouched:
            claims, entry = rest, replace(entry, napola=None)
        split = _split_or_refuse(claims, entry, rules)
        entry = _with_settled_points(entry, claims, split, rules)
        if untouched and entry.napola is None:
            clash = _cached_clash((*rest, Claim(Says.NO_NAPOLA)), sides, rules)
            reasons = _as_problems((claim for claim in clash if claim in rest), entry)
            raise Impossible(ScopaProblem.NAPOLA_UNTOLD, "napola", claims=reasons)
        if entry.best is not None:
            # A point that is still open is refused now, or the courts named here might seem to settle it.
            check_facts(entry, rules)
            if not _cached_split(claims_of(entry, rules), sides, rules):
                best = (tuple(best_cards(cards_in(pile, rules), rules).values()) for pile in split)
                return replace(entry, best=dict(zip(entry.scope, best, strict=True)))
    return entry


def _leaves_out_a_point(entry: ScopaEntry, rules: ScopaRules) -> bool:
    """Return whether the entry leaves out a point. Raise any other fault that `check_facts` finds first."""
    try:
        check_facts(entry, rules)
    except Impossible as problem:
        if problem.code is not ScopaProblem.POINT_LEFT_OUT:
            raise
        return True
    return False


def _with_settled_points(entry: ScopaEntry, claims: Claims, split: Split, rules: ScopaRules) -> ScopaEntry:
    """Fill in each missing point from `split`, unless another split that satisfies the claims scores it differently."""
    sides = list(entry.scope)

    def settled(found: Claim, answers: Iterable[Claim]) -> bool:
        return not any(_cached_split((*claims, other), len(sides), rules) for other in answers if other != found)

    known = {*entry.winners, *shown_by_facts(entry, rules)}
    for point in winners_asked(rules):
        if point not in known:
            winner = winner_in(split, point, rules)
            if settled(won(point, winner), (won(point, side) for side in (*range(len(sides)), None))):
                entry = replace(entry, winners={**entry.winners, point: None if winner is None else sides[winner]})
    if rules.napola and entry.napola is None:
        lengths = range(SHORTEST_NAPOLA, napola(pack(rules), rules) + 1)
        napole = [Claim(Says.NAPOLA, side, number=length) for length in lengths for side in range(len(sides))]
        if settled(found := napola_in(split, rules), [Claim(Says.NO_NAPOLA), *napole]):
            entry = replace(entry, napola={side: found.number * (at == found.side) for at, side in enumerate(sides)})
    return entry


@lru_cache(maxsize=2048)
def _cached_split(claims: Claims, sides: int, rules: ScopaRules) -> Split | None:
    return find_split(claims, sides, rules, SearchBudget(MOST_DEALS))


_cached_clash = lru_cache(maxsize=128)(smallest_clash)


def _split_or_refuse(claims: Claims, entry: ScopaEntry, rules: ScopaRules) -> Split:
    """Return a split that satisfies the claims, or refuse the entry with the fewest claims that clash."""
    if split := _cached_split(claims, len(entry.scope), rules):
        return split
    clash = _cached_clash(claims, len(entry.scope), rules)
    field = f"winners.{clash[0].point}" if clash[0].point else _FIELDS.get(clash[0].says, clash[0].says.value)
    raise Impossible(ScopaProblem.NO_SUCH_SPLIT, field, claims=_as_problems(clash, entry))


def _as_problems(claims: Iterable[Claim], entry: ScopaEntry) -> tuple[Impossible, ...]:
    """Turn each claim into a code with its side and facts, which is the form that the web layer can put into words."""
    sides = list(entry.scope)
    return tuple(
        Impossible(says, side=None if at is None else sides[at], point=point or None, count=n, suit=suit, card=card)
        for says, at, point, n, suit, card in claims
    )
