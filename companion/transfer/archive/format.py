"""The models that validate an export. People keep these files for years, so a format only adds optional fields.

The changes themselves are declared where they are stored, in `shapes.py` of `store/games/` and `store/tournaments/`.
"""

import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
    create_model,
)

from companion.rules.games import GAMES
from companion.rules.sheet import written
from companion.rules.sheet.play import MOST_CHANGES
from companion.rules.tournament.season import MOST_TOURNAMENTS, Scale
from companion.rules.tournament.setup import LONGEST_NAME
from companion.shapes import fields_of
from companion.store.circles.log import CircleChange, CircleChangeKind
from companion.store.games.shape_parts import PRINTABLE, Count, Id, Name, Word
from companion.store.games.shapes import EntryShape, GameChangeShape, UndoShape
from companion.store.tournaments.shapes import TournamentChangeShape
from companion.transfer.limits import FIRST_YEAR

APP = "card-companion"
FORMAT = 3
#: Format 3 is format 2 with these kinds of change and house rules, and with more sides. A file that needs none of it is
#: written as format 2, so that copies of different releases stay in step until one has something new to the other.
WORDS_OF_FORMAT_3 = (
    *("penalty_correction", "penalty_removal", "join_correction", "join_removal", "reentry_exception"),
    *("deal_points", "deals_won", "out_at_target"),
    *("all_coins_win", "cappotto", "outright", "primiera_courts", "joker_names_suit", "open_without_jokers"),
    *("places_by_totals", "side_forfeit", "redraw", "for_third", "instead_of"),
)
#: What to look for in a game's JSON: those words, and an older rule with a new value, in both spacings.
SIGNS_OF_FORMAT_3 = (*(f'"{word}"' for word in WORDS_OF_FORMAT_3), '"reentries": null', '"reentries":null')
MOST_SIDES_IN_FORMAT_2 = 6

T = TypeVar("T")
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(FIRST_YEAR - 1, 12, 30, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
#: A file gets tighter limits on an entry's values than the games declare.
_LIMITED = {int: Count, str: Word, written.Cards: Annotated[list[Word], Field(max_length=40)]}


class FilePart(BaseModel):
    """A part of an export. An unknown field or a value of the wrong type is refused."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class PlayerInFile(FilePart):
    id: Id
    name: str
    merged_into: Id | None = None


class _GameChange(FilePart):
    """What a file adds to the stored shape of a game's change."""

    #: Derived if left out, as it is in format 1.
    id: Id | None = None
    at: Moment


class _GameUndo(_GameChange):
    #: The id of the change that it takes back or makes again.
    target: Id | None = None


class _TournamentChange(FilePart):
    """What a file adds to the stored shape of a tournament's change."""

    id: Id
    at: Moment


class TournamentInFile(FilePart, Generic[T]):
    #: The id that the tournament was born with, in whichever circle.
    id: Id
    changes: T
    #: The other ways that it went in other copies, each from its start.
    versions: list[T] = Field(default_factory=list)


class GameInFile(FilePart, Generic[T]):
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


class _Logged(FilePart):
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
    name: Annotated[Name, Field(min_length=1)]


class _Merge(_About):
    kind: Literal["merge"]
    into: Id


class _Removal(_About):
    kind: Literal["removal"]


class _GameDeletion(_About):
    kind: Literal["deletion"]
    at: Moment
    seen: list[Id]
    games: list[Id] = Field(default_factory=list)


class _Release(_About):
    kind: Literal["release"]
    deletion: Id | None = None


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
    games: list[Id] = Field(default_factory=list)


class _Season(_About):
    kind: Literal["season"]
    name: Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME), PRINTABLE]
    scale: Annotated[Scale, PlainSerializer(str)]
    by_pairs: bool
    best: Annotated[int, Field(ge=1, le=MOST_TOURNAMENTS)] | None


class _SeasonTournament(_About):
    kind: Literal["season_tournament"]
    tournament: Id
    counts: bool


class _SeasonDeletion(_About):
    kind: Literal["season_deletion"]


_OfAGame = _GameDeletion | _Release | _Restoration | _Date | _Rematch | _Choice
_OfASeason = _Season | _SeasonTournament | _SeasonDeletion


class LogInFile(FilePart):
    """The circle's own changes. They overrule a file's `name`, `merged_into`, `deleted_at` and `rematch`."""

    log: list[
        Annotated[
            _CircleName | _PlayerName | _Merge | _Removal | _OfAGame | _OfASeason,
            Field(discriminator="kind"),
        ]
    ]


def needs_format_3(filed: Mapping[str, Any]) -> bool:
    """Whether a game or a tournament, as a file holds it, has anything that format 2 cannot."""
    text, sides = json.dumps(filed), filed["changes"][0].get("sides", ())
    return len(sides) > MOST_SIDES_IN_FORMAT_2 or any(sign in text for sign in SIGNS_OF_FORMAT_3)


def log_needs_format_3(log: Iterable[CircleChange]) -> bool:
    return any(change.kind is CircleChangeKind.RELEASE or "games" in change.facts for change in log)


@cache
def game_model(name: str) -> type[GameInFile[list[Any]]]:
    """Build the model that validates one game of this kind, from the stored shapes of its changes."""
    # One model takes both points alone and the game's own facts, so every field of an entry may be left out.
    fields: dict[str, Any] = {}
    for declared in filter(None, (written.PointsAlone, GAMES[name].written)):
        for field, (kind, default) in fields_of(declared, FilePart, _LIMITED).items():
            fields[field] = (kind | None, None) if default is ... else (kind, default)
    entry = create_model("Entry", __base__=FilePart, **fields)
    changes: Any = _list_of(
        _change_model(shape, _GameUndo if shape is UndoShape else _GameChange, {EntryShape: entry})
        for shape in get_args(GameChangeShape)
    )
    return GameInFile[changes]


@cache
def tournament_model() -> type[TournamentInFile[list[Any]]]:
    """Build the model that validates one tournament, from the stored shapes of its changes."""
    changes: Any = _list_of(_change_model(shape, _TournamentChange, {}) for shape in get_args(TournamentChangeShape))
    return TournamentInFile[changes]


def _change_model(shape: type, base: type[FilePart], instead: Mapping[Any, Any]) -> type[FilePart]:
    return create_model(shape.__name__, __base__=base, **fields_of(shape, FilePart, instead))


def _list_of(kinds: Iterable[type[FilePart]]) -> Any:
    change: Any = Annotated[reduce(or_, kinds), Field(discriminator="kind")]
    return Annotated[list[change], Field(min_length=1, max_length=MOST_CHANGES)]
