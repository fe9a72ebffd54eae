"""Tournaments and seasons: the organiser's pages, what a table or a follower sees, and the API routes."""

from flask.blueprints import BlueprintSetupState

from companion.web.tournaments import api, paper, problem_words, seasons, table, words
from companion.web.tournaments.blueprint import bp
from companion.web.tournaments.following import hall, phone, tree
from companion.web.tournaments.organiser import (
    copies,
    corrections,
    deleting,
    entrants,
    results,
    running,
    setting_up,
    sharing,
)

#: Importing a module of views declares its routes on the blueprint.
__all__ = [
    "api",
    "bp",
    "copies",
    "corrections",
    "deleting",
    "entrants",
    "hall",
    "paper",
    "phone",
    "problem_words",
    "results",
    "running",
    "seasons",
    "setting_up",
    "sharing",
    "table",
    "tree",
    "words",
]

bp.add_app_template_global(tree.branches)
bp.add_app_template_global(tree.has_tree)
bp.add_app_template_global(words.tournament_stage)


@bp.record_once
def _lend_words_to_templates(state: BlueprintSetupState) -> None:
    """Give templates the whole `words` module, as `tournament_words`."""
    state.app.jinja_env.globals["tournament_words"] = words
