"""Check a change to a game, and return the sheet that follows from it."""

from collections.abc import Sequence

from companion.rules.problems import Conflict, Impossible, Problem, check_short_text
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
    SetDealer,
    SetMatch,
    SetRules,
    Start,
    Undo,
)
from companion.rules.sheet.entries import MOST_POINTS, Entry, Points, check_answers, check_entry, sides_of
from companion.rules.sheet.fold import extend, fold
from companion.rules.sheet.game import AnyGame, GameProblem
from companion.rules.sheet.match import check_best_of
from companion.rules.sheet.sheet import Fine, Round, Sheet
from companion.rules.table import Side, SideId, order_of_play

MOST_ROUNDS = 1000
MOST_CHANGES = 3000
#: Kept low because every fold tries a round that cannot answer the latest rules under each earlier set.
MOST_RULE_CHANGES = 50
LONGEST_REASON = 80


def start(change: Start) -> Sheet:
    """Check the table, the rules and the dealer, and return the new game's empty sheet."""
    check_table(change.game, [len(side.seats) for side in change.sides])
    _check_seated_once(change.sides, "sides")
    change.game.check_rules(change.rules, len(order_of_play(change.sides)))
    _check_dealer(change.dealer, change.sides)
    check_best_of(change.best_of)
    return fold([change])


def play(sheet: Sheet, change: Change) -> Sheet:
    """Check a new change and return the sheet after it. Raise `Impossible` or `Conflict` to refuse the change."""
    check_change(sheet, change)
    if isinstance(change, AddRound | CorrectRound):
        if not isinstance(change.entry, Points):
            sheet.game.check_new(change.entry, sheet.rules)
        elif sum(points is not None for points in change.entry.points.values()) < sheet.game.fewest_in_a_round:
            raise Impossible(GameProblem.TOO_FEW_PLAYING, "points")
        elif sheet.game.has_outright_win(sheet.rules) and not change.entry.outright_asked:
            raise Impossible(GameProblem.OUTRIGHT_LEFT_OUT, "outright")
        else:
            sheet.game.check_points(change.entry.points, sheet.rules)
    return extend(sheet, change)


def check_change(sheet: Sheet, change: Change) -> None:
    """Refuse a change that does not fit the sheet or breaks the plain rules. `play` checks a new round further."""
    _check_fits(sheet, change)
    _check(sheet, change)


def replay(sheet: Sheet, change: Change) -> Sheet:
    """Apply a change that was stored before, as an import does, without the checks that only new changes must pass.

    Once a game has been corrected, who is in play is not checked either. The release that stored the change may have
    worked out the correction differently, and so had other players in the game.
    """
    if not sheet.rewritten:
        _check_fits(sheet, change)
    _check(sheet, change)
    return extend(sheet, change)


def check_table(game: AnyGame, sizes: Sequence[int]) -> None:
    """Refuse sides of unequal sizes, or a table at which the game cannot be dealt. `sizes` has each side's players."""
    if len(set(sizes)) > 1:
        raise Impossible(GameProblem.UNEVEN_SIDES, "sides")
    if not sizes or (len(sizes), sizes[0]) not in game.tables:
        raise Impossible(GameProblem.TABLE_SIZE, "sides", game=game.name, count=sum(sizes))


def check_not_over(sheet: Sheet) -> None:
    if sheet.finished:
        raise Conflict(GameProblem.GAME_OVER)


def check_is_next(sheet: Sheet, number: int) -> None:
    """Refuse a round if the game is over, or if `number` is not the number of the next round."""
    check_not_over(sheet)
    if number != sheet.next_number:
        raise Conflict(GameProblem.NOT_THE_NEXT_ROUND, "number", number=sheet.next_number)


