"""The links of a tournament: one to follow it, and one for each table, which lasts all evening."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import Connection, bindparam
from sqlmodel import Session, col, delete, or_, select, update

from companion.store.circles.links import Link, Role, link_for
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import LinkRow, TournamentRow
from companion.store.problems import NotFound
from companion.store.tournaments.loading import SavedTournament

_STAMP = (
    select(TournamentRow.stamp)
    .join(LinkRow, col(LinkRow.circle_id) == TournamentRow.circle_id)
    .where(
        col(TournamentRow.id) == bindparam("tournament"),
        col(TournamentRow.deleted_at).is_(None),
        col(LinkRow.key).in_(bindparam("keys", expanding=True)),
        or_(LinkRow.role == Role.CIRCLE.value, LinkRow.tournament_id == TournamentRow.id),
    )
)


def follow_link(session: Session, saved: SavedTournament) -> Link:
    """The link for following the tournament, which is made if nobody has asked for it before."""
    return link_for(session, saved.circle_id, Role.FOLLOW, tournament_id=saved.id)


def follow_link_if_made(session: Session, saved: SavedTournament) -> Link | None:
    """The link for following the tournament, if it exists. Unlike `follow_link`, this writes nothing."""
    query = select(LinkRow).filter_by(circle_id=saved.circle_id, tournament_id=saved.id, role=Role.FOLLOW.value)
    row = session.exec(query).first()
    return Link.of(row) if row else None


def table_link(session: Session, saved: SavedTournament, number: int) -> Link:
    """The link on a table's card, which scores that table's game in whichever round is being played."""
    return link_for(session, saved.circle_id, Role.TABLE, tournament_id=saved.id, table_number=number)


def end_game_links(session: Session, circle_id: str, series: Collection[str]) -> None:
    """Delete the links to these series of games, whose draw no longer counts."""
    theirs = delete(LinkRow).where(col(LinkRow.circle_id) == circle_id, col(LinkRow.series_id).in_(series))
    session.exec(theirs.where(~col(LinkRow.suspended)))


def suspend_game_links(session: Session, circle_id: str, series: Collection[str]) -> None:
    """Stop the links to a deleted tournament's games from working until the tournament is brought back.

    The games stay as ordinary ones, so a link that could only watch an earlier round would otherwise score it.
    """
    theirs = update(LinkRow).where(col(LinkRow.circle_id) == circle_id, col(LinkRow.series_id).in_(series))
    session.exec(theirs.values(suspended=True))


def wake_game_links(session: Session, circle_id: str, series: Collection[str]) -> None:
    """Make the suspended links to these series work again. Where a new link was made meanwhile, only that one stays."""
    ours = select(LinkRow).where(LinkRow.circle_id == circle_id)
    for link in session.exec(ours.where(LinkRow.suspended)).all():
        if link.series_id not in series:
            continue
        if session.exec(ours.filter_by(series_id=link.series_id, role=link.role, suspended=False)).first():
            session.delete(link)
        else:
            link.suspended = False


def links_to(tournament_id: str, circle_id: str, held: Iterable[Link]) -> list[Link]:
    """The links among `held` that open this tournament."""
    ours = (link for link in held if link.circle_id == circle_id)
    return [link for link in ours if link.role is Role.CIRCLE or link.tournament_id == tournament_id]


def stamp_for(connection: Connection, tournament_id: str, keys: Sequence[str]) -> str:
    """The tournament's stamp, if one of these keys opens it. It is one query, since every phone in the hall polls."""
    if keys and WELL_FORMED.fullmatch(tournament_id):
        stamp: str | None = connection.scalar(_STAMP, {"tournament": tournament_id, "keys": keys})
        if stamp is not None:
            return stamp
    raise NotFound
