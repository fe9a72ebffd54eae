"""Lets a page's bar lead back to the page that opened it. The way back travels in the address, as `?back=`."""

from urllib.parse import urlencode

from flask import request

from companion.web.shared.addresses import here, own_path


def came_from() -> str | None:
    """The address of the page that led here, if its link was made by `and_back`."""
    return own_path(request.args["back"]) if "back" in request.args else None


def this_page() -> str:
    """The address of the page being requested, with its way back. A form that may be shown again posts to it."""
    return with_back(here(), came_from())


def and_back(address: str) -> str:
    """Add to a link's address the way back to this page. The bar of the page that it opens then leads here."""
    return with_back(address, this_page())


def with_back(address: str, back: str | None) -> str:
    """Add `back`, if there is one, to an address as the page that its bar leads to."""
    return f"{address}{'&' if '?' in address else '?'}{urlencode({'back': back}, safe='/')}" if back else address
