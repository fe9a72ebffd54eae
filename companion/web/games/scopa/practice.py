"""Exercises of Scopa, under the classic rules: what a card takes, and who has the Primiera."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from random import Random

from companion.rules.cards import Card, Rank, Suit
from companion.rules.scopa.house import CLASSIC
from companion.rules.scopa.pack import captures_as, pack
from companion.rules.scopa.primiera import PRIME, Primiera, primiera
from companion.rules.scopa.questions import CAPTURES, PRIMIERA
from companion.rules.scopa.referee import Group, captures
from companion.web.learn.contract import Case, Exercise, ExerciseChoice, Pile
from companion.web.referee.dispute import Dispute
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _

_PACK = sorted(pack(CLASSIC))
#: How many captures an exercise offers, beside "Nothing".
_OFFERED = 3


def _worth(cards: Sequence[Card]) -> int:
    return sum(captures_as(card, CLASSIC) for card in cards)


def _groups(table: Group) -> list[Group]:
    return [group for size in range(1, len(table) + 1) for group in combinations(table, size)]


def _capture(size: int, fits: Callable[[Card, Group, Group], bool], random: Random) -> Exercise | None:
    """Deal a card and a table of `size` cards, and ask what the card takes.

    The deal is kept only if there is at most one capture, and `fits` accepts the card, the table and that capture.
    """
    played, *others = random.sample(_PACK, size + 1)
    table = tuple(others)
    found = captures(played, table)
    if len(found) > 1 or not fits(played, table, found[0] if found else ()):
        return None
    # The wrong choices are those that come nearest to adding up.
    nearest = sorted(_groups(table), key=lambda group: (abs(_worth(group) - _worth([played])), group not in found))
    offered = random.sample(nearest[:_OFFERED], _OFFERED)
    return Exercise(
        _("What does this take?"),
        Dispute(CAPTURES, CLASSIC, {"played": ((played,),), "table": (table,)}),
        [Pile(_("You play"), [(played,)], (played,)), Pile(_("On the table"), [table])],
        [
            *(ExerciseChoice(frozenset([group]), cards=group) for group in offered),
            ExerciseChoice(frozenset(), _("Nothing")),
        ],
    )


def _equal_before_a_sum(played: Card, table: Group, taken: Group) -> bool:
    """Whether the card must take its equal although some cards on the table add up to it."""
    return len(taken) == 1 and any(len(group) > 1 and _worth(group) == _worth([played]) for group in _groups(table))


def _primiera(fits: Callable[[Primiera, Sequence[Group]], bool], random: Random) -> Exercise | None:
    """Deal two piles of five cards, and ask who has the Primiera. The deal is kept only if `fits` accepts it."""
    # Sevens and sixes are dealt more often than in a real pile of five, since they are what the point is about.
    dealt = random.sample(_PACK, 10, counts=[3 if card.rank in (Rank.SEVEN, Rank.SIX) else 1 for card in _PACK])
    piles = tuple(tuple(sorted(pile, key=lambda card: list(Suit).index(card.suit))) for pile in (dealt[:5], dealt[5:]))
    if len(set(dealt)) < len(dealt) or not fits(primiera({"0": piles[0], "1": piles[1]}, CLASSIC), piles):
        return None
    names = _("Nonna"), _("Uncle")
    index = deck_for(CLASSIC).index
    scale = ", ".join(f"{index(rank)}\u00a0=\u00a0{value}" for rank, value in PRIME.items() if rank <= Rank.SEVEN)
    return Exercise(
        _("Who has the Primiera?"),
        Dispute(PRIMIERA, CLASSIC, {"piles": piles}, names=names),
        [Pile(name, [pile]) for name, pile in zip(names, piles, strict=True)],
        [ExerciseChoice("0", names[0]), ExerciseChoice("1", names[1]), ExerciseChoice(None, _("Nobody"))],
        _("The best card in each suit counts: %(scale)s, picture cards 10. It takes all four suits.", scale=scale),
    )


def _lead_in_sevens(result: Primiera, piles: Sequence[Group]) -> int:
    """How many more sevens the winner has than the loser."""
    first, second = (sum(card.rank is Rank.SEVEN for card in pile) for pile in piles)
    return {"0": first - second, "1": second - first}.get(result.winner or "", 0)


def _complete(result: Primiera) -> int:
    """How many sides have all four suits."""
    return sum(value is not None for value in result.values.values())


CASES: Sequence[Case] = (
    partial(
        _capture, 4, lambda played, table, taken: len(taken) == 1 and not _equal_before_a_sum(played, table, taken)
    ),
    partial(_capture, 4, _equal_before_a_sum),
    partial(_capture, 4, lambda played, _table, taken: len(taken) == 2 and played.rank <= Rank.SEVEN),
    partial(_capture, 4, lambda played, _table, taken: len(taken) == 2 and played.rank > Rank.SEVEN),
    partial(_capture, 4, lambda _played, _table, taken: len(taken) == 3),
    partial(_capture, 3, lambda _played, table, taken: taken == table),
    partial(_capture, 4, lambda played, _table, taken: not taken and played.rank > Rank.FOUR),
    partial(_primiera, lambda result, piles: _complete(result) == 2 and _lead_in_sevens(result, piles) > 0),
    # Sevens are not everything: the loser has more of them, with all four suits and then without.
    partial(_primiera, lambda result, piles: _complete(result) == 2 and _lead_in_sevens(result, piles) < 0),
    partial(_primiera, lambda result, piles: _complete(result) == 1 and _lead_in_sevens(result, piles) < 0),
)
