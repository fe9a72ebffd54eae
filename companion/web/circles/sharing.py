"""Showing a link as a QR code, and replacing one. A phone sees no link stronger than its own."""

from functools import lru_cache

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.store.circles.links import Link, Role, link_for
from companion.web.circles.replacing import ask_to_replace, settled
from companion.web.shared.access import open_circle
from companion.web.shared.addresses import here, link_path, public_url
from companion.web.shared.context import database
from companion.web.sheet.table import Table


def link_url(link: Link) -> str:
    return public_url(link_path(link))


@lru_cache(maxsize=64)
def qr_code(text: str) -> Markup:
    """Kept, since a hall screen shows the same one again after every result."""
    import segno

    return Markup(segno.make(text, error="m").svg_inline(omitsize=True, border=3, light="#fff"))


def game_link(game_id: str, role: str) -> str:
    table = Table.open(game_id, Role(role))
    link = _link_of(table, role)
    return render_template(
        "sheet/menu/share.html", table=table, link=settled(link) if table.role is Role.CIRCLE else link
    )


def replace_game_link(game_id: str, role: str) -> ResponseReturnValue:
    ask_to_replace(_link_of(Table.open(game_id, Role.CIRCLE), role))
    return redirect(here(), 303)


def replace_circle_link(circle_id: str) -> ResponseReturnValue:
    ask_to_replace(open_circle(circle_id))
    return redirect(url_for("circle.show", circle_id=circle_id), 303)


def read_link(circle_id: str) -> str:
    return render_template("circles/read_only.html", link=settled(_read_link_of(circle_id)))


def replace_read_link(circle_id: str) -> ResponseReturnValue:
    ask_to_replace(_read_link_of(circle_id))
    return redirect(here(), 303)


def _read_link_of(circle_id: str) -> Link:
    open_circle(circle_id)
    with database().writing() as session:
        return link_for(session, circle_id, Role.READ)


def _link_of(table: Table, role: str) -> Link:
    with database().writing() as session:
        return link_for(session, table.saved.circle_id, Role(role), table.saved.series_id)
