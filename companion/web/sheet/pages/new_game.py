"""The page that starts a game. A phone's first game also creates its circle."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.games import GAMES
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.sheet.game import AnyGame
from companion.rules.sheet.play import check_table
from companion.rules.visible import is_printable
from companion.store.circles.links import Link
from companion.store.circles.players import name_key
from companion.store.games.kinds import GameKind, kinds_in, last_summary
from companion.store.games.summary import Summary
from companion.store.games.writing import start_game
from companion.web.circles.names import held_circles
from companion.web.shared import keyring, preferences
from companion.web.shared.context import database
from companion.web.shared.games.house import nearest_preset
from companion.web.shared.games.parts import parts_of
from companion.web.shared.rates import NEW_CIRCLES
from companion.web.shared.repeats import form_fields, made_id, own_circle
from companion.web.shared.wording.problems import explain
from companion.web.sheet.blueprint import bp
from companion.web.sheet.forms.new_game import NewGameForm

#: How many earlier titles a sheet for any game offers as buttons.
_MOST_TITLES = 8


@dataclass(frozen=True)
class Opening:
    """What the form starts with: house rules, and the number of teams that each number of players usually makes."""

    rules: HouseRules
    teams: Mapping[int, int]
    #: How many played last by these rules, if anybody did.
    players: int | None = None


@bp.route("/new/<name>", methods=["GET", "POST"])
def new_game(name: str) -> ResponseReturnValue:
    """The form that starts a game, in the circle that `?circle=` names or else in the one opened last."""
    game, circles = GAMES.get(name) or abort(404), keyring.circles()
    circle = next((each for each in circles if each.circle_id == request.args.get("circle")), None)
    circle = circle or next(iter(circles), None)
    form = _form(_opening(game, circle, request.args.get("preset", ""), request.args.get("title", "")))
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
    preferences.keep_choices()
    return redirect(url_for("sheet.show", game_id=saved.id), 303)


def _last_game(game: AnyGame, circle: Link | None, title: str) -> Summary | None:
    """Return the circle's last game of this kind, for the form to start from.

    A sheet for any game has none until it has a title, since the last one may have been of another game.
    """
    kind = GameKind.of(game.name, title)
    known = kind.title is None or (kind.title and is_printable(kind.title))
    with database().reading() as session:
        return last_summary(session, circle.circle_id, kind) if circle and known else None


def _opening(game: AnyGame, circle: Link | None, preset: str = "", title: str = "") -> Opening:
    """Start from the circle's last game, so that the same number of players gets the same teams as then.

    With a `preset`, the last game counts only if it was played by that preset, give or take a house rule.
    """
    parts, chosen = parts_of(game.name), game.rules.presets().get(preset)
    teams = parts.preset_teams.get(preset, parts.usual_teams)
    if last := _last_game(game, circle, (chosen and game.own_title(chosen)) or title):
        sides, players = len(last["sides"]), sum(side["seats"] for side in last["sides"])
        rules = game.rules.read(last["rules"])
        if chosen is None or nearest_preset(rules, players)[0] == preset:
            usual = {**teams, players: sides if players > sides else 0}
            return Opening(rules, {count: each for count, each in usual.items() if each}, players)
    return Opening(chosen or game.rules(), teams)


def _form(opening: Opening) -> NewGameForm:
    form = NewGameForm.of(opening.rules, opening.players)
    form.usual = opening.teams
    if request.method != "POST" and form.usual:
        form.teams.data = "usual"
    return form


def _titles(game: AnyGame, circle: Link | None) -> dict[str, tuple[Mapping[str, str], Opening]]:
    """List what a sheet for any game offers to play: its presets, and then the circle's other titles.

    Each title has the arguments of the address that opens the form on it, and what the form then starts with.
    """
    presets = {title: name for name, rules in game.rules.presets().items() if (title := game.own_title(rules))}
    offered: dict[str, tuple[Mapping[str, str], Opening]]
    offered = {title: ({"preset": name}, _opening(game, circle, preset=name)) for title, name in presets.items()}
    with database().reading() as session:
        kinds = kinds_in(session, circle.circle_id) if circle else []
    played = [kind.title for kind in kinds if kind.game == game.name and kind.title]
    for title in [each for each in played if name_key(each) not in map(name_key, presets)][:_MOST_TITLES]:
        opening = _opening(game, circle, title=title)
        # A title that came only from paper sheets has no rules to repeat.
        offered[title] = {"title": title}, opening if opening.players else Opening(opening.rules.but(title=title), {})
    return offered


def _page(game: AnyGame, circle: Link | None, form: NewGameForm) -> str:
    """Render the form, with the phone's circles and, on a sheet for any game, the titles to choose from."""
    with database().reading() as session:
        known = held_circles(session)
    seats = max(sides * players for sides, players in game.tables)
    titles = _titles(game, circle)
    opened_on = {name: request.args[name] for name in ("preset", "title") if name in request.args}
    # A preset that names the game heads the page, in place of the titles to choose from.
    is_titled = any(arguments == opened_on for arguments, _rules in titles.values())
    preset = parts_of(game.name).presets.get(opened_on.get("preset", "")) if is_titled else None
    facts = {"known": known, "seats": seats, "titles": titles, "opened_on": opened_on, "preset": preset}
    questions = parts_of(game.name).first_questions
    asked = questions if questions and _last_game(game, circle, "") is None else {}
    return render_template("sheet/new_game.html", game=game, circle=circle, form=form, asked=asked, **facts)
