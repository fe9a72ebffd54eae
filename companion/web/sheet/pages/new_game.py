"""The page that starts a game. A phone's first game also creates its circle."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.sheet.game import AnyGame
from companion.rules.sheet.play import check_table
from companion.rules.visible import is_printable
from companion.store.circles.links import Link
from companion.store.games.kinds import GameKind, kinds_in, last_summary
from companion.store.games.summary import Summary
from companion.store.games.writing import start_game
from companion.web.circles.names import held_circles
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.games.parts import parts_of
from companion.web.shared.rates import NEW_CIRCLES
from companion.web.shared.repeats import form_fields, made_id, own_circle
from companion.web.shared.wording.problems import explain
from companion.web.sheet.blueprint import bp
from companion.web.sheet.forms.new_game import NewGameForm

#: How many earlier titles a sheet for any game offers as buttons.
_MOST_TITLES = 8


@bp.route("/new/<name>", methods=["GET", "POST"])
def new_game(name: str) -> ResponseReturnValue:
    """The form that starts a game, in the circle that `?circle=` names or else in the one opened last."""
    game, circles = GAMES.get(name) or abort(404), keyring.circles()
    circle = next((each for each in circles if each.circle_id == request.args.get("circle")), None)
    circle = circle or next(iter(circles), None)
    form = _form(game, _last_game(game, circle))
    if form.rearrange():
        return _page(game, circle, form)
    if not form.validate_on_submit():  # type: ignore[no-untyped-call]
        return _page(game, circle, form), 422 if form.errors else 200
    try:
        sides = form.table()
        check_table(game, [len(side) for side in sides])
        rules = form.rules(sum(map(len, sides)))
        if circle is None:
            NEW_CIRCLES.spend()
        with database().writing() as session:
            link = circle or own_circle(session)
            saved = start_game(
                session,
                link.circle_id,
                game,
                sides,
                rules,
                teams=form.named_teams(),
                best_of=form.best_of.number,
                game_id=made_id(name, form_fields()),
            )
    except Impossible as problem:
        form.refuse(problem.field, explain(problem))
        return _page(game, circle, form), 422
    keyring.keep(link)
    return redirect(url_for("sheet.show", game_id=saved.id), 303)


def _last_game(game: AnyGame, circle: Link | None) -> Summary | None:
    """Return the circle's last game of this kind, for the form to start from.

    A sheet for any game has none until a title is tapped, since the last one may have been of another game.
    """
    kind = GameKind.of(game.name, request.args.get("title", ""))
    known = kind.title is None or (kind.title and is_printable(kind.title))
    with database().reading() as session:
        return last_summary(session, circle.circle_id, kind) if circle and known else None


def _form(game: AnyGame, last: Summary | None) -> NewGameForm:
    """Build the form with the last game's rules. The same number of players gets the same teams as then."""
    usual = dict(parts_of(game.name).usual_teams)
    if last is None:
        form = NewGameForm.of(game.rules(), None)
    else:
        sides, players = len(last["sides"]), sum(side["seats"] for side in last["sides"])
        form = NewGameForm.of(game.rules.read(last["rules"]), players)
        usual[players] = sides if players > sides else 0
    form.usual = {players: teams for players, teams in usual.items() if teams}
    if request.method != "POST" and form.usual:
        form.teams.data = "usual"
    return form


def _page(game: AnyGame, circle: Link | None, form: NewGameForm) -> str:
    """Render the form, with the phone's circles and, on a sheet for any game, the titles played before."""
    with database().reading() as session:
        known = held_circles(session)
        kinds = kinds_in(session, circle.circle_id) if circle else []
        titled = [kind for kind in kinds if kind.game == game.name and kind.title][:_MOST_TITLES]
        played = {kind.title: last_summary(session, circle.circle_id, kind) for kind in titled if circle}
    titles = {title: game.rules.read(last["rules"] if last else {"title": title}) for title, last in played.items()}
    seats = max(sides * players for sides, players in game.tables)
    return render_template(
        "sheet/new_game.html", game=game, circle=circle, known=known, form=form, seats=seats, titles=titles
    )
