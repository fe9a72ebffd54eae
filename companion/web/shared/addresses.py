"""Addresses of the app's own pages, and those that work on somebody else's phone."""

from urllib.parse import urlsplit

from flask import current_app, has_request_context, request, url_for

from companion.store.circles.links import Link, Role
from companion.web.shared.context import in_the_phone, settings

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def local(path: str) -> str:
    """The address of one of the app's paths. In the phone build, the app lives in a folder of its site."""
    return request.script_root + path if has_request_context() else path


def here() -> str:
    return local(request.path)


def public_url(path: str) -> str:
    """`companion serve` sets `PHONE_ADDRESS`, for links made in the browser of the computer that runs it."""
    if in_the_phone():
        # A file host knows only the site's first page, which reads the rest from the fragment.
        return f"{request.url_root}#{path.removeprefix(request.script_root)}"
    root = settings().public_url or request.host_url.rstrip("/")
    if urlsplit(root).hostname in _THIS_COMPUTER:
        root = current_app.config.get("PHONE_ADDRESS") or root
    return root + path


def link_path(link: Link) -> str:
    """The key is in the fragment, which browsers never send, so it reaches no log."""
    return local(f"/open#{link.key}")


def own_path(wanted: str | None, otherwise: str | None = None) -> str:
    """A place to return to, as long as it is on this site."""
    is_ours = wanted and wanted.startswith("/") and wanted[1:2] not in ("/", "\\") and wanted.isprintable()
    return wanted if wanted and is_ours else otherwise or local("/")


def tournament_address(tournament_id: str, link: Link) -> str:
    """Where that link leads."""
    if link.role is Role.CIRCLE:
        return url_for("tournaments.show", circle_id=link.circle_id, tournament_id=tournament_id)
    if link.table_number:
        return url_for("tournaments.current_game", tournament_id=tournament_id, number=link.table_number)
    return url_for("tournaments.follow", tournament_id=tournament_id)
