"""A game that went on differently in two places: its versions side by side, and choosing the one that counts."""

from dataclasses import dataclass
from datetime import datetime

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Impossible
from companion.store.circles import Role
from companion.store.copies.choosing import choose_version, discard_others
from companion.store.copies.versions import others_mark
from companion.store.saved import SavedGame
from companion.store.stored import saved_versions, stored_games
from companion.web.context import database
from companion.web.languages import _
from companion.web.sheet.change_words import name_changes
from companion.web.sheet.table import Table
from companion.web.wording.names import side_names
from companion.web.wording.problems import explain


@dataclass(frozen=True)
class Shown:
    saved: SavedGame
    totals: list[tuple[str, int]]
    #: What was done in it after the versions parted.
    steps: list[tuple[tuple[str, str], datetime]]


def versions(game_id: str) -> ResponseReturnValue:
    needed = Role.READ if request.method != "POST" else Role.CIRCLE if "discard" in request.form else Role.SCORE
    table, problem = Table.open(game_id, needed), None
    if request.method == "POST":
        try:
            flash(_settle(table.saved))
        except Impossible as refusal:
            problem = explain(refusal)
        else:
            return redirect(table.url, 303)
    with database().reading() as session:
        stored = stored_games(session, [game_id])[0].versions
        every = saved_versions(session, game_id)
    if len(every) == 1:
        return redirect(table.url, 303)
    shared = sum(len(set(ids)) == 1 for ids in zip(*(saved.change_ids for saved in every), strict=False))
    shown = [_shown(saved, shared) for saved in every]
    page = render_template(
        "transfer/versions.html",
        table=table,
        shown=shown,
        unlisted=max(len(stored) - len(shown), 0),
        mark=others_mark(stored),
        problem=problem,
    )
    return page, 409 if problem else 200


def _settle(game: SavedGame) -> str:
    """Do what the form asks, and say what was done."""
    if "discard" in request.form:
        discard_others(database(), game.circle_id, game.id, request.form["discard"])
        return _("The other versions have been discarded.")
    choose_version(database(), game.circle_id, game.id, request.form.get("chosen", ""), request.form.getlist("seen"))
    return _("This version counts. The other is kept, in the menu.")


def _shown(saved: SavedGame, shared: int) -> Shown:
    totals = [(name, saved.sheet.totals[side]) for side, name in side_names(saved).items()]
    return Shown(saved, totals, list(zip(name_changes(saved), saved.times, strict=True))[shared:])
