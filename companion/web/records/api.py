"""The API routes that list, delete and restore a circle's games, and that list, rename and remove its players."""

from typing import Annotated

from flask import url_for
from pydantic import AwareDatetime, Field

from companion.actions import whole_game
from companion.actions.players import remove_player, rename_player
from companion.store.circles.links import Link
from companion.store.records import history
from companion.store.records.roster import roster
from companion.web.api.models import Model, Query
from companion.web.api.operation import Routes
from companion.web.shared.context import database

routes = Routes("records")


class GamesQuery(Query):
    limit: Annotated[int, Field(ge=1, le=200)] = 50
    after: str | None = None
    """The id of the last game of the page before."""


class ListedGame(Model):
    id: str
    game: str
    sides: list[list[str]]
    teams: list[str | None]
    totals: list[int]
    finished: bool
    started_at: AwareDatetime
    contested: bool
    """It went on differently in two places, and nobody has chosen a version yet."""


class Games(Model):
    games: list[ListedGame]
    next: str | None
    """The path of the next page, or null on the last."""


class DeletedGame(Model):
    id: str
    deleted: bool


class Name(Model):
    name: str


class Player(Name):
    id: str


class Players(Model):
    players: list[Player]


@routes("GET", "games")
def games(circle: Link, query: GamesQuery) -> Games:
    """The circle's games, newest first, without the deleted. A game that starts meanwhile shifts no page."""
    with database().reading() as session:
        rows = history.games_after(session, circle.circle_id, query.after, query.limit + 1)
        names = roster(session, circle.circle_id).names
    listed = [
        ListedGame(
            id=row.id,
            game=row.game,
            sides=[
                [names[player] for player in side["players"]]
                or [f"{side['name']} {seat + 1}" for seat in range(side["seats"])]
                for side in row.summary["sides"]
            ],
            teams=[side["name"] or None for side in row.summary["sides"]],
            totals=[side["total"] for side in row.summary["sides"]],
            finished=row.finished,
            started_at=row.started_at,
            contested=row.contested,
        )
        for row in rows[: query.limit]
    ]
    has_more = len(rows) > query.limit
    more = url_for("api.records_games", limit=query.limit, after=listed[-1].id) if has_more else None
    return Games(games=listed, next=more)


@routes("DELETE", "games/<game_id>")
def delete_game(circle: Link, game_id: str) -> DeletedGame:
    """Take a game out of the lists and statistics. It can be brought back."""
    whole_game.delete_game(database(), circle.circle_id, game_id)
    return DeletedGame(id=game_id, deleted=True)


@routes("POST", "games/<game_id>/restore")
def restore_game(circle: Link, game_id: str) -> DeletedGame:
    """Bring a deleted game back."""
    whole_game.restore_game(database(), circle.circle_id, game_id)
    return DeletedGame(id=game_id, deleted=False)


@routes("GET", "players")
def players(circle: Link) -> Players:
    """In alphabetical order, without those who were merged into another or removed."""
    with database().reading() as session:
        current = roster(session, circle.circle_id).current
    return Players(players=[Player(id=player, name=name) for player, name in current.items()])


@routes("PUT", "players/<player_id>")
def rename(circle: Link, player_id: str, body: Name) -> Player:
    """Give a player a new name in every game. A name that another player has is a 409."""
    name = rename_player(database(), circle.circle_id, player_id, body.name)
    with database().reading() as session:
        return Player(id=roster(session, circle.circle_id).find(player_id), name=name)


@routes("DELETE", "players/<player_id>")
def remove(circle: Link, player_id: str) -> Player:
    """Take a player off the list, until they have a game again. One who has a game is a 409."""
    return Player(id=player_id, name=remove_player(database(), circle.circle_id, player_id))
