"""Who may do what. A stranger gets 404; a phone whose link is too weak gets 403."""

from collections.abc import Sequence

from flask import abort, request

from companion.store.circles.links import Link, Role, strongest
from companion.store.games.access import Access, access_to
from companion.store.games.loading import SavedGame, cached, game_row, load_game
from companion.store.problems import NotFound
from companion.web.shared import keyring
from companion.web.shared.context import database


def game_access(game_id: str, need: Role = Role.WATCH, keys: Sequence[str] | None = None) -> Access:
    """`keys` are the phone's, unless given."""
    with database().engine.connect() as connection:
        access = access_to(connection, game_id, keyring.keys() if keys is None else keys)
    if not access.role.includes(need):
        abort(403)
    return access


def load(access: Access) -> SavedGame:
    if saved := cached(access.game_id, access.stamp):
        return saved
    with database().reading() as session:
        return load_game(session, game_row(session, access.game_id))


def open_game(game_id: str, need: Role = Role.WATCH) -> tuple[SavedGame, Role]:
    access = game_access(game_id, need)
    return load(access), access.role


def open_circle(circle_id: str) -> Link:
    for link in keyring.circles():
        if link.circle_id == circle_id:
            return link
    raise NotFound


def open_record_book(circle_id: str) -> Role:
    """`CIRCLE`, or `READ` for a phone that may only look."""
    role = strongest(link.role for link in keyring.record_books() if link.circle_id == circle_id)
    if role is None:
        raise NotFound
    return role


def opened_from() -> SavedGame | None:
    """The game named by `?sheet=`, if this phone may see it. The referee and the rulebook work without."""
    try:
        return open_game(request.args["sheet"], Role.READ)[0] if request.args.get("sheet") else None
    except NotFound:
        return None
