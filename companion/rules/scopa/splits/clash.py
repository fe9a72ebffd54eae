"""Of claims that no split gives, the fewest that cannot all hold."""

from collections.abc import Sequence
from contextlib import suppress

from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.splits.claims import Claim, true_of
from companion.rules.scopa.splits.search import SearchBudget, TooLong, find_split

_MOST_DEALS = 600
_MOST_SETS = 3000


def smallest_clash(claims: Sequence[Claim], sides: int, rules: ScopaRules) -> Sequence[Claim]:
    """If the effort runs out first, the claims returned still clash, but fewer might."""
    deals, sets = SearchBudget(_MOST_DEALS), SearchBudget(_MOST_SETS)
    #: For each split found so far, the claims that it breaks. A clash has one of each of these.
    broken: list[set[Claim]] = []

    def lacking(some: set[Claim]) -> set[Claim]:
        """Claims of which these need one more in order to clash; none if they clash already."""
        if known := [each for each in broken if each.isdisjoint(some)]:
            return min(known, key=len)
        split = find_split([claim for claim in claims if claim in some], sides, rules, deals)
        if split is None:
            return set()
        broken.append(set(claims) - true_of(split, rules))
        return broken[-1]

    def grown(some: set[Claim], size: int, tried: set[Claim]) -> set[Claim] | None:
        sets.spend()
        if not (needed := lacking(some)):
            return some
        for claim in claims if len(some) < size else ():
            if claim in needed and claim not in tried:
                if found := grown(some | {claim}, size, tried):
                    return found
                tried = tried | {claim}
        return None

    clash = set(claims)
    with suppress(TooLong):
        for claim in reversed(claims):
            if not lacking(clash - {claim}):
                clash.remove(claim)
        while fewer := grown(set(), len(clash) - 1, set()):
            clash = fewer
    return [claim for claim in claims if claim in clash]
