"""How a round of Scopa is written, in the API and in exports."""

from typing import Annotated, NotRequired, TypedDict

from annotated_types import MaxLen

from companion.rules.sheet.written import Cards, PerSide

BestCards = Annotated[list[str | None], MaxLen(40)]


class Winners(TypedDict, total=False):
    """Each point's side, or null for a tie. Leave out a point that the facts settle."""

    carte: int | None
    denari: int | None
    settebello: int | None
    primiera: int | None
    re_bello: int | None
    cappotto: Annotated[int | None, "The side that took all the coins, where that wins the game, or null."]


class ScopaFacts(TypedDict):
    scope: PerSide[int]
    piles: NotRequired[
        Annotated[PerSide[Cards | None] | None, "Each side's cards. One may be null: the rest of the pack."]
    ]
    cards: NotRequired[PerSide[int] | None]
    coins: NotRequired[PerSide[int] | None]
    best: NotRequired[Annotated[PerSide[BestCards] | None, "Each side's best card in every suit that it holds."]]
    winners: NotRequired[Winners | None]
    napola: NotRequired[PerSide[int] | None]
    bonus: NotRequired[PerSide[int] | None]