def _check_fits(sheet: Sheet, change: Change) -> None:
    """Make the checks that depend on who is still in play and on whether the game is over."""
    if isinstance(change, AddRound | Join | Reenter | Penalty | End):
        check_not_over(sheet)
    match change:
        case AddRound():
            check_is_next(sheet, change.number)
            check_answers(sheet.game, change.entry, sheet.playing, sheet.rules)
        case CorrectRound():
            old = _round(sheet, change.id)
            # A correction may keep the hand of a player who is now out, so that it is there if they come back.
            kept = [side for side in old.left_out if side in sides_of(sheet.game, change.entry)]
            check_answers(sheet.game, change.entry, [*old.playing, *kept], sheet.rules)
        case Reenter(side):
            _check_side(side, sheet, "side")
            if bar := sheet.bar_to_reentry(change):
                raise Conflict(bar, "side", side=side)
        case SetDealer(dealer):
            _check_dealer(dealer, [side for side in sheet.sides if side.id in sheet.playing])
        case Penalty(side) if side in sheet.totals and side not in sheet.playing:
            raise Impossible(GameProblem.NOT_IN_PLAY, "side", side=side)
        case CorrectPenalty(given_at, Penalty(side)):
            fine = _fine(sheet, given_at)
            if side in sheet.totals and side not in (fine.side, *fine.playing):
                raise Impossible(GameProblem.NOT_IN_PLAY, "side", side=side)
        case End(winner) if winner in sheet.totals and winner not in sheet.playing:
            raise Impossible(GameProblem.NOT_IN_PLAY, "winner", side=winner)


def _check(sheet: Sheet, change: Change) -> None:
    """Make the checks that every change must pass, whether it is new or was stored before."""
    if sheet.version >= MOST_CHANGES:
        raise Conflict(GameProblem.TOO_MANY_CHANGES, most=MOST_CHANGES)
    match change:
        case Start():
            raise Conflict(GameProblem.STARTS_ONCE)
        case AddRound():
            if change.number > MOST_ROUNDS:
                raise Conflict(GameProblem.TOO_MANY_ROUNDS, most=MOST_ROUNDS)
            if change.number != sheet.next_number or any(each.id == change.id for each in sheet.rounds):
                raise Conflict(GameProblem.NOT_THE_NEXT_ROUND, "number", number=sheet.next_number)
            _check_entry(sheet, change.entry)
        case CorrectRound():
            _round(sheet, change.id)
            _check_entry(sheet, change.entry)
        case DeleteRound():
            _round(sheet, change.id)
        case Penalty():
            _check_penalty(sheet, change)
        case CorrectPenalty(given_at, penalty) | RemovePenalty(given_at, penalty):
            _check_penalty(sheet, penalty)
            if penalty.side not in _fine(sheet, given_at).seated:
                raise Impossible(GameProblem.NOT_IN_PLAY, "side", side=penalty.side)
        case Join():
            _check_join(sheet, change)
        case CorrectJoin(side, total):
            _check_latecomer(sheet, side)
            _check_starting_total(sheet, total)
        case RemoveJoin(side):
            _check_latecomer(sheet, side)
            if sheet.has_played(side):
                raise Conflict(GameProblem.HAS_PLAYED, side=side)
        case Reenter(side) | Forfeit(side) | LiftForfeit(side):
            _check_side(side, sheet, "side")
        case Reseat(sides, dealer):
            if _seating(sides) != _seating(sheet.sides):
                raise Impossible(GameProblem.NOT_THE_SAME_SIDES, "sides")
            _check_seated_once(sides, "sides")
            if dealer is not None:
                _check_dealer(dealer, sides)
        case SetDealer(dealer):
            _check_dealer(dealer, sheet.sides)
        case SetMatch(best_of):
            check_best_of(best_of)
        case SetRules(rules):
            if sum(isinstance(each, SetRules) for each in sheet.changes) >= MOST_RULE_CHANGES:
                raise Conflict(GameProblem.TOO_MANY_RULE_CHANGES, most=MOST_RULE_CHANGES)
            sheet.game.check_rules(rules, len(order_of_play(sheet.sides)))
        case End(winner, left):
            for side in left if winner is None else (winner, *left):
                _check_side(side, sheet, "winner")
        case Undo() if sheet.to_undo is None:
            raise Conflict(GameProblem.NOTHING_TO_UNDO)
        case Redo() if sheet.to_redo is None:
            raise Conflict(GameProblem.NOTHING_TO_REDO)


