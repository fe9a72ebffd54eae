"""Showing a link as a QR code, and replacing one. A phone sees no link stronger than its own."""

from functools import lru_cache

import segno
from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.store.circles.links import Link, Role, link_for
from companion.web.circles.blueprint import bp
from companion.web.circles.replacing import ask_to_replace, settled
from companion.web.shared.access import open_circle
from companion.web.shared.addresses import here, link_path, public_url
from companion.web.shared.context import database


def link_url(link: Link) -> str:
    return public_url(link_path(link))


@lru_cache(maxsize=64)
def qr_code(text: str) -> Markup:
    """Kept, since a hall screen shows the same one again after every result."""
    return Markup(segno.make(text, error="m").svg_inline(omitsize=True, border=3, light="#fff"))


@bp.post("/circles/<circle_id>/link")
def replace_circle_link(circle_id: str) -> ResponseReturnValue:
    ask_to_replace(open_circle(circle_id))
    return redirect(url_for("circles.show", circle_id=circle_id), 303)


@bp.get("/circles/<circle_id>/read-only")
def read_link(circle_id: str) -> str:
    return render_template("circles/read_only.html", link=settled(_read_link_of(circle_id)))


@bp.post("/circles/<circle_id>/read-only")
def replace_read_link(circle_id: str) -> ResponseReturnValue:
    ask_to_replace(_read_link_of(circle_id))
    return redirect(here(), 303)


def _read_link_of(circle_id: str) -> Link:
    open_circle(circle_id)
    with database().writing() as session:
        return link_for(session, circle_id, Role.READ)
