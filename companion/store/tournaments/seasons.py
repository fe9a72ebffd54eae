"""Reads and writes seasons. They are entries in the circle's log, so they travel and merge with that log."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace

from sqlmodel import Session

from companion.rules.tournament.season import Scale, SeasonRules, check_season
from companion.store.circles.locking import lock_circle
from companion.store.circles.log import CircleChange, CircleChangeKind, last_of, log_change, read_log
from companion.store.database.tables import TournamentRow
from companion.store.problems import NotFound
from companion.store.tournaments.loading import tournaments_in

_KINDS = (CircleChangeKind.SEASON, CircleChangeKind.SEASON_TOURNAMENT, CircleChangeKind.SEASON_DELETION)


@dataclass(frozen=True)
class Season:
    """A run of tournaments that add up to one table."""

    id: str
    rules: SeasonRules
    #: The origins of its tournaments, with any that are deleted.
    origins: frozenset[str]


def seasons_in(session: Session, circle_id: str) -> list[Season]:
    """The circle's seasons that are not deleted, newest first."""
    return [season for log in _logs(session, circle_id) if not _is_deleted(log) and (season := _season(log))]


def deleted_seasons(session: Session, circle_id: str) -> list[Season]:
    """The circle's deleted seasons, each as it was when it was deleted, newest first."""
    return [season for log in _logs(session, circle_id) if _is_deleted(log) and (season := _season(log))]


def _logs(session: Session, circle_id: str) -> list[list[CircleChange]]:
    logs = defaultdict(list)
    for change in read_log(session, circle_id, *_KINDS):
        logs[change.subject].append(change)
    return list(reversed(logs.values()))


def find_season(session: Session, circle_id: str, season_id: str) -> Season:
    for season in seasons_in(session, circle_id):
        if season.id == season_id:
            return season
    raise NotFound


def tournaments_of(session: Session, circle_id: str, season: Season) -> list[TournamentRow]:
    """The season's tournaments that are not deleted, oldest first."""
    return [row for row in reversed(tournaments_in(session, [circle_id])) if row.origin in season.origins]


def save_season(session: Session, circle_id: str, wanted: Season, shown: Collection[str] = ()) -> None:
    """Start a season, or store its new rules and tournaments.

    `shown` are the tournaments that the person saw in the season. What another phone has put in or taken out stays so.
    """
    rules = replace(wanted.rules, name=" ".join(wanted.rules.name.split()))
    lock_circle(session, circle_id)
    held = _season(log := read_log(session, circle_id, *_KINDS, subjects=[wanted.id]))
    had, known = held.origins if held else frozenset(), {row.origin for row in tournaments_in(session, [circle_id])}
    origins = (had - ({*shown} - wanted.origins)) | (wanted.origins - {*shown}) & known
    check_season(rules, len(origins & known))
    if not held or held.rules != rules or _is_deleted(log):
        _log_rules(session, circle_id, wanted.id, rules)
    for origin in sorted(origins ^ had):
        log_change(
            session,
            circle_id,
            CircleChangeKind.SEASON_TOURNAMENT,
            wanted.id,
            tournament=origin,
            counts=origin in origins,
        )


def delete_season(session: Session, circle_id: str, season_id: str) -> None:
    lock_circle(session, circle_id)
    if any(each.id == season_id for each in seasons_in(session, circle_id)):
        log_change(session, circle_id, CircleChangeKind.SEASON_DELETION, season_id)


def restore_season(session: Session, circle_id: str, season_id: str) -> None:
    """Bring a deleted season back. Its rules are logged again, which brings it back in every copy."""
    lock_circle(session, circle_id)
    if season := next((each for each in deleted_seasons(session, circle_id) if each.id == season_id), None):
        _log_rules(session, circle_id, season_id, season.rules)
    find_season(session, circle_id, season_id)


def _log_rules(session: Session, circle_id: str, season_id: str, rules: SeasonRules) -> None:
    log_change(session, circle_id, CircleChangeKind.SEASON, season_id, **asdict(rules) | {"scale": rules.scale.value})


def _is_deleted(log: Sequence[CircleChange]) -> bool:
    """Whether the season's last entry is a deletion. A later change in another copy brings the season back."""
    return log[-1].kind is CircleChangeKind.SEASON_DELETION


def _season(log: Sequence[CircleChange]) -> Season | None:
    latest = last_of(log, CircleChangeKind.SEASON)
    if latest is None:
        return None
    counts = {
        each.facts["tournament"]: each.facts["counts"]
        for each in log
        if each.kind is CircleChangeKind.SEASON_TOURNAMENT
    }
    rules = SeasonRules(
        latest.facts["name"], Scale(latest.facts["scale"]), latest.facts["by_pairs"], latest.facts["best"]
    )
    return Season(latest.subject, rules, frozenset(origin for origin, is_in in counts.items() if is_in))
