"""The page that a table's link opens."""

from flask import Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.store.circles.links import Role
from companion.web.tournaments.access import may_run, to_follow
from companion.web.tournaments.blueprint import bp


@bp.get("/tournaments/<tournament_id>/tables/<int:number>")
def current_game(tournament_id: str, number: int) -> ResponseReturnValue:
    """Redirect to the game being played at this table or, while there is none, show a page that waits for one."""
    saved, links = to_follow(tournament_id)
    if not may_run(links) and all(link.role is not Role.TABLE or link.table_number != number for link in links):
        abort(403)
    if "stamp" in request.args:
        # The waiting page asks only whether to look again.
        return Response(status=204 if request.args["stamp"] == saved.stamp else 200)
    match = saved.now.rounds[-1].table(number) if saved.now.rounds else None
    if match and (game_id := saved.current_game(match)):
        return redirect(url_for("sheet.show", game_id=game_id), 303)
    return render_template("tournaments/waiting.html", saved=saved, number=number, match=match)
