"""The views that delete a tournament and bring it back. A repeat, even from a second phone, ends on the same page."""

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from companion.actions.deleted_tournaments import delete_tournament, deleted_tournaments, restore_tournament
from companion.store.tournaments.seasons import deleted_seasons
from companion.web.shared.access import open_circle
from companion.web.shared.context import database
from companion.web.shared.languages import _
from companion.web.shared.wording.cards import listed
from companion.web.tournaments.blueprint import ORGANISED, bp


@bp.post(f"{ORGANISED}/delete")
def delete(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Delete a tournament, and go to the list of tournaments, which offers to bring it back."""
    open_circle(circle_id)
    delete_tournament(database(), circle_id, tournament_id)
    return redirect(url_for("tournaments.index", circle_id=circle_id, deleted=tournament_id), 303)


@bp.post(f"{ORGANISED}/restore")
def restore(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Bring a tournament back, and say if a merge of two of its entrants had to be undone."""
    open_circle(circle_id)
    parted = restore_tournament(database(), circle_id, tournament_id)
    flash(_("The tournament is back."))
    if parted:
        flash(_("Two entrants cannot be one person, so this merge is undone: %(names)s.", names=listed(parted)))
    return redirect(url_for("tournaments.show", circle_id=circle_id, tournament_id=tournament_id), 303)


@bp.get("/circles/<circle_id>/tournaments/deleted")
def deleted(circle_id: str) -> str:
    """The list of deleted tournaments and seasons."""
    open_circle(circle_id)
    with database().reading() as session:
        tournaments, seasons = deleted_tournaments(session, circle_id), deleted_seasons(session, circle_id)
    return render_template(
        "tournaments/organiser/deleted.html", circle_id=circle_id, tournaments=tournaments, seasons=seasons
    )
