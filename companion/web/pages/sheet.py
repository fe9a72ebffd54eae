"""The sheet, as a page and as the parts that a poll brings up to date."""

from itertools import groupby

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from companion.web.access import game_access, load
from companion.web.sheets import sheet_page, sheet_parts
from companion.web.table import Table
from companion.web.wording.changes import name_changes
from companion.web.wording.formats import day

blueprint = Blueprint("sheet", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> str:
    return sheet_page(Table.open(game_id))


@blueprint.get("/large")
def large(game_id: str) -> str:
    return sheet_page(Table.open(game_id), large=True)


@blueprint.get("/live")
def live(game_id: str) -> ResponseReturnValue:
    access = game_access(game_id)
    if access.stamp == request.args.get("stamp"):
        return Response(status=204)
    return sheet_parts(Table(load(access), access.role), large="large" in request.args)


@blueprint.get("/menu")
def menu(game_id: str) -> str:
    return render_template("game/menu.html", table=Table.open(game_id))


@blueprint.get("/changes")
def changes(game_id: str) -> str:
    table = Table.open(game_id)
    lines = list(zip(table.saved.times, name_changes(table.saved), strict=True))
    days = groupby(reversed(lines), key=lambda line: day(line[0]))
    return render_template("game/changes.html", table=table, days=days)
