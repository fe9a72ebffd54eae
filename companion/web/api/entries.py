"""The shape of a round's entry in each game."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from companion.rules.game import MOST_PLAYERS
from companion.web.api.models import Cards, CardText, Model

T = TypeVar("T")
PerSide = Annotated[list[T], Field(max_length=MOST_PLAYERS)]


class Winners(Model):
    """Each point's side, or null for a tie. Leave out a point that the facts settle."""

    carte: int | None = None
    denari: int | None = None
    settebello: int | None = None
    primiera: int | None = None
    re_bello: int | None = None


class ScopaFacts(Model):
    scope: PerSide[int]
    piles: PerSide[Cards | None] | None = None
    """Each side's cards. One may be null: the rest of the pack."""
    cards: PerSide[int] | None = None
    coins: PerSide[int] | None = None
    best: PerSide[Annotated[list[CardText | None], Field(max_length=40)]] | None = None
    """Each side's best card in every suit that it holds."""
    winners: Winners | None = None
    napola: PerSide[int] | None = None
    bonus: PerSide[int] | None = None


class Scala40Hands(Model):
    closer: int | None
    hands: PerSide[Cards | int | Literal["unopened", "absent"] | None]
    """Cards or a total. Null is for the closer and for those who are out."""
    one_turn: bool = False


class PointsAlone(Model):
    """As copied from paper. Null is sitting out."""

    points: PerSide[int | None]


ENTRIES: Mapping[str, type[Model]] = {"scopa": ScopaFacts, "scala40": Scala40Hands}
