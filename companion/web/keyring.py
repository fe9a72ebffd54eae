"""The keys of the links that a phone has opened, latest first, in a cookie that scripts cannot read."""

from flask import g

from companion.store.circles import Link, Role, find_links
from companion.web.context import database
from companion.web.cookies import read_cookie, write_cookie

#: As many as fit in one cookie.
MOST_KEYS = 120


def keys() -> list[str]:
    return [key for key in read_cookie("keys").split(".") if key][:MOST_KEYS]


def links() -> list[Link]:
    if "links" not in g:
        with database().reading() as session:
            g.links = find_links(session, keys())
    found: list[Link] = g.links
    return found


def circles() -> list[Link]:
    return [link for link in links() if link.role is Role.CIRCLE]


def keep(link: Link) -> None:
    """A key that opens nothing today stays while there is room: its database may be restored."""
    held = [link.key, *(key for key in keys() if key != link.key)]
    if len(held) > MOST_KEYS:
        worth = {each.key: 2 if each.role is Role.CIRCLE else 1 for each in links()}
        held.remove(min(reversed(held[1:]), key=lambda key: worth.get(key, 0)))
    write_cookie("keys", ".".join(held))


def renew() -> None:
    """Browsers drop a cookie after 400 days, counted from when it was last written."""
    if held := keys():
        write_cookie("keys", ".".join(held))
