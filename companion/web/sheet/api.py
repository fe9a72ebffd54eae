"""The API routes that create a circle, start and read a game, and make each kind of change to a game."""

import json
from collections.abc import Collection, Mapping

from companion.actions.change_game import make_change
from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import (
    Change,
    CorrectJoin,
    CorrectPenalty,
    End,
    Reenter,
    RemoveJoin,
    RemovePenalty,
    SetMatch,
    SetRules,
)
from companion.rules.sheet.entries import Entry, completed, read_entry
from companion.rules.sheet.play import penalty_for
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import SideId, order_of_play, side_at
from companion.store.circles.circles import create_circle
from companion.store.circles.links import Link
from companion.store.database.ids import id_for_token
from companion.store.games import edits
from companion.store.games.edits import Editing, Intent
from companion.store.games.loading import SavedGame
from companion.store.games.rematches import rematch
from companion.store.games.writing import start_game
from companion.web.api.entries import ENTRIES, PointsAlone
from companion.web.api.models import Model
from companion.web.api.operation import Routes
from companion.web.api.requests import FieldProblem, read_json
from companion.web.shared.access import game_access, load
from companion.web.shared.context import database
from companion.web.shared.errors import worded
from companion.web.shared.games.parts import deck_for
from companion.web.shared.rates import NEW_CIRCLES
from companion.web.sheet.answers import MatchAnswer, SheetAnswer, match_answer, sheet_answer
from companion.web.sheet.requests import (
    BestOf,
    Correction,
    Dealer,
    Ending,
    Latecomer,
    NewGame,
    NewPenalty,
    NewRound,
    NewRules,
    PenaltyCorrection,
    Reentry,
    Seating,
    StartingTotal,
    Step,
    VersionQuery,
)

routes = Routes("games")


class NewCircle(Model):
    key: str


@routes("POST", "circles", (201,))
def new_circle() -> NewCircle:
    """Make a circle. Its key is the only way in, and is given only here."""
    NEW_CIRCLES.spend()
    with database().writing() as session:
        return NewCircle(key=create_circle(session).key)


@routes("POST", "games", (201,))
def new_game(circle: Link, body: NewGame) -> SheetAnswer:
    """Start a game."""
    game = GAMES[body.game]
    rules = game.rules.read(body.rules or {}, sum(map(len, body.sides)))
    game_id = body.token and id_for_token(circle.circle_id, body.token)
    with database().writing() as session:
        saved = start_game(
            session,
            circle.circle_id,
            game,
            body.sides,
            rules,
            body.dealer,
            teams=body.teams,
            best_of=body.best_of,
            game_id=game_id,
        )
    return sheet_answer(saved)


@routes("GET", "games/<game_id>")
def sheet(circle: Link, game_id: str) -> SheetAnswer:
    """A game's sheet."""
    return sheet_answer(_open(circle, game_id))


@routes("POST", "games/<game_id>/rounds", (201, 200))
def add_round(circle: Link, game_id: str, body: NewRound) -> tuple[SheetAnswer, int]:
    """Add the next round."""
    intent = edits.add_round(body.number, _entry_reader(body.entry))
    answer, added = _change(circle, game_id, intent, token=body.token)
    return answer, 201 if added else 200


@routes("PUT", "games/<game_id>/rounds/<int:number>")
def correct_round(circle: Link, game_id: str, number: int, body: Correction) -> SheetAnswer:
    """Correct a round. Its lists follow today's sides, with null for one that joined later."""
    return _change(circle, game_id, edits.correct_round(number, _entry_reader(body.entry)), body.version, body.token)[0]


@routes("DELETE", "games/<game_id>/rounds/<int:number>")
def delete_round(circle: Link, game_id: str, number: int, query: VersionQuery) -> SheetAnswer:
    """Delete a round. Later ones move up."""
    return _change(circle, game_id, edits.delete_round(number), query.version, query.token)[0]


