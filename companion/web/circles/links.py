"""The page that opens a secret link, by trading the key in the address's fragment for a cookie."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.actions.deleted_circles import deleted_circles
from companion.store.circles.links import Role, find_links
from companion.store.records.recent import recent_games
from companion.web.circles.blueprint import bp
from companion.web.shared import keyring
from companion.web.shared.addresses import tournament_address
from companion.web.shared.context import database, in_the_phone
from companion.web.shared.languages import _
from companion.web.shared.rates import WRONG_KEYS


@bp.get("/open")
def ask_for_link() -> str:
    """The page that every secret link points to. Its form sends the key, or takes a link that is pasted in."""
    return render_template("circles/open.html")


@bp.post("/open")
def open_link() -> ResponseReturnValue:
    """Keep the posted key on this phone, and go to what the key opens. A whole link may be posted instead."""
    pasted = request.form.get("key", "")
    key = pasted.rpartition("#")[2].strip().removeprefix("key=")
    with database().reading() as session:
        links = find_links(session, [key])
        latest = recent_games(session, links, finished=None, most=1)
        deleted = [] if links else deleted_circles(session, [key])
    if deleted:
        keyring.keep(deleted[0].link)
        return redirect(url_for("circles.restore", circle_id=deleted[0].link.circle_id), 303)
    if not links:
        WRONG_KEYS.spend()
        problem = (
            _("This link opens nothing on this phone. A server’s link opens in the browser, at its own address.")
            if in_the_phone()
            else _("This link opens nothing. It may have been cut short or replaced: ask for it again.")
        )
        return render_template("circles/open.html", pasted=pasted, problem=problem), 422
    keyring.keep(links[0])
    if tournament_id := links[0].tournament_id:
        return redirect(tournament_address(tournament_id, links[0]), 303)
    if links[0].role is Role.READ:
        return redirect(url_for("records.stats", circle_id=links[0].circle_id), 303)
    if latest and links[0].role is not Role.CIRCLE:
        return redirect(url_for("sheet.show", game_id=latest[0].id), 303)
    return redirect(url_for("home.show"), 303)
