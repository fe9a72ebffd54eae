"""The types with which a game declares the JSON form of its entries, for the API and for exports.

A game's declaration is a `TypedDict` that gives types and sizes only, since the rules check everything else. A string
inside an `Annotated` becomes that field's description in the OpenAPI document.
"""

from typing import Annotated, NotRequired, TypedDict, TypeVar

from annotated_types import MaxLen

from companion.rules.sheet.game import MOST_SIDES

T = TypeVar("T")
PerSide = Annotated[list[T], MaxLen(MOST_SIDES)]
#: No list of cards is longer than two packs.
MOST_CARDS = 108
Cards = Annotated[list[str], MaxLen(MOST_CARDS)]


class PointsAlone(TypedDict):
    """As copied from paper. Null is sitting out."""

    points: PerSide[int | None]
    outright: NotRequired[
        Annotated[
            int | None,
            "The side that wins the game at once with this round, or null. Needed where a house rule allows that.",
        ]
    ]
