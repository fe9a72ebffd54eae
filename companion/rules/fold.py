"""From a game's changes to its sheet. Saving, previewing and loading all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.rules.changes import (
    AddRound,
    Change,
    CorrectRound,
    DeleteRound,
    End,
    Event,
    Join,
    Reenter,
    Reseat,
    SetDealer,
    SetRules,
    Start,
    undo_stacks,
)
from companion.rules.entries import can_answer, score_entry, sides_of
from companion.rules.house import HouseRules
from companion.rules.sheet import Arrival, Round, Sheet


@dataclass(frozen=True)
class _Placed:
    event: Event
    #: Which of the game's successive sets of rules was in force when it was entered.
    era: int


def fold(changes: Sequence[Change]) -> Sheet:
    done, undone, _ = undo_stacks(changes)
    start = done[0]
    assert isinstance(start, Start)
    eras = [start.rules]
    timeline: dict[str | int, _Placed] = {}
    for position, change in enumerate(done):
        if isinstance(change, AddRound | CorrectRound):
            timeline[change.id] = _Placed(AddRound(change.id, change.number, change.entry), len(eras) - 1)
        elif isinstance(change, DeleteRound):
            del timeline[change.id]
        elif isinstance(change, SetRules):
            eras.append(change.rules)
        elif isinstance(change, Event):
            timeline[position] = _Placed(change, len(eras) - 1)
    sheet = Sheet(start.game, eras[-1], start.sides, {side.id: 0 for side in start.sides}, start.dealer)
    for placed in timeline.values():
        sheet = _step(sheet, placed.event, eras[placed.era :])
    to_undo = done[-1] if len(done) > 1 else None
    return replace(sheet, changes=tuple(changes), to_undo=to_undo, to_redo=undone[-1] if undone else None)


def extend(sheet: Sheet, change: Change) -> Sheet:
    """The same as folding one more change, without going over the past unless the change rewrites it."""
    changes = (*sheet.changes, change)
    if isinstance(change, Event):
        return replace(_step(sheet, change, [sheet.rules]), changes=changes, to_undo=change, to_redo=None)
    return fold(changes)


def _step(sheet: Sheet, event: Event, eras: Sequence[HouseRules]) -> Sheet:
    match event:
        case AddRound():
            return _add_round(sheet, event, eras)
        case Join():
            return _join(sheet, event)
        case Reenter(side):
            # A correction may have taken away the reason for it.
            return _arrive(sheet, side, sheet.highest_in_play, reentry=True) if side in sheet.may_reenter else sheet
        case Reseat(sides, dealer):
            reseated = replace(sheet, sides=sides)
            return replace(reseated, deal=dealer, has_dealt=False) if dealer else reseated
        case SetDealer(dealer):
            return replace(sheet, deal=dealer, has_dealt=False)
        case End():
            return sheet if sheet.finished else replace(sheet, finished=True, ended=event)


def _add_round(sheet: Sheet, event: AddRound, eras: Sequence[HouseRules]) -> Sheet:
    game, entry, counted = sheet.game, event.entry, not sheet.finished
    rules = next(rules for rules in reversed(eras) if can_answer(game, entry, eras[0], rules))
    score = score_entry(game, entry, rules)
    playing = sheet.playing if counted else tuple(side for side in sheet.side_ids if side in sides_of(game, entry))
    points = {side: score.points[side] for side in playing if side in score.points}
    totals = {side: total + points.get(side, 0) for side, total in sheet.totals.items()} if counted else sheet.totals
    added = Round(
        id=event.id,
        number=sheet.next_number,
        entry=entry,
        score=score,
        rules=rules,
        playing=playing,
        points=points,
        before=sheet.totals,
        totals=totals,
        counted=counted,
        kept_points=rules != sheet.rules,
        missing=tuple(side for side in playing if side not in points),
    )
    rounds = (*sheet.rounds, added)
    if not counted:
        return replace(sheet, rounds=rounds)
    out = {**sheet.out, **{side: added.number for side in playing if game.is_out(totals[side], sheet.rules)}}
    finished = game.is_over([totals[side] for side in playing if side not in out], sheet.rules)
    return replace(
        sheet, rounds=rounds, totals=totals, out=out, finished=finished, deal=sheet.dealer.id, has_dealt=True
    )


def _join(sheet: Sheet, event: Join) -> Sheet:
    place = sheet.side_ids.index(event.after) + 1 if event.after else len(sheet.sides)
    seated = replace(sheet, sides=(*sheet.sides[:place], event.side, *sheet.sides[place:]))
    total = sheet.highest_in_play if event.total is None else event.total
    joined = _arrive(seated, event.side.id, total, reentry=False)
    # If a correction ended the game before they came, they took no part in it and rank last.
    return replace(joined, out={**joined.out, event.side.id: 0}) if sheet.finished else joined


def _arrive(sheet: Sheet, side: str, total: int, reentry: bool) -> Sheet:
    return replace(
        sheet,
        totals={**sheet.totals, side: total},
        out={other: number for other, number in sheet.out.items() if other != side},
        arrivals=(*sheet.arrivals, Arrival(len(sheet.rounds), side, total, reentry)),
    )
