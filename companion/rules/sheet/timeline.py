"""Resolve a game's corrections and removals into a timeline: the events that stand, in the order that they happened."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from companion.rules.house import HouseRules
from companion.rules.sheet.changes import (
    AddRound,
    Change,
    CorrectJoin,
    CorrectPenalty,
    CorrectRound,
    DeleteRound,
    End,
    Event,
    Forfeit,
    Join,
    LiftForfeit,
    Penalty,
    Reenter,
    RemoveJoin,
    RemovePenalty,
    Reseat,
    SetDealer,
    SetRules,
    Start,
)
from companion.rules.sheet.entries import sides_of
from companion.rules.table import SideId


@dataclass(frozen=True)
class TimelineEvent:
    """An event in its place on the game's timeline, with any correction applied."""

    event: Event | LiftForfeit
    #: The index, in the game's list of changes, of the change that first entered the event.
    entered_at: int
    #: The index of the set of house rules that was in force when the event was entered or last corrected.
    era: int
    #: For a round, the sides at the table when it was played. A correction keeps these, so the same player dealt.
    at_table: Collection[SideId] = ()


def timeline_of(start: Start, in_force: Mapping[int, Change]) -> tuple[list[TimelineEvent], list[HouseRules]]:
    """Return the timeline, and each set of house rules that the game has had. `in_force` has changes by their index."""
    eras = [start.rules]
    timeline: dict[int, TimelineEvent] = {}
    round_at: dict[str, int] = {}
    join_at: dict[SideId, int] = {}

    def correct(at: int, event: Event) -> None:
        timeline[at] = replace(timeline[at], event=event, era=len(eras) - 1)

    def join_of(side: SideId) -> Join:
        join = timeline[join_at[side]].event
        assert isinstance(join, Join)
        return join

    for at, change in in_force.items():
        match change:
            case AddRound():
                round_at[change.id] = at
                timeline[at] = TimelineEvent(change, at, len(eras) - 1, sides_of(start.game, change.entry))
            case CorrectRound():
                correct(round_at[change.id], AddRound(change.id, change.number, change.entry))
            case DeleteRound():
                del timeline[round_at[change.id]]
            case CorrectPenalty():
                correct(change.given_at, change.penalty)
            case RemovePenalty():
                del timeline[change.given_at]
            case Join():
                join_at[change.side.id] = at
                timeline[at] = TimelineEvent(change, at, len(eras) - 1)
            case CorrectJoin():
                correct(join_at[change.side], replace(join_of(change.side), total=change.total))
            case RemoveJoin():
                gone = join_of(change.side)
                left = ((each, _without(gone, each.event)) for each in timeline.values())
                timeline = {each.entered_at: replace(each, event=event) for each, event in left if event}
            case LiftForfeit() if (unplayed := _forfeit_since_last_round(timeline, change.side)) is not None:
                del timeline[unplayed]
            case SetRules():
                eras.append(change.rules)
            case _ if isinstance(change, Event | LiftForfeit):
                timeline[at] = TimelineEvent(change, at, len(eras) - 1)
    return list(timeline.values()), eras


def _forfeit_since_last_round(timeline: Mapping[int, TimelineEvent], side: SideId) -> int | None:
    """Return the index of the side's forfeit, unless a round has been played since."""
    since = takewhile(lambda each: not isinstance(each.event, AddRound), reversed(list(timeline.values())))
    return next((each.entered_at for each in since if each.event == Forfeit(side)), None)


def _without(gone: Join, event: Event | LiftForfeit) -> Event | LiftForfeit | None:
    """Return the event as it would have been had a latecomer never come, or None if it was only about them."""
    side, seats = gone.side.id, [seat.id for seat in gone.side.seats]
    match event:
        case Join() if event.side.id == side:
            return None
        case Join() if event.after == side:
            return replace(event, after=gone.after)
        case Penalty() | Reenter() | Forfeit() | LiftForfeit() if event.side == side:
            return None
        case SetDealer() if event.dealer in seats:
            return None
        case Reseat():
            others = tuple(each for each in event.sides if each.id != side)
            return replace(event, sides=others, dealer=None if event.dealer in seats else event.dealer)
        case End():
            left = tuple(each for each in event.left if each != side)
            return End(None if event.winner == side else event.winner, left)
    return event
