"""Which changes a game accepts. `start` and `play` check a change, and give the sheet that follows from it."""

from collections.abc import Sequence

from companion.rules.changes import (
    AddRound,
    Change,
    CorrectRound,
    DeleteRound,
    End,
    Join,
    Redo,
    Reenter,
    Reseat,
    SetDealer,
    SetRules,
    Start,
    Undo,
)
from companion.rules.entries import MOST_POINTS, check_entry
from companion.rules.fold import extend, fold
from companion.rules.game import MOST_PLAYERS, AnyGame, GameProblem
from companion.rules.problems import Conflict, Impossible, Problem
from companion.rules.sheet import Round, Sheet
from companion.rules.table import Side, order_of_play

MOST_ROUNDS = 1000
MOST_CHANGES = 3000
#: A round that cannot answer the latest rules is tried under each earlier set, at every fold.
MOST_RULE_CHANGES = 50


def start(change: Start) -> Sheet:
    check_table(change.game, [len(side.seats) for side in change.sides])
    _check_seated_once(change.sides, "sides")
    change.game.check_rules(change.rules, len(order_of_play(change.sides)))
    _check_dealer(change.dealer, change.sides)
    return fold([change])


def play(sheet: Sheet, change: Change) -> Sheet:
    if sheet.version >= MOST_CHANGES:
        raise Conflict(GameProblem.TOO_MANY_CHANGES, most=MOST_CHANGES)
    if isinstance(change, AddRound | Join | Reenter | End):
        check_not_over(sheet)
    _check(sheet, change)
    return extend(sheet, change)


def check_table(game: AnyGame, sizes: Sequence[int]) -> None:
    if len(set(sizes)) > 1:
        raise Impossible(GameProblem.UNEVEN_SIDES, "sides")
    if not sizes or (len(sizes), sizes[0]) not in game.tables:
        raise Impossible(GameProblem.TABLE_SIZE, "sides", game=game.name)


def check_not_over(sheet: Sheet) -> None:
    if sheet.finished:
        raise Conflict(GameProblem.GAME_OVER)


def check_is_next(sheet: Sheet, number: int) -> None:
    check_not_over(sheet)
    if number != sheet.next_number:
        raise Conflict(GameProblem.NOT_THE_NEXT_ROUND, "number", number=sheet.next_number)


def _check(sheet: Sheet, change: Change) -> None:
    match change:
        case Start():
            raise Conflict(GameProblem.STARTS_ONCE)
        case AddRound():
            check_is_next(sheet, change.number)
            if change.number > MOST_ROUNDS:
                raise Conflict(GameProblem.TOO_MANY_ROUNDS, most=MOST_ROUNDS)
            if any(each.id == change.id for each in sheet.rounds):
                raise Conflict(GameProblem.NOT_THE_NEXT_ROUND, "number", number=sheet.next_number)
            check_entry(sheet.game, change.entry, sheet.playing, sheet.rules)
        case CorrectRound():
            check_entry(sheet.game, change.entry, _round(sheet, change.id).playing, sheet.rules)
        case DeleteRound():
            _round(sheet, change.id)
        case Join():
            _check_join(sheet, change)
        case Reenter(side):
            _check_side(side, sheet, "side")
            if bar := sheet.bar_to_reentry(side):
                raise Conflict(bar, "side", side=side)
        case Reseat(sides, dealer):
            if _seating(sides) != _seating(sheet.sides):
                raise Impossible(GameProblem.NOT_THE_SAME_SIDES, "sides")
            _check_seated_once(sides, "sides")
            if dealer is not None:
                _check_dealer(dealer, sides)
        case SetDealer(dealer):
            _check_dealer(dealer, [side for side in sheet.sides if side.id not in sheet.out])
        case SetRules(rules):
            if sum(isinstance(each, SetRules) for each in sheet.changes) >= MOST_RULE_CHANGES:
                raise Conflict(GameProblem.TOO_MANY_RULE_CHANGES, most=MOST_RULE_CHANGES)
            sheet.game.check_rules(rules, len(order_of_play(sheet.sides)))
        case End(winner) if winner is not None:
            _check_side(winner, sheet, "winner")
            if winner in sheet.out:
                raise Impossible(GameProblem.NOT_IN_PLAY, "winner", side=winner)
        case Undo() if sheet.to_undo is None:
            raise Conflict(GameProblem.NOTHING_TO_UNDO)
        case Redo() if sheet.to_redo is None:
            raise Conflict(GameProblem.NOTHING_TO_REDO)


def _round(sheet: Sheet, round_id: str) -> Round:
    for each in sheet.rounds:
        if each.id == round_id:
            return each
    raise Conflict(GameProblem.NO_SUCH_ROUND)


def _seating(sides: Sequence[Side]) -> list[tuple[str, list[str]]]:
    return sorted((side.id, sorted(seat.id for seat in side.seats)) for side in sides)


def _check_side(side: str, sheet: Sheet, field: str) -> None:
    if side not in sheet.totals:
        raise Impossible(Problem.NO_SUCH_SIDE, field)


def _check_seated_once(sides: Sequence[Side], field: str) -> None:
    seats = order_of_play(sides)
    if len({side.id for side in sides}) < len(sides) or len({seat.id for seat in seats}) < len(seats):
        raise Impossible(GameProblem.NOT_THE_SAME_SIDES, field)
    players = [seat.player for seat in seats]
    for player in players:
        if players.count(player) > 1:
            raise Impossible(GameProblem.PLAYER_TWICE, field, player=player)


def _check_dealer(seat_id: str, sides: Sequence[Side]) -> None:
    if all(seat.id != seat_id for seat in order_of_play(sides)):
        raise Impossible(GameProblem.NO_SUCH_DEALER, "dealer")


def _check_join(sheet: Sheet, join: Join) -> None:
    if not sheet.game.takes_latecomers:
        raise Conflict(GameProblem.NO_LATECOMERS)
    if len(sheet.sides) >= MOST_PLAYERS:
        raise Conflict(GameProblem.TABLE_FULL, most=MOST_PLAYERS)
    sides = (*sheet.sides, join.side)
    check_table(sheet.game, [len(side.seats) for side in sides])
    _check_seated_once(sides, "name")
    if join.after is not None:
        _check_side(join.after, sheet, "after")
    if join.total is not None:
        if not 0 <= join.total <= MOST_POINTS:
            raise Impossible(Problem.OUT_OF_RANGE, "total", low=0, high=MOST_POINTS)
        if sheet.goal is not None and join.total >= sheet.goal:
            raise Impossible(GameProblem.JOINS_AT_LIMIT, "total", limit=sheet.goal)
