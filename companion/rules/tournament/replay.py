"""Check a tournament's list of changes that has come from another copy.

`play` cannot be used for this, because what it accepted depended on the tables' results at the time, and those may have
been corrected since. These checks ask only that each change is well formed and refers to things that exist.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament import changes as kinds
from companion.rules.tournament.changes import BareResult, Change, Draw, Open, Redraw
from companion.rules.tournament.play import only_amends_what_is_open
from companion.rules.tournament.setup import Entrant, Format, Setup, check_entrants, check_setup


@dataclass(frozen=True)
class _Outline:
    """The parts of a tournament that a later change may refer to."""

    setup: Setup
    entrants: tuple[Entrant, ...]
    draws: tuple[Draw, ...] = ()
    penalties: int = 0

    def has(self, *entrants: int) -> bool:
        return all(0 <= each < len(self.entrants) for each in entrants)

    def seats_at(self, seating: str) -> int:
        return next((len(each.entrants) for draw in self.draws for each in draw.seatings if each.id == seating), 0)


def first_impossible(changes: Sequence[Change]) -> int | None:
    """Return the index of the first change that cannot have followed those before it, or None if all can."""
    done: list[_Outline] = []
    undone: list[_Outline] = []
    # A seating that comes back brings its results with it, so it must have as many seats as it had.
    seats: dict[str, int] = {}
    for place, change in enumerate(changes):
        drawn = change.seatings if isinstance(change, Draw | Redraw) else ()
        if any(seats.setdefault(each.id, len(each.entrants)) != len(each.entrants) for each in drawn):
            return place
        if isinstance(change, Undo) and len(done) > 1:
            undone.append(done.pop())
        elif isinstance(change, Redo) and undone:
            done.append(undone.pop())
        else:
            try:
                after = _after(done[-1], change) if done else _opened(change)
            except Impossible:
                return place
            if after is None:
                return place
            done.append(after)
            undone.clear()
    return None


def _opened(change: Change) -> _Outline | None:
    if not isinstance(change, Open):
        return None
    check_setup(change.setup, change.entrants)
    return _Outline(change.setup, change.entrants)


def _after(was: _Outline, change: Change) -> _Outline | None:
    """Return the outline after a change, or None if the change cannot be made."""
    match change:
        case Draw() if _could_be_drawn(was, change):
            return replace(was, draws=(*was.draws, change))
        case Redraw():
            return _redrawn(was, change)
        case kinds.TakeBack(draw) if was.draws and was.draws[-1].id == draw:
            return replace(was, draws=was.draws[:-1])
        case kinds.Enter(newcomer):
            return _with_entrants(was, (*was.entrants, newcomer))
        case kinds.Substitute(entrant, now) if was.has(entrant):
            return _with_entrants(was, (*was.entrants[:entrant], now, *was.entrants[entrant + 1 :]))
        case kinds.Deduct(entrant) if was.has(entrant):
            return replace(was, penalties=was.penalties + 1)
        case kinds.Amend(setup) if not was.draws or only_amends_what_is_open(was.setup, setup):
            check_setup(setup, was.entrants)
            return replace(was, setup=setup)
    return was if _refers_to_what_is_there(was, change) else None


def _redrawn(was: _Outline, change: Redraw) -> _Outline | None:
    """Return the outline with one round's seatings replaced, if they could have been drawn in that round."""
    at = next((at for at, each in enumerate(was.draws) if each.id == change.draw), None)
    if at is None:
        return None
    earlier, old, later = was.draws[:at], was.draws[at], was.draws[at + 1 :]
    new = replace(old, seatings=change.seatings, basis=change.basis)
    taken = {each.id for draw in later for each in draw.seatings}
    fits_later = not later or (
        len(new.seatings) == len(old.seatings) and all(each.id not in taken for each in new.seatings)
    )
    is_possible = fits_later and _could_be_drawn(replace(was, draws=earlier), new)
    return replace(was, draws=(*earlier, new, *later)) if is_possible else None


def _with_entrants(was: _Outline, entrants: tuple[Entrant, ...]) -> _Outline:
    check_entrants(entrants)
    return replace(was, entrants=entrants)


def _refers_to_what_is_there(was: _Outline, change: Change) -> bool:
    match change:
        case kinds.Swap(draw, one, other):
            return any(each.id == draw and {one, other} <= {*_seated(each)} for each in was.draws)
        case kinds.SetClock(draw):
            return any(each.id == draw for each in was.draws)
        case BareResult(seating, games):
            seats = was.seats_at(seating)
            return seats > 1 and all(len(each.places) == len(each.totals or each.places) == seats for each in games)
        case kinds.Forfeit(entrant=entrant) | kinds.Return(entrant) | kinds.Withdraw(entrant):
            return was.has(entrant)
        case kinds.Pardon(penalty):
            return 0 <= penalty < was.penalties
    return False


def _seated(draw: Draw) -> list[int]:
    return [entrant for seating in draw.seatings for entrant in seating.entrants]


def _could_be_drawn(was: _Outline, draw: Draw) -> bool:
    """Return whether a draw is well formed. Who meets whom is not checked, so that a fairer draw refuses no old one."""
    setup, seated, count = was.setup, _seated(draw), len(draw.seatings)
    draws = (*was.draws, draw)
    ids = [drawn.id for drawn in draws] + [each.id for drawn in draws for each in drawn.seatings]
    absent = [each.absent for each in draw.seatings if each.absent is not None]
    sizes = {1, *setup.sizes_allowed(len(was.entrants[0].players)), *([0] if draw.knockout else [])}
    follows_a_knockout = any(each.knockout for each in was.draws)
    in_knockout = setup.format is Format.KNOCKOUT or follows_a_knockout
    is_a_tree = draw.knockout and setup.table_size == 2
    for_third = [each.for_third for each in draw.seatings]
    return (
        count > 0
        and len(set(ids)) == len(ids)
        and len(set(seated)) == len(seated)
        and was.has(*seated, *absent, *draw.basis)
        and all(len(each.entrants) in sizes for each in draw.seatings)
        and (draw.knockout == in_knockout or (draw.knockout and setup.format is Format.GROUPS and bool(was.draws)))
        and (not is_a_tree or count.bit_count() == 1)
        and (not any(for_third) or (is_a_tree and for_third == [False, True] and follows_a_knockout))
    )
