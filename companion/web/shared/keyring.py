"""Keeps the keys of the links that a phone has opened, latest first, in cookies that scripts cannot read.

nginx gives all the headers of an answer 4 kB, which 120 keys overflow. So the keys are split over two cookies, and an
answer writes only one of them. When the cookie `keys` is full, the latest keys go in `more_keys`.
"""

import random
from collections.abc import Sequence
from itertools import accumulate

from flask import g

from companion.actions.deleted_circles import DeletedCircle, deleted_circles
from companion.store.circles.links import Link, Role, find_links
from companion.store.database.ids import WELL_FORMED
from companion.web.shared.context import database
from companion.web.shared.cookies import read_cookie, write_cookie

MOST_KEYS = 120
#: The bytes in one cookie: half of the keys, at 40 characters and a separator each.
_ROOM = MOST_KEYS // 2 * 41


def keys() -> list[str]:
    """Every key that the phone holds, latest first."""
    return list(dict.fromkeys([*_held("more_keys"), *_held("keys")]))


def links() -> list[Link]:
    """The links that the phone's keys open. They are looked up once for each request."""
    if "links" not in g:
        with database().reading() as session:
            g.links = find_links(session, keys())
    found: list[Link] = g.links
    return found


def circles() -> list[Link]:
    """The phone's links that run a whole circle."""
    return [link for link in links() if link.role is Role.CIRCLE]


def record_books() -> list[Link]:
    """The phone's links that may read a circle's history and statistics."""
    return [link for link in links() if link.role in (Role.CIRCLE, Role.READ)]


def deleted() -> list[DeletedCircle]:
    """The deleted circles that this phone can bring back."""
    if "deleted_circles" not in g:
        open_keys = {link.key for link in links()}
        shut_keys = [key for key in keys() if key not in open_keys]
        with database().reading() as session:
            g.deleted_circles = deleted_circles(session, shut_keys) if shut_keys else []
    found: list[DeletedCircle] = g.deleted_circles
    return found


def keep(*kept: Link) -> None:
    """Add links to the phone's keys, ahead of the others and in the order given."""
    first = [link.key for link in kept]
    held = list(dict.fromkeys([*first, *keys()]))
    if not _held("more_keys") and _fitting(held) == len(held):
        _write("keys", held)
        return
    latest = list(dict.fromkeys([*first, *_held("more_keys")]))
    while _fitting(latest) < len(latest):
        latest.remove(_least_missed(latest))
    _write("more_keys", latest)


def renew() -> None:
    """Write one of the cookies again, since browsers drop a cookie 400 days after it was last written.

    This also moves older keys from `more_keys` to `keys`. A move takes two visits, so that a key is written in one
    cookie before it is left out of the other.
    """
    wanted = keys()
    while len(wanted) > MOST_KEYS:
        wanted.remove(_least_missed(wanted))
    cut = len(wanted) - _fitting(wanted[::-1])
    latest, oldest = wanted[:cut], wanted[cut:]
    if oldest != _held("keys") and {*latest} <= {*_held("more_keys")}:
        _write("keys", oldest)
    elif latest != _held("more_keys"):
        # The latest first, and then whatever the other cookie does not have yet.
        _write("more_keys", [key for key in wanted if key in latest or key not in _held("keys")])
    elif wanted:
        _write(*(("more_keys", latest) if latest and random.getrandbits(1) else ("keys", oldest)))


def _held(cookie: str) -> list[str]:
    return [key for key in read_cookie(cookie).split(".")[:MOST_KEYS] if WELL_FORMED.fullmatch(key)]


def _write(cookie: str, held: Sequence[str]) -> None:
    write_cookie(cookie, ".".join(held[: _fitting(held)]))


def _fitting(held: Sequence[str]) -> int:
    """How many keys from the start of `held` fit in one cookie."""
    return sum(size <= _ROOM for size in accumulate(len(key) + 1 for key in held[:MOST_KEYS]))


def _least_missed(held: Sequence[str]) -> str:
    """Choose the key to drop: one that opens nothing, then a game's, then a circle's, and the oldest among equals.

    A key that opens nothing is kept while there is room, because its database may be restored.
    """
    worth = {each.key: 2 if each.role is Role.CIRCLE else 1 for each in [*links(), *(one.link for one in deleted())]}
    return min(reversed(held[1:]), key=lambda key: worth.get(key, 0))