def _check_entry(sheet: Sheet, entry: Entry) -> None:
    """Refuse an entry that cannot be true of the sides that it names."""
    entered = sides_of(sheet.game, entry)
    check_entry(sheet.game, entry, [side for side in sheet.side_ids if side in entered], sheet.rules)
    if not isinstance(entry, Points):
        sheet.game.check_seats(entry, len(sheet.sides[0].seats), sheet.rules)


def _round(sheet: Sheet, round_id: str) -> Round:
    for each in sheet.rounds:
        if each.id == round_id:
            return each
    raise Conflict(GameProblem.NO_SUCH_ROUND)


def _fine(sheet: Sheet, given_at: int) -> Fine:
    for each in sheet.fines:
        if each.given_at == given_at:
            return each
    raise Conflict(GameProblem.NO_SUCH_PENALTY)


def _seating(sides: Sequence[Side]) -> list[tuple[str, list[str]]]:
    return sorted((side.id, sorted(seat.id for seat in side.seats)) for side in sides)


def _check_side(side: str, sheet: Sheet, field: str) -> None:
    if side not in sheet.totals:
        raise Impossible(Problem.NO_SUCH_SIDE, field)


def _check_seated_once(sides: Sequence[Side], field: str) -> None:
    """Refuse a repeated side, seat or player, and a table at which only some of the players are named."""
    seats = order_of_play(sides)
    if len({side.id for side in sides}) < len(sides) or len({seat.id for seat in seats}) < len(seats):
        raise Impossible(GameProblem.NOT_THE_SAME_SIDES, field)
    named = [seat.is_named for seat in seats]
    if not all(named) and (any(named) or not all(side.name for side in sides)):
        raise Impossible(GameProblem.NAME_ALL_OR_NONE, field)
    players = [seat.player for seat in seats]
    for player in players:
        if players.count(player) > 1:
            raise Impossible(GameProblem.PLAYER_TWICE, field, player=player)


def _check_dealer(seat_id: str, sides: Sequence[Side]) -> None:
    if all(seat.id != seat_id for seat in order_of_play(sides)):
        raise Impossible(GameProblem.NO_SUCH_DEALER, "dealer")


def penalty_for(sheet: Sheet, side: SideId, points: int, reason: str) -> Penalty:
    """Return the change that counts `points` against a side, whichever total wins."""
    if points < 1:
        raise Impossible(Problem.OUT_OF_RANGE, "points", low=1, high=MOST_POINTS)
    return Penalty(side, points if sheet.lowest_wins else -points, " ".join(reason.split()))


def _check_penalty(sheet: Sheet, penalty: Penalty) -> None:
    _check_side(penalty.side, sheet, "side")
    if not 1 <= abs(penalty.points) <= MOST_POINTS:
        raise Impossible(Problem.OUT_OF_RANGE, "points", low=1, high=MOST_POINTS)
    check_reason(penalty.reason)


def check_reason(reason: str) -> None:
    if not reason:
        raise Impossible(GameProblem.PENALTY_NEEDS_A_REASON, "reason")
    check_short_text(reason, "reason", LONGEST_REASON)


def _check_join(sheet: Sheet, join: Join) -> None:
    if not sheet.takes_latecomers:
        raise Conflict(GameProblem.NO_LATECOMERS)
    if len(sheet.sides) >= sheet.game.most_sides:
        raise Conflict(GameProblem.TABLE_FULL, most=sheet.game.most_sides)
    sides = (*sheet.sides, join.side)
    check_table(sheet.game, [len(side.seats) for side in sides])
    _check_seated_once(sides, "name")
    if join.after is not None:
        _check_side(join.after, sheet, "after")
    _check_starting_total(sheet, join.total)


def _check_starting_total(sheet: Sheet, total: int | None) -> None:
    if total is None:
        return
    if not 0 <= total <= MOST_POINTS:
        raise Impossible(Problem.OUT_OF_RANGE, "total", low=0, high=MOST_POINTS)
    if sheet.goal is not None and total >= sheet.goal:
        raise Impossible(GameProblem.JOINS_AT_LIMIT, "total", limit=sheet.goal)


def _check_latecomer(sheet: Sheet, side: SideId) -> None:
    if all(each.side != side for each in sheet.latecomers):
        raise Conflict(GameProblem.NOT_A_LATECOMER)
