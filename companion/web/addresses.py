"""Addresses that work on somebody else's phone."""

from urllib.parse import urlsplit

from flask import current_app, request

from companion.store.circles import Link
from companion.web.context import settings

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def public_url(path: str) -> str:
    """`companion serve` sets `PHONE_ADDRESS`, for links made in the browser of the computer that runs it."""
    root = settings().public_url or request.host_url.rstrip("/")
    if urlsplit(root).hostname in _THIS_COMPUTER:
        root = current_app.config.get("PHONE_ADDRESS") or root
    return root + path


def link_path(link: Link) -> str:
    """The key is in the fragment, which browsers never send, so it reaches no log."""
    return f"/open#{link.key}"


def own_path(wanted: str | None, otherwise: str = "/") -> str:
    """A place to return to, as long as it is on this site."""
    is_ours = wanted and wanted.startswith("/") and wanted[1:2] not in ("/", "\\") and wanted.isprintable()
    return wanted if wanted and is_ours else otherwise
