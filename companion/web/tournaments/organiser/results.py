"""The organiser's page for one table of a round, where a result from paper or a forfeit is entered."""

from collections.abc import Sequence
from enum import StrEnum, auto

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict, Impossible
from companion.rules.tournament.changes import BareResult, Change, Forfeit, GameResult
from companion.rules.tournament.match import Match, finished_among, result_of
from companion.rules.tournament.problems import TournamentProblem
from companion.rules.tournament.setup import Scoring, Setup
from companion.rules.tournament.totals import could_be_reached, is_played_out
from companion.rules.tournament.tournament import TournamentRound
from companion.store.database.ids import short_hash
from companion.store.problems import NotFound
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import Enrol
from companion.web.shared.games.entered import FormProblem, terms_of
from companion.web.shared.languages import N_
from companion.web.shared.wording.formats import signed
from companion.web.shared.wording.problems import word_problems
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.organiser.changing import apply_or_show, sent_index
from companion.web.tournaments.words import called, result_line, seconds_left

_HIGHEST_TOTAL = 99_999


class ResultProblem(StrEnum):
    NO_RESULT = auto()
    TOTAL_BLANK = auto()  # text
    WINNER_CONTRADICTED = auto()
    MATCH_NOT_OVER = auto()
    GAME_TOO_MANY = auto()  # count
    TABLE_CHANGED = auto()
    GAME_NOT_OVER = auto()  # text, goal
    TOTALS_OUT_OF_REACH = auto()  # text
    NOT_ROUNDS_WON = auto()  # goal


word_problems(
    {
        ResultProblem.NO_RESULT: N_("Type the totals first."),
        ResultProblem.TOTAL_BLANK: N_("The total of %(text)s is still to type: blank is not zero."),
        ResultProblem.WINNER_CONTRADICTED: N_("The totals give another result than the winner that is tapped."),
        ResultProblem.MATCH_NOT_OVER: N_("These games do not decide the match. Add the rest, or say it ended here."),
        ResultProblem.GAME_TOO_MANY: N_("The match was decided by game %(count)s, so there is a game too many."),
        ResultProblem.GAME_NOT_OVER: N_(
            "%(text)s does not end a game to %(goal)s. Check the totals, or tick that it was stopped early."
        ),
        ResultProblem.TOTALS_OUT_OF_REACH: N_(
            "A game cannot end at %(text)s without a penalty. Check the totals, or tick that they are right."
        ),
        ResultProblem.NOT_ROUNDS_WON: N_("Type the rounds that each side won, up to %(goal)s, and not the points."),
        ResultProblem.TABLE_CHANGED: N_("This table has changed on another phone. Check it, then save again."),
    }
)


@bp.route(f"{ORGANISED}/rounds/<int:played>/tables/<int:number>", methods=["GET", "POST"])
def table(circle_id: str, tournament_id: str, played: int, number: int) -> ResponseReturnValue:
    """The page of table `number` in round `played`. A POST enters, keeps or clears its result, or sets a forfeit."""
    saved = to_run(circle_id, tournament_id)
    match = _match(saved, played, number)

    def page(problem: str = "", field: str = "") -> str:
        return render_template(
            "tournaments/organiser/table.html",
            saved=saved,
            played=saved.now.rounds[played - 1],
            match=match,
            rows=_rows(match),
            problem=problem,
            field=field,
        )

    def intent(_enrol: Enrol, now: SavedTournament) -> Change:
        here = _match(now, played, number)
        if request.form.get("table") != table_mark(now, here):
            raise Conflict(ResultProblem.TABLE_CHANGED)
        if "forfeit" in request.form or "lift" in request.form:
            lifted = "lift" in request.form
            return Forfeit(here.seating.id, sent_index("lift" if lifted else "forfeit"), lifted)
        if "clear" in request.form:
            return BareResult(here.seating.id, (), None)
        games = here.games if "keep" in request.form and here.is_bare else _games(now, now.now.rounds[played - 1], here)
        return BareResult(here.seating.id, tuple(games), _on_its_sheets(now, here))

    if request.method != "POST":
        return page()

    def say_result(after: SavedTournament) -> None:
        # The list opens at its top, where this table may be out of sight, so the result is flashed.
        if (here := after.now.match_at(match.seating.id)) and here.decided:
            flash(result_line(after, here))

    then = "" if played == len(saved.now.rounds) else f"?round={played}"
    return apply_or_show(saved, intent, then, page, done=say_result)


@bp.app_template_global()
def table_mark(saved: SavedTournament, match: Match) -> str:
    """Hash who sits at a table and what is decided, so that no result replaces one that its sender has not seen."""
    facts = match.seating, list(match.counted), sorted(match.forfeits), _on_its_sheets(saved, match)
    return short_hash(repr(facts))


