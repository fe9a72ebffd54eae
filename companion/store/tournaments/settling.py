"""Keeps the games at a tournament's tables in step with it: starts, reseats and removes them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from sqlmodel import Session, col, select

from companion.rules.sheet.changes import Reseat
from companion.rules.sheet.play import play, start
from companion.rules.sheet.sheet import Sheet
from companion.rules.tournament.match import Match
from companion.rules.tournament.setup import MOST_ENTRANTS
from companion.rules.tournament.tournament import Tournament
from companion.store.circles.log import CircleChangeKind, read_log
from companion.store.database.ids import local_id, new_id
from companion.store.database.tables import GameRow, SeatingRow, TournamentRow, now
from companion.store.games.bulk_reading import untouched_games
from companion.store.games.loading import SavedGame, game_row, load_game
from companion.store.games.origins import series_at, table_origin
from companion.store.games.summary import Summary, summarise
from companion.store.games.writing import append_to_game, insert_game, just_after
from companion.store.log.stamps import check_stamps, restamp_games_where
from companion.store.log.storage import TOURNAMENT_LOG
from companion.store.log.versions import LogVersion
from companion.store.problems import Overtaken
from companion.store.tournaments.claiming import Claims, plan_claims, remove_games, write_claims
from companion.store.tournaments.loading import (
    DrawnGame,
    SavedTournament,
    drawn_games,
    keep_tournament,
    read_version,
    table_game,
)
from companion.store.tournaments.seats import first_game, games_to_reseat, next_game, sides_as_drawn

#: Games started by one write: twice the largest round. Only an altered file has more tables waiting at once.
_MOST_STARTED = MOST_ENTRANTS


class _NewGame(NamedTuple):
    origin: str
    series_id: str
    sheet: Sheet
    #: The id of the game before it at its table.
    follows: str | None
    #: The day that another copy has given it, if any.
    started_at: datetime | None = None


@dataclass(frozen=True)
class Settling:
    """What must be done so that each table has the games that it is due, and no untouched one beyond them."""

    #: The tournament as it will stand, but for the games that are started and removed here.
    saved: SavedTournament
    finished: bool
    claims: Claims
    #: The stamps of the games that the plan rests on, by id.
    stamps: Mapping[str, str]
    reseated: Sequence[tuple[SavedGame, Sheet]] = ()
    spare: Collection[str] = ()
    started: Sequence[_NewGame] = ()
    is_for_a_result: bool = False

    @property
    def changes_games(self) -> bool:
        claims = self.claims
        return any((claims.new_tables, claims.gone_tables, claims.moved, self.reseated, self.spare, self.started))

    def check(self, session: Session) -> None:
        """Raise `Overtaken` if a table has scored something that bears on the plan. Call it before writing."""
        if session.get_one(TournamentRow, self.saved.id).stamp != self.saved.stamp:
            raise Overtaken
        check_stamps(session, self.stamps)

    def write(self, session: Session) -> None:
        """Move, reseat, remove and start the games, and update the tournament's row. The circle must be locked."""
        row = session.get_one(TournamentRow, self.saved.id)
        write_claims(session, row, self.claims)
        for game, sheet in self.reseated:
            reseated = game_row(session, game.id)
            append_to_game(session, reseated, game, sheet)
            # The sheet that was just cached lacks the newcomers' names.
            reseated.stamp = new_id()
        remove_games(session, self.spare)
        for new in self.started:
            _start_game(session, row, new)
        row.name, row.rounds, row.finished = self.saved.now.setup.name, len(self.saved.now.rounds), self.finished
        row.stamp, row.updated_at = new_id(), now()
        if self.is_for_a_result and not self.changes_games:
            # This spares the hall's next poll from reading it again.
            keep_tournament(row, self.saved)


def plan_settling(
    session: Session,
    row: TournamentRow,
    version: LogVersion,
    *,
    before: Tournament | None = None,
    reseat: Collection[str] = (),
    sheets: Mapping[str, Sheet] | None = None,
    deleted: bool = False,
) -> Settling:
    """Plan the games of the tournament as it reads with the changes of `version`, which need not be stored yet.

    `before` is the tournament without its new changes, and tells who has moved. The games in `reseat` get their table's
    players in any case. `sheets` are the new sheets of games that are about to change, by id.
    """
    sheets = sheets or {}
    games = [
        game._replace(summary=summarise(sheets[game.id]), finished=sheets[game.id].finished)
        if game.id in sheets
        else game
        for game in drawn_games(session, row)
    ]
    stamps = {game.id: game.stamp for game in games}
    saved = read_version(session, row, version, [game for game in games if game.counts])
    rounds = [] if deleted else [each.tables for each in saved.now.rounds]
    others = [game for game in games if game.id not in sheets]
    claims = plan_claims(session, row, rounds, len(saved.now.entrants[0].players), others)
    if deleted:
        return Settling(saved, saved.finished, claims, {each: stamps[each] for each in claims.moved})
    if claims.moved:
        games = claims.applied_to(games)
        saved = read_version(session, row, version, [game for game in games if game.counts])
    if spare := set(_games_not_needed(saved)) - sheets.keys():
        spare &= untouched_games(session, row.circle_id, also=claims.claimed)
    reseated = [each for each in _reseated(session, saved, before, reseat) if each[0].id not in spare]
    started = _games_due(session, row, saved, games, sheets)
    read = {*claims.moved, *spare, *(game.id for game, _ in reseated), *(new.follows for new in started if new.follows)}
    return Settling(saved, saved.finished, claims, {each: stamps[each] for each in read}, reseated, spare, started)


