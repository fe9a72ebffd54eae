"""Check a change to a tournament, and return the tournament that follows from it."""

from dataclasses import replace

from companion.rules.problems import Conflict, Impossible, Problem
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.sheet.entries import MOST_POINTS
from companion.rules.sheet.game import GameProblem
from companion.rules.sheet.play import MOST_CHANGES, check_reason
from companion.rules.tournament import draws
from companion.rules.tournament.changes import (
    Amend,
    BareResult,
    Change,
    Deduct,
    Draw,
    Enter,
    Forfeit,
    Open,
    Pardon,
    Redraw,
    Return,
    SetClock,
    Substitute,
    Swap,
    TakeBack,
    Withdraw,
)
from companion.rules.tournament.match import Match
from companion.rules.tournament.problems import TournamentProblem
from companion.rules.tournament.setup import Setup, check_entrants, check_setup, most_rounds
from companion.rules.tournament.tournament import Tournament, TournamentRound, extend, fold

#: The fields of the setup that may still be changed once a round has been drawn.
_AMENDABLE_AFTER_A_DRAW = ("name", "rounds", "tie_breaks", "minutes")


def start(opened: Open) -> Tournament:
    """Check the setup and the entrants, and return the new tournament."""
    check_setup(opened.setup, opened.entrants)
    return fold([opened], {})


def next_draw(tournament: Tournament, draw_id: str, lot: int, *, third_place: bool = False) -> Draw:
    """Return the change that draws the next round. Refuse if a table is unfinished or no round is left."""
    _check_may_draw(tournament)
    if third_place and not draws.may_play_for_third(tournament):
        raise Conflict(TournamentProblem.NO_THIRD_PLACE, "third_place")
    return draws.draw(tournament, draw_id, lot, third_place=third_place)


def bar_to_entry(tournament: Tournament) -> TournamentProblem | None:
    """Return the reason why nobody may enter now, or None if a latecomer would still be drawn."""
    if tournament.knockout_rounds or draws.is_finished(tournament):
        return TournamentProblem.TOO_LATE_TO_ENTER
    setup, drawn = tournament.setup, len(tournament.rounds)
    if not setup.format.has_chosen_rounds or drawn < draws.chosen_rounds(tournament):
        return None
    can_add_one = drawn < most_rounds(setup, len(tournament.entrants))
    return TournamentProblem.LAST_ROUND_DRAWN if can_add_one else TournamentProblem.NO_ROUND_LEFT


def withdrawal(tournament: Tournament, entrant: int) -> Withdraw:
    """Return the change that withdraws an entrant, which forfeits their table if it is unfinished."""
    match = tournament.rounds[-1].match_of(entrant) if tournament.rounds else None
    return Withdraw(entrant, match.seating.id if match and not match.decided else None)


def play(tournament: Tournament, change: Change) -> Tournament:
    """Check a new change and return the tournament after it. Raise `Impossible` or `Conflict` to refuse the change."""
    if len(tournament.changes) >= MOST_CHANGES:
        raise Conflict(GameProblem.TOO_MANY_CHANGES, most=MOST_CHANGES)
    _check(tournament, change)
    after = extend(tournament, change)
    if isinstance(change, Enter | Substitute):
        check_entrants(after.entrants)
    if isinstance(change, BareResult) and not _match(after, change.seating).decided and change.games:
        raise Impossible(TournamentProblem.NO_WINNER_GIVEN, "games")
    if isinstance(change, Undo | Redo):
        _check_no_score_is_dropped(tournament, after)
    return after


def only_amends_what_is_open(before: Setup, after: Setup) -> bool:
    """Return whether two setups differ only in what may be changed after the first draw."""
    return replace(after, **{name: getattr(before, name) for name in _AMENDABLE_AFTER_A_DRAW}) == before


