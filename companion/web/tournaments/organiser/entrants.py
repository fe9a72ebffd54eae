"""The pages that change who is entered: a late entry, a withdrawal, a substitute and a penalty."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from fractions import Fraction

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Impossible
from companion.rules.tournament.changes import Change, Deduct, Enter, Pardon, Return, Substitute
from companion.rules.tournament.play import bar_to_entry, withdrawal
from companion.rules.tournament.setup import Entrant
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import Enrol, checked_entrants
from companion.web.shared.languages import N_
from companion.web.shared.wording.problems import explain, word_problems
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.organiser.changing import apply_or_show, sent_index

_POINTS = re.compile(r"[0-9]{1,4}([.,][0-9]{1,2})?")


class PenaltyProblem(StrEnum):
    NOT_POINTS = auto()


word_problems({PenaltyProblem.NOT_POINTS: N_("Give the points of the penalty, such as 1 or 0.5.")})


@bp.route(f"{ORGANISED}/entrants", methods=["GET", "POST"])
def entrants(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """The list of entrants, which adds a late entry on POST."""
    saved = to_run(circle_id, tournament_id)
    bar = bar_to_entry(saved.now)

    def page(problem: str = "", _field: str = "") -> str:
        return render_template(
            "tournaments/organiser/entrants.html", saved=saved, problem=problem, bar=bar and explain(Impossible(bar))
        )

    if request.method != "POST":
        return page()
    return apply_or_show(saved, lambda enrol, now: Enter(_typed_entrant(enrol, now)), "/entrants", page)


@bp.route(f"{ORGANISED}/entrants/<int:number>", methods=["GET", "POST"])
def entrant(circle_id: str, tournament_id: str, number: int) -> ResponseReturnValue:
    """One entrant's page, whose `do` field says which change to make. `number` counts from 1, as the list does."""
    saved, index, asked = to_run(circle_id, tournament_id), number - 1, request.form.get("do", "")
    if not 0 <= index < len(saved.now.entrants):
        abort(404)

    def page(problem: str = "", field: str = "") -> str:
        facts = {"entrant": index, "asked": asked, "problem": problem, "field": field}
        return render_template("tournaments/organiser/entrant.html", saved=saved, **facts)

    def intent(enrol: Enrol, now: SavedTournament) -> Change:
        match asked:
            case "withdraw":
                return withdrawal(now.now, index)
            case "return":
                return Return(index)
            case "substitute":
                return Substitute(index, _typed_entrant(enrol, now, instead_of=index))
            case "penalty":
                return Deduct(index, _points(), " ".join(request.form.get("reason", "").split()))
        return Pardon(sent_index("penalty"))

    if request.method != "POST":
        return page()
    return apply_or_show(
        saved, intent, "/standings" if asked in ("penalty", "pardon") else "/entrants", page, as_drawn=True
    )


def _typed_entrant(enrol: Enrol, saved: SavedTournament, instead_of: int | None = None) -> Entrant:
    """Read the posted players and team name, check them against the other entrants, and enrol them."""
    others = [each for each in range(len(saved.now.entrants)) if each != instead_of]
    names: list[Sequence[str]] = [*map(saved.players_of, others), request.form.getlist("player")]
    teams = [*(saved.now.entrants[each].team for each in others), request.form.get("team", "")]
    typed = checked_entrants(names, teams, stored=set(teams[:-1]) - {teams[-1]})[-1]
    return enrol(typed.players, typed.team)


def _points() -> Fraction:
    """Read the points of a penalty, which may have a decimal point or comma."""
    text = request.form.get("points", "").strip()
    if not _POINTS.fullmatch(text) or not (points := Fraction(text.replace(",", "."))):
        raise Impossible(PenaltyProblem.NOT_POINTS, "points")
    return points
