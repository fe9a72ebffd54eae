"""Draws a link as a QR code, and shows or replaces a circle's links. A phone sees no link stronger than its own."""

from functools import lru_cache

import segno
from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.store.circles.links import Link, Role, link_for
from companion.web.circles.blueprint import bp
from companion.web.circles.replacing import ask_to_replace, finish_replacing
from companion.web.shared.access import open_circle
from companion.web.shared.addresses import here, link_path, public_url
from companion.web.shared.context import database


def link_url(link: Link) -> str:
    """Return the full address that another phone opens, with the link's key in it."""
    return public_url(link_path(link))


@lru_cache(maxsize=64)
def qr_code(text: str) -> Markup:
    """Draw a QR code as inline SVG. It is cached, since a hall screen shows the same code after every result."""
    return Markup(segno.make(text, error="m").svg_inline(omitsize=True, border=3, light="#fff"))


@bp.post("/circles/<circle_id>/link")
def replace_circle_link(circle_id: str) -> ResponseReturnValue:
    """Start replacing the circle's link. The circle's page, which follows, finishes the replacement."""
    ask_to_replace(open_circle(circle_id))
    return redirect(url_for("circles.show", circle_id=circle_id), 303)


@bp.get("/circles/<circle_id>/read-only")
def read_link(circle_id: str) -> str:
    """The page that shows the circle's read-only link."""
    return render_template("circles/read_only.html", link=finish_replacing(_read_link_of(circle_id)))


@bp.post("/circles/<circle_id>/read-only")
def replace_read_link(circle_id: str) -> ResponseReturnValue:
    """Start replacing the read-only link. The link's page, which follows, finishes the replacement."""
    ask_to_replace(_read_link_of(circle_id))
    return redirect(here(), 303)


def _read_link_of(circle_id: str) -> Link:
    """Check that this phone runs the circle, and return its read-only link, which is made on first use."""
    open_circle(circle_id)
    with database().writing() as session:
        return link_for(session, circle_id, Role.READ)
