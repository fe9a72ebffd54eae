"""Decides which of a circle's games count in a tournament: the games of the draws in force."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, delete, insert, select, update

from companion.rules.tournament.match import Match
from companion.store.circles.log import CircleChangeKind, read_log
from companion.store.database.ids import new_id
from companion.store.database.tables import GameRow, SeatingRow, TournamentRow
from companion.store.games.bulk_reading import in_parts, untouched_games
from companion.store.games.merging import GamePlan, plan_games, write_games
from companion.store.games.origins import series_at
from companion.store.games.rematches import plan_rematches, write_rematches
from companion.store.tournaments.links import end_game_links, suspend_game_links, wake_game_links
from companion.store.tournaments.table_games import DrawnGame, drawn_in, side_id

#: The tables of each round. A deleted tournament has none.
Rounds = Sequence[Sequence[Match]]


@dataclass(frozen=True)
class Claims:
    """How a tournament's tables and games differ from the draws in force."""

    #: The columns of a `SeatingRow` for each table that has none.
    new_tables: Sequence[Mapping[str, object]] = ()
    #: The series of the tables that are no longer drawn.
    gone_tables: Sequence[str] = ()
    #: The ids of the games that come to count, of those that become ordinary games, and of untouched ones that go.
    claimed: Collection[str] = ()
    released: Collection[str] = ()
    removed: Collection[str] = ()
    #: The origins of the released games in which something stands scored.
    scored: Collection[str] = ()
    #: Only an ordinary game can be deleted, so a game that moves may come back, or be deleted after all.
    plans: Sequence[GamePlan] = ()
    #: The series of the released games that once had a rematch of the players' own, which only an ordinary game can.
    rematched: Collection[str] = ()

    @property
    def moved(self) -> set[str]:
        """The ids of all the games that join the tournament, leave it or are removed."""
        return {*self.claimed, *self.released, *self.removed}

    def applied_to(self, games: Iterable[DrawnGame]) -> list[DrawnGame]:
        """The games as they will stand once these claims are written."""
        return [
            game._replace(counts=game.id in self.claimed or (game.counts and game.id not in self.released))
            for game in games
            if game.id not in self.removed
        ]


def plan_claims(
    session: Session, row: TournamentRow, rounds: Rounds, players_a_side: int, games: Sequence[DrawnGame]
) -> Claims:
    """Plan to claim the games of these `rounds`. A game of any other draw becomes ordinary, or goes if untouched."""
    tables = {
        series_at(row.circle_id, row.origin, match.seating.id): (played, match)
        for played, matches in enumerate(rounds, start=1)
        for match in matches
    }
    stored = set(session.exec(select(SeatingRow.series_id).where(SeatingRow.tournament_id == row.id)))
    new_tables = [
        {"seating_id": match.seating.id, "series_id": series, "round": played, "number": match.number}
        for series, (played, match) in tables.items()
        if series not in stored
    ]
    claimed = {
        game.id
        for game in games
        if not game.counts and game.series_id in tables and _fits(game, tables[game.series_id][1], players_a_side)
    }
    dropped = {game.id for game in games if game.counts and game.series_id not in tables}
    removed = dropped and dropped & untouched_games(session, row.circle_id)
    counts = {game.origin: game.id in claimed for game in games if game.id in claimed or game.id in dropped}
    log = read_log(session, row.circle_id, CircleChangeKind.DELETION, CircleChangeKind.REMATCH) if counts else ()
    once_deleted = sorted(
        {change.subject for change in log if change.kind is CircleChangeKind.DELETION} & counts.keys()
    )
    plans = plan_games(session, row.circle_id, once_deleted, at_tables=counts) if once_deleted else []
    with_rematch = {change.subject for change in log if change.kind is CircleChangeKind.REMATCH}
    return Claims(
        new_tables,
        gone_tables=sorted(stored - tables.keys()),
        claimed=claimed,
        released=dropped - removed,
        removed=removed,
        scored={game.origin for game in games if game.id in dropped and game.is_scored},
        plans=[plan for plan in plans if plan.game.id not in removed],
        rematched={game.series_id for game in games if game.id in dropped and game.origin in with_rematch},
    )


def _fits(game: DrawnGame, match: Match, players_a_side: int) -> bool:
    """Whether the game still has its table's sides. Somebody may have joined it while it was an ordinary game."""
    seats = dict.fromkeys(map(side_id, range(len(match.entrants))), players_a_side)
    return {side["id"]: side["seats"] for side in game.summary["sides"]} == seats


def write_claims(session: Session, row: TournamentRow, claims: Claims) -> None:
    """Store the tables and move the games. The circle must be locked, and as it was when the claims were planned."""
    _seat_tables(session, row, claims)
    remove_games(session, claims.removed)
    for ids, tournament_id in ((claims.claimed, row.id), (claims.released, None)):
        for part in in_parts(sorted(ids)):
            moving = update(GameRow).where(col(GameRow.id).in_(part))
            moving = moving.values(tournament_id=tournament_id, stamp=col(GameRow.id) + new_id())
            session.exec(moving.execution_options(synchronize_session="fetch"))
    write_games(session, row.circle_id, claims.plans)
    if claims.moved:
        link_games(session, row)
    for series in sorted(claims.rematched):
        write_rematches(session, plan_rematches(session, row.circle_id, series))


def _seat_tables(session: Session, row: TournamentRow, claims: Claims) -> None:
    for part in in_parts(claims.gone_tables):
        (suspend_game_links if row.deleted_at else end_game_links)(session, row.circle_id, part)
        session.exec(delete(SeatingRow).where(col(SeatingRow.series_id).in_(part)))
    if claims.new_tables:
        session.connection().execute(
            insert(SeatingRow), [{"tournament_id": row.id, **each} for each in claims.new_tables]
        )
        wake_game_links(session, row.circle_id, {str(each["series_id"]) for each in claims.new_tables})


def link_games(session: Session, row: TournamentRow) -> None:
    """Make each game at a table point at the next as its rematch. Their origins give the order."""
    query = select(GameRow.origin, GameRow.id, GameRow.series_id, GameRow.rematch_id)
    tables = defaultdict(list)
    session.flush()
    for game in sorted(
        session.connection().execute(query.add_columns(col(GameRow.tournament_id)).where(drawn_in(row)))
    ):
        tables[game.series_id].append(game)
    for games in tables.values():
        following: Iterable[str | None] = [*(each.id for each in games[1:]), None]
        for game, again in zip(games, following, strict=True):
            if game.rematch_id != again and (again or game.tournament_id):
                linked = session.get_one(GameRow, game.id)
                linked.rematch_id, linked.stamp = again, new_id()


def remove_games(session: Session, ids: Collection[str]) -> None:
    """Erase untouched games, and unlink the games that had them as rematches."""
    if not ids:
        return
    series = select(GameRow.series_id).where(col(GameRow.id).in_(ids))
    for before in session.exec(
        select(GameRow).where(col(GameRow.series_id).in_(series), col(GameRow.rematch_id).in_(ids))
    ).all():
        before.rematch_id, before.stamp = None, new_id()
    session.exec(delete(GameRow).where(col(GameRow.id).in_(ids)))
