"""Joins the parts of a series of rematches that came into a circle separately.

A rematch that arrives without the game before it, as it may in a score's link, starts a series of its own here.
"""

from collections import defaultdict
from collections.abc import Mapping

from sqlmodel import Session, col, select, update

from companion.store.circles.log import CircleChangeKind, read_log
from companion.store.database.tables import GameRow, LinkRow
from companion.store.log.stamps import restamp_games_where


def plan_joins(session: Session, circle_id: str) -> dict[str, str]:
    """Find each series whose first game is the rematch of a game in another, and map its id to the series it joins.

    A series has one link for each role. Two that both have a link to score, or to watch, stay apart so that both work.
    """
    query = select(GameRow.origin, GameRow.id, GameRow.series_id, GameRow.game).add_columns(col(GameRow.started_at))
    query = query.where(col(GameRow.circle_id) == circle_id, col(GameRow.tournament_key).is_(None))
    games = {row.origin: row for row in session.connection().execute(query)}
    began = {row.id: row.started_at for row in games.values()}
    follows = {}
    for change in read_log(session, circle_id, CircleChangeKind.REMATCH):
        game, again = games.get(change.subject), games.get(change.facts["rematch"])
        if not (game and again and game.game == again.game and again.id == again.series_id):
            continue
        if game.series_id in began and began[game.series_id] < again.started_at:
            follows[again.id] = game.series_id
    roles: dict[str, set[str]] = defaultdict(set)
    for series, role in session.exec(select(LinkRow.series_id, LinkRow.role).where(LinkRow.circle_id == circle_id)):
        roles[series].add(role)
    joins: dict[str, str] = {}
    # Oldest first, so that a series which follows one that is itself joining another goes there too.
    for series in sorted(follows, key=began.__getitem__):
        into = joins.get(follows[series], follows[series])
        if roles[series].isdisjoint(roles[into]):
            joins[series] = into
            roles[into] |= roles[series]
    return joins


def write_joins(session: Session, joins: Mapping[str, str]) -> None:
    """Move the games and the links of each series as `plan_joins` found them. The circle must be locked."""
    for series, into in joins.items():
        for table in (GameRow, LinkRow):
            session.exec(update(table).where(col(table.series_id) == series).values(series_id=into))
    for series in set(joins.values()):
        restamp_games_where(session, col(GameRow.series_id) == series)
