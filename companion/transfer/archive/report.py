"""Works out what an import did, for the report, by comparing how things stood before it and after."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from sqlmodel import Session, col, select

from companion.actions.merge_rosters import RosterPlan
from companion.store.circles.export_1 import UnloggedGame
from companion.store.circles.identities import Identity
from companion.store.circles.log import CircleChange, CircleChangeKind
from companion.store.circles.players import name_key
from companion.store.database.tables import GameRow
from companion.store.games.bulk_reading import is_untouched
from companion.store.games.merging import GamePlan
from companion.transfer.job import Names, Outcome


def note_game(outcome: Outcome, plan: GamePlan, filed: UnloggedGame | None) -> None:
    """Add a game to the outcome's lists. `filed` is None if only the file's log or players touch the game."""
    held, merged = plan.held, plan.merged
    if held is None or (filed and is_untouched(held)):
        became = [outcome.added] + [outcome.differing] * (merged.contested and not merged.deleted_at)
    else:
        row, before = held.row, held.counted
        went_on = before.tip in merged.versions[0].change_ids[:-1]
        others_changed = {each.tip for each in merged.versions[1:]} != {each.tip for each in held.rivals}
        tests = [
            (outcome.differing, merged.contested and not merged.deleted_at and (filed or others_changed)),
            (outcome.continued, went_on),
            (outcome.settled, not merged.contested and (others_changed or row.contested)),
            (outcome.deleted, merged.deleted_at and not row.deleted_at),
            (outcome.restored, row.deleted_at and not merged.deleted_at),
            (outcome.not_deleted, filed and filed.deleted_at and not (merged.deleted_at or row.deleted_at)),
            (outcome.redated, plan.is_dated and plan.started_at != row.started_at),
        ]
        became = [games for games, holds in tests if holds] or ([outcome.unchanged] if filed else [])
    for games in became:
        games.append(plan.game.id)
    if filed and merged.deleted_at is None:
        outcome.games.append(plan.game.id)


def note_names(names: Names, plan: RosterPlan, circle_name: str) -> None:
    """Add to `names` who was renamed, merged or kept apart by the plan, and any new name of the circle."""
    before, after = plan.before, plan.after
    if plan.name not in (None, circle_name):
        names.circle = plan.name

    def today(player: str) -> str:
        return after[player].merged_into or player

    def called(player: str) -> str:
        return after[today(player)].name

    holders = {name_key(each.name): each.name for each in after.values() if not each.merged_into}
    apart = []
    for player, now in after.items():
        was = before.get(player)
        if now.own_name and not (was and was.own_name):
            apart.append((holders[name_key(now.own_name)], now.name))
        if was is None:
            continue
        if was.merged_into:
            if today(player) != today(was.merged_into) and not now.own_name:
                apart.append((called(was.merged_into), called(player)))
        elif now.merged_into and name_key(was.name) != name_key(called(player)):
            names.merged.append((was.name, called(player)))
        elif was.name != called(player):
            names.renamed.append((was.name, called(player)))
    for change in plan.new_changes if before else ():
        if change.kind is CircleChangeKind.MERGE and today(change.subject) != today(change.facts["into"]):
            apart.append((called(change.facts["into"]), called(change.subject)))
    names.apart += {frozenset(pair): pair for pair in apart}.values()
    names.namesakes += plan.namesakes
    names.kept += _overruled(plan.new_changes, before, after)


def note_removed(names: Names, plan: RosterPlan, newly_removed: Collection[str]) -> None:
    """Add to `names` the players whom the import has taken off the circle's list."""
    names.removed += sorted(was.name for player, was in plan.before.items() if player in newly_removed)


def _overruled(
    changes: Sequence[CircleChange], before: Mapping[str, Identity], after: Mapping[str, Identity]
) -> list[tuple[str, str]]:
    """Pair each name that the file gave a player with the later name that the player keeps here."""
    theirs = {change.subject: change.facts["name"] for change in changes if change.kind is CircleChangeKind.PLAYER_NAME}
    return [
        (name, after[now.merged_into or player].name)
        for player, name in theirs.items()
        if (now := after[player]) == before.get(player) and name != (now.own_name or now.name)
    ]


def rematched_twice(
    session: Session, circle_id: str, log: Sequence[CircleChange], new_changes: Sequence[CircleChange]
) -> list[str]:
    """The ids of the games that the import has left with more than one rematch. `log` is every rematch entry."""
    query = select(GameRow.origin, GameRow.id).where(GameRow.circle_id == circle_id, col(GameRow.deleted_at).is_(None))
    alive, rematches = dict(session.exec(query).all()), defaultdict(set)
    for change in log:
        if change.subject in alive and change.facts["rematch"] in alive:
            rematches[change.subject].add(change.facts["rematch"])
    subjects = dict.fromkeys(change.subject for change in new_changes if change.kind is CircleChangeKind.REMATCH)
    return [alive[origin] for origin in subjects if len(rematches[origin]) > 1]
