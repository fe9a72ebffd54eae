"""A new round is accepted only if some split of the pack gives it, and what all such splits share is filled in."""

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
from companion.rules.scopa.score import SHORTEST_NAPOLA, napola, points_played, shown_by_facts, whole_piles
from companion.rules.scopa.splits.bits import Split, cards_in
from companion.rules.scopa.splits.claims import Claim, Says, claims_of, napola_in, winner_in, won
from companion.rules.scopa.splits.clash import smallest_clash
from companion.rules.scopa.splits.search import SearchBudget, TooLong, find_split

#: A search that gets this far has proved nothing, so the round is accepted and nothing is filled in.
MOST_DEALS = 20_000

Claims = tuple[Claim, ...]
_FIELDS = {Says.NO_NAPOLA: "napola", Says.BEST_IS_A_COURT: "best", Says.LACKS: "best"}


def check_split(entry: ScopaEntry, rules: ScopaRules) -> None:
    """Refuse an entry that has passed `check_facts`, if no split gives it."""
    if piles := whole_piles(entry, rules):
        if any(card not in piles[side] for side, best in (entry.best or {}).items() for card in best):
            raise Impossible(ScopaProblem.DIFFERS_FROM_PILES, "best")
        return
    with suppress(TooLong):
        _split_or_refuse(claims_of(entry, rules), entry, rules)


def completed(entry: ScopaEntry, rules: ScopaRules) -> ScopaEntry:
    """The entry with the points that it leaves out, as far as the rest settles them."""
    if _left_out(entry, rules):
        with suppress(TooLong):
            claims = claims_of(entry, rules)
            return _filled(entry, claims, _split_or_refuse(claims, entry, rules), rules)
    return entry


def completed_from_taps(entry: ScopaEntry, rules: ScopaRules) -> ScopaEntry:
    """The same for a form, where a court stands for any of the three, and a Napola of 0 may just be untouched."""
    if entry.piles is not None:
        return entry
    _left_out(entry, rules)
    sides = len(entry.scope)
    with suppress(TooLong):
        claims = claims_of(entry, rules, any_court=True)
        rest = tuple(claim for claim in claims if claim.says is not Says.NO_NAPOLA)
        untouched = rest != claims and not _split(claims, sides, rules)
        if untouched:
            claims, entry = rest, replace(entry, napola=None)
        split = _split_or_refuse(claims, entry, rules)
        entry = _filled(entry, claims, split, rules)
        if untouched and entry.napola is None:
            clash = _clash((*rest, Claim(Says.NO_NAPOLA)), sides, rules)
            reasons = _told((claim for claim in clash if claim in rest), entry)
            raise Impossible(ScopaProblem.NAPOLA_UNTOLD, "napola", claims=reasons)
        if entry.best is not None:
            # A point that is still open is refused now, or the courts named here might seem to settle it.
            check_facts(entry, rules)
            if not _split(claims_of(entry, rules), sides, rules):
                best = (tuple(best_cards(cards_in(pile)).values()) for pile in split)
                return replace(entry, best=dict(zip(entry.scope, best, strict=True)))
    return entry


def _left_out(entry: ScopaEntry, rules: ScopaRules) -> bool:
    """Whether a point is left out. Any other fault that `check_facts` finds first is raised."""
    try:
        check_facts(entry, rules)
    except Impossible as problem:
        if problem.code is not ScopaProblem.POINT_LEFT_OUT:
            raise
        return True
    return False


def _filled(entry: ScopaEntry, claims: Claims, split: Split, rules: ScopaRules) -> ScopaEntry:
    sides = list(entry.scope)

    def settled(found: Claim, answers: Iterable[Claim]) -> bool:
        return not any(_split((*claims, other), len(sides), rules) for other in answers if other != found)

    known = {*entry.winners, *shown_by_facts(entry, rules)}
    for point in points_played(rules):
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
def _split(claims: Claims, sides: int, rules: ScopaRules) -> Split | None:
    return find_split(claims, sides, rules, SearchBudget(MOST_DEALS))


_clash = lru_cache(maxsize=128)(smallest_clash)


def _split_or_refuse(claims: Claims, entry: ScopaEntry, rules: ScopaRules) -> Split:
    if split := _split(claims, len(entry.scope), rules):
        return split
    clash = _clash(claims, len(entry.scope), rules)
    field = f"winners.{clash[0].point}" if clash[0].point else _FIELDS.get(clash[0].says, clash[0].says.value)
    raise Impossible(ScopaProblem.NO_SUCH_SPLIT, field, claims=_told(clash, entry))


def _told(claims: Iterable[Claim], entry: ScopaEntry) -> tuple[Impossible, ...]:
    """Each claim as a code with its side and facts, which is what the web layer can word."""
    sides = list(entry.scope)
    return tuple(
        Impossible(says, side=None if at is None else sides[at], point=point or None, count=n, suit=suit, card=card)
        for says, at, point, n, suit, card in claims
    )
