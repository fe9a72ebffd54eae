"""Makes the changes of the organiser's forms, so that a repeat adds nothing and a refusal keeps the form."""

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
    """Return the address of the organiser's main page, with `page` added to its end."""
    return url_for("tournaments.show", circle_id=saved.circle_id, tournament_id=saved.id) + page


def request_token() -> str:
    """Derive a token from the path and the posted fields. A form that is edited after Back is another request."""
    return made_id(request.path, form_fields())


def apply(saved: SavedTournament, intent: Intent, *, as_drawn: bool = False) -> None:
    """Make a change to a tournament, once however often the form is sent.

    `as_drawn` refuses the change if the tournament has changed since the form was drawn. It is for a change that would
    mean something else after another phone's.
    """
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
    """Make a change and redirect to the organiser's page `then`, or show the form again if it is refused.

    `page` draws the form, given the refusal and the field that it is about. `done` is called with the tournament as it
    was saved.
    """
    try:
        apply(saved, intent, as_drawn=as_drawn)
    except Impossible as problem:
        return page(explain(problem), problem.field), status_of(problem)
    if done:
        done(to_run(saved.circle_id, saved.id))
    return redirect(address(saved, then), 303)


def sent_index(name: str) -> int:
    """Read a posted index, such as an entrant's. Anything unreadable becomes -1, which the rules refuse."""
    return request.form.get(name, -1, type=int)
