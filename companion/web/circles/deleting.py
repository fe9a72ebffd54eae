"""The pages that delete a circle and bring it back."""

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.actions.deleted_circles import DeletedCircle, delete_circle, restore_circle
from companion.actions.upgrading import settle_namesakes
from companion.store.circles.circles import circle_name
from companion.store.circles.locking import circle_stamp
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import GameRow, TournamentRow
from companion.store.records.contents import contents
from companion.web.circles.blueprint import bp
from companion.web.shared import keyring
from companion.web.shared.access import open_circle
from companion.web.shared.context import database, in_the_phone
from companion.web.shared.errors import deleted_answer
from companion.web.shared.languages import _


@bp.route("/circles/<circle_id>/data/delete", methods=["GET", "POST"])
def delete(circle_id: str) -> ResponseReturnValue:
    """The page that asks whether to delete the circle, and deletes it on POST.

    The form carries the circle's stamp, so a circle that was used after the page was opened is asked about again.
    Sending the form twice leads to the same page both times.
    """
    if not _find_deleted(circle_id):
        open_circle(circle_id)
        if request.method != "POST":
            return _confirmation_page(circle_id)
        if not request.form.get("sure"):
            return _confirmation_page(circle_id, _("Tick the box if you want everything deleted.")), 422
        with database().writing() as session:
            stamp = circle_stamp(session, circle_id)
            if is_unchanged := request.form.get("stamp", stamp) == stamp:
                delete_circle(session, circle_id)
        if not is_unchanged:
            changed = _("The circle has been used since this page was opened. Tick the box again to delete it.")
            return _confirmation_page(circle_id, changed), 409
    return redirect(url_for("circles.restore", circle_id=circle_id), 303)


@bp.route("/circles/<circle_id>/restore", methods=["GET", "POST"])
def restore(circle_id: str) -> ResponseReturnValue:
    """The page of a deleted circle, which brings it back on POST. A circle that is back leads to its own page."""
    deleted = _find_deleted(circle_id)
    if deleted is None:
        open_circle(circle_id)
    elif request.method == "POST":
        with database().writing() as session:
            restore_circle(session, deleted)
        settle_namesakes(database())
        flash(
            _("The circle is back on this phone. It is not syncing with any other.")
            if in_the_phone()
            else _("The circle is back, and its links work again.")
        )
    else:
        return _deleted_page(deleted)
    return redirect(url_for("circles.show", circle_id=circle_id), 303)


def deleted_circle_answer() -> Response | None:
    """Return a 404 that explains itself, if the request is about a deleted circle that this phone can restore."""
    deleted = keyring.deleted() and _find_deleted(_circle_asked_about())
    if not deleted:
        return None
    line = _("This circle has been deleted. You can bring it back from Home.")
    return deleted_answer(line, lambda: _deleted_page(deleted))


def _circle_asked_about() -> str:
    """Return the id of the circle in the address, or of the circle that holds the address's game or tournament."""
    asked = {name: value for name, value in (request.view_args or {}).items() if WELL_FORMED.fullmatch(str(value))}
    with database().reading() as session:
        game = session.get(GameRow, asked.get("game_id", ""))
        row = game or session.get(TournamentRow, asked.get("tournament_id", ""))
    return row.circle_id if row else str(asked.get("circle_id", ""))


def _find_deleted(circle_id: str) -> DeletedCircle | None:
    """Return the deleted circle with this id, if this phone holds its key."""
    return next((each for each in keyring.deleted() if each.link.circle_id == circle_id), None)


def _confirmation_page(circle_id: str, problem: str | None = None) -> str:
    with database().reading() as session:
        stamp = circle_stamp(session, circle_id)
        name, held = circle_name(session, circle_id), contents(session, circle_id)
    return render_template(
        "circles/delete.html", circle_id=circle_id, stamp=stamp, name=name, contents=held, problem=problem
    )


def _deleted_page(deleted: DeletedCircle) -> str:
    with database().reading() as session:
        held = contents(session, deleted.link.circle_id)
    return render_template("circles/deleted.html", deleted=deleted, contents=held)