def plan_for_result(session: Session, tournament_id: str, game_id: str, sheet: Sheet) -> Settling | None:
    """Plan what follows in a tournament when a game at one of its tables gets this sheet."""
    row = session.get_one(TournamentRow, tournament_id)
    # An import may have deleted it, and not yet have let its games go.
    if row.deleted_at:
        return None
    settling = plan_settling(session, row, TOURNAMENT_LOG.counted(session, row), sheets={game_id: sheet})
    return replace(settling, is_for_a_result=True)


def note_play(session: Session, game: GameRow, summary_before: Summary) -> None:
    """Give the tournament a new stamp if an unfinished game has just begun, or has gone back to not begun."""
    if table_game(game.id, summary_before, finished=False) != table_game(game.id, game.summary, finished=False):
        session.get_one(TournamentRow, game.tournament_id).stamp = new_id()


def restamp_latest_games(session: Session, row: TournamentRow, settling: Settling) -> None:
    """Give the games of the last two rounds new stamps, since their sheets show the clock and the next round."""
    rounds = len(settling.saved.now.rounds)
    series = select(SeatingRow.series_id).where(
        SeatingRow.tournament_id == row.id, col(SeatingRow.round).in_({row.rounds - 1, row.rounds, rounds - 1, rounds})
    )
    restamp_games_where(session, col(GameRow.series_id).in_(series))


def _tables(saved: SavedTournament) -> list[Match]:
    return [match for played in saved.now.rounds for match in played.tables]


def _games_not_needed(saved: SavedTournament) -> Iterator[str]:
    for match in _tables(saved):
        if match.decided or match.is_bare:
            yield from (each.id for each in saved.games_at(match)[-1:] if not each.result.begun)


def _reseated(
    session: Session, saved: SavedTournament, before: Tournament | None, anyway: Collection[str]
) -> Iterator[tuple[SavedGame, Sheet]]:
    earlier = {match.seating.id: match for match in before.matches()} if before else {}
    for match in _tables(saved):
        was = earlier.get(match.seating.id)
        moved = {each.id for each in games_to_reseat(saved, match, before, was)} if before and was else set()
        for game_id in (each.id for each in saved.games_at(match) if each.id in moved or each.id in anyway):
            game = load_game(session, _still_there(session, game_id))
            if (sides := sides_as_drawn(saved.now, match, game.sheet)) != game.sheet.sides:
                yield game, play(game.sheet, Reseat(sides))


def _games_due(
    session: Session,
    row: TournamentRow,
    saved: SavedTournament,
    games: Sequence[DrawnGame],
    sheets: Mapping[str, Sheet],
) -> list[_NewGame]:
    numbers = {game.id: game.number_at_table for game in games}
    taken, due = {game.origin for game in games}, list[_NewGame]()
    for match in (match for played in reversed(saved.now.rounds) for match in played.tables):
        last = next((each.id for each in reversed(saved.games_at(match))), None)
        if match.decided or match.is_bare or (last and not match.needs_another_game) or len(due) == _MOST_STARTED:
            continue
        origin = table_origin(row.origin, match.seating.id, numbers[last] + 1 if last else 1)
        # A game that was joined while it was an ordinary one keeps its origin, though it no longer counts.
        if origin in taken:
            continue
        if last:
            ended = sheets[last] if last in sheets else load_game(session, _still_there(session, last)).sheet
        opening = next_game(saved.now, match, ended) if last else first_game(saved.now, match)
        due.append(_NewGame(origin, series_at(row.circle_id, row.origin, match.seating.id), start(opening), last))
    dated = (
        read_log(session, row.circle_id, CircleChangeKind.DATE, subjects=[each.origin for each in due]) if due else ()
    )
    days = {change.subject: datetime.fromisoformat(change.facts["started_at"]) for change in dated}
    return [each._replace(started_at=days.get(each.origin)) for each in due]


def _still_there(session: Session, game_id: str) -> GameRow:
    """The game's row. With no lock held, another write may have removed the game, which overtakes this plan."""
    if (row := session.get(GameRow, game_id)) is None:
        raise Overtaken
    return row


def _start_game(session: Session, row: TournamentRow, new: _NewGame) -> None:
    last = game_row(session, new.follows) if new.follows else None
    game = insert_game(
        session,
        row.circle_id,
        new.sheet,
        {},
        [just_after(last) if last else now()],
        series_id=new.series_id,
        game_id=local_id(row.circle_id, new.origin),
        origin=new.origin,
        tournament_id=row.id,
    )
    if new.started_at:
        game_row(session, game.id).started_at = new.started_at
    if last:
        last.rematch_id, last.stamp = game.id, new_id()