def _check(tournament: Tournament, change: Change) -> None:
    match change:
        case Open():
            raise Conflict(GameProblem.STARTS_ONCE)
        case Draw():
            _check_may_draw(tournament)
        case TakeBack():
            _check_may_take_back(tournament, change.draw)
        case Redraw():
            _round(tournament, change.draw)
        case Swap():
            _check_swap(tournament, change)
        case SetClock():
            _round(tournament, change.draw)
            if not tournament.setup.minutes:
                raise Conflict(TournamentProblem.NO_CLOCK)
        case BareResult():
            seats = len(_match(tournament, change.seating).entrants)
            if any(len(game.places) != seats or len(game.totals or game.places) != seats for game in change.games):
                raise Impossible(Problem.ONE_PER_SIDE, "games", count=seats)
        case Forfeit() if change.entrant not in _match(tournament, change.seating).entrants:
            raise Impossible(TournamentProblem.NOT_AT_THAT_TABLE, "entrant")
        case Deduct():
            _check_penalty(tournament, change)
        case Pardon() if not 0 <= change.penalty < len(tournament.penalties):
            raise Conflict(TournamentProblem.CHANGED_ELSEWHERE, "penalty")
        case Return() if change.entrant not in tournament.withdrawn:
            raise Conflict(TournamentProblem.CHANGED_ELSEWHERE, "entrant")
        case Return() if tournament.knockout_rounds:
            raise Conflict(TournamentProblem.TOO_LATE_TO_ENTER, "entrant")
        case Enter() if bar := bar_to_entry(tournament):
            raise Conflict(bar, "entrants")
        case Withdraw() | Substitute():
            _check_entrant(tournament, change.entrant)
            if change.entrant in tournament.withdrawn:
                raise Conflict(TournamentProblem.ALREADY_WITHDRAWN, "entrant")
        case Amend():
            _check_amendment(tournament, change.setup)
        case Undo() if tournament.to_undo is None:
            raise Conflict(GameProblem.NOTHING_TO_UNDO)
        case Redo() if tournament.to_redo is None:
            raise Conflict(GameProblem.NOTHING_TO_REDO)
        case Redo() if isinstance(tournament.to_redo, Draw):
            # Games may have been scored since the undo without adding a change here, so the draw is checked again.
            _check(tournament, tournament.to_redo)


def _check_may_draw(tournament: Tournament) -> None:
    for each in tournament.rounds:
        if waiting := tuple(match.number for match in each.tables if not match.decided):
            raise Conflict(
                TournamentProblem.TABLES_UNFINISHED, "number", round=each.number, numbers=waiting, count=len(waiting)
            )
    if not draws.has_more(tournament):
        if tournament.rounds:
            raise Conflict(TournamentProblem.TOURNAMENT_OVER, "number")
        raise Conflict(TournamentProblem.TOO_FEW_ENTRANTS, "entrants", least=tournament.sizes_allowed[0])


def _check_may_take_back(tournament: Tournament, draw_id: str) -> None:
    if _round(tournament, draw_id) is not tournament.rounds[-1]:
        raise Conflict(TournamentProblem.NOT_THE_LAST_DRAW)
    if any(match.begun for match in tournament.rounds[-1].matches):
        raise Conflict(TournamentProblem.PLAY_HAS_BEGUN)


def _check_no_score_is_dropped(tournament: Tournament, after: Tournament) -> None:
    still_drawn = {match.seating.id for match in after.matches()}
    if any(match.begun and match.seating.id not in still_drawn for match in tournament.matches()):
        raise Conflict(TournamentProblem.PLAY_HAS_BEGUN)


def _check_swap(tournament: Tournament, swap: Swap) -> None:
    drawn = _round(tournament, swap.draw)
    one, other = drawn.match_of(swap.one), drawn.match_of(swap.other)
    if one is None or other is None:
        raise Impossible(TournamentProblem.NO_SUCH_ENTRANT, "entrants")
    if swap.one == swap.other:
        raise Impossible(TournamentProblem.SAME_ENTRANT, "entrants")
    if one.seating.group != other.seating.group and len(tournament.rounds) > 1:
        raise Conflict(TournamentProblem.OTHER_GROUP, "entrants")


def _check_penalty(tournament: Tournament, penalty: Deduct) -> None:
    _check_entrant(tournament, penalty.entrant)
    if not 0 < penalty.points <= MOST_POINTS:
        raise Impossible(Problem.OUT_OF_RANGE, "points", low=1, high=MOST_POINTS)
    check_reason(penalty.reason)


def _check_amendment(tournament: Tournament, setup: Setup) -> None:
    check_setup(setup, tournament.entrants)
    if not tournament.rounds:
        return
    if not only_amends_what_is_open(tournament.setup, setup):
        raise Conflict(TournamentProblem.SETUP_IS_FIXED)
    if setup.rounds and setup.rounds < len(tournament.rounds):
        raise Impossible(TournamentProblem.ROUNDS_ALREADY_DRAWN, "rounds", count=len(tournament.rounds))


def _check_entrant(tournament: Tournament, entrant: int) -> None:
    if not 0 <= entrant < len(tournament.entrants):
        raise Impossible(TournamentProblem.NO_SUCH_ENTRANT, "entrant")


def _round(tournament: Tournament, draw_id: str) -> TournamentRound:
    for each in tournament.rounds:
        if each.draw.id == draw_id:
            return each
    raise Conflict(TournamentProblem.NO_SUCH_TABLE)


def _match(tournament: Tournament, seating_id: str) -> Match:
    if (match := tournament.match_at(seating_id)) and match.number:
        return match
    raise Conflict(TournamentProblem.NO_SUCH_TABLE)