@routes("POST", "games/<game_id>/undo")
def undo(circle: Link, game_id: str, body: Step) -> SheetAnswer:
    """Take back the last change."""
    return _undo_or_redo(circle, game_id, edits.undo(body.target), body)


@routes("POST", "games/<game_id>/redo")
def redo(circle: Link, game_id: str, body: Step) -> SheetAnswer:
    """Make again the change that was last taken back."""
    return _undo_or_redo(circle, game_id, edits.redo(body.target), body)


@routes("POST", "games/<game_id>/end")
def end(circle: Link, game_id: str, body: Ending) -> SheetAnswer:
    """End the game now."""

    def intent(now: Editing) -> End:
        return End(side_at(body.winner, now.sheet.side_ids, "winner"))

    return _change(circle, game_id, intent, body.version, body.token)[0]


@routes("POST", "games/<game_id>/reenter")
def reenter(circle: Link, game_id: str, body: Reentry) -> SheetAnswer:
    """Bring back a player who has just gone out."""

    def intent(now: Editing) -> Change:
        side = _side(body.side, now, "side")
        return now.sheet.reentry_of(side) if body.exception else Reenter(side)

    return _change(circle, game_id, intent, body.version, body.token)[0]


@routes("POST", "games/<game_id>/join")
def join(circle: Link, game_id: str, body: Latecomer) -> SheetAnswer:
    """Add a player who comes late."""

    def intent(now: Editing) -> Change:
        return edits.join(body.name, body.total, side_at(body.after, now.sheet.side_ids, "after"))(now)

    return _change(circle, game_id, intent, body.version, body.token)[0]


@routes("PUT", "games/<game_id>/latecomers/<int:number>")
def correct_latecomer(circle: Link, game_id: str, number: int, body: StartingTotal) -> SheetAnswer:
    """Correct the starting total of one of the sheet's `latecomers`, counting from 1."""

    def intent(now: Editing) -> Change:
        return CorrectJoin(edits.numbered(now.sheet.latecomers, number).side, body.total)

    return _change(circle, game_id, intent, body.version, body.token)[0]


@routes("DELETE", "games/<game_id>/latecomers/<int:number>")
def remove_latecomer(circle: Link, game_id: str, number: int, query: VersionQuery) -> SheetAnswer:
    """Remove a latecomer who has played no round, with any penalty of theirs. Later sides move up."""

    def intent(now: Editing) -> Change:
        return RemoveJoin(edits.numbered(now.sheet.latecomers, number).side)

    return _change(circle, game_id, intent, query.version, query.token)[0]


@routes("POST", "games/<game_id>/penalty")
def penalise(circle: Link, game_id: str, body: NewPenalty) -> SheetAnswer:
    """Give a side a penalty, with its reason."""

    def intent(now: Editing) -> Change:
        return penalty_for(now.sheet, _side(body.side, now, "side"), body.points, body.reason)

    return _change(circle, game_id, intent, body.version, body.token)[0]


@routes("PUT", "games/<game_id>/penalties/<int:number>")
def correct_penalty(circle: Link, game_id: str, number: int, body: PenaltyCorrection) -> SheetAnswer:
    """Correct one of the sheet's `penalties`, counting from 1. What is left out stays as it is."""

    def intent(now: Editing) -> Change:
        old = edits.numbered(now.sheet.fines, number)
        side = old.side if body.side is None else _side(body.side, now, "side")
        points = abs(old.penalty.points) if body.points is None else body.points
        reason = old.penalty.reason if body.reason is None else body.reason
        return CorrectPenalty(old.given_at, penalty_for(now.sheet, side, points, reason))

    return _change(circle, game_id, intent, body.version, body.token)[0]


@routes("DELETE", "games/<game_id>/penalties/<int:number>")
def remove_penalty(circle: Link, game_id: str, number: int, query: VersionQuery) -> SheetAnswer:
    """Remove one of the sheet's `penalties`, counting from 1. Later ones move up."""

    def intent(now: Editing) -> Change:
        old = edits.numbered(now.sheet.fines, number)
        return RemovePenalty(old.given_at, old.penalty)

    return _change(circle, game_id, intent, query.version, query.token)[0]


