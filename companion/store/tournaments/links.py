"""The links of a tournament: one to follow it, and one for each table, which lasts all evening."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import Connection, bindparam
from sqlmodel import Session, col, delete, select, update

from companion.store.circles.circles import Link, Role, link_for, table_scope
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import LinkRow, TournamentRow
from companion.store.problems import NotFound
from companion.store.tournaments.saved import SavedTournament

#: Put before the series of a link, so that it opens nothing. No id has a colon.
_SUSPENDED = "suspended:"
_STAMP = (
    select(LinkRow.key, LinkRow.circle_id, LinkRow.series_id, LinkRow.role)
    .add_columns(col(TournamentRow.stamp))
    .join(TournamentRow, col(LinkRow.circle_id) == TournamentRow.circle_id)
    .where(
        col(TournamentRow.id) == bindparam("tournament"),
        col(TournamentRow.deleted_at).is_(None),
        col(LinkRow.key).in_(bindparam("keys", expanding=True)),
    )
)


def follow_link(session: Session, saved: SavedTournament) -> Link:
    return link_for(session, saved.circle_id, Role.FOLLOW, saved.id)


def follow_link_if_made(session: Session, saved: SavedTournament) -> Link | None:
    ours = LinkRow.circle_id == saved.circle_id, LinkRow.series_id == saved.id, LinkRow.role == Role.FOLLOW
    row = session.exec(select(LinkRow).where(*ours)).first()
    return Link.of(row) if row else None


def table_link(session: Session, saved: SavedTournament, number: int) -> Link:
    return link_for(session, saved.circle_id, Role.TABLE, table_scope(saved.id, number))


def end_game_links(session: Session, circle_id: str, series: Collection[str]) -> None:
    """For tables whose draw no longer counts."""
    session.exec(delete(LinkRow).where(col(LinkRow.circle_id) == circle_id, col(LinkRow.series_id).in_(series)))


def suspend_game_links(session: Session, circle_id: str, series: Collection[str]) -> None:
    """For a deleted tournament's tables. A link that could only watch an earlier round must not come to score it."""
    theirs = update(LinkRow).where(col(LinkRow.circle_id) == circle_id, col(LinkRow.series_id).in_(series))
    session.exec(theirs.values(series_id=_SUSPENDED + col(LinkRow.series_id)))


def wake_game_links(session: Session, circle_id: str, series: Collection[str]) -> None:
    """For tables that count again. Where a game has been given a new link meanwhile, that one stays."""
    ours = select(LinkRow).where(LinkRow.circle_id == circle_id)
    for link in session.exec(ours.where(col(LinkRow.series_id).startswith(_SUSPENDED))).all():
        if (series_id := link.series_id.removeprefix(_SUSPENDED)) not in series:
            continue
        if session.exec(ours.where(LinkRow.series_id == series_id, LinkRow.role == link.role)).first():
            session.delete(link)
        else:
            link.series_id = series_id


def links_to(tournament_id: str, circle_id: str, held: Iterable[Link]) -> list[Link]:
    """Those that let their holder read it."""
    return [link for link in held if link.circle_id == circle_id and _opens(link, tournament_id)]


def stamp_for(connection: Connection, tournament_id: str, keys: Sequence[str]) -> str:
    """If one of these keys opens the tournament. It is one query, since every phone in the hall asks all evening."""
    if keys and WELL_FORMED.fullmatch(tournament_id):
        rows = connection.execute(_STAMP, {"tournament": tournament_id, "keys": keys}).all()
        for key, circle_id, scope, role, stamp in rows:
            if _opens(Link(key, circle_id, scope, Role(role)), tournament_id):
                return str(stamp)
    raise NotFound


def _opens(link: Link, tournament_id: str) -> bool:
    """For a link of the tournament's circle."""
    return link.role is Role.CIRCLE or link.tournament_id == tournament_id
