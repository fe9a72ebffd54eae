"""Finds what was scored in one copy while another took its draw back, turned its version down or deleted it all.

Such a game must not drop out of the tournament unnoticed. A `RELEASE` in the circle's log says that a person has
accepted it as an ordinary game, by answering the question or by playing it on as one.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from sqlmodel import Session, col, select

from companion.rules.tournament.tournament import fold
from companion.store.circles.log import CircleChange, CircleChangeKind, last_of, log_change, read_log
from companion.store.database.tables import GameRow, TournamentRow
from companion.store.games.bulk_reading import untouched_games
from companion.store.games.origins import origin_key
from companion.store.log.storage import GAME_LOG, TOURNAMENT_LOG
from companion.store.log.versions import LogVersion, MergedLog
from companion.store.tournaments.shapes import decode
from companion.store.tournaments.table_games import DrawnGame, drawn_games, drawn_in


def release(session: Session, circle_id: str, origins: Collection[str]) -> None:
    """Log that these drawn games are ordinary ones from now on, unless that is logged already. Needs the lock."""
    for origin in sorted(_unreleased(session, circle_id, origins)):
        log_change(session, circle_id, CircleChangeKind.RELEASE, origin)


def release_while_deleted(session: Session, row: TournamentRow, origin: str) -> None:
    """Log that a game is being played on by someone who knows that its tournament is deleted. Needs the lock."""
    deletion = last_of(read_log(session, row.circle_id, subjects=[row.origin]), CircleChangeKind.DELETION)
    if deletion and _unreleased(session, row.circle_id, [origin], deletion.id):
        log_change(session, row.circle_id, CircleChangeKind.RELEASE, origin, deletion=deletion.id)


def _unreleased(session: Session, circle_id: str, origins: Collection[str], deletion: str | None = None) -> set[str]:
    """Pick the origins that have no release or, given a deletion's id, none that was logged under that deletion."""
    logged = read_log(session, circle_id, CircleChangeKind.RELEASE) if origins else ()
    return set(origins) - {each.subject for each in logged if each.facts.get("deletion") == deletion}


def unaccounted_for(
    session: Session, row: TournamentRow, version: LogVersion, games: Iterable[DrawnGame]
) -> list[DrawnGame]:
    """Return those of these games, whose seatings have left the draw of `version`, that nobody has set aside.

    A game that counts in a rival version is left to the choice between the versions.
    """
    scored = {game.origin: game for game in games if game.is_scored and not game.deleted}
    if not (origins := _unreleased(session, row.circle_id, scored)):
        return []
    stored = TOURNAMENT_LOG.read(session, [row.id])[0].versions
    in_a_rival = _seatings_in_force(each for each in stored if each.tip not in version.change_ids)
    return [game for origin, game in scored.items() if origin in origins and game.seating_key not in in_a_rival]


def _seatings_in_force(versions: Iterable[LogVersion]) -> set[str]:
    folded = (fold([decode(body) for body in each.bodies], {}) for each in versions)
    return {origin_key(match.seating.id) for tournament in folded for match in tournament.matches()}


def played_tips(session: Session, row: TournamentRow) -> list[str]:
    """List the tip of every version of every game that has been played at the tournament's tables.

    A deletion and a choice of version record these as `games`, to say what their author could see.
    """
    return sorted(tip for _origin, tip in _played(session, row))


def _played(session: Session, row: TournamentRow) -> list[tuple[str, str]]:
    touched = col(GameRow.id).not_in(untouched_games(session, row.circle_id))
    return GAME_LOG.tips(session, row.circle_id, drawn_in(row), touched)


def _played_unseen(
    session: Session, row: TournamentRow, log: Sequence[CircleChange], kind: CircleChangeKind
) -> set[str]:
    """The origins of the games with changes that nobody who logged an entry of this kind had seen."""
    entries = [change for change in log if change.kind is kind]
    if not entries or "games" not in entries[-1].facts:
        return set()
    seen = {tip for change in entries for tip in change.facts.get("games", ())}
    unseen = {origin for origin, tip in _played(session, row) if tip not in seen}
    return _unreleased(session, row.circle_id, unseen, entries[-1].id if kind is CircleChangeKind.DELETION else None)


def with_later_play(session: Session, row: TournamentRow, merged: MergedLog, log: Sequence[CircleChange]) -> MergedLog:
    """Overrule a deletion, or ask again for a choice of version, if it drops scores that its author never saw."""
    if merged.deleted_at and _played_unseen(session, row, log, CircleChangeKind.DELETION):
        merged = replace(merged, deleted_at=None)
    counted, *rivals = merged.versions
    if not rivals or merged.contested or not (unseen := _played_unseen(session, row, log, CircleChangeKind.CHOICE)):
        return merged
    played_on = {game.seating_key for game in drawn_games(session, row) if game.origin in unseen and game.is_scored}
    dropped = played_on - _seatings_in_force([counted])
    return replace(merged, contested=bool(dropped and dropped & _seatings_in_force(rivals)))


def tournament_that_drew(session: Session, game: GameRow) -> TournamentRow | None:
    """Return the tournament, deleted or not, at whose table a game began, or None for an ordinary game."""
    if game.tournament_key is None:
        return None
    listed = select(TournamentRow.id, TournamentRow.origin).where(TournamentRow.circle_id == game.circle_id)
    found = (each for each, origin in session.exec(listed).all() if origin_key(origin) == game.tournament_key)
    return next((session.get(TournamentRow, each) for each in found), None)
