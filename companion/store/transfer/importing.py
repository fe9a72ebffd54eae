"""Bringing an export into a circle: first every game is checked, and only then are any stored."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from sqlmodel import Session, col, select

from companion.rules.fold import fold
from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.sheet import Sheet
from companion.rules.table import order_of_play
from companion.store.circles import lock_circle
from companion.store.codec import decode, encode
from companion.store.database import Database
from companion.store.ids import new_id
from companion.store.players import name_key
from companion.store.records.statistics import catch_up
from companion.store.tables import GameRow, PlayerRow
from companion.store.transfer.archive import Archive, FiledGame, Replayer, unpack
from companion.store.transfer.bulk import WholeGame, add_games, batches, continue_game
from companion.store.transfer.job import Job, Progress
from companion.store.transfer.problems import ExportProblem
from companion.store.transfer.reading import StoredGame, in_parts, players_of, stored_games

_GAMES_PER_REPORT = 50


class ExportImport(Job):
    def __init__(self, database: Database, circle_id: str, archive: Archive) -> None:
        super().__init__(len(archive.games))
        self._database, self._circle_id, self._archive = database, circle_id, archive
        self._series: dict[str, str] = {}
        self._rematches: dict[str, str] = {}
        self._today: Mapping[str, str] = {}

    def run(self) -> Iterator[Progress]:
        yield from self._check()
        yield from self._store()

    def _check(self) -> Iterator[Progress]:
        with self._database.reading() as session:
            players = {row.id: row for row in self._match_players(players_of(session, self._circle_id))}
        replayer = Replayer(self._archive)
        for at in range(self.total):
            if at % _GAMES_PER_REPORT == 0:
                yield Progress("checking", at, self.total)
            filed = unpack(self._archive, at)
            if filed.origin in self._series:
                raise Impossible(ExportProblem.ID_TWICE, f"games.{at}.id", path=f"games.{at}.id")
            _check_apart(replayer.replay(filed, at), players, at)
            self._series[filed.origin] = filed.series
            if filed.rematch:
                self._rematches[filed.origin] = filed.rematch

    def _match_players(self, held: Sequence[PlayerRow]) -> list[PlayerRow]:
        """The circle's players and then the new ones. A known id is the same person, and failing that a known name.

        A player matched by name is added as merged into ours, so the file's changes are stored as they are.
        """
        rows = {row.id: row for row in held}
        by_name = {row.name_key: row.id for row in held}
        for player in sorted(self._archive.players.values(), key=lambda each: each.merged_into is not None):
            if player.id in rows:
                continue
            key = name_key(player.name)
            same = player.merged_into or by_name.setdefault(key, player.id)
            kept = None if same == player.id else rows[same].merged_into or same
            rows[player.id] = PlayerRow(
                circle_id=self._circle_id,
                id=player.id,
                name=player.name,
                name_key=None if kept else key,
                merged_into=kept,
            )
        return list(rows.values())

    def _store(self) -> Iterator[Progress]:
        with self._database.writing() as session:
            lock_circle(session, self._circle_id)
            players = self._match_players(players_of(session, self._circle_id))
            session.add_all(players)
            self._today = {row.id: row.merged_into or row.id for row in players}
            held = select(GameRow.origin, GameRow.series_id).where(GameRow.circle_id == self._circle_id)
            series_here = dict(session.exec(held).all())
        done = 0
        for batch in batches(self._whole(unpack(self._archive, at), series_here) for at in range(self.total)):
            with self._database.writing() as session:
                lock_circle(session, self._circle_id)
                self._write(session, batch)
            done += len(batch)
            yield Progress("storing", done, self.total)
        for origins in in_parts(list(self._rematches)):
            self._link_rematches(origins)
        catch_up(self._database, self._circle_id)

    def _whole(self, filed: FiledGame, series_here: Mapping[str, str]) -> WholeGame:
        first = filed.series if self._series.get(filed.series) == filed.series else filed.origin
        series_id = series_here.get(filed.series) or self._id_for(first)
        sheet = fold(filed.changes(self._today.__getitem__))
        bodies = [encode(change, sheet.game) for change in filed.changes()]
        game_id = self._id_for(filed.origin)
        return WholeGame(
            game_id, filed.origin, series_id, sheet, bodies, filed.times, filed.simulated, filed.deleted_at
        )

    def _id_for(self, origin: str) -> str:
        """Not the file's id, which another circle may have; nor a random one, so that a second try agrees."""
        return sha256(f"{self._circle_id}/{origin}".encode()).hexdigest()[:20]

    def _rows(self, session: Session, origins: Sequence[str]) -> dict[str, GameRow]:
        query = select(GameRow).where(GameRow.circle_id == self._circle_id, col(GameRow.origin).in_(origins))
        return {row.origin: row for row in session.exec(query)}

    def _write(self, session: Session, batch: Sequence[WholeGame]) -> None:
        rows = self._rows(session, [game.origin for game in batch])
        held = {each.row.origin: each for each in stored_games(session, [row.id for row in rows.values()])}
        add_games(session, self._circle_id, [game for game in batch if game.origin not in held])
        outcome = self.outcome
        for game in batch:
            ours = held.get(game.origin)
            if ours is None:
                outcome.added.append(game.id)
            elif not _agree(ours, game):
                outcome.differing.append(ours.row.id)
            elif len(game.bodies) > ours.row.version:
                continue_game(session, ours.row, game)
                outcome.continued.append(ours.row.id)
            else:
                outcome.unchanged.append(ours.row.id)
            kept = ours.row if ours else game
            if kept.deleted_at is None:
                outcome.games.append(kept.id)

    def _link_rematches(self, origins: Sequence[str]) -> None:
        """Last of all, so that no game ever points at one that is not there yet."""
        with self._database.writing() as session:
            lock_circle(session, self._circle_id)
            rows = self._rows(session, [*origins, *(self._rematches[origin] for origin in origins)])
            for origin in origins:
                row, again = rows.get(origin), rows.get(self._rematches[origin])
                if row is None or again is None or row.rematch_id:
                    continue
                # Only forwards in time, which rules out a loop.
                if again.series_id == row.series_id and again.started_at > row.started_at:
                    row.rematch_id, row.stamp = again.id, new_id()


def circle_with(session: Session, archive: Archive, circle_ids: Sequence[str]) -> str | None:
    """Which of these circles, if any, this file came from or went into before."""
    if not archive.games:
        return None
    query = select(GameRow.circle_id).where(GameRow.origin == unpack(archive, 0).origin)
    return session.exec(query.where(col(GameRow.circle_id).in_(circle_ids))).first()


def _check_apart(sheet: Sheet, players: Mapping[str, PlayerRow], at: int) -> None:
    seated = [players[seat.player].merged_into or seat.player for seat in order_of_play(sheet.sides)]
    for player in seated:
        if seated.count(player) > 1:
            raise Impossible(ExportProblem.SAME_PLAYER_HERE, f"games.{at}", game=at + 1, text=players[player].name)


def _agree(ours: StoredGame, theirs: WholeGame) -> bool:
    """Whether one is the beginning of the other. A later release may spell the same change with more house rules."""
    game = GAMES[ours.row.game]
    return game is theirs.sheet.game and all(
        one == other or decode(one, game) == decode(other, game)
        for one, other in zip(ours.bodies, theirs.bodies, strict=False)
    )
