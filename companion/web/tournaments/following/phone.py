"""A player's page, which says where they are wanted, above the tables, the standings or the knock-out tree."""

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.store.circles.players import name_key
from companion.store.tournaments.loading import SavedTournament
from companion.web.shared import keyring
from companion.web.shared.cookies import read_cookie, write_cookie
from companion.web.tournaments.access import stamp_to_follow
from companion.web.tournaments.blueprint import bp
from companion.web.tournaments.following.shared import drawn, is_being_made, loaded
from companion.web.tournaments.following.tree import has_tree
from companion.web.tournaments.following.whereabouts import standing_of, whereabouts


@bp.get("/tournaments/<tournament_id>")
def follow(tournament_id: str) -> str:
    """The page that follows a tournament."""
    return _page("page", loaded(tournament_id, stamp_to_follow(tournament_id)))


@bp.get("/tournaments/<tournament_id>/live")
def live(tournament_id: str) -> ResponseReturnValue:
    """The page's poll. Answer 204 if the phone's stamp is current, or else with the parts to swap in."""
    stamp = stamp_to_follow(tournament_id)
    # Polls that waited for the new page would hold every thread, and block the tables' saves. They get it next time.
    if stamp == request.args.get("stamp") or is_being_made():
        return Response(status=204)
    return _page("_live", loaded(tournament_id, stamp))


@bp.get("/tournaments/<tournament_id>/me")
def find_name(tournament_id: str) -> ResponseReturnValue:
    """The list in which a player taps their name. `?player=` keeps the choice in a cookie.

    The cookie holds the player's id, since an entrant's place in the list can pass to another after an undo.
    """
    saved = loaded(tournament_id, stamp_to_follow(tournament_id))
    if (player := request.args.get("player")) is not None:
        write_cookie("player", player if player in saved.names else "")
        return redirect(url_for("tournaments.follow", tournament_id=saved.id), 303)
    players = [
        (saved.names[each], each, entrant.team, [saved.names[other] for other in entrant.players if other != each])
        for entrant in saved.now.entrants
        for each in entrant.players
    ]
    players.sort(key=lambda each: name_key(each[0]))
    return render_template("tournaments/following/names.html", saved=saved, players=players, me=_my_entrant(saved))


def _my_entrant(saved: SavedTournament) -> int | None:
    """Return the index of the entrant whose player this phone has chosen, if any."""
    player = read_cookie("player")
    return next((at for at, entrant in enumerate(saved.now.entrants) if player in entrant.players), None)


def _page(template: str, saved: SavedTournament) -> str:
    """Render the page or its live parts, with the part and the round that the query asks for."""
    parts = ["tables", "standings", *(["tree"] if has_tree(saved.now) else [])]
    part = next((each for each in parts if each == request.args.get("part")), "tables")
    latest, asked = len(saved.now.rounds), request.args.get("round", 0, type=int)
    earlier = asked if part == "tables" and 0 < asked < latest else None
    me = _my_entrant(saved)
    return render_template(
        f"tournaments/following/{template}.html",
        saved=saved,
        parts=parts,
        part=part,
        earlier=earlier,
        shared=drawn(saved, part, earlier or latest) if part == "tables" else drawn(saved, part),
        me=me,
        tables=sorted(
            link.table_number for link in keyring.links() if link.tournament_id == saved.id and link.table_number
        ),
        where=None if me is None else whereabouts(saved, me),
        standing="" if me is None else standing_of(saved, me),
    )
