"""Explain a refusal by finding the fewest of a round's claims that cannot all be true."""

from collections.abc import Sequence
from contextlib import suppress

from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.splits.claims import Claim, true_of
from companion.rules.scopa.splits.search import SearchBudget, TooLong, find_split

#: The round is refused already and a shorter list only reads better, so the search for one is kept brief.
_MOST_DEALS = 600
_MOST_SETS = 3000


def smallest_clash(claims: Sequence[Claim], sides: int, rules: ScopaRules) -> Sequence[Claim]:
    """Return the fewest of these claims that no split satisfies. The claims as a whole must be impossible.

    Claims that are not needed are dropped one by one, and then smaller sets are tried. If the budget runs out, the
    claims returned still clash, but fewer might.
    """
    deals, sets = SearchBudget(_MOST_DEALS), SearchBudget(_MOST_SETS)
    #: For each split found so far, the claims that it breaks. A clash must include one claim from each set.
    broken: list[set[Claim]] = []

    def one_more_needed(some: set[Claim]) -> set[Claim]:
        """Return claims of which `some` must gain one in order to clash, or an empty set if `some` clash already."""
        if known := [each for each in broken if each.isdisjoint(some)]:
            return min(known, key=len)
        split = find_split([claim for claim in claims if claim in some], sides, rules, deals)
        if split is None:
            return set()
        broken.append(set(claims) - true_of(split, rules))
        return broken[-1]

    def grow_to_clash(some: set[Claim], size: int, tried: set[Claim]) -> set[Claim] | None:
        """Grow `some` into a clash of at most `size` claims, without adding any of `tried`."""
        sets.spend()
        if not (needed := one_more_needed(some)):
            return some
        for claim in claims if len(some) < size else ():
            if claim in needed and claim not in tried:
                if found := grow_to_clash(some | {claim}, size, tried):
                    return found
                tried = tried | {claim}
        return None

    clash = set(claims)
    with suppress(TooLong):
        for claim in reversed(claims):
            if not one_more_needed(clash - {claim}):
                clash.remove(claim)
        while fewer := grow_to_clash(set(), len(clash) - 1, set()):
            clash = fewer
    return [claim for claim in claims if claim in clash]