@routes("PUT", "games/<game_id>/seats")
def reseat(circle: Link, game_id: str, body: Seating) -> SheetAnswer:
    """Correct the order of the sides, or the names in them. Points stay with their side."""

    def intent(now: Editing) -> Change:
        order = now.sheet.side_ids if body.order is None else [_side(index, now, "order") for index in body.order]
        today = {side.id: now.saved.players_of(side) for side in now.sheet.sides}
        names = [today[side] for side in order] if body.sides is None else body.sides
        return edits.reseat(order, names, teams=body.teams)(now)

    return _change(circle, game_id, intent, body.version, body.token)[0]


@routes("PUT", "games/<game_id>/dealer")
def pass_deal(circle: Link, game_id: str, body: Dealer) -> SheetAnswer:
    """Say who deals next."""
    return _change(circle, game_id, edits.pass_deal(body.dealer), body.version, body.token)[0]


@routes("PUT", "games/<game_id>/rules")
def set_rules(circle: Link, game_id: str, body: NewRules) -> SheetAnswer:
    """Correct the house rules. The whole game is scored again."""

    def intent(now: Editing) -> SetRules:
        return SetRules(now.sheet.rules.read(body.rules, len(order_of_play(now.sheet.sides)), now.sheet.rules))

    return _change(circle, game_id, intent, body.version, body.token)[0]


@routes("GET", "games/<game_id>/match")
def match(circle: Link, game_id: str) -> MatchAnswer:
    """The tally of this game and those that it is a rematch of."""
    return match_answer(_open(circle, game_id))


@routes("PUT", "games/<game_id>/match")
def set_match(circle: Link, game_id: str, body: BestOf) -> SheetAnswer:
    """Play best of three or five."""
    return _change(circle, game_id, edits.just(SetMatch(body.best_of)), body.version, body.token)[0]


@routes("POST", "games/<game_id>/rematch", (201, 200))
def play_again(circle: Link, game_id: str) -> tuple[SheetAnswer, int]:
    """Start a rematch of a finished game, or get the one that it has."""
    saved = _open(circle, game_id)
    again, started = rematch(database(), saved)
    return sheet_answer(again), 201 if started else 200


def _open(circle: Link, game_id: str) -> SavedGame:
    """Load a game that the circle's key opens, or answer 404."""
    return load(game_access(game_id, keys=[circle.key]))


def _change(
    circle: Link, game_id: str, intent: Intent, version: int | None = None, token: str | None = None
) -> tuple[SheetAnswer, bool]:
    """Make one change. Return the sheet after it, and False if the token had been seen and nothing was added."""
    saved = _open(circle, game_id)
    with worded(saved.side_names, deck_for(saved.sheet.rules)):
        saved, added = make_change(database(), saved, intent, token=token, version=version)
    return sheet_answer(saved), added


def _undo_or_redo(circle: Link, game_id: str, intent: Intent, body: Step) -> SheetAnswer:
    """Undo or redo. The request must give a version or a target, so that it cannot hit the wrong change."""
    if body.version is None and body.target is None:
        raise Impossible(FieldProblem.MISSING_FIELD, "version", text="version")
    return _change(circle, game_id, intent, body.version, body.token)[0]


def _side(index: int, now: Editing, field: str) -> SideId:
    """Return the id of the side at an index, or refuse the request's `field`."""
    return side_at(index, now.sheet.side_ids, field) or ""


def _entry_reader(given: object) -> edits.EntryReader:
    """Return a function that validates a request's `entry`, whose shape is known only once the game is loaded."""

    def read(sheet: Sheet, playing: Collection[SideId]) -> Entry:
        model = PointsAlone if isinstance(given, Mapping) and "points" in given else ENTRIES[sheet.game.name]
        data = read_json(model, json.dumps(given).encode(), "entry").model_dump(exclude_unset=True)
        return completed(sheet.game, read_entry(sheet.game, data, sheet.side_ids, playing), sheet.rules)

    return read
