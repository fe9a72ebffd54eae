"""A circle's own page: its link, and the way to its records and its data."""

from flask import Blueprint, render_template

from companion.store.recent import recent_names
from companion.web.access import open_circle
from companion.web.context import database

blueprint = Blueprint("circle", __name__)


@blueprint.get("/circles/<circle_id>")
def show(circle_id: str) -> str:
    link = open_circle(circle_id)
    with database().reading() as session:
        return render_template("circle.html", link=link, names=recent_names(session, circle_id))
