"""The API routes that open, read, draw, delete and restore a tournament."""

from fractions import Fraction
from typing import Annotated

from annotated_types import MaxLen
from pydantic import Field

from companion.actions import deleted_tournaments
from companion.rules.games import GAMES
from companion.rules.sheet.written import PerSide
from companion.rules.tournament.draws import winners
from companion.rules.tournament.match import Match
from companion.rules.tournament.setup import Format, Scoring, Setup, TieBreak
from companion.store.circles.links import Link
from companion.store.database.ids import id_for_token
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import draw_round, open_tournament
from companion.web.api.models import AnyHouse, GameName, Model
from companion.web.api.operation import Routes
from companion.web.shared.context import database
from companion.web.sheet.requests import Token
from companion.web.tournaments.access import tournament_of

routes = Routes("tournaments")


class NewTournament(Model):
    name: str
    game: GameName
    entrants: list[PerSide[str]] = Field(examples=[[["Anna"], ["Bruno"], ["Carla"], ["Dario"]]])
    """The names in each. An entrant is known from then on by its index here."""
    format: Format
    rules: AnyHouse | None = None
    rounds: int | None = None
    """For `swiss` and `danese`. Without it, as many as suit the entrants."""
    table_size: int = Setup.table_size
    """In sides. Where the entrants do not come out even, some tables are smaller."""
    best_of: int = Setup.best_of
    best_of_from: int | None = None
    """`best_of` holds only in knock-out rounds of at most so many entrants: 4 is from the semi-finals."""
    groups: int | None = None
    go_on: int = Setup.go_on
    """From each group, and from each knock-out table of more than two."""
    seeds: int = Setup.seeds
    """So many at the top of `entrants` are seeded, in that order."""
    scoring: Scoring = Setup.scoring
    tie_breaks: Annotated[list[TieBreak], MaxLen(3)] = Field(default=list(Setup.tie_breaks))
    minutes: int | None = None
    teams: list[str | None] | None = None
    """A name for each entrant."""
    token: Token | None = None
    """The client's own. The same token again gives the tournament that it opened."""


class NewDraw(Model):
    token: Token
    """The client's own. The same token again adds nothing."""
    number: int
    third_place: bool = False
    """With the final of a knock-out at tables of two, also draws the beaten semi-finalists against each other."""


class TableAnswer(Model):
    number: int
    entrants: list[int]
    """In the order of its games' sides."""
    games: list[str]
    """Their ids, oldest first. A best-of table gets its next game when one ends."""
    finished: bool
    third_place: bool


class DrawnRound(Model):
    number: int
    byes: list[int]
    tables: list[TableAnswer]
    lot: int
    outdated: bool
    """Whether a result that it was drawn from has since been corrected."""


class StandingAnswer(Model):
    entrant: int
    place: int
    points: int | float
    played: int
    difference: int | float
    """Points for less points against or, where the lowest total wins, the penalties summed."""
    decided_by: TieBreak | None


class TournamentAnswer(Model):
    id: str
    name: str
    game: str
    format: Format
    entrants: list[list[str]]
    teams: list[str | None]
    withdrawn: list[int]
    rounds: list[DrawnRound]
    standings: list[StandingAnswer]
    """Best first."""
    finished: bool
    winners: list[int]
    contested: bool
    """It, or a table's result, differs between two copies and nobody has chosen. Meanwhile it is not `finished`."""


class DeletedTournament(Model):
    id: str
    deleted: bool


@routes("POST", "tournaments", (201,))
def new_tournament(circle: Link, body: NewTournament) -> TournamentAnswer:
    """Open a tournament, with no round drawn yet."""
    game = GAMES[body.game]
    rules = game.rules.read(body.rules or {}, body.table_size * max(map(len, body.entrants), default=1))
    chosen = body.model_dump(exclude={"game", "rules", "entrants", "teams", "token", "tie_breaks"})
    setup = Setup(game=game, rules=rules, tie_breaks=tuple(body.tie_breaks), **chosen)
    made = body.token and id_for_token(circle.circle_id, body.token)
    saved = open_tournament(database(), circle.circle_id, setup, body.entrants, body.teams, tournament_id=made)
    return _answer(saved)


@routes("GET", "tournaments/<tournament_id>")
def tournament(circle: Link, tournament_id: str) -> TournamentAnswer:
    """A tournament's rounds and standings. Results come from its tables' games."""
    return _answer(tournament_of(circle, tournament_id))


@routes("POST", "tournaments/<tournament_id>/rounds", (201, 200))
def draw(circle: Link, tournament_id: str, body: NewDraw) -> tuple[TournamentAnswer, int]:
    """Draw the next round, and start its games."""
    added = draw_round(
        database(), tournament_of(circle, tournament_id), body.number, body.token, third_place=body.third_place
    )
    return _answer(tournament_of(circle, tournament_id)), 201 if added else 200


@routes("DELETE", "tournaments/<tournament_id>")
def delete_tournament(circle: Link, tournament_id: str) -> DeletedTournament:
    """Delete a tournament. Its scored games stay, as ordinary games. It can be brought back."""
    deleted_tournaments.delete_tournament(database(), circle.circle_id, tournament_id)
    return DeletedTournament(id=tournament_id, deleted=True)


@routes("POST", "tournaments/<tournament_id>/restore")
def restore_tournament(circle: Link, tournament_id: str) -> DeletedTournament:
    """Bring a deleted tournament back, with its games."""
    deleted_tournaments.restore_tournament(database(), circle.circle_id, tournament_id)
    return DeletedTournament(id=tournament_id, deleted=False)


def _answer(saved: SavedTournament) -> TournamentAnswer:
    # Unlike the pages, the API does not wait for wrong seats to be settled, since a program cannot settle them.
    now, is_over = saved.now, saved.played_out and not saved.contested
    rounds = [
        DrawnRound(
            number=each.number,
            byes=each.byes,
            tables=[_table(saved, match) for match in each.tables],
            lot=each.draw.lot,
            outdated=each.number in saved.outdated,
        )
        for each in now.rounds
    ]
    standings = [
        StandingAnswer(
            entrant=each.entrant,
            place=each.place,
            points=_number(each.points),
            played=each.played,
            difference=_number(each.difference),
            decided_by=each.decided_by,
        )
        for each in saved.standings
    ]
    return TournamentAnswer(
        id=saved.id,
        name=now.setup.name,
        game=now.setup.game.name,
        format=now.setup.format,
        entrants=[saved.players_of(each) for each in range(len(now.entrants))],
        teams=[each.team or None for each in now.entrants],
        withdrawn=sorted(now.withdrawn),
        rounds=rounds,
        standings=standings,
        finished=is_over,
        winners=winners(now) if is_over else [],
        contested=saved.contested,
    )


def _table(saved: SavedTournament, match: Match) -> TableAnswer:
    games = saved.games_at(match)
    entrants = [match.entrants[place] for place in games[-1].order] if games else list(match.entrants)
    return TableAnswer(
        number=match.number or 0,
        entrants=entrants,
        games=[each.id for each in games],
        finished=match.decided,
        third_place=match.seating.for_third,
    )


def _number(figure: Fraction) -> int | float:
    """Turn points into a JSON number, which is an integer if they are whole."""
    return int(figure) if figure.denominator == 1 else float(figure)
