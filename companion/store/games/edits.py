"""Turns what people ask for, by name or by round number, into a change to a game. Pages and the API both use it.

Each function returns an `Intent`, which `make_change` calls with the game as it stands, again if that has changed.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from sqlmodel import Session

from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet.changes import (
    AddRound,
    Change,
    CorrectRound,
    DeleteRound,
    Join,
    Redo,
    Reseat,
    Respelling,
    SetDealer,
    Undo,
)
from companion.rules.sheet.entries import Entry
from companion.rules.sheet.game import GameProblem
from companion.rules.sheet.play import check_is_next
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Seat, Side, SideId, by_side, order_of_play
from companion.store.circles.locking import plan_stamp
from companion.store.circles.naming import Naming
from companion.store.circles.players import (
    check_distinct,
    clean_name,
    name_key,
    team_names,
)
from companion.store.database.ids import new_id
from companion.store.games.loading import SavedGame
from companion.store.games.writing import seat_named
from companion.store.problems import NotFound, StoreProblem

T = TypeVar("T")


class Editing:
    """A game as it was read, and the players who are added or respelled along with a change to it."""

    def __init__(self, saved: SavedGame, reading: Session) -> None:
        self.saved, self._reading = saved, reading
        self.naming = Naming(saved.circle_id)
        #: Better spellings of players' names, by id.
        self.respelled: dict[str, str] = {}
        #: The circle's, if the change has read more than its own game. An ordinary round does not.
        self.plan_stamp: str | None = None

    @property
    def sheet(self) -> Sheet:
        return self.saved.sheet

    @property
    def session(self) -> Session:
        """A session for reading beyond the game. The change then rests on the circle's plan stamp too."""
        if self.plan_stamp is None:
            self.plan_stamp = plan_stamp(self._reading, self.saved.circle_id)
        return self._reading

    def player(self, name: str, field: str) -> str:
        """The id of the circle's player of this name. A new player is added when the change is written."""
        return self.naming.player(self.session, name, field)

    def respell(self, player: str, name: str) -> None:
        self.respelled[player] = name


#: Builds the change from the game as it stands, or refuses.
Intent = Callable[[Editing], Change]
#: Reads an entry for the sheet as it stands and the sides that play the round.
EntryReader = Callable[[Sheet, Collection[SideId]], Entry]


def just(change: Change) -> Intent:
    """Make this very change, however the game stands."""
    return lambda _editing: change


def while_unchanged(read: SavedGame, wanted: Intent) -> Intent:
    """Make the `wanted` change only if the game is still as it was `read`."""

    def intent(editing: Editing) -> Change:
        if editing.saved.stamp != read.stamp:
            raise Conflict(StoreProblem.STALE_VERSION, "version")
        return wanted(editing)

    return intent


def undo(target: str | None) -> Intent:
    """Take back the change whose id is `target`, and refuse if it is not next. None takes back whichever is last."""

    def intent(editing: Editing) -> Change:
        saved = editing.saved
        if target not in (None, saved.undo_target):
            undone = target in saved.change_ids and target not in saved.in_force
            raise Conflict(StoreProblem.UNDONE_ALREADY if undone else StoreProblem.NOT_NEXT_TO_UNDO, "target")
        if isinstance(change := saved.sheet.to_undo, Reseat):
            _spell(editing, change.sides, [(each.seat, each.after, each.before) for each in change.respelled])
        return Undo()

    return intent


def redo(target: str | None) -> Intent:
    """Make the undone change whose id is `target` again, and refuse if it is not next. None makes whichever is next."""

    def intent(editing: Editing) -> Change:
        saved = editing.saved
        if target not in (None, saved.redo_target):
            redone = target in saved.in_force
            raise Conflict(StoreProblem.REDONE_ALREADY if redone else StoreProblem.NOT_NEXT_TO_REDO, "target")
        if isinstance(change := saved.sheet.to_redo, Reseat):
            _spell(editing, change.sides, change.respelled)
        return Redo()

    return intent


def numbered(listed: Sequence[T], number: int) -> T:
    """Return one of a sheet's rounds, penalties or latecomers by its number, counting from 1."""
    if not 1 <= number <= len(listed):
        raise NotFound
    return listed[number - 1]


