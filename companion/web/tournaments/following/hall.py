"""The screen for the hall, which nobody touches all evening."""

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from companion.store.circles.links import Link
from companion.store.tournaments.links import follow_link, follow_link_if_made
from companion.store.tournaments.loading import SavedTournament
from companion.web.circles.replacing import link_mark
from companion.web.shared.context import database, in_the_phone
from companion.web.tournaments.access import stamp_to_follow
from companion.web.tournaments.blueprint import bp
from companion.web.tournaments.following.shared import drawn, loaded


@bp.get("/tournaments/<tournament_id>/hall")
def hall(tournament_id: str) -> ResponseReturnValue:
    """The hall screen, which also polls this address and gets 204 while its stamp is current."""
    saved = loaded(tournament_id, stamp_to_follow(tournament_id))
    link = None if in_the_phone() else _link_to_show(saved)
    # A replaced link changes the screen's QR code, though not the tournament.
    stamp = saved.stamp + (link_mark(link) if link else "")
    if stamp == request.args.get("stamp"):
        return Response(status=204)
    slides = drawn(saved, "slides")
    return render_template("tournaments/following/hall.html", saved=saved, link=link, stamp=stamp, slides=slides)


def _link_to_show(saved: SavedTournament) -> Link:
    """Return the read-only link for the screen's QR code, even if a stronger link opened the screen."""
    with database().reading() as session:
        if link := follow_link_if_made(session, saved):
            return link
    with database().writing() as session:
        return follow_link(session, saved)
