"""The pages that delete a circle, and bring it back."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.store.circles import circle_name
from companion.store.contents import contents
from companion.store.deleted_circles import DeletedCircle, delete_circle, restore_circle
from companion.web import keyring
from companion.web.access import open_circle
from companion.web.context import database
from companion.web.languages import _


def delete(circle_id: str) -> ResponseReturnValue:
    """Ask whether to delete the circle, and then do it. Sent again, the form leads to the same page."""
    if not _deleted(circle_id):
        open_circle(circle_id)
        if not request.form.get("sure"):
            return _question(circle_id)
        with database().writing() as session:
            delete_circle(session, circle_id)
    return redirect(url_for("deleting.restore", circle_id=circle_id), 303)


def restore(circle_id: str) -> ResponseReturnValue:
    """Show a deleted circle with the way to bring it back. One that is back already leads to its own page."""
    deleted = _deleted(circle_id)
    if deleted is None:
        open_circle(circle_id)
    elif request.method == "POST":
        with database().writing() as session:
            restore_circle(session, deleted)
        flash(_("The circle is back, and its links work again."))
    else:
        with database().reading() as session:
            held = contents(session, circle_id)
        return render_template("circles/deleted.html", deleted=deleted, contents=held)
    return redirect(url_for("circle.show", circle_id=circle_id), 303)


def _deleted(circle_id: str) -> DeletedCircle | None:
    return next((each for each in keyring.deleted() if each.link.circle_id == circle_id), None)


def _question(circle_id: str) -> tuple[str, int]:
    problem = _("Tick the box if you want everything deleted.") if request.method == "POST" else None
    with database().reading() as session:
        name, held = circle_name(session, circle_id), contents(session, circle_id)
    page = render_template("circles/delete.html", circle_id=circle_id, name=name, contents=held, problem=problem)
    return page, 422 if problem else 200
