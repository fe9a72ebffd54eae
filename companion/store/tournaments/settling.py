"""Keeps the games at a tournament's tables in step with it: starts, reseats and removes them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

from sqlmodel import Session, col, select

from companion.rules.sheet.changes import Reseat
from companion.rules.sheet.play import play, start
from companion.rules.sheet.sheet import Sheet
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
from companion.store.tournaments.announced import Announced
from companion.store.tournaments.claiming import Claims, plan_claims, remove_games, write_claims
from companion.store.tournaments.left_out import release, release_while_deleted, tournament_that_drew
from companion.store.tournaments.loading import SavedTournament, keep_tournament, load_tournament, read_version
from companion.store.tournaments.seats import (
    changes_to_forfeits,
    first_game,
    forfeited_sides,
    forfeits_due,
    games_to_reseat,
    next_game,
    sides_as_drawn,
)
from companion.store.tournaments.table_games import DrawnGame, drawn_games, has_begun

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
    claims: Claims
    #: The stamps of the games that the plan rests on, by id.
    stamps: Mapping[str, str]
    reseated: Sequence[tuple[SavedGame, Sheet]] = ()
    spare: Collection[str] = ()
    started: Sequence[_NewGame] = ()
    is_for_a_result: bool = False
    #: False while more of a merge may be on its way, so that nothing is announced from half of it.
    is_whole: bool = True
    announced: Announced = field(init=False)

    def __post_init__(self) -> None:
        # This ranks the entrants, which must not wait until the lock is held.
        object.__setattr__(self, "announced", self.saved.announced_now(is_whole=self.is_whole))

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
        saved = self.saved
        if row.closed != self.announced.is_closed:
            # The tables' phones gain or lose the right to score.
            restamp_latest_games(session, row, self)
        row.name, row.rounds, row.finished = saved.now.setup.name, len(saved.now.rounds), saved.played_out
        row.announced, row.closed = asdict(self.announced), self.announced.is_closed
        row.stamp, row.updated_at = new_id(), now()
        if self.is_for_a_result and not self.changes_games:
            # This spares the hall's next poll from reading it again.
            keep_tournament(row, replace(saved, announced=self.announced))


def plan_settling(
    session: Session,
    row: TournamentRow,
    version: LogVersion,
    *,
    before: Tournament | None = None,
    reseat: Collection[str] = (),
    sheets: Mapping[str, Sheet] | None = None,
    chosen: Collection[str] = (),
    deleted: bool = False,
) -> Settling:
    """Plan the games of the tournament as it reads with the changes of `version`, which need not be stored yet.

    `before` is the tournament without its new changes, and tells who has moved or forfeited. The games in `reseat` get
    their table's players and forfeits in any case. `sheets` are the new sheets of games that are about to change, by
    id, and `chosen` are the games of which a version is being chosen.
    """
    sheets = sheets or {}
    stored = [game._replace(contested=False) if game.id in chosen else game for game in drawn_games(session, row)]
    games, stamps = _with_sheets(stored, sheets), {game.id: game.stamp for game in stored}
    saved = read_version(session, row, version, games)
    rounds = [] if deleted else [each.tables for each in saved.now.rounds]
    others = [game for game in games if game.id not in sheets]
    claims = plan_claims(session, row, rounds, len(saved.now.entrants[0].players), others)
    if deleted:
        return Settling(saved, claims, {each: stamps[each] for each in claims.moved})
    if claims.moved:
        games = claims.applied_to(games)
        saved = read_version(session, row, version, games)

    def spare_in(saved: SavedTournament) -> set[str]:
        spare = set(_games_not_needed(saved)) - sheets.keys()
        return spare and spare & untouched_games(session, row.circle_id, also=claims.claimed)

    spare = spare_in(saved)
    reseated = list(_reseated(session, saved, before, reseat, spare))
    amended = {game.id: sheet for game, sheet in reseated}
    # A forfeit can end a game, and lifting it can open the game again.
    if any(sheet.forfeits != game.sheet.forfeits for game, sheet in reseated):
        saved = read_version(session, row, version, _with_sheets(games, amended))
        spare |= spare_in(saved)
    started = _games_due(session, row, saved, games, {**sheets, **amended})
    read = {*claims.moved, *spare, *amended, *(new.follows for new in started if new.follows)}
    return Settling(saved, claims, {each: stamps[each] for each in read}, reseated, spare, started)


def _with_sheets(games: Sequence[DrawnGame], sheets: Mapping[str, Sheet]) -> list[DrawnGame]:
    """The games as they will read with these sheets, by id."""
    return [
        game._replace(summary=summarise(sheet), finished=sheet.finished) if (sheet := sheets.get(game.id)) else game
        for game in games
    ]


def plan_for_result(
    session: Session, tournament_id: str, game_id: str, sheet: Sheet, *, is_chosen: bool = False
) -> Settling | None:
    """Plan what follows in a tournament when a game at one of its tables gets this sheet, by play or by a choice."""
    row = session.get_one(TournamentRow, tournament_id)
    # An import may have deleted it, and not yet have let its games go.
    if row.deleted_at:
        return None
    version, chosen = TOURNAMENT_LOG.counted(session, row), [game_id] if is_chosen else []
    return replace(plan_settling(session, row, version, sheets={game_id: sheet}, chosen=chosen), is_for_a_result=True)


def note_play(session: Session, game: GameRow, summary_before: Summary) -> None:
    """Give the tournament a new stamp if an unfinished game has begun, has gone back to not begun, or is reordered."""
    before, after = (
        (has_begun(each), [side["id"] for side in each["sides"]]) for each in (summary_before, game.summary)
    )
    if before != after:
        session.get_one(TournamentRow, game.tournament_id).stamp = new_id()


def note_ordinary_play(session: Session, game: GameRow) -> None:
    """Accept as an ordinary game one that has left its tournament and is about to be played on. Needs the lock.

    While the tournament is contested, that is left for its organiser to say.
    """
    if row := tournament_that_drew(session, game):
        if row.deleted_at:
            release_while_deleted(session, row, game.origin)
        elif not load_tournament(session, row).contested:
            release(session, game.circle_id, [game.origin])
        row.stamp = new_id()


def restamp_latest_games(session: Session, row: TournamentRow, settling: Settling) -> None:
    """Give the games of the last two rounds new stamps, since their sheets show the clock and the next round."""
    rounds = len(settling.saved.now.rounds)
    series = select(SeatingRow.series_id).where(
        SeatingRow.tournament_id == row.id, col(SeatingRow.round).in_({row.rounds - 1, row.rounds, rounds - 1, rounds})
    )
    restamp_games_where(session, col(GameRow.series_id).in_(series))


def _games_not_needed(saved: SavedTournament) -> Iterator[str]:
    """Yield the empty games whose table is settled, or is back on an earlier game. No other copy would start them."""
    for _played, match in saved.now.tables():
        games = saved.games_at(match)
        needed = 0 if match.decided or match.is_bare else len(match.counted) + 1
        yield from (each.id for each in takewhile(lambda each: not each.result.begun, reversed(games[needed:])))


def _reseated(
    session: Session, saved: SavedTournament, before: Tournament | None, anyway: Collection[str], spare: Collection[str]
) -> Iterator[tuple[SavedGame, Sheet]]:
    """Yield each game whose players or forfeits must change, with its new sheet. The `spare` games are about to go."""
    earlier = {match.seating.id: match for match in before.matches()} if before else {}
    for _played, match in saved.now.tables():
        games = [each for each in saved.games_at(match) if each.id not in spare]
        moved, due = [each for each in games if each.id in anyway], forfeits_due(match, games)
        was = earlier.get(match.seating.id)
        if not was or forfeited_sides(was) == forfeited_sides(match):
            due = {game: sides for game, sides in due.items() if game in moved}
        if before and was:
            moved += games_to_reseat(games, saved.now, match, before, was)
        for each in (each for each in games if each in moved or each in due):
            game = load_game(session, _still_there(session, each.id))
            changes = changes_to_forfeits(game.sheet, due[each]) if each in due else []
            if each in moved and (sides := sides_as_drawn(saved.now, match, game.sheet)) != game.sheet.sides:
                changes.append(Reseat(sides))
            if changes:
                yield game, reduce(play, changes, game.sheet)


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
        sheet = start(opening)
        sheet = reduce(play, changes_to_forfeits(sheet, forfeited_sides(match)), sheet)
        due.append(_NewGame(origin, series_at(row.circle_id, row.origin, match.seating.id), sheet, last))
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
        [just_after(last) if last else now()] * new.sheet.version,
        series_id=new.series_id,
        game_id=local_id(row.circle_id, new.origin),
        origin=new.origin,
        tournament_id=row.id,
    )
    if new.started_at:
        game_row(session, game.id).started_at = new.started_at
    if last:
        last.rematch_id, last.stamp = game.id, new_id()
