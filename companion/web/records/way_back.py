"""Leads from a past game back to the list that it was opened from, with the same filters and page."""

from typing import Any
from urllib.parse import parse_qsl

from flask import request, url_for

FILTERS = ("game", "player", "since", "until")
#: Longer than any query that the list itself makes.
_LONGEST_QUERY = 500


def history_url(circle_id: str, deleted: str | None = None) -> str:
    """Return the address of the list of games, with the query that the request carries in `?list=`.

    `deleted` is the id of a game that was just deleted, which the list then offers to bring back.
    """
    asked = dict(parse_qsl(request.args.get("list", "")[:_LONGEST_QUERY]))
    kept: dict[str, Any] = {name: asked.get(name) for name in (*FILTERS, "page")}
    return url_for("records.games", circle_id=circle_id, deleted=deleted, **kept)
