"""Reading a circle's statistics: the latest checkpoint, and the games finished since."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy.exc import OperationalError
from sqlmodel import Session, col, or_, select

from companion.rules.games import GAMES
from companion.store.database import Database
from companion.store.problems import NotFound
from companion.store.records import checkpoints
from companion.store.records.book import Book, HeadToHead, Partnership, Record, Tally
from companion.store.records.roster import Roster, roster
from companion.store.records.tables import CheckpointRow
from companion.store.tables import CircleRow, GameRow

_STORED_BOOK = TypeAdapter(Book)


@dataclass(frozen=True)
class Statistics:
    game: str
    book: Book
    names: Mapping[str, str]

    @property
    def table(self) -> list[tuple[str, Record]]:
        """Each player's id and record, the highest rating first."""
        return sorted(self.book.records.items(), key=lambda each: (-each[1].rating, self.names[each[0]]))

    @property
    def leaders(self) -> list[str]:
        """The names of those with the highest rating."""
        table = self.table
        return [self.names[player] for player, record in table if record.rating == table[0][1].rating]

    def opponents(self, player: str) -> list[tuple[str, HeadToHead]]:
        """Those met most often first."""
        against = self.book.records[player].against
        return sorted(against.items(), key=lambda each: (-each[1].games, self.names[each[0]]))

    def ranking(self, category: str, lowest_first: bool) -> list[tuple[str, Tally]]:
        """Those with any round that could tell, the best first; among equals, whoever has more rounds."""
        sign = 1 if lowest_first else -1
        known = ((player, r.tallies[category]) for player, r in self.book.records.items() if category in r.tallies)
        return sorted(known, key=lambda each: (sign * each[1].per_round, -each[1].rounds, self.names[each[0]]))

    def rivalries(self, most: int) -> list[tuple[str, str, HeadToHead]]:
        """The pairs who have met most often, each with whoever leads it first."""
        names = self.names
        pairs = (
            (player, other, met)
            for player, record in self.book.records.items()
            for other, met in record.against.items()
            if (met.behind, names[player]) < (met.ahead, names[other])
        )
        return sorted(pairs, key=lambda each: (-each[2].games, names[each[0]], names[each[1]]))[:most]

    def partnerships(self, player: str | None = None) -> list[Partnership]:
        """Everyone's or one player's, those with the most wins first."""
        chosen = (each for each in self.book.partnerships.values() if player is None or player in each.players)
        return sorted(chosen, key=lambda each: (-each.won, each.played, self.names_of(each)))

    def names_of(self, partnership: Partnership) -> list[str]:
        return sorted(self.names[player] for player in partnership.players)


def statistics(database: Database, circle_id: str, game: str) -> Statistics:
    """Call this outside any write: it holds no lock while it works, and then may take it to save checkpoints."""
    with database.reading() as session:
        stamp = _stamp(session, circle_id)
        book, fresh, players = _read_book(session, circle_id, game)
    if fresh:
        # A busy or full database must not cost the reader a page. The next one will try again.
        with suppress(OperationalError), database.writing() as session:
            checkpoints.keep(session, stamp, fresh)
    return Statistics(game, book, players.names)


def catch_up(database: Database, circle_id: str) -> None:
    """After adding many games, spare the first reader the wait."""
    for game in GAMES:
        statistics(database, circle_id, game)


def _stamp(session: Session, circle_id: str) -> str:
    stamp = session.exec(select(CircleRow.stamp).where(CircleRow.id == circle_id)).first()
    if stamp is None:
        raise NotFound
    return stamp


def _read_book(session: Session, circle_id: str, game: str) -> tuple[Book, list[CheckpointRow], Roster]:
    started_at, origin = col(GameRow.started_at), col(GameRow.origin)
    query = select(started_at, origin, col(GameRow.summary), col(GameRow.simulated)).where(
        GameRow.circle_id == circle_id, GameRow.game == game, col(GameRow.deleted_at).is_(None), GameRow.finished
    )
    book, done = Book(), 0
    if last := checkpoints.latest(session, circle_id, game):
        book, done = _STORED_BOOK.validate_json(last.book), last.position
        query = query.where(started_at >= last.started_at, or_(started_at > last.started_at, origin > last.origin))
    games = session.exec(query.order_by(started_at, origin)).all()
    # Read last, so that it has everyone in those games.
    players = roster(session, circle_id)
    fresh = []
    for position, (at, game_origin, summary, simulated) in enumerate(games, start=done + 1):
        book.add(summary, simulated, players.merged)
        if checkpoints.worth_keeping(position, done + len(games)):
            stored = _STORED_BOOK.dump_json(book).decode()
            fresh.append(
                CheckpointRow(
                    circle_id=circle_id, game=game, position=position, started_at=at, origin=game_origin, book=stored
                )
            )
    return book, fresh, players
