"""The keys of the links that a phone has opened, latest first, in cookies that scripts cannot read.

nginx gives all the headers of an answer 4 kB, which 120 keys overflow. So when `keys` is full the latest go in
`more_keys`, and an answer writes only one of the two.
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
#: In bytes: half of them, at their longest.
_ROOM = MOST_KEYS // 2 * 41


def keys() -> list[str]:
    return list(dict.fromkeys([*_held("more_keys"), *_held("keys")]))


def links() -> list[Link]:
    if "links" not in g:
        with database().reading() as session:
            g.links = find_links(session, keys())
    found: list[Link] = g.links
    return found


def circles() -> list[Link]:
    return [link for link in links() if link.role is Role.CIRCLE]


def record_books() -> list[Link]:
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
    """Put these links first, in this order."""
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
    """Browsers drop a cookie after 400 days, counted from when it was last written.

    A key moves between the cookies in two visits: it is written in one before it is left out of the other.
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
    """How many of the first fit in a cookie."""
    return sum(size <= _ROOM for size in accumulate(len(key) + 1 for key in held[:MOST_KEYS]))


def _least_missed(held: Sequence[str]) -> str:
    """A key that opens nothing today stays while there is room: its database may be restored."""
    worth = {each.key: 2 if each.role is Role.CIRCLE else 1 for each in [*links(), *(one.link for one in deleted())]}
    return min(reversed(held[1:]), key=lambda key: worth.get(key, 0))
