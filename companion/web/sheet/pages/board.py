"""The pages that only show a game: its sheet, the poll that keeps the sheet fresh, its menu and its history."""

from itertools import groupby

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from companion.store.circles.links import Role
from companion.web.shared.access import game_access, load
from companion.web.shared.assets import assets
from companion.web.shared.context import htmx
from companion.web.shared.wording.formats import day
from companion.web.sheet.blueprint import bp
from companion.web.sheet.change_words import name_changes
from companion.web.sheet.drawing import sheet_page, sheet_parts
from companion.web.sheet.table import CardTable


@bp.get("/games/<game_id>")
def show(game_id: str) -> str:
    """The score sheet."""
    return sheet_page(CardTable.open(game_id, Role.READ))


@bp.get("/games/<game_id>/large")
def large(game_id: str) -> str:
    """The scores alone in large type, for a tablet in the middle of the table."""
    return sheet_page(CardTable.open(game_id, Role.READ), large=True)


@bp.get("/games/<game_id>/live")
def live(game_id: str) -> ResponseReturnValue:
    """The sheet's poll. Answer 204 if the phone's stamp is current, or else with the parts to swap in."""
    access = game_access(game_id, Role.READ)
    if htmx.trigger and request.args.get("scripts") != assets()["app.js"].digest:
        # The page runs other scripts than these parts are made for. Its draft and its outbox outlast the reload.
        return Response(headers={"HX-Refresh": "true"})
    if access.stamp == request.args.get("stamp"):
        return Response(status=204)
    return sheet_parts(CardTable(load(access), access.role), large="large" in request.args)


@bp.get("/games/<game_id>/menu")
def menu(game_id: str) -> str:
    """The game's menu."""
    return render_template("sheet/menu/menu.html", table=CardTable.open(game_id, Role.READ))


@bp.get("/games/<game_id>/share")
def sharing(game_id: str) -> str:
    """The part of the menu that lists the ways to show the game to others."""
    return render_template("sheet/menu/sharing.html", table=CardTable.open(game_id, Role.READ))


@bp.get("/games/<game_id>/more")
def more(game_id: str) -> str:
    """The part of the menu that is about the game as a whole: its changes, its end and its deletion."""
    return render_template("sheet/menu/more.html", table=CardTable.open(game_id, Role.READ))


@bp.get("/games/<game_id>/changes")
def changes(game_id: str) -> str:
    """The history of every change to the game, newest first and grouped by day."""
    table = CardTable.open(game_id, Role.READ)
    saved = table.saved
    # What was typed in from paper has the game's day, and no time.
    times = [None if saved.from_paper and at == saved.times[0] else at for at in saved.times]
    lines = list(zip(times, name_changes(saved), strict=True))
    days = groupby(reversed(lines), key=lambda line: day(line[0] or saved.started_at))
    return render_template("sheet/menu/changes.html", table=table, days=days)
