"""Work out a game's sheet from its list of changes. Saving, previewing and loading all use this one calculation."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from companion.rules.house import HouseRules
from companion.rules.sheet.changes import (
    AddRound,
    Change,
    End,
    Event,
    Forfeit,
    Join,
    LiftForfeit,
    Penalty,
    Reenter,
    Reseat,
    Rewrite,
    SetDealer,
    SetMatch,
    Start,
    undo_places,
)
from companion.rules.sheet.entries import Points, can_answer, score_entry, sides_of
from companion.rules.sheet.sheet import Arrival, Fine, Round, Sheet
from companion.rules.sheet.timeline import TimelineEvent, timeline_of
from companion.rules.table import SideId


def fold(changes: Sequence[Change]) -> Sheet:
    """Return the sheet that a game's changes add up to.

    Undos, corrections and deletions are resolved first, into a timeline of events. The events are then applied in order
    to an empty sheet, under the latest house rules.
    """
    done, undone, _ = undo_places(changes)
    start = changes[0]
    assert isinstance(start, Start)
    timeline, eras = timeline_of(start, {at: changes[at] for at in done})
    totals = {side.id: 0 for side in start.sides}
    sheet = Sheet(
        start.game, eras[-1], start.sides, totals, start.dealer,
        best_of=start.best_of, places_by_totals=start.places_by_totals,
    )  # fmt: skip
    return replace(
        _apply_timeline(sheet, timeline, eras),
        changes=tuple(changes),
        rewritten=any(isinstance(changes[at], Rewrite) for at in done),
        to_undo=changes[done[-1]] if len(done) > 1 else None,
        to_redo=changes[undone[-1]] if undone else None,
    )


def extend(sheet: Sheet, change: Change) -> Sheet:
    """Return the sheet after one more change, as `fold` would, but go over the past only if the change rewrites it."""
    changes = (*sheet.changes, change)
    if not isinstance(change, Event):
        return fold(changes)
    at_table = sides_of(sheet.game, change.entry) if isinstance(change, AddRound) else ()
    # An imported change may name a side that is out, and so move an earlier re-entry. That takes a full fold.
    if not {*at_table} <= {*sheet.playing} or (isinstance(change, Reenter) and not sheet.admits(change)):
        return fold(changes)
    after = _apply_event(sheet, TimelineEvent(change, sheet.version, 0, at_table), [sheet.rules])
    return replace(after, changes=changes, to_undo=change, to_redo=None)


def _apply_timeline(sheet: Sheet, timeline: Sequence[TimelineEvent], eras: Sequence[HouseRules]) -> Sheet:
    """Apply each event to the sheet in order.

    A correction may have moved the round in which a player went out. Their re-entry then moves with it, to just before
    the next round that they are known to have played. A re-entry with no exit to follow is listed as unused.
    """
    unspent = {at: each.event for at, each in enumerate(timeline) if isinstance(each.event, Reenter)}
    for at, placed in enumerate(timeline):
        if isinstance(placed.event, Reenter):
            if at not in unspent or not sheet.admits(placed.event):
                continue
            del unspent[at]
        elif isinstance(placed.event, AddRound):
            for moved, reentry in list(unspent.items()):
                if reentry.side in placed.at_table and sheet.admits(reentry):
                    sheet = _reenter(sheet, reentry.side)
                    del unspent[moved]
        sheet = _apply_event(sheet, placed, eras[placed.era :])
    return replace(sheet, unused_reentries=tuple(each.side for each in unspent.values()))


def _apply_event(sheet: Sheet, placed: TimelineEvent, eras: Sequence[HouseRules]) -> Sheet:
    """Apply one event. `eras` runs from the house rules that the event was entered under to the latest ones."""
    match event := placed.event:
        case AddRound():
            return _add_round(sheet, event, placed.at_table, eras)
        case Join():
            return _join(sheet, event)
        case Reenter():
            return _reenter(sheet, event.side)
        case Forfeit():
            return _forfeit(sheet, event.side)
        case LiftForfeit():
            return _lift_forfeit(sheet, event.side)
        case Penalty():
            return _penalise(sheet, event, placed.entered_at, eras[0])
        case Reseat():
            reseated = replace(sheet, sides=event.sides)
            return replace(reseated, deal=event.dealer, has_dealt=False) if event.dealer else reseated
        case SetDealer():
            return replace(sheet, deal=event.dealer, has_dealt=False)
        case SetMatch():
            return replace(sheet, best_of=event.best_of)
        case End():
            return sheet if sheet.finished else replace(sheet, finished=True, ended=event)


def _add_round(sheet: Sheet, event: AddRound, at_table: Collection[SideId], eras: Sequence[HouseRules]) -> Sheet:
    """Score a round under the latest rules that its entry can answer, and add it to the sheet."""
    game, entry, counted = sheet.game, event.entry, not sheet.finished
    rules = next(rules for rules in reversed(eras) if can_answer(game, entry, eras[0], rules))
    if rules != eras[0] and not isinstance(entry, Points):
        rules = game.as_asked(entry, eras[0], rules)
    score, entered = score_entry(game, entry, rules), sides_of(game, entry)
    playing = sheet.playing if counted else tuple(side for side in sheet.side_ids if side in entered)
    points = {side: score.points[side] for side in playing if side in score.points}
    gains = game.gains({side: each for side, each in points.items() if side not in score.absent}, rules)
    totals = {side: total + gains.get(side, 0) for side, total in sheet.totals.items()} if counted else sheet.totals
    added = Round(
        id=event.id,
        number=sheet.next_number,
        entry=entry,
        score=score,
        rules=rules,
        playing=playing,
        points=points,
        gains={side: gains.get(side, 0) for side in points},
        before=sheet.totals,
        totals=totals,
        counted=counted,
        kept_points=rules != sheet.rules,
        missing=tuple(side for side in playing if side not in points),
        left_out=tuple(side for side in sheet.side_ids if side in entered and side not in playing),
    )
    rounds = (*sheet.rounds, added)
    if not counted:
        return replace(sheet, rounds=rounds)
    dealer = sheet.first_among(at_table, sheet.deal, skip=sheet.has_dealt)
    after = _apply_goal(replace(sheet, rounds=rounds, totals=totals, deal=dealer.id, has_dealt=True))
    # A round that is still scored under older rules wins outright only if the table still plays that.
    if score.outright and game.has_outright_win(sheet.rules):
        return replace(after, finished=True, won_outright=score.outright)
    return replace(after, finished=True) if added.number == sheet.deals else after


def _apply_goal(sheet: Sheet) -> Sheet:
    """Put out the sides that have reached the limit, and finish the game if its rules say that it is over."""
    game, playing = sheet.game, sheet.playing
    leaving = {side: len(sheet.rounds) for side in playing if game.is_out(sheet.totals[side], sheet.rules)}
    finished = game.is_over([sheet.totals[side] for side in playing if side not in leaving], sheet.rules)
    return replace(sheet, out={**sheet.out, **leaving}, finished=finished) if leaving or finished else sheet


def _join(sheet: Sheet, event: Join) -> Sheet:
    place = sheet.side_ids.index(event.after) + 1 if event.after else len(sheet.sides)
    seated = replace(sheet, sides=(*sheet.sides[:place], event.side, *sheet.sides[place:]))
    usual = sheet.highest_in_play
    total = usual if event.total is None else event.total
    joined = _arrive(seated, Arrival(len(sheet.rounds), event.side.id, total, False, usual, event.total is not None))
    if sheet.finished:
        return replace(joined, never_played=joined.never_played | {event.side.id})
    # If the limit was lowered afterwards, the latecomer's starting total may already put them out.
    return _apply_goal(joined)


def _forfeit(sheet: Sheet, side: SideId) -> Sheet:
    after = replace(sheet, forfeits=sheet.forfeits | {side})
    return replace(after, finished=after.finished or len(after.playing) < 2)


def _lift_forfeit(sheet: Sheet, side: SideId) -> Sheet:
    """Bring back a side that has missed some rounds. If the game has ended meanwhile, the side stays last."""
    if side not in sheet.forfeits:
        return sheet
    back = replace(sheet, forfeits=sheet.forfeits - {side})
    if sheet.finished:
        back = replace(back, never_played=sheet.never_played | {side})
    if not sheet.lowest_wins or side in sheet.out:
        return back
    # Where the lowest total wins, missing rounds must not pay.
    worst = max(sheet.totals.values()) if sheet.finished else back.highest_in_play
    return _arrive(back, Arrival(len(sheet.rounds), side, worst, True, worst))


def _penalise(sheet: Sheet, penalty: Penalty, given_at: int, given_under: HouseRules) -> Sheet:
    # A penalty must still count against its side if the rules have since changed which total wins.
    if sheet.game.lowest_wins(given_under) != sheet.lowest_wins:
        penalty = replace(penalty, points=-penalty.points)
    side, counted = penalty.side, not sheet.finished and penalty.side in sheet.playing
    total = sheet.totals[side] + (penalty.points if counted else 0)
    fine = Fine(len(sheet.rounds), side, total, penalty, counted, given_at, tuple(sheet.totals), sheet.playing)
    fined = replace(sheet, totals={**sheet.totals, side: total}, asides=(*sheet.asides, fine))
    # A penalty can take a side to a limit, but a target is only reached at the end of a round.
    return _apply_goal(fined) if counted and sheet.lowest_wins else fined


def _reenter(sheet: Sheet, side: SideId) -> Sheet:
    usual = sheet.highest_in_play
    return _arrive(sheet, Arrival(len(sheet.rounds), side, usual, True, usual))


def _arrive(sheet: Sheet, arrival: Arrival) -> Sheet:
    """Put a latecomer, or a side that re-enters, into play."""
    return replace(
        sheet,
        totals={**sheet.totals, arrival.side: arrival.total},
        out={other: number for other, number in sheet.out.items() if other != arrival.side},
        asides=(*sheet.asides, arrival),
    )
