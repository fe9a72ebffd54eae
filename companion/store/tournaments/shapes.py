"""The JSON of each kind of change to a tournament. The database stores it, and an export adds an id and a time.

People have these shapes in their files, and a draw's id is derived from its shape. Never alter or drop a key.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Annotated, Literal, NotRequired, TypedDict, assert_never, cast

from annotated_types import Interval, MaxLen
from pydantic import AfterValidator, StringConstraints

from companion.rules.games import GAMES
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.sheet.play import LONGEST_REASON
from companion.rules.sheet.written import PerSide
from companion.rules.tournament import changes
from companion.rules.tournament.changes import Change, GameResult, Seating
from companion.rules.tournament.setup import LONGEST_NAME, MOST_ENTRANTS, Entrant, Format, Scoring, Setup, TieBreak
from companion.store.games.shape_parts import PRINTABLE, Count, Id, Name, RuleValues
from companion.store.games.shapes import UndoShape
from companion.store.log.versions import Body

#: An entrant's place in the list of entrants.
_Place = Annotated[int, Interval(ge=0, lt=MOST_ENTRANTS)]


def _known_game(name: str) -> str:
    if name not in GAMES:
        raise ValueError(name)
    return name


class SetupShape(TypedDict):
    name: Annotated[str, MaxLen(LONGEST_NAME)]
    game: Annotated[str, AfterValidator(_known_game)]
    rules: RuleValues
    format: Format
    rounds: Count | None
    table_size: Count
    best_of: Count
    best_of_from: Count | None
    groups: Count | None
    go_on: Count
    seeds: Count
    scoring: Scoring
    tie_breaks: Annotated[list[TieBreak], MaxLen(len(TieBreak))]
    minutes: Count | None


class EntrantShape(TypedDict):
    players: PerSide[Id]
    team: Name


class SeatingShape(TypedDict):
    id: Id
    entrants: PerSide[_Place]
    group: _Place
    absent: _Place | None
    for_third: NotRequired[bool]


class GameResultShape(TypedDict):
    places: PerSide[Count]
    totals: PerSide[Annotated[int, Interval(ge=-(10**9), le=10**9)]] | None
    finished: bool
    begun: bool


class OpenShape(TypedDict):
    kind: Literal["open"]
    setup: SetupShape
    entrants: Annotated[list[EntrantShape], MaxLen(MOST_ENTRANTS)]
    lot: Count


class DrawShape(TypedDict):
    kind: Literal["draw"]
    #: The draw's id is also the id of the change.
    id: Id
    lot: Count
    seatings: Annotated[list[SeatingShape], MaxLen(MOST_ENTRANTS)]
    knockout: bool
    basis: Annotated[list[_Place], MaxLen(MOST_ENTRANTS)]


class RedrawShape(TypedDict):
    kind: Literal["redraw"]
    draw: Id
    seatings: Annotated[list[SeatingShape], MaxLen(MOST_ENTRANTS)]
    basis: Annotated[list[_Place], MaxLen(MOST_ENTRANTS)]


class TakeBackShape(TypedDict):
    kind: Literal["take_back"]
    draw: Id


class SwapShape(TypedDict):
    kind: Literal["swap"]
    draw: Id
    one: _Place
    other: _Place


class ClockShape(TypedDict):
    kind: Literal["clock"]
    draw: Id
    #: In seconds since 1970.
    started: Annotated[float, Interval(ge=0, lt=10**11)] | None


class BareResultShape(TypedDict):
    kind: Literal["result"]
    seating: Id
    games: Annotated[list[GameResultShape], MaxLen(100)]
    instead_of: NotRequired[Annotated[list[GameResultShape], MaxLen(100)]]


class ForfeitShape(TypedDict):
    kind: Literal["forfeit"]
    seating: Id
    entrant: _Place
    lifted: bool


class DeductionShape(TypedDict):
    kind: Literal["penalty"]
    entrant: _Place
    #: A whole number or a fraction, such as "1/2".
    points: Annotated[str, StringConstraints(pattern=r"^[1-9][0-9]{0,39}(/[1-9][0-9]{0,39})?$")]
    reason: Annotated[str, MaxLen(LONGEST_REASON), PRINTABLE]


class PardonShape(TypedDict):
    kind: Literal["pardon"]
    penalty: Count


class ReturnShape(TypedDict):
    kind: Literal["return"]
    entrant: _Place


class LateEntryShape(TypedDict):
    kind: Literal["entry"]
    entrant: EntrantShape


class WithdrawalShape(TypedDict):
    kind: Literal["withdrawal"]
    entrant: _Place
    seating: Id | None


class SubstituteShape(TypedDict):
    kind: Literal["substitute"]
    entrant: _Place
    now: EntrantShape


class AmendmentShape(TypedDict):
    kind: Literal["setup"]
    setup: SetupShape


_AboutARound = DrawShape | RedrawShape | TakeBackShape | SwapShape | ClockShape | BareResultShape | ForfeitShape
_AboutAnEntrant = DeductionShape | PardonShape | ReturnShape | LateEntryShape | WithdrawalShape | SubstituteShape
TournamentChangeShape = OpenShape | _AboutARound | _AboutAnEntrant | AmendmentShape | UndoShape


def encode(change: Change) -> TournamentChangeShape:
    """Write a change as it is stored."""
    match change:
        case changes.Open(setup, entrants, lot):
            return OpenShape(kind="open", setup=_write_setup(setup), entrants=[*map(_write_entrant, entrants)], lot=lot)
        case changes.Draw(draw, lot, seatings, knockout, basis):
            tables = [*map(_write_seating, seatings)]
            return DrawShape(kind="draw", id=draw, lot=lot, seatings=tables, knockout=knockout, basis=list(basis))
        case changes.Redraw(draw, seatings, basis):
            return RedrawShape(kind="redraw", draw=draw, seatings=[*map(_write_seating, seatings)], basis=list(basis))
        case changes.TakeBack(draw):
            return TakeBackShape(kind="take_back", draw=draw)
        case changes.Swap(draw, one, other):
            return SwapShape(kind="swap", draw=draw, one=one, other=other)
        case changes.SetClock(draw, started):
            return ClockShape(kind="clock", draw=draw, started=started)
        case changes.BareResult(seating, games, instead_of):
            result = BareResultShape(kind="result", seating=seating, games=[*map(_write_result, games)])
            if instead_of is not None:
                result["instead_of"] = [*map(_write_result, instead_of)]
            return result
        case changes.Forfeit(seating, place, lifted):
            return ForfeitShape(kind="forfeit", seating=seating, entrant=place, lifted=lifted)
        case changes.Deduct(place, points, reason):
            return DeductionShape(kind="penalty", entrant=place, points=str(points), reason=reason)
        case changes.Pardon(penalty):
            return PardonShape(kind="pardon", penalty=penalty)
        case changes.Return(place):
            return ReturnShape(kind="return", entrant=place)
        case changes.Enter(entrant):
            return LateEntryShape(kind="entry", entrant=_write_entrant(entrant))
        case changes.Withdraw(place, forfeited):
            return WithdrawalShape(kind="withdrawal", entrant=place, seating=forfeited)
        case changes.Substitute(place, entrant):
            return SubstituteShape(kind="substitute", entrant=place, now=_write_entrant(entrant))
        case changes.Amend(setup):
            return AmendmentShape(kind="setup", setup=_write_setup(setup))
        case Undo():
            return UndoShape(kind="undo")
        case Redo():
            return UndoShape(kind="redo")
    assert_never(change)


def decode(stored: Body, player: Callable[[str], str] = str) -> Change:
    """Read a stored change. `player` maps a stored player id to the player that it stands for today."""

    def entrant(data: EntrantShape) -> Entrant:
        return Entrant(tuple(map(player, data["players"])), data["team"])

    body = cast(TournamentChangeShape, stored)
    match body["kind"]:
        case "open":
            return changes.Open(_read_setup(body["setup"]), tuple(map(entrant, body["entrants"])), body["lot"])
        case "draw":
            seatings = tuple(map(_read_seating, body["seatings"]))
            return changes.Draw(body["id"], body["lot"], seatings, body["knockout"], tuple(body["basis"]))
        case "redraw":
            return changes.Redraw(body["draw"], tuple(map(_read_seating, body["seatings"])), tuple(body["basis"]))
        case "take_back":
            return changes.TakeBack(body["draw"])
        case "swap":
            return changes.Swap(body["draw"], body["one"], body["other"])
        case "clock":
            return changes.SetClock(body["draw"], body["started"])
        case "result":
            seen = body.get("instead_of")
            instead_of = None if seen is None else tuple(map(_read_result, seen))
            return changes.BareResult(body["seating"], tuple(map(_read_result, body["games"])), instead_of)
        case "forfeit":
            return changes.Forfeit(body["seating"], body["entrant"], body["lifted"])
        case "penalty":
            return changes.Deduct(body["entrant"], Fraction(body["points"]), body["reason"])
        case "pardon":
            return changes.Pardon(body["penalty"])
        case "return":
            return changes.Return(body["entrant"])
        case "entry":
            return changes.Enter(entrant(body["entrant"]))
        case "withdrawal":
            return changes.Withdraw(body["entrant"], body["seating"])
        case "substitute":
            return changes.Substitute(body["entrant"], entrant(body["now"]))
        case "setup":
            return changes.Amend(_read_setup(body["setup"]))
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    raise ValueError(f"Unknown kind of change: {stored['kind']!r}")


def stored_players(bodies: Iterable[Body]) -> Iterator[str]:
    """The ids of the players whom these changes enter, as they were stored."""
    for body in bodies:
        key = {"entry": "entrant", "substitute": "now"}.get(body["kind"])
        for entrant in [body[key]] if key else body.get("entrants", ()):
            yield from entrant["players"]


def _write_entrant(entrant: Entrant) -> EntrantShape:
    return EntrantShape(players=list(entrant.players), team=entrant.team)


def _write_seating(seating: Seating) -> SeatingShape:
    written = SeatingShape(id=seating.id, entrants=list(seating.entrants), group=seating.group, absent=seating.absent)
    if seating.for_third:
        written["for_third"] = True
    return written


def _read_seating(data: SeatingShape) -> Seating:
    return Seating(data["id"], tuple(data["entrants"]), data["group"], data["absent"], bool(data.get("for_third")))


def _write_result(game: GameResult) -> GameResultShape:
    totals = None if game.totals is None else list(game.totals)
    return GameResultShape(places=list(game.places), totals=totals, finished=game.finished, begun=game.begun)


def _read_result(data: GameResultShape) -> GameResult:
    totals = None if data["totals"] is None else tuple(data["totals"])
    return GameResult(tuple(data["places"]), totals, data["finished"], data["begun"])


def _write_setup(setup: Setup) -> SetupShape:
    return SetupShape(
        name=setup.name,
        game=setup.game.name,
        rules=setup.rules.stored_values(),
        format=setup.format,
        rounds=setup.rounds,
        table_size=setup.table_size,
        best_of=setup.best_of,
        best_of_from=setup.best_of_from,
        groups=setup.groups,
        go_on=setup.go_on,
        seeds=setup.seeds,
        scoring=setup.scoring,
        tie_breaks=list(setup.tie_breaks),
        minutes=setup.minutes,
    )


def _read_setup(data: SetupShape) -> Setup:
    game = GAMES[data["game"]]
    return Setup(
        name=data["name"],
        game=game,
        rules=game.rules.read(data["rules"]),
        format=Format(data["format"]),
        rounds=data["rounds"],
        table_size=data["table_size"],
        best_of=data["best_of"],
        best_of_from=data["best_of_from"],
        groups=data["groups"],
        go_on=data["go_on"],
        seeds=data["seeds"],
        scoring=Scoring(data["scoring"]),
        tie_breaks=tuple(map(TieBreak, data["tie_breaks"])),
        minutes=data["minutes"],
    )
