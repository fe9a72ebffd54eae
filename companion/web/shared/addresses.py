"""Builds the addresses of the app's pages, for this phone and for other people's."""

from collections.abc import Sequence
from urllib.parse import urlencode, urlsplit

from flask import current_app, has_request_context, request, url_for

from companion.store.circles.links import Link, Role
from companion.web.shared.context import in_the_phone, settings

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def local(path: str) -> str:
    """Prefix one of the app's paths with the folder that the app lives in, as it does in the phone build."""
    return request.script_root + path if has_request_context() else path


def here() -> str:
    """The address of the page being requested, without its query."""
    return local(request.path)


def is_this_device(address: str) -> bool:
    """Whether a full address leads each device to itself, so that it is of no use on somebody else's phone."""
    return urlsplit(address).hostname in _THIS_COMPUTER


def public_url(path: str) -> str:
    """Make a path into a full address that works on somebody else's phone.

    On the computer that runs `companion serve`, the host is replaced by `PHONE_ADDRESS`, which that command sets.
    """
    if in_the_phone():
        # A file host knows only the site's first page, which reads the rest from the fragment.
        return f"{request.url_root}#{path.removeprefix(request.script_root)}"
    root = settings().public_url or request.host_url.rstrip("/")
    if is_this_device(root):
        root = current_app.config.get("PHONE_ADDRESS") or root
    return root + path


def link_path(link: Link) -> str:
    """The path that opens a secret link. The key is in the fragment, which browsers never send to a server's log."""
    return local(f"/open#{link.key}")


def own_path(wanted: str | None, otherwise: str | None = None) -> str:
    """Check a path to redirect to: give `wanted` if it is on this site, and else `otherwise` or Home."""
    is_ours = wanted and wanted.startswith("/") and wanted[1:2] not in ("/", "\\") and wanted.isprintable()
    return wanted if wanted and is_ours else otherwise or local("/")


def tournament_address(tournament_id: str, link: Link) -> str:
    """The page of a tournament that a link leads to: the organiser's, one table's, or a follower's."""
    if link.role is Role.CIRCLE:
        return url_for("tournaments.show", circle_id=link.circle_id, tournament_id=tournament_id)
    if link.table_number:
        return url_for("tournaments.current_game", tournament_id=tournament_id, number=link.table_number)
    return url_for("tournaments.follow", tournament_id=tournament_id)


def rule_path(game: str, rule: str, fields: Sequence[tuple[str, str]] = ()) -> str:
    """The address of a rule in a game's rulebook. `fields` may give a game or house rules to read it under."""
    query = urlencode(fields)
    return local(f"/rules/{game}{query and '?'}{query}#{rule}")