def _on_its_sheets(saved: SavedTournament, match: Match) -> tuple[GameResult, ...]:
    return finished_among(saved.now.results.get(match.seating.id, ()))


def _match(saved: SavedTournament, played: int, number: int) -> Match:
    """Find a table. A form posted for a table whose draw has been taken back is a conflict, and not a 404."""
    match = saved.now.rounds[played - 1].table(number) if 0 < played <= len(saved.now.rounds) else None
    if match is None:
        raise Conflict(TournamentProblem.NO_SUCH_TABLE) if request.method == "POST" else NotFound
    return match


def _rows(match: Match) -> int:
    """Return how many games the form has rows for. In a knock-out, a tie takes one game more."""
    return max(match.best_of + bool(match.go_on), len(match.counted))


def _games(saved: SavedTournament, played: TournamentRound, match: Match) -> tuple[GameResult, ...]:
    """Read the posted totals or winner into games, and check that they settle the table."""
    typed = (_totals(saved, match, row) for row in range(_rows(match)))
    games = [result_of(totals, saved.now.setup.lowest_wins) for totals in typed if totals]
    if (winner := sent_index("winner")) in match.entrants:
        named = GameResult(tuple(1 if each == winner else 2 for each in match.entrants))
        if games and games[-1].places != named.places:
            raise Impossible(ResultProblem.WINNER_CONTRADICTED, "winner")
        games = games or [named]
    if not games:
        raise Impossible(ResultProblem.NO_RESULT, "total-0-0")
    entered = match.with_games(games)
    if 0 < len(entered.counted) < len(games):
        raise Impossible(ResultProblem.GAME_TOO_MANY, count=len(entered.counted))
    if len(games) < match.best_of and not entered.decided and "cut_short" not in request.form:
        raise Impossible(ResultProblem.MATCH_NOT_OVER, "cut_short")
    # A tie in a knock-out is refused by the rules, or has been played off.
    is_tied = len(games) > match.best_of or (match.go_on and not entered.decided)
    may_be_short = is_tied or seconds_left(played) < 0 or {"cut_short", "stopped"} & request.form.keys()
    for game in (each for each in games if each.totals):
        seats = zip(match.entrants, game.totals or (), strict=True)
        _check_totals(saved, [total for each, total in seats if each not in match.forfeits], bool(may_be_short))
    return tuple(games)


def _check_totals(saved: SavedTournament, totals: Sequence[int], may_be_short: bool) -> None:
    """Ask about totals that cannot end a game, since a 1 or a 111 typed for 11 changes the standings."""
    setup, text = saved.now.setup, (" / " if min(totals) < 0 else "–").join(map(signed, totals))
    if "unusual" in request.form:
        return
    if not could_be_reached(setup, totals, len(saved.now.entrants[0].players)):
        raise Impossible(ResultProblem.TOTALS_OUT_OF_REACH, "unusual", text=text)
    goal = setup.game.goal(setup.rules) or 0
    # Where scores are summed, it is usual to play a few hands and stop well short of the goal.
    is_a_few_hands = setup.scoring is Scoring.TOTALS and max(totals) < goal
    if not (may_be_short or is_a_few_hands or is_played_out(setup, totals)):
        raise Impossible(ResultProblem.GAME_NOT_OVER, "stopped", text=text, goal=goal)


def _totals(saved: SavedTournament, match: Match, row: int) -> Sequence[int]:
    """Read one game's totals, or return none if the row was left blank.

    Whoever forfeited gets the worst total, in case the forfeit is lifted.
    """
    fields = {each: f"total-{row}-{place}" for place, each in enumerate(match.entrants) if each not in match.forfeits}
    typed = {each: request.form.get(field, "").strip() for each, field in fields.items()}
    if not any(typed.values()):
        return []
    for each, text in typed.items():
        if not text:
            raise Impossible(ResultProblem.TOTAL_BLANK, fields[each], text=called(saved, each))
    totals = {each: _total(saved.now.setup, text, fields[each]) for each, text in typed.items()}
    worst = (max if saved.now.setup.lowest_wins else min)(totals.values())
    return [totals.get(each, worst) for each in match.entrants]


def _total(setup: Setup, text: str, field: str) -> int:
    """Read one total, which may be a sum. Where totals count rounds won, refuse what must be a round's points."""
    total, goal = sum(terms_of(text, field)), setup.game.goal(setup.rules)
    if abs(total) > _HIGHEST_TOTAL:
        raise Impossible(FormProblem.TOO_LARGE, field, text=text)
    if goal and total > goal and setup.game.counts_wins(setup.rules):
        raise Impossible(ResultProblem.NOT_ROUNDS_WON, field, goal=goal)
    return total
