"""Where a phone's games live, and the reminder to keep a copy of them somewhere else."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from flask import Response, abort, jsonify, make_response, render_template, request, send_file, url_for
from sqlmodel import Session, col, func, select

from companion.store.circles.circles import circle_name
from companion.store.database.connections import Outage
from companion.store.database.ids import short_hash
from companion.store.database.tables import CircleRow, GameRow, TieRow, now
from companion.store.records.recent import recent_names
from companion.web.phone.blueprint import bp
from companion.web.shared import keyring
from companion.web.shared.access import open_circle
from companion.web.shared.context import database, settings
from companion.web.shared.cookies import read_cookie, write_cookie
from companion.web.shared.errors import failure
from companion.web.shared.languages import _
from companion.web.transfer.files import export_file

#: A copy is offered once this many games have none, or one has had none for so long. "Not now" lasts as long.
_GAMES_WORTH_A_COPY = 3
_PATIENCE = timedelta(days=5)
#: The pages that are drawn again when a sync changes what they show. A page for entering something never is.
#: Home is left to `static/phone/home.js`.
_REDRAWN = {
    "circles.show",
    "circles.delete",
    "phone.tie",
    "records.deleted_games",
    "records.games",
    "records.player_stats",
    "records.players",
    "records.result",
    "records.stats",
    "tournaments.show_season",
    "sheet.changes",
    "tournaments.index",
    "transfer.start",
}


@bp.get("/phone")
def show() -> str:
    """Say where the games are kept, and offer a copy of each circle."""
    with database().reading() as session:
        circles = circle_labels(session)
    return render_template("phone/where.html", circles=circles, backup=_backup())


def circle_labels(session: Session) -> dict[str, str]:
    """A label for each of the phone's circles, by id: the circle's name, or else its latest players."""
    held = (link.circle_id for link in keyring.circles())
    return {each: circle_name(session, each) or ", ".join(recent_names(session, each)[:3]) for each in held}


def needs_server(game_id: str | None = None, **_others: str) -> str:
    """Explain that a link for another phone needs a server. This stands in for every page that would show one."""
    return render_template("phone/needs_server.html", game_id=game_id)


def _backup() -> Path | None:
    return max((settings().data_dir / "backups").glob("*.db"), default=None)


@bp.get("/phone/backup.db")
def backup() -> Response:
    """Send the copy of the database that was made before the last migration."""
    return send_file(_backup() or abort(404), "application/vnd.sqlite3", as_attachment=True)


@bp.get("/phone/not-saved")
def not_saved() -> Response:
    """Say that nothing was saved. The engine sends this in place of an answer whose changes could not be stored."""
    if "full" in request.args:
        code, message = Outage.DISK_FULL, _("Not saved: this phone’s storage is full. Free some room.")
    else:
        code, message = Outage.DATABASE_UNAVAILABLE, _("Not saved: the browser refuses to store anything just now.")
    if request.headers.get("X-For-Api") == "true":
        return make_response(jsonify(error={"code": code.value, "message": message, "field": None}), 503)
    return (
        failure(503, code.value, message)
        if "HX-Request" in request.headers
        else Response(message, 503, mimetype="text/plain")
    )


def _when(name: str) -> datetime:
    """The time in the cookie of this name, or 1970 if there is no such cookie."""
    return datetime.fromtimestamp(float(read_cookie(name) or 0), UTC)


def export(circle_id: str) -> Response:
    """Export a circle, with the address at which to record the copy in the header `X-Copied`.

    `static/phone/visits.js` posts to that address once the file has left the app.
    """
    response = export_file(circle_id)
    response.headers["X-Copied"] = url_for("phone.copied", circle_id=circle_id)
    return response


@bp.post("/phone/<circle_id>/copied")
def copied(circle_id: str) -> str:
    """Record that a copy of the circle has left the phone, which ends the reminder."""
    write_cookie(f"copied_{open_circle(circle_id).circle_id}", str(now().timestamp()))
    return ""


@bp.post("/phone/<circle_id>/put-off")
def put_off(circle_id: str) -> str:
    """Silence the reminder to copy the circle for a few days."""
    write_cookie(f"put_off_{open_circle(circle_id).circle_id}", str(now().timestamp()))
    return ""


def is_tied(circle_id: str | None = None) -> bool:
    """Whether this circle is tied to a server or, with no id, whether any circle is."""
    with database().reading() as session:
        tied = session.exec(select(TieRow.circle_id)).all()
    return circle_id in tied if circle_id else bool(tied)


def sync_stamp() -> str:
    """A value that changes whenever a tied circle or its tie changes, so a page can tell that it is out of date."""
    with database().reading() as session:
        tied = session.exec(select(TieRow, CircleRow.stamp).join(CircleRow).order_by(TieRow.circle_id)).all()
    return short_hash(repr([(stamp, tie.address, tie.known, tie.trouble, tie.why) for tie, stamp in tied]))


def sync_marks() -> dict[str, str]:
    """The attributes that tell `static/phone/sync.js` to sync, and whether to draw this page again afterwards."""
    if not is_tied():
        return {}
    is_redrawn = request.method == "GET" and request.endpoint in _REDRAWN
    return {"data-tied": "", **({"data-sync-stamp": sync_stamp()} if is_redrawn else {})}


def copies_due() -> list[tuple[str, int]]:
    """The circles that it is time to copy, each with the number of its games that have changed since the last copy."""
    due = []
    with database().reading() as session:
        syncing = select(TieRow.circle_id).where(
            col(TieRow.known).is_not(None), col(TieRow.trouble).is_(None), col(TieRow.former_link).is_(None)
        )
        on_a_server = session.exec(syncing).all()
        for circle_id in (link.circle_id for link in keyring.circles() if link.circle_id not in on_a_server):
            games, oldest = session.exec(
                select(func.count(), func.min(GameRow.updated_at)).where(
                    GameRow.circle_id == circle_id,
                    col(GameRow.deleted_at).is_(None),
                    GameRow.updated_at > _when(f"copied_{circle_id}"),
                    # A game that came from a phone whose clock is ahead would be newer than every copy.
                    GameRow.updated_at <= now(),
                )
            ).one()
            is_time = games >= _GAMES_WORTH_A_COPY or (games and now() - oldest > _PATIENCE)
            if is_time and now() - _when(f"put_off_{circle_id}") > _PATIENCE:
                due.append((circle_id, games))
    return due
