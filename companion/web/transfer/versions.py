"""The page for a game that went on differently in two places, where the version that counts is chosen."""

from dataclasses import dataclass
from datetime import datetime

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.actions.whole_game import choose_version
from companion.rules.problems import Impossible
from companion.store.circles.links import Role
from companion.store.games.bulk_reading import saved_versions
from companion.store.games.loading import SavedGame
from companion.store.problems import Forbidden
from companion.web.shared.context import database
from companion.web.shared.languages import _
from companion.web.shared.way_back import came_from
from companion.web.shared.wording.names import side_names
from companion.web.shared.wording.problems import explain
from companion.web.sheet.change_words import name_changes
from companion.web.sheet.table import CardTable
from companion.web.transfer.blueprint import bp


@dataclass(frozen=True)
class ShownVersion:
    """One version of a game, as the page shows it."""

    saved: SavedGame
    totals: list[tuple[str, int]]
    #: The heading, details and time of each change that was made after the versions parted.
    steps: list[tuple[tuple[str, str], datetime]]


@bp.route("/games/<game_id>/versions", methods=["GET", "POST"])
def versions(game_id: str) -> ResponseReturnValue:
    """The page that shows a game's versions side by side, and makes the chosen one count on POST."""
    table, problem = CardTable.open(game_id, Role.SCORE if request.method == "POST" else Role.READ), None
    if request.method == "POST":
        if not table.may_manage:
            raise Forbidden(is_closed=False)
        chosen, seen = request.form.get("chosen", ""), request.form.getlist("seen")
        try:
            choose_version(database(), table.saved.circle_id, game_id, chosen, seen)
        except Impossible as refusal:
            problem = explain(refusal)
        else:
            flash(_("This version counts. The other is kept, in the menu."))
            return redirect(came_from() or table.url, 303)
    with database().reading() as session:
        every = saved_versions(session, game_id)
    if len(every) == 1:
        return redirect(table.url, 303)
    shared = sum(len(set(ids)) == 1 for ids in zip(*(saved.change_ids for saved in every), strict=False))
    shown = [_shown(saved, shared) for saved in every]
    return render_template("transfer/versions.html", table=table, shown=shown, problem=problem), 409 if problem else 200


def _shown(saved: SavedGame, shared: int) -> ShownVersion:
    """Describe a version. `shared` is the number of changes that all the versions have in common."""
    totals = [(name, saved.sheet.totals[side]) for side, name in side_names(saved).items()]
    return ShownVersion(saved, totals, list(zip(name_changes(saved), saved.times, strict=True))[shared:])
