"""Opens games and circles with the links that the phone holds.

A phone with no link gets 404, so that a stranger cannot tell what exists. A phone whose link is too weak gets 403.
"""

from collections.abc import Sequence

from flask import abort, request

from companion.store.circles.links import Link, Role, strongest
from companion.store.games.access import Access, access_to
from companion.store.games.loading import SavedGame, cached, game_row, load_game
from companion.store.problems import Forbidden, NotFound
from companion.web.shared import keyring
from companion.web.shared.context import database


def game_access(game_id: str, need: Role = Role.WATCH, keys: Sequence[str] | None = None) -> Access:
    """Check that a key gives at least the role `need` in a game, without loading the game.

    The phone's own keys are used unless `keys` is given.
    """
    with database().engine.connect() as connection:
        access = access_to(connection, game_id, keyring.keys() if keys is None else keys)
    if access.is_closed and need is Role.SCORE:
        raise Forbidden(is_closed=True)
    if not access.role.includes(need):
        abort(403)
    return access


def load(access: Access) -> SavedGame:
    """Load a game whose access has been checked, from the cache if the game has not changed."""
    if saved := cached(access.game_id, access.stamp):
        return saved
    with database().reading() as session:
        return load_game(session, game_row(session, access.game_id))


def open_game(game_id: str, need: Role = Role.WATCH) -> tuple[SavedGame, Role]:
    """Load a game for a phone that has at least the role `need` in it, and give the role that the phone has."""
    access = game_access(game_id, need)
    return load(access), access.role


def open_circle(circle_id: str) -> Link:
    """Find the phone's link that runs this circle, or raise `NotFound`."""
    for link in keyring.circles():
        if link.circle_id == circle_id:
            return link
    raise NotFound


def open_record_book(circle_id: str) -> Role:
    """Check that the phone may read a circle's records. Give `CIRCLE`, or `READ` if it may only look."""
    role = strongest(link.role for link in keyring.record_books() if link.circle_id == circle_id)
    if role is None:
        raise NotFound
    return role


def opened_from() -> SavedGame | None:
    """Load the game from which the referee or the rulebook was opened, which `?sheet=` names.

    Both work without a game, so a game that this phone may not see gives None.
    """
    try:
        return open_game(request.args["sheet"], Role.READ)[0] if request.args.get("sheet") else None
    except NotFound:
        return None
