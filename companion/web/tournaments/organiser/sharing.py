"""The pages that show and replace a table's link and the link to follow a tournament."""

from flask import abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.tournament.setup import MOST_ENTRANTS
from companion.store.tournaments.links import follow_link, table_link
from companion.web.circles.replacing import ask_to_replace, finish_replacing
from companion.web.shared.addresses import here
from companion.web.shared.context import database
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp


@bp.route(f"{ORGANISED}/link", methods=["GET", "POST"])
def share(circle_id: str, tournament_id: str, number: int | None = None) -> ResponseReturnValue:
    """The page of the link to follow or, with `number`, of a table's link. A POST starts replacing the link."""
    saved = to_run(circle_id, tournament_id)
    if number is not None and not 0 < number <= MOST_ENTRANTS // 2:
        abort(404)
    with database().writing() as session:
        link = table_link(session, saved, number) if number else follow_link(session, saved)
    if request.method == "POST":
        ask_to_replace(link)
        return redirect(here(), 303)
    return render_template("tournaments/organiser/link.html", saved=saved, link=finish_replacing(link), number=number)


@bp.route(f"{ORGANISED}/tables/<int:number>/link", methods=["GET", "POST"])
def share_table(circle_id: str, tournament_id: str, number: int) -> ResponseReturnValue:
    """The page of one table's link."""
    return share(circle_id, tournament_id, number)
