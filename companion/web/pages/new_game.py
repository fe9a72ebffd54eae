"""Starting a game. A phone's first game makes its circle."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.game import MOST_PLAYERS, AnyGame
from companion.rules.games import GAMES
from companion.rules.house import HouseRules
from companion.rules.play import check_table
from companion.rules.problems import Impossible
from companion.store.circles import Link, create_circle
from companion.store.games import start_game
from companion.store.recent import last_summary, recent_names
from companion.web import keyring
from companion.web.context import database
from companion.web.forms import house
from companion.web.forms.typed import FormProblem, Typed, whole_number
from companion.web.rates import NEW_CIRCLES
from companion.web.wording.problems import explain

blueprint = Blueprint("new_game", __name__)


@blueprint.route("/new/<name>", methods=["GET", "POST"])
def start(name: str) -> ResponseReturnValue:
    game, circles = GAMES.get(name) or abort(404), keyring.circles()
    circle = next((each for each in circles if each.circle_id == request.args.get("circle")), None)
    circle = circle or next(iter(circles), None)
    rules, players = _last_used(game, circle)
    if request.method != "POST":
        return _form(game, circle, house.fill_rules(rules, players))
    try:
        sides = _sides(request.form)
        check_table(game, [len(side) for side in sides])
        rules = house.read_rules(request.form, rules, sum(map(len, sides)))
        if circle is None:
            NEW_CIRCLES.spend()
        with database().writing() as session:
            link = circle or create_circle(session)
            saved = start_game(session, link.circle_id, game, sides, rules)
    except Impossible as problem:
        return _form(game, circle, request.form, problem=explain(problem), field=problem.field), 422
    keyring.keep(link)
    return redirect(url_for("sheet.show", game_id=saved.id), 303)


def _last_used(game: AnyGame, circle: Link | None) -> tuple[HouseRules, int | None]:
    with database().reading() as session:
        last = last_summary(session, circle.circle_id, game.name) if circle else None
    if last is None:
        return game.rules(), None
    return game.rules.read(last["rules"]), sum(len(side["players"]) for side in last["sides"])


def _sides(typed: Typed) -> list[Sequence[str]]:
    """Names come in order of play, so partners are every second or third."""
    names = [name for name in typed.getlist("name") if name.strip()]
    teams = whole_number(typed.get("teams"), "teams")
    if not teams:
        return [[name] for name in names]
    if len(names) % teams or len(names) <= teams:
        raise Impossible(FormProblem.TEAMS_DO_NOT_FIT, "teams", count=len(names))
    return [names[first::teams] for first in range(teams)]


def _form(game: AnyGame, circle: Link | None, typed: Typed, **refused: Any) -> str:
    with database().reading() as session:
        known = {each.circle_id: recent_names(session, each.circle_id) for each in keyring.circles()}
    return render_template(
        "new_game.html", game=game, circle=circle, known=known, typed=typed, seats=MOST_PLAYERS, **refused
    )
