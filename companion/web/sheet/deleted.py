"""Tells a phone that holds a link to a deleted game what has become of it. A stranger is told nothing."""

from flask import Response, render_template

from companion.store.circles.links import Role, strongest
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import GameRow
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.errors import deleted_answer
from companion.web.shared.languages import _


def deleted_game_answer(game_id: str) -> Response | None:
    """Return a 404 that explains itself, if the game is deleted and one of this phone's links would open it."""
    role = _role_in_deleted(game_id)
    if role is None:
        return None
    line = _("This game has been deleted. Nothing can be saved until it is brought back.")
    answer = deleted_answer(line, lambda: render_template("sheet/deleted.html", game_id=game_id, role=role))
    # The header tells an open sheet to go on polling, since the game may be brought back.
    answer.headers["X-Deleted"] = "game"
    return answer


def _role_in_deleted(game_id: str) -> Role | None:
    """Return the strongest role that this phone had in a game, or None unless the game is deleted."""
    if not (WELL_FORMED.fullmatch(game_id) and (links := keyring.links())):
        return None
    with database().reading() as session:
        row = session.get(GameRow, game_id)
        # A tournament's game comes back only with its tournament.
        if row is None or row.deleted_at is None or row.tournament_id:
            return None
        return strongest(
            link.role for link in links if link.circle_id == row.circle_id and link.opens_series(row.series_id)
        )
