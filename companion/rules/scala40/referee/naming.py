"""Rule on a move at a table where a joker in a set of three names its suit, if the question does not say which.

The move is judged once for each suit that the joker could have named. If the verdicts differ, the referee asks.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from itertools import combinations, product
from typing import TypeVar

from companion.rules.cards import JOKER, AnyCard, Joker
from companion.rules.problems import Impossible
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee.meld import Kind, Meld, faces, jokers
from companion.rules.scala40.referee.melding import Cards, leaves_a_suit_open, read_table
from companion.rules.scala40.referee.plan import Plan

Outcome = TypeVar("Outcome")


class NamingProblem(StrEnum):
    """Why the referee cannot rule. The comment names the facts that come with the code."""

    JOKER_NOT_NAMED = auto()  # cards


def whichever_suit(
    judge: Callable[[Sequence[Meld]], Ruling[Outcome]],
    table: Sequence[Cards],
    played: Collection[AnyCard],
    rules: Scala40Rules,
    field: str = "table",
) -> Ruling[Outcome]:
    """Read the table and rule with `judge`, refusing the question if a suit that it does not give decides it.

    `played` has every card that the move might put on the table. If the verdict is the same for every suit but the way
    to it is not, the fact `supposing` holds the cards that the jokers are taken to be.
    """
    melds = read_table(table, rules, field)
    namings = {at: ways for at, laid in enumerate(table) if (ways := _namings(laid, melds[at], played))}
    unnamed = judge(melds)
    if not namings or not rules.joker_names_suit:
        return unnamed

    rulings: list[Ruling[Outcome]] = []
    for chosen in product(*namings.values()):
        named = dict(zip(namings, chosen, strict=True))
        rulings.append(judge([named.get(at, meld) for at, meld in enumerate(melds)]))
        if rulings[-1].legal != rulings[0].legal:
            # All the earlier namings agreed, so any set that has left its first naming is one that decides.
            at = next(at for at, meld in named.items() if meld != namings[at][0])
            real = tuple(card for card in table[at] if not isinstance(card, Joker))
            raise Impossible(NamingProblem.JOKER_NOT_NAMED, field, cards=real)
    if not (unnamed.legal or rulings[0].legal) or all(_way(each) == _way(unnamed) for each in rulings):
        return unnamed
    supposing = tuple(card for ways in namings.values() for card in faces(jokers(ways[0].cards)))
    return replace(rulings[0], facts={**rulings[0].facts, "supposing": supposing})


def _namings(laid: Cards, meld: Meld, played: Collection[AnyCard]) -> list[Meld]:
    """List each way to declare the jokers of a set of three, or none if no card of `played` could tell them apart."""
    if not leaves_a_suit_open(laid, meld):
        return []
    known = tuple(card for card in laid if card != JOKER)
    missing = Meld(Kind.SET, known).missing
    if not set(missing) & set(faces(played)):
        return []
    return [Meld(Kind.SET, (*known, *map(Joker, named))) for named in combinations(missing, laid.count(JOKER))]


def _way(ruling: Ruling[object]) -> tuple[StrEnum, Plan | None]:
    """Return how a ruling gets to its verdict: the reason and, for a whole turn, the plan."""
    return ruling.reason, ruling.outcome if isinstance(ruling.outcome, Plan) else None
