"""The pages of a season, which adds up several tournaments: its table, its download, its settings and deletion."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.problems import Impossible, Problem
from companion.rules.tournament.season import MOST_TOURNAMENTS, Scale, SeasonLine, SeasonRules, season_table
from companion.store.circles.players import name_key
from companion.store.database.tables import now
from companion.store.tournaments.loading import SavedTournament, load_tournament, tournaments_in
from companion.store.tournaments.seasons import (
    Season,
    delete_season,
    find_season,
    restore_season,
    save_season,
    tournaments_of,
)
from companion.transfer.spreadsheet.cell_words import as_text
from companion.transfer.spreadsheet.sheet_out import Cells
from companion.web.shared.access import open_circle
from companion.web.shared.context import database
from companion.web.shared.errors import status_of
from companion.web.shared.languages import N_, _
from companion.web.shared.preferences import time_zone
from companion.web.shared.repeats import made_id
from companion.web.shared.wording.cards import listed
from companion.web.shared.wording.problems import explain
from companion.web.tournaments.blueprint import bp
from companion.web.tournaments.words import points
from companion.web.transfer.files import csv_file, separator_asked

#: A longer number is out of range, and is refused without being converted.
_MOST_DIGITS = 8
#: The title of each choice on the form, and a line that explains it.
SCALES = {
    Scale.FIELD: (N_("By place"), N_("The last gets 1, and each place above it 1 more: the winner of 16 gets 16.")),
    Scale.LADDER: (N_("The first eight"), N_("They get 10, 8, 6, 5, 4, 3, 2 and 1, however many play.")),
    Scale.GAMES: (
        N_("Games won"),
        N_("1 for each game won, or won by forfeit. Byes, penalties and places count nothing."),
    ),
}
BY_PAIRS = {
    False: (N_("Each player"), N_("Both partners get the pair’s points, and keep them with another partner.")),
    True: (N_("Each pair"), N_("The same two are one line. With another partner they start a new one.")),
}


@dataclass(frozen=True)
class SeasonTable:
    """A season's standings, with the tournaments that they come from."""

    season: Season
    tournaments: Sequence[SavedTournament]
    #: Each line with its players' names. Lines that share a place are in alphabetical order.
    lines: Sequence[tuple[SeasonLine, str]]

    @property
    def has_pairs(self) -> bool:
        return any(len(each.now.entrants[0].players) > 1 for each in self.tournaments)


@bp.get("/circles/<circle_id>/seasons/<season_id>")
def show_season(circle_id: str, season_id: str) -> str:
    """The season's table."""
    table = _table(circle_id, season_id)
    return render_template(
        "tournaments/seasons/table.html", circle_id=circle_id, table=table, SCALES=SCALES, BY_PAIRS=BY_PAIRS
    )


@bp.get("/circles/<circle_id>/seasons/<season_id>/table.csv")
def season_csv(circle_id: str, season_id: str) -> Response:
    """Download the season's table for a spreadsheet."""
    table = _table(circle_id, season_id)
    title = f"{table.season.rules.name} season"
    return csv_file(_rows(table), title, now().astimezone(time_zone()), separator_asked())


@bp.route("/circles/<circle_id>/seasons/new", methods=["GET", "POST"])
def start_season(circle_id: str) -> ResponseReturnValue:
    """The form that starts a season."""
    open_circle(circle_id)
    return _form(circle_id, None)


@bp.route("/circles/<circle_id>/seasons/<season_id>/settings", methods=["GET", "POST"])
def season_settings(circle_id: str, season_id: str) -> ResponseReturnValue:
    """The form that changes a season's name, scoring and tournaments."""
    open_circle(circle_id)
    with database().reading() as session:
        season = find_season(session, circle_id, season_id)
    return _form(circle_id, season)


@bp.post("/circles/<circle_id>/seasons/<season_id>/delete")
def remove_season(circle_id: str, season_id: str) -> ResponseReturnValue:
    """Delete a season, and go to the list of tournaments, which offers to bring it back."""
    open_circle(circle_id)
    with database().writing() as session:
        delete_season(session, circle_id, season_id)
    return redirect(url_for("tournaments.index", circle_id=circle_id, deleted=season_id), 303)


@bp.post("/circles/<circle_id>/seasons/<season_id>/restore")
def bring_back_season(circle_id: str, season_id: str) -> ResponseReturnValue:
    open_circle(circle_id)
    with database().writing() as session:
        restore_season(session, circle_id, season_id)
    flash(_("The season is back."))
    return redirect(url_for("tournaments.show_season", circle_id=circle_id, season_id=season_id), 303)


