"""The JSON of each kind of change to a game. The database stores it, and an export holds it with an id and a time.

People have these shapes in their files, and ids are derived from them. Add optional keys, and never alter or drop one.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Literal, NotRequired, TypedDict, assert_never, cast

from annotated_types import Interval, MinLen

from companion.rules.sheet.changes import (
    AddRound,
    Change,
    CorrectJoin,
    CorrectPenalty,
    CorrectRound,
    DeleteRound,
    End,
    Forfeit,
    Join,
    LiftForfeit,
    Penalty,
    Redo,
    Reenter,
    RemoveJoin,
    RemovePenalty,
    Reseat,
    Respelling,
    SetDealer,
    SetMatch,
    SetRules,
    Start,
    Undo,
)
from companion.rules.sheet.entries import read_entry, sides_of, write_entry
from companion.rules.sheet.game import AnyGame
from companion.rules.sheet.play import MOST_ROUNDS
from companion.rules.sheet.written import PerSide
from companion.rules.table import Seat, Side
from companion.store.games.shape_parts import Count, Id, Name, RuleValues, Word
from companion.store.log.versions import Body

#: Points alone, or the facts that the game declares in its `written.py`.
EntryShape = dict[str, Any]
_RoundNumber = Annotated[int, Interval(ge=1, le=MOST_ROUNDS)]


class SeatShape(TypedDict):
    id: Id
    #: None in a game of named teams whose players are not named.
    player: Id | None


class SideShape(TypedDict):
    id: Id
    seats: Annotated[PerSide[SeatShape], MinLen(1)]
    name: NotRequired[Name]


class RespellingShape(TypedDict):
    seat: Id
    before: Word
    after: Word


class StartShape(TypedDict):
    kind: Literal["start"]
    sides: PerSide[SideShape]
    rules: RuleValues
    dealer: Id
    best_of: NotRequired[Count | None]
    places_by_totals: NotRequired[bool]


class RoundShape(TypedDict):
    kind: Literal["round", "correction"]
    round: Id
    number: _RoundNumber
    #: The entry's lists follow these ids, and not the seating.
    sides: PerSide[Id]
    entry: EntryShape


class DeletionShape(TypedDict):
    kind: Literal["deletion"]
    round: Id
    number: _RoundNumber


class JoinShape(TypedDict):
    kind: Literal["join"]
    side: SideShape
    total: Count | None
    after: Id | None


class JoinCorrectionShape(TypedDict):
    kind: Literal["join_correction"]
    side: Id
    total: Count | None


class JoinRemovalShape(TypedDict):
    kind: Literal["join_removal"]
    side: Id


class ReentryShape(TypedDict):
    kind: Literal["reentry", "reentry_exception"]
    side: Id


class ForfeitShape(TypedDict):
    kind: Literal["side_forfeit", "side_forfeit_lifted"]
    side: Id


class PenaltyShape(TypedDict):
    kind: Literal["penalty"]
    side: Id
    points: Count
    reason: str


class PenaltyCorrectionShape(TypedDict):
    kind: Literal["penalty_correction", "penalty_removal"]
    #: The index of the `penalty` in the game's list of changes, where the start is 0.
    given_at: Count
    side: Id
    points: Count
    reason: str


class SeatsShape(TypedDict):
    kind: Literal["seats"]
    sides: PerSide[SideShape]
    dealer: Id | None
    respelled: NotRequired[PerSide[RespellingShape]]


class DealerShape(TypedDict):
    kind: Literal["dealer"]
    dealer: Id


class RulesShape(TypedDict):
    kind: Literal["rules"]
    rules: RuleValues


class MatchShape(TypedDict):
    kind: Literal["match"]
    best_of: Count | None


class EndShape(TypedDict):
    kind: Literal["end"]
    winner: Id | None
    left: NotRequired[PerSide[Id]]


class UndoShape(TypedDict):
    """An undo or a redo, in a game or in a tournament."""

    kind: Literal["undo", "redo"]


GameChangeShape = (
    StartShape
    | RoundShape
    | DeletionShape
    | JoinShape
    | JoinCorrectionShape
    | JoinRemovalShape
    | ReentryShape
    | ForfeitShape
    | PenaltyShape
    | PenaltyCorrectionShape
    | SeatsShape
    | DealerShape
    | RulesShape
    | MatchShape
    | EndShape
    | UndoShape
)


def encode(change: Change, game: AnyGame) -> GameChangeShape:
    """Write a change as it is stored. An optional key is left out unless it says something."""
    match change:
        case Start(_, sides, rules, dealer, best_of, places_by_totals):
            start = StartShape(
                kind="start", sides=[*map(_write_side, sides)], rules=rules.stored_values(), dealer=dealer
            )
            if best_of:
                start["best_of"] = best_of
            if places_by_totals:
                start["places_by_totals"] = True
            return start
        case AddRound(round_id, number, entry) | CorrectRound(round_id, number, entry):
            ids = sorted(sides_of(game, entry))
            return RoundShape(
                kind="round" if isinstance(change, AddRound) else "correction",
                round=round_id,
                number=number,
                sides=ids,
                entry=write_entry(game, entry, ids),
            )
        case DeleteRound(round_id, number):
            return DeletionShape(kind="deletion", round=round_id, number=number)
        case Join(side, total, after):
            return JoinShape(kind="join", side=_write_side(side), total=total, after=after)
        case CorrectJoin(side_id, total):
            return JoinCorrectionShape(kind="join_correction", side=side_id, total=total)
        case RemoveJoin(side_id):
            return JoinRemovalShape(kind="join_removal", side=side_id)
        case Reenter(side_id, exception):
            return ReentryShape(kind="reentry_exception" if exception else "reentry", side=side_id)
        case Forfeit(side_id) | LiftForfeit(side_id):
            return ForfeitShape(
                kind="side_forfeit" if isinstance(change, Forfeit) else "side_forfeit_lifted", side=side_id
            )
        case Penalty(side_id, points, reason):
            return PenaltyShape(kind="penalty", side=side_id, points=points, reason=reason)
        case CorrectPenalty(given_at, penalty) | RemovePenalty(given_at, penalty):
            return PenaltyCorrectionShape(
                kind="penalty_correction" if isinstance(change, CorrectPenalty) else "penalty_removal",
                given_at=given_at,
                side=penalty.side,
                points=penalty.points,
                reason=penalty.reason,
            )
        case Reseat(sides, new_dealer, respelled):
            seats = SeatsShape(kind="seats", sides=[*map(_write_side, sides)], dealer=new_dealer)
            if respelled:
                seats["respelled"] = [RespellingShape(seat=seat, before=old, after=new) for seat, old, new in respelled]
            return seats
        case SetDealer(dealer):
            return DealerShape(kind="dealer", dealer=dealer)
        case SetRules(rules):
            return RulesShape(kind="rules", rules=rules.stored_values())
        case SetMatch(best_of):
            return MatchShape(kind="match", best_of=best_of)
        case End(winner, left):
            end = EndShape(kind="end", winner=winner)
            if left:
                end["left"] = list(left)
            return end
        case Undo():
            return UndoShape(kind="undo")
        case Redo():
            return UndoShape(kind="redo")
    assert_never(change)


def _write_side(side: Side) -> SideShape:
    seats = [SeatShape(id=seat.id, player=seat.player if seat.is_named else None) for seat in side.seats]
    return SideShape(id=side.id, seats=seats, name=side.name) if side.name else SideShape(id=side.id, seats=seats)


def decode(stored: Body, game: AnyGame, player: Callable[[str], str] = str) -> Change:
    """Read a stored change. `player` maps a stored player id to the player that it stands for today."""

    def seat(data: SeatShape) -> Seat:
        return Seat.unnamed(data["id"]) if data["player"] is None else Seat(data["id"], player(data["player"]))

    def side(data: SideShape) -> Side:
        return Side(data["id"], tuple(map(seat, data["seats"])), data.get("name", ""))

    body = cast(GameChangeShape, stored)
    match body["kind"]:
        case "start":
            rules, sides = game.rules.read(body["rules"]), tuple(map(side, body["sides"]))
            return Start(game, sides, rules, body["dealer"], body.get("best_of"), bool(body.get("places_by_totals")))
        case "round":
            return AddRound(body["round"], body["number"], read_entry(game, body["entry"], body["sides"]))
        case "correction":
            return CorrectRound(body["round"], body["number"], read_entry(game, body["entry"], body["sides"]))
        case "deletion":
            return DeleteRound(body["round"], body["number"])
        case "join":
            return Join(side(body["side"]), body["total"], body["after"])
        case "join_correction":
            return CorrectJoin(body["side"], body["total"])
        case "join_removal":
            return RemoveJoin(body["side"])
        case "reentry" | "reentry_exception":
            return Reenter(body["side"], exception=body["kind"] == "reentry_exception")
        case "side_forfeit":
            return Forfeit(body["side"])
        case "side_forfeit_lifted":
            return LiftForfeit(body["side"])
        case "penalty":
            return Penalty(body["side"], body["points"], body["reason"])
        case "penalty_correction":
            return CorrectPenalty(body["given_at"], Penalty(body["side"], body["points"], body["reason"]))
        case "penalty_removal":
            return RemovePenalty(body["given_at"], Penalty(body["side"], body["points"], body["reason"]))
        case "seats":
            names = tuple(Respelling(each["seat"], each["before"], each["after"]) for each in body.get("respelled", ()))
            return Reseat(tuple(map(side, body["sides"])), body["dealer"], names)
        case "dealer":
            return SetDealer(body["dealer"])
        case "rules":
            return SetRules(game.rules.read(body["rules"]))
        case "match":
            return SetMatch(body["best_of"])
        case "end":
            return End(body["winner"], tuple(body.get("left", ())))
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    raise ValueError(f"Unknown kind of change: {stored['kind']!r}")


def stored_players(bodies: Iterable[Body]) -> Iterator[str]:
    """The ids of the players whom these changes seat, as they were stored."""
    for body in bodies:
        sides = (
            [body["side"]] if body["kind"] == "join" else body["sides"] if body["kind"] in ("start", "seats") else ()
        )
        yield from (seat["player"] for side in sides for seat in side["seats"] if seat["player"] is not None)