def add_round(number: int, read: EntryReader) -> Intent:
    """Add a round, and refuse if `number` is not the next round's."""

    def intent(editing: Editing) -> Change:
        check_is_next(editing.sheet, number)
        return AddRound(new_id(), number, read(editing.sheet, editing.sheet.playing))

    return intent


def correct_round(number: int, read: EntryReader) -> Intent:
    def intent(editing: Editing) -> Change:
        old = numbered(editing.sheet.rounds, number)
        return CorrectRound(old.id, number, read(editing.sheet, old.playing))

    return intent


def delete_round(number: int) -> Intent:
    return lambda editing: DeleteRound(numbered(editing.sheet.rounds, number).id, number)


def join(name: str, total: int | None, after: SideId | None) -> Intent:
    """Seat a latecomer on a side of their own."""

    def intent(editing: Editing) -> Change:
        seated = [editing.saved.names[seat.player] for seat in order_of_play(editing.sheet.sides)]
        check_distinct([*seated, clean_name(name)], "name")
        return Join(Side(new_id(), (Seat(new_id(), editing.player(name, "name")),)), total, after)

    return intent


def _stays_unnamed(editing: Editing, names: Sequence[str]) -> bool:
    """Whether every seat is left blank or as "Noi 1", and so gets no player. Naming only some is refused."""
    if editing.sheet.has_names:
        return False
    stand_ins = {name_key(editing.saved.names[seat.player]) for seat in order_of_play(editing.sheet.sides)}
    unnamed = [name_key(name) in {"", *stand_ins} for name in names]
    if any(unnamed) and not all(unnamed):
        raise Impossible(GameProblem.NAME_ALL_OR_NONE, "sides")
    return all(unnamed)


def pass_deal(name: str) -> Intent:
    """Give the deal to the player of this name."""
    return lambda editing: SetDealer(seat_named(name, editing.sheet.sides, editing.saved.names).id)


def reseat(
    order: Sequence[SideId],
    players: Sequence[Sequence[str]],
    dealer: str | None = None,
    teams: Sequence[str | None] | None = None,
) -> Intent:
    """Put the sides in a new `order`, with these names in the seats of each. `dealer` is a seat's id."""

    def intent(editing: Editing) -> Change:
        seating = by_side(players, order, "sides").items()
        seats = {side.id: side.seats for side in editing.sheet.sides}
        if any(side not in seats or len(names) != len(seats[side]) for side, names in seating):
            raise Impossible(GameProblem.NOT_THE_SAME_SIDES, "sides")
        today = {side.id: side.name for side in editing.sheet.sides}
        called = [today[side] for side in order] if teams is None else teams
        team = dict(zip(order, team_names(called, players, stored=today.values()), strict=True))
        if _stays_unnamed(editing, [name for names in players for name in names]):
            sides = tuple(Side(side, seats[side], team[side]) for side in order)
            return SetDealer(dealer) if dealer and sides == editing.sheet.sides else Reseat(sides, dealer)
        check_distinct([clean_name(name, "sides") for _, names in seating for name in names], "sides")
        typed = (
            Respelling(seat.id, editing.saved.names[seat.player], clean_name(name))
            for side, names in seating
            for seat, name in zip(seats[side], names, strict=True)
        )
        respelled = _spell(editing, editing.sheet.sides, typed)
        sides = tuple(
            Side(
                side,
                tuple(Seat(s.id, editing.player(n, "sides")) for s, n in zip(seats[side], names, strict=True)),
                team[side],
            )
            for side, names in seating
        )
        if dealer and sides == editing.sheet.sides and not respelled:
            return SetDealer(dealer)
        return Reseat(sides, dealer, respelled)

    return intent


def _spell(editing: Editing, sides: Sequence[Side], wanted: Iterable[tuple[str, str, str]]) -> tuple[Respelling, ...]:
    """Respell the seated players whose names differ only as "Anna" from "anna", and return those respellings.

    `wanted` gives each seat's id and its name before and after. A player who has been renamed since is left alone.
    """
    players, made = {seat.id: seat.player for seat in order_of_play(sides)}, []
    for seat, before, after in wanted:
        player = players.get(seat, "")
        if editing.saved.names.get(player) == before != after and name_key(after) == name_key(before):
            editing.respell(player, after)
            made.append(Respelling(seat, before, after))
    return tuple(made)
