"""The export. People keep these files for years, so each format only adds optional fields to the one before."""

from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
    create_model,
)

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.sheet import written
from companion.rules.sheet.play import MOST_CHANGES, MOST_ROUNDS
from companion.rules.sheet.written import PerSide
from companion.rules.tournament.season import MOST_TOURNAMENTS, Scale
from companion.rules.tournament.setup import LONGEST_NAME
from companion.shapes import fields_of
from companion.store.circles.players import clean_name
from companion.store.database.ids import WELL_FORMED
from companion.transfer.limits import FIRST_YEAR

APP = "card-companion"
FORMAT = 2

T = TypeVar("T")
Id = Annotated[str, StringConstraints(pattern=f"^{WELL_FORMED.pattern}$")]
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(FIRST_YEAR - 1, 12, 30, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Word = Annotated[str, StringConstraints(max_length=40)]
Count = Annotated[int, Field(ge=-(10**6), le=10**6)]
Rules = Annotated[dict[Word, bool | Count | Word | None], Field(max_length=100)]
#: A file gets tighter limits on an entry's values than the games declare.
_LIMITED = {int: Count, str: Word, written.Cards: Annotated[list[Word], Field(max_length=40)]}


def _as_typed(name: str) -> str:
    try:
        return name and clean_name(name)
    except Impossible as problem:
        raise ValueError(problem.code) from problem


def printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError(text)
    return text


#: May be empty.
Name = Annotated[Word, AfterValidator(_as_typed)]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class Player(Shape):
    id: Id
    name: str
    merged_into: Id | None = None


class _Seat(Shape):
    id: Id
    #: None in a game of named teams whose players are not named.
    player: Id | None


class _Side(Shape):
    id: Id
    seats: Annotated[PerSide[_Seat], Field(min_length=1)]
    name: Name = ""


class _Change(Shape):
    #: Derived if left out, as it is in format 1.
    id: Id | None = None
    at: Moment


class _Start(_Change):
    kind: Literal["start"]
    sides: PerSide[_Side]
    rules: Rules
    dealer: Id
    best_of: Count | None = None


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


class _Penalty(_Change):
    kind: Literal["penalty"]
    side: Id
    points: Count
    reason: str


class _Respelling(Shape):
    seat: Id
    before: Word
    after: Word


class _Seats(_Change):
    kind: Literal["seats"]
    sides: PerSide[_Side]
    dealer: Id | None
    respelled: PerSide[_Respelling] = Field(default_factory=list)


class _Dealer(_Change):
    kind: Literal["dealer"]
    dealer: Id


class _Rules(_Change):
    kind: Literal["rules"]
    rules: Rules


class _Match(_Change):
    kind: Literal["match"]
    best_of: Count | None


class _End(_Change):
    kind: Literal["end"]
    winner: Id | None
    left: Annotated[list[Id], Field(max_length=6)] = []


class _Step(_Change):
    kind: Literal["undo", "redo"]
    #: The id of the change that it takes back or makes again.
    target: Id | None = None


_WITHOUT_AN_ENTRY = _Start | _Deletion | _Join | _Reentry | _Penalty | _Seats | _Dealer | _Rules | _Match | _End | _Step


class Game(Shape, Generic[T]):
    #: The id that the game was born with, in whichever circle.
    id: Id
    game: str
    #: The first game of its run of rematches, and the next one.
    series: Id | None = None
    rematch: Id | None = None
    simulated: bool = False
    deleted_at: Moment | None = None
    changes: T
    #: The other ways that it went in other copies, each from its start.
    versions: list[T] = Field(default_factory=list)


class _Logged(Shape):
    id: Id
    clock: Annotated[int, Field(ge=0, le=2**53)]
    at: Moment | None = None


class _CircleName(_Logged):
    kind: Literal["circle_name"]
    name: Name


class _About(_Logged):
    subject: Id


class _PlayerName(_About):
    kind: Literal["player_name"]
    name: Annotated[Word, Field(min_length=1), AfterValidator(_as_typed)]


class _Merge(_About):
    kind: Literal["merge"]
    into: Id


class _Removal(_About):
    kind: Literal["removal"]


class _GameDeletion(_About):
    kind: Literal["deletion"]
    at: Moment
    seen: list[Id]


class _Restoration(_About):
    kind: Literal["restoration"]


class _Date(_About):
    kind: Literal["date"]
    started_at: Annotated[Moment, PlainSerializer(lambda at: at.astimezone(UTC).isoformat())]


class _Rematch(_About):
    kind: Literal["rematch"]
    rematch: Id


class _Choice(_About):
    kind: Literal["choice"]
    chosen: Id
    seen: list[Id]


class _Season(_About):
    kind: Literal["season"]
    name: Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME), AfterValidator(printable)]
    scale: Annotated[Scale, PlainSerializer(str)]
    by_pairs: bool
    best: Annotated[int, Field(ge=1, le=MOST_TOURNAMENTS)] | None


class _SeasonTournament(_About):
    kind: Literal["season_tournament"]
    tournament: Id
    counts: bool


class _SeasonDeletion(_About):
    kind: Literal["season_deletion"]


_OfAGame = _GameDeletion | _Restoration | _Date | _Rematch | _Choice
_OfASeason = _Season | _SeasonTournament | _SeasonDeletion


class Log(Shape):
    """The circle's own changes. They overrule a file's `name`, `merged_into`, `deleted_at` and `rematch`."""

    log: list[
        Annotated[
            _CircleName | _PlayerName | _Merge | _Removal | _OfAGame | _OfASeason,
            Field(discriminator="kind"),
        ]
    ]


@cache
def game_shape(name: str) -> type[Game[list[Any]]]:
    """One shape takes both points alone and the game's own facts, so every field of an entry may be left out."""
    fields: dict[str, Any] = {}
    for declared in filter(None, (written.PointsAlone, GAMES[name].written)):
        for field, (kind, default) in fields_of(declared, Shape, _LIMITED).items():
            fields[field] = (kind | None, None) if default is ... else (kind, default)
    entry = create_model("Entry", __base__=Shape, **fields)
    change: Any = Annotated[_WITHOUT_AN_ENTRY | _Round[entry], Field(discriminator="kind")]
    return Game[Annotated[list[change], Field(min_length=1, max_length=MOST_CHANGES)]]
