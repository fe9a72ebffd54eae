"""The list of a circle's tournaments, and the forms that open a tournament and change its settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.actions.deleted_tournaments import deleted_tournaments
from companion.rules.games import GAMES
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.sheet.game import AnyGame
from companion.rules.tournament.changes import Amend
from companion.rules.tournament.draws import chosen_rounds
from companion.rules.tournament.setup import LARGEST_TABLE, Setup, suggested_setup, usual_rounds
from companion.store.database.ids import short_hash
from companion.store.games.kinds import GameKind, last_summary
from companion.store.records.roster import roster
from companion.store.tournaments.loading import tournaments_in
from companion.store.tournaments.seasons import deleted_seasons, seasons_in
from companion.store.tournaments.writing import checked_entrants, just, open_tournament
from companion.web.shared import keyring
from companion.web.shared.access import open_circle
from companion.web.shared.context import database
from companion.web.shared.errors import status_of
from companion.web.shared.rates import NEW_CIRCLES
from companion.web.shared.repeats import form_fields, made_id, own_circle
from companion.web.shared.wording.problems import explain
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.entry_list import Listed
from companion.web.tournaments.organiser.changing import address, apply
from companion.web.tournaments.organiser.setup_form import SetupForm


@dataclass(frozen=True)
class SetupOffer:
    """The facts about the entrants that decide what the setup form offers."""

    game: AnyGame
    count: int
    players_each: int
    rounds: int

    @property
    def table_sizes(self) -> list[int]:
        """The numbers of sides that a table of this game can have with these entrants."""
        most = min(self.count, LARGEST_TABLE)
        return sorted(sides for sides, each in self.game.tables if each == self.players_each and sides <= most)


@bp.get("/circles/<circle_id>/tournaments")
def index(circle_id: str) -> str:
    """The list of the circle's tournaments and seasons."""
    open_circle(circle_id)
    with database().reading() as session:
        held, seasons = tournaments_in(session, [circle_id]), seasons_in(session, circle_id)
        deleted = {
            "deleted_tournaments": deleted_tournaments(session, circle_id),
            "deleted_seasons": deleted_seasons(session, circle_id),
        }
    return render_template(
        "tournaments/organiser/index.html", circle_id=circle_id, tournaments=held, seasons=seasons, **deleted
    )


@bp.post("/first-tournament")
def first() -> ResponseReturnValue:
    """Go to the list of tournaments, first creating a circle for a club that has played no game here yet."""
    if not (link := next(iter(keyring.circles()), None)):
        NEW_CIRCLES.spend()
        with database().writing() as session:
            link = own_circle(session)
        keyring.keep(link)
    return redirect(url_for("tournaments.index", circle_id=link.circle_id), 303)


@bp.route("/circles/<circle_id>/tournaments/new/<name>", methods=["GET", "POST"])
def start(circle_id: str, name: str) -> ResponseReturnValue:
    """The form that opens a tournament, in two steps.

    The first POST reads the list of entrants, and shows how it was read, with a format to suit it. A POST of a list
    that has been shown opens the tournament.
    """
    open_circle(circle_id)
    game = GAMES.get(name) or abort(404)
    with database().reading() as session:
        last = None if game.has_titles() else last_summary(session, circle_id, GameKind.of(game.name, ""))
    rules = game.rules.read(last["rules"] if last else {})
    form = SetupForm.of(rules, None)
    if request.method != "POST":
        return _page(circle_id, game, form, [])
    listed: list[Listed] = []
    try:
        read = form.listed()
        entrants, teams = [each.players for each in read], [each.team for each in read]
        checked_entrants(entrants, teams)
        suggested = suggested_setup(form.title.data or "", game, rules, len(read), len(entrants[0]))
        listed = read
        if not form.format.data:
            typed, players = (form.entrants.data, form.reading.data), suggested.table_size * len(entrants[0])
            form.show(_playable(game, rules, players), players)
            form.choose(suggested)
            form.entrants.data, form.reading.data = typed
        if form.shown.data != _list_hash(listed) or "again" in request.form:
            return _page(circle_id, game, form, listed)
        if not form.validate():
            return _page(circle_id, game, form, listed), 422
        setup, made = form.setup(game, len(entrants[0])), made_id(name, form_fields())
        saved = open_tournament(database(), circle_id, setup, entrants, teams, tournament_id=made)
    except Impossible as problem:
        form.refuse(problem.field, explain(problem))
        return _page(circle_id, game, form, listed), 422
    return redirect(address(saved), 303)


@bp.route(f"{ORGANISED}/settings", methods=["GET", "POST"])
def settings(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """The form that changes a tournament's format, house rules and clock."""
    saved = to_run(circle_id, tournament_id)
    setup, players_each, status = saved.now.setup, len(saved.now.entrants[0].players), 200
    form = SetupForm.of(setup.rules, setup.table_size * players_each)
    if request.method != "POST":
        form.choose(setup)
    elif not _is_valid(form):
        status = 422
    else:
        try:
            wanted: Setup = form.setup(setup.game, players_each) if form.format.data else form.amended(setup)
            if wanted != setup:
                apply(saved, just(Amend(wanted)), as_drawn=True)
            return redirect(address(saved), 303)
        except Impossible as problem:
            form.refuse(problem.field, explain(problem))
            status = status_of(problem)
    choices = SetupOffer(setup.game, len(saved.now.entrants), players_each, chosen_rounds(saved.now))
    return render_template("tournaments/organiser/settings.html", saved=saved, form=form, choices=choices), status


def _playable(game: AnyGame, rules: HouseRules, players: int) -> HouseRules:
    """Return `rules`, or the defaults if they do not suit the table, as when singles are entered after Scopone."""
    try:
        game.check_rules(rules, players)
    except Impossible:
        return type(rules).read({})
    return rules


def _is_valid(form: SetupForm) -> bool:
    """Validate the settings. After the first draw the page has no house rules, so their fields are skipped."""
    if form.format.data:
        return bool(form.validate())
    return all([form.rounds.validate(form), form.minutes.validate(form)])


def _list_hash(listed: Sequence[Listed]) -> str:
    """Hash the entrants as they were read, to tell whether the page has shown this reading."""
    return short_hash(repr(listed))


def _page(circle_id: str, game: AnyGame, form: SetupForm, listed: Sequence[Listed]) -> str:
    with database().reading() as session:
        regulars = list(roster(session, circle_id).current.values())
    count = len(listed)
    return render_template(
        "tournaments/organiser/new.html",
        circle_id=circle_id,
        game=game,
        form=form,
        entrants=listed,
        shown=_list_hash(listed),
        regulars=regulars,
        choices=SetupOffer(game, count, len(listed[0].players), usual_rounds(count)) if listed else None,
    )