def _form(circle_id: str, season: Season | None) -> ResponseReturnValue:
    """Show the form of a season, or of a new one if `season` is None, and save it on POST."""
    problem, typed = None, _fields(season.rules if season else SeasonRules(""))
    ticked = shown = sorted(season.origins) if season else []
    if request.method == "POST":
        ticked, shown = request.form.getlist("tournament"), request.form.getlist("shown")
        drawn = {name: request.form.get(f"was.{name}") for name in typed}
        # A field that was left as it was drawn must not undo another phone's change.
        typed |= {name: text for name in typed if (text := request.form.get(name, "")) != drawn[name]}
        try:
            wanted = Season(season.id if season else made_id("season"), _rules(typed), frozenset(ticked))
            with database().writing() as session:
                save_season(session, circle_id, wanted, shown)
            return redirect(url_for("tournaments.show_season", circle_id=circle_id, season_id=wanted.id), 303)
        except Impossible as refusal:
            problem = refusal
    with database().reading() as session:
        offered = tournaments_in(session, [circle_id])
    page = render_template(
        "tournaments/seasons/form.html", circle_id=circle_id, season=season, typed=typed, ticked=ticked,
        was=_fields(season.rules) if season else {}, shown=[each.origin for each in offered if each.origin in shown],
        offered=offered, problem=problem and explain(problem), wrong=problem and problem.field,
        SCALES=SCALES, BY_PAIRS=BY_PAIRS,
    )  # fmt: skip
    return page, status_of(problem) if problem else 200


def _fields(rules: SeasonRules) -> dict[str, str]:
    """Write a season's rules as the form's fields."""
    by = "pairs" if rules.by_pairs else "players"
    return {"name": rules.name, "scale": rules.scale.value, "by": by, "best": str(rules.best or "")}


def _rules(typed: Mapping[str, str]) -> SeasonRules:
    """Read the form's fields into a season's rules."""
    best = typed["best"].strip()
    if typed["scale"] not in SCALES:
        raise Impossible(Problem.NOT_A_CHOICE, "scale", allowed=tuple(each.value for each in Scale))
    if best and not (best.isdecimal() and len(best) <= _MOST_DIGITS):
        raise Impossible(Problem.OUT_OF_RANGE, "best", low=1, high=MOST_TOURNAMENTS)
    return SeasonRules(typed["name"], Scale(typed["scale"]), typed["by"] == "pairs", int(best) if best else None)


def _table(circle_id: str, season_id: str) -> SeasonTable:
    """Check that this phone runs the circle, and work out the season's table."""
    open_circle(circle_id)
    with database().reading() as session:
        season = find_season(session, circle_id, season_id)
        held = [load_tournament(session, row) for row in tournaments_of(session, circle_id, season)]
    names = {player: name for each in held for player, name in each.names.items()}
    in_doubt = [number for number, each in enumerate(held) if each.is_in_doubt]
    lines = [
        (line, listed(sorted((names[each] for each in line.players), key=name_key)))
        for line in season_table(season.rules, [each.now for each in held], in_doubt)
    ]
    return SeasonTable(season, held, sorted(lines, key=lambda each: (each[0].place, name_key(each[1]))))


def _rows(table: SeasonTable) -> Iterator[Cells]:
    """Yield the table as spreadsheet rows.

    Each finished tournament gets a column for the place, one for the points and, if only the best results count, one
    for the points that count.
    """
    finished = [number for number, each in enumerate(table.tournaments) if each.finished]
    headings = (_("Place"), _("Points"), *([_("Counted")] if table.season.rules.best else []))
    titles = (
        as_text(f"{table.tournaments[each].now.setup.name}: {heading}") for each in finished for heading in headings
    )
    yield [_("Place"), _("Entrant"), _("Points"), *titles]
    for line, called in table.lines:
        cells: list[str | int | None] = [line.place, as_text(called), _figure(line.points)]
        own = {each.tournament: each for each in line.placings}
        for placing in map(own.get, finished):
            place, earned = (placing.place, _figure(placing.points)) if placing else (None, None)
            cells += [place, earned, earned if placing in line.counted else None][: len(headings)]
        yield cells


def _figure(value: Fraction) -> int | str:
    return value.numerator if value.denominator == 1 else points(value)
