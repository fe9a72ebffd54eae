"""Format 1 of the export. People keep these files for years: whatever a release has written must stay readable."""

from datetime import UTC, datetime
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints

from companion.rules.game import MOST_PLAYERS
from companion.rules.play import MOST_CHANGES, MOST_ROUNDS
from companion.store.ids import WELL_FORMED

APP = "card-companion"
FORMAT = 1
FIRST_YEAR = 1900

T = TypeVar("T")
Id = Annotated[str, StringConstraints(pattern=f"^{WELL_FORMED.pattern}$")]
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(FIRST_YEAR - 1, 12, 30, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Word = Annotated[str, StringConstraints(max_length=40)]
Count = Annotated[int, Field(ge=-(10**6), le=10**6)]
PerSide = Annotated[list[T], Field(max_length=MOST_PLAYERS)]
Cards = Annotated[list[Word], Field(max_length=40)]
Rules = Annotated[dict[Word, bool | Count | Word | None], Field(max_length=100)]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class Player(Shape):
    id: Id
    name: str
    merged_into: Id | None = None


class _Seat(Shape):
    id: Id
    player: Id


class _Side(Shape):
    id: Id
    seats: Annotated[PerSide[_Seat], Field(min_length=1)]


class _ScopaEntry(Shape):
    points: PerSide[Count | None] | None = None
    scope: PerSide[Count] | None = None
    piles: PerSide[Cards | None] | None = None
    cards: PerSide[Count] | None = None
    coins: PerSide[Count] | None = None
    best: PerSide[Cards] | None = None
    winners: dict[Literal["carte", "denari", "settebello", "primiera", "re_bello"], Count | None] | None = None
    napola: PerSide[Count] | None = None
    bonus: PerSide[Count] | None = None


class _Scala40Entry(Shape):
    points: PerSide[Count | None] | None = None
    closer: Count | None = None
    hands: PerSide[Cards | Count | Literal["unopened", "absent"] | None] | None = None
    one_turn: bool = False


class _Change(Shape):
    at: Moment


class _Start(_Change):
    kind: Literal["start"]
    sides: PerSide[_Side]
    rules: Rules
    dealer: Id


class _AboutRound(_Change):
    round: Id
    number: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class _Round(_AboutRound, Generic[T]):
    kind: Literal["round", "correction"]
    sides: PerSide[Id]
    entry: T


class _Deletion(_AboutRound):
    kind: Literal["deletion"]


class _Join(_Change):
    kind: Literal["join"]
    side: _Side
    total: Count | None
    after: Id | None


class _Reentry(_Change):
    kind: Literal["reentry"]
    side: Id


class _Seats(_Change):
    kind: Literal["seats"]
    sides: PerSide[_Side]
    dealer: Id | None


class _Dealer(_Change):
    kind: Literal["dealer"]
    dealer: Id


class _Rules(_Change):
    kind: Literal["rules"]
    rules: Rules


class _End(_Change):
    kind: Literal["end"]
    winner: Id | None


class _Step(_Change):
    kind: Literal["undo", "redo"]


class Game(Shape, Generic[T]):
    #: The id that the game was born with, in whichever circle.
    id: Id
    game: str
    #: The first game of its run of rematches, and the next one.
    series: Id | None = None
    rematch: Id | None = None
    simulated: bool = False
    deleted_at: Moment | None = None
    changes: Annotated[
        list[
            Annotated[
                _Start | _Round[T] | _Deletion | _Join | _Reentry | _Seats | _Dealer | _Rules | _End | _Step,
                Field(discriminator="kind"),
            ]
        ],
        Field(min_length=1, max_length=MOST_CHANGES),
    ]


GAME_SHAPES: dict[str, type[Game[_ScopaEntry]] | type[Game[_Scala40Entry]]] = {
    "scopa": Game[_ScopaEntry],
    "scala40": Game[_Scala40Entry],
}
