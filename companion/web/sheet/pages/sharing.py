"""Shows a game's link to score or to watch, and replaces it. A phone sees no link stronger than its own."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from companion.store.circles.links import Link, Role, link_for
from companion.store.problems import Forbidden
from companion.web.circles.replacing import ask_to_replace, finish_replacing
from companion.web.shared.context import database
from companion.web.shared.way_back import this_page
from companion.web.sheet.blueprint import bp
from companion.web.sheet.table import CardTable


@bp.get("/games/<game_id>/share/<any(score, watch):role>")
def game_link(game_id: str, role: str) -> str:
    """The page that shows the game's link to score or to watch."""
    table = CardTable.open(game_id, Role(role))
    if not table.may_give_links:
        raise Forbidden(is_closed=False)
    link = _link_of(table, role)
    return render_template(
        "sheet/menu/share.html", table=table, link=finish_replacing(link) if table.role is Role.CIRCLE else link
    )


@bp.post("/games/<game_id>/share/<any(score, watch):role>")
def replace_game_link(game_id: str, role: str) -> ResponseReturnValue:
    """Start replacing the link, which only the circle may do. The link's page then finishes the replacement."""
    ask_to_replace(_link_of(CardTable.open(game_id, Role.CIRCLE), role))
    return redirect(this_page(), 303)


def _link_of(table: CardTable, role: str) -> Link:
    """Return the link with this role to the game and its rematches. It is made on first use."""
    with database().writing() as session:
        return link_for(session, table.saved.circle_id, Role(role), table.saved.series_id)
