"""Showing a link as a QR code, and replacing one. A phone sees no link stronger than its own."""

import segno
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.store.circles import Link, Role, link_for, replace_link
from companion.web import keyring
from companion.web.access import open_circle
from companion.web.addresses import link_path, public_url
from companion.web.context import database
from companion.web.languages import _
from companion.web.table import Table

blueprint = Blueprint("sharing", __name__)


@blueprint.app_template_global()
def link_url(link: Link) -> str:
    return public_url(link_path(link))


@blueprint.app_template_global()
def qr_code(text: str) -> Markup:
    return Markup(segno.make(text, error="m").svg_inline(omitsize=True, border=3, light="#fff"))


@blueprint.get("/games/<game_id>/share/<any(score, watch):role>")
def game_link(game_id: str, role: str) -> str:
    table = Table.open(game_id, Role(role))
    with database().writing() as session:
        link = link_for(session, table.saved.circle_id, Role(role), table.saved.series_id)
    return render_template("game/share.html", table=table, link=link)


@blueprint.post("/games/<game_id>/share/<any(score, watch):role>")
def replace_game_link(game_id: str, role: str) -> ResponseReturnValue:
    saved = Table.open(game_id, Role.CIRCLE).saved
    _replace(saved.circle_id, Role(role), saved.series_id)
    return redirect(request.path, 303)


@blueprint.post("/circles/<circle_id>/link")
def replace_circle_link(circle_id: str) -> ResponseReturnValue:
    keyring.keep(_replace(open_circle(circle_id).circle_id, Role.CIRCLE))
    return redirect(url_for("circle.show", circle_id=circle_id), 303)


def _replace(circle_id: str, role: Role, series_id: str = "") -> Link:
    with database().writing() as session:
        link = replace_link(session, circle_id, role, series_id)
    flash(_("The link is replaced. Phones that used the old one need this one."))
    return link
