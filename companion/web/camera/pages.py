"""The camera's addresses. A GET gives the empty screen, and a POST the part of it that `answer.py` draws."""

from urllib.parse import parse_qsl

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.store.circles.links import Role
from companion.web.camera.answer import answer
from companion.web.camera.blueprint import bp
from companion.web.camera.zone import zone_place, zone_title
from companion.web.referee.address import read
from companion.web.referee.contract import referees
from companion.web.shared.access import open_game, opened_from
from companion.web.shared.games.entered import Entered
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _
from companion.web.shared.sizes import MOST_FIELDS
from companion.web.sheet.preview import round_form


@bp.route("/games/<game_id>/camera", methods=["GET", "POST"])
def for_round(game_id: str) -> str:
    """The camera for the hand or pile that is open in a round's form. `entered` has that form's fields."""
    sheet = open_game(game_id, Role.SCORE)[0].sheet
    if request.method != "POST":
        return render_template("camera/screen.html", title=_("Camera"))
    entered = Entered(parse_qsl(request.form.get("entered", ""))[:MOST_FIELDS])
    # A correction may be of a round whose players have gone out since, so every side is taken to be playing.
    place = round_form(sheet, entered, sheet.side_ids).open_place()
    return answer(place or abort(400), deck_for(sheet.rules))


@bp.route("/referee/camera", methods=["GET", "POST"])
def for_referee() -> ResponseReturnValue:
    """The camera for the active zone of the dispute in the query."""
    saved = opened_from()
    game = saved.sheet.game.name if saved else request.args.get("game", "")
    if game not in referees():
        return redirect(url_for("referee.start"))
    dispute, _problems = read(game, request.args, saved.sheet.rules if saved else None)
    if request.method != "POST":
        return render_template("camera/screen.html", title=zone_title(dispute))
    return answer(zone_place(dispute), deck_for(dispute.rules))
