"""Tells a phone with a link to a deleted tournament or season what has become of it. A stranger is told nothing."""

from flask import Response, render_template, request, url_for

from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import TournamentRow
from companion.store.tournaments.links import links_to
from companion.store.tournaments.seasons import deleted_seasons
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.errors import deleted_answer
from companion.web.shared.languages import _
from companion.web.tournaments.access import may_run


def deleted_tournament_answer(tournament_id: str) -> Response | None:
    """Return a 404 that explains itself, if the tournament is deleted and one of this phone's links would open it."""
    held = keyring.links()
    with database().reading() as session:
        row = session.get(TournamentRow, tournament_id) if WELL_FORMED.fullmatch(tournament_id) else None
    if row is None or row.deleted_at is None or not (links := links_to(row.id, row.circle_id, held)):
        return None
    restore = url_for("tournaments.restore", circle_id=row.circle_id, tournament_id=row.id)
    return _answer(row.name, restore if may_run(links) else None)


def deleted_season_answer(season_id: str) -> Response | None:
    """Return a 404 that explains itself, if the season is deleted and this phone runs its circle."""
    circle_id = (request.view_args or {})["circle_id"]
    if all(link.circle_id != circle_id for link in keyring.circles()):
        return None
    with database().reading() as session:
        season = next((each for each in deleted_seasons(session, circle_id) if each.id == season_id), None)
    if season is None:
        return None
    return _answer(
        season.rules.name, url_for("tournaments.bring_back_season", circle_id=circle_id, season_id=season.id)
    )


def _answer(name: str, restore: str | None) -> Response:
    """Build the 404. `restore` is the address that undoes the deletion, or None if this phone may not."""
    line = _("“%(name)s” has been deleted.", name=name)
    return deleted_answer(line, lambda: render_template("tournaments/deleted.html", name=name, restore=restore))
