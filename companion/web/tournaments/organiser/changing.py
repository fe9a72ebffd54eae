"""What the organiser's forms share: a change that bears being sent twice, and a refusal that keeps the form."""

from collections.abc import Callable

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.problems import Impossible
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import Intent, change_tournament
from companion.web.shared.context import database
from companion.web.shared.errors import status_of
from companion.web.shared.repeats import form_fields, made_id
from companion.web.shared.wording.problems import explain
from companion.web.tournaments.access import to_run


def address(saved: SavedTournament, page: str = "") -> str:
    return url_for("tournaments.show", circle_id=saved.circle_id, tournament_id=saved.id) + page


def request_token() -> str:
    """A form that is changed and sent again, after Back, is another request."""
    return made_id(request.path, form_fields())


def apply(saved: SavedTournament, intent: Intent, *, as_drawn: bool = False) -> None:
    """`as_drawn` is for a change that would mean something else after another phone's."""
    version = request.form.get("version", 0, type=int) if as_drawn else None
    change_tournament(database(), saved, intent, token=request_token(), version=version)


def apply_or_show(
    saved: SavedTournament,
    intent: Intent,
    then: str,
    page: Callable[[str, str], str],
    *,
    as_drawn: bool = False,
    done: Callable[[SavedTournament], None] | None = None,
) -> ResponseReturnValue:
    """`page` draws the form again, given the refusal and the field that it is about. `done` gets what was saved."""
    try:
        apply(saved, intent, as_drawn=as_drawn)
    except Impossible as problem:
        return page(explain(problem), problem.field), status_of(problem)
    if done:
        done(to_run(saved.circle_id, saved.id))
    return redirect(address(saved, then), 303)


def sent_index(name: str) -> int:
    """An entrant, as the form names it. Anything unreadable is nobody, which the rules refuse."""
    return request.form.get(name, -1, type=int)
