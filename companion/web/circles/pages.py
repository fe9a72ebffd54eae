"""A circle's own page, and the form on it that names the circle."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.problems import Impossible
from companion.store.circles.circles import name_circle
from companion.store.circles.links import Link
from companion.web.circles.blueprint import bp
from companion.web.circles.names import held_circles
from companion.web.circles.replacing import finish_replacing
from companion.web.shared.access import open_circle
from companion.web.shared.context import database
from companion.web.shared.wording.problems import explain


@bp.get("/circles/<circle_id>")
def show(circle_id: str) -> str:
    """The circle's page, with its name, its link, and the way to its records and its data."""
    return _page(finish_replacing(open_circle(circle_id)))


@bp.post("/circles/<circle_id>/name")
def rename(circle_id: str) -> ResponseReturnValue:
    """Give the circle the posted name."""
    link = open_circle(circle_id)
    try:
        with database().writing() as session:
            name_circle(session, circle_id, request.form.get("name", ""))
    except Impossible as problem:
        return _page(link, explain(problem)), 422
    return redirect(url_for("circles.show", circle_id=circle_id), 303)


def _page(link: Link, problem: str | None = None) -> str:
    with database().reading() as session:
        circle = held_circles(session).get(link.circle_id) or abort(404)
    return render_template("circles/circle.html", link=link, circle=circle, problem=problem)
