"""The changes that people ask for by name or number. The pages and the API both make theirs here."""

from collections.abc import Callable, Collection, Sequence

from companion.rules.changes import AddRound, Change, CorrectRound, DeleteRound, Join, Reseat, SetDealer
from companion.rules.entries import Entry
from companion.rules.game import GameProblem
from companion.rules.play import check_is_next
from companion.rules.problems import Impossible
from companion.rules.sheet import Round, Sheet
from companion.rules.table import Seat, Side, SideId, by_side, order_of_play
from companion.store.games import Editing, Intent, seat_named
from companion.store.ids import new_id
from companion.store.players import check_distinct, clean_name, name_key
from companion.store.problems import NotFound
from companion.store.records.roster import rename_player

#: Reads an entry for the sheet as it stands and the sides that play the round.
EntryReader = Callable[[Sheet, Collection[SideId]], Entry]


def just(change: Change) -> Intent:
    return lambda _editing: change


def round_numbered(sheet: Sheet, number: int) -> Round:
    if not 1 <= number <= len(sheet.rounds):
        raise NotFound
    return sheet.rounds[number - 1]


def add_round(number: int, read: EntryReader) -> Intent:
    def intent(editing: Editing) -> Change:
        check_is_next(editing.sheet, number)
        return AddRound(new_id(), number, read(editing.sheet, editing.sheet.playing))

    return intent


def correct_round(number: int, read: EntryReader) -> Intent:
    def intent(editing: Editing) -> Change:
        old = round_numbered(editing.sheet, number)
        return CorrectRound(old.id, number, read(editing.sheet, old.playing))

    return intent


def delete_round(number: int) -> Intent:
    return lambda editing: DeleteRound(round_numbered(editing.sheet, number).id, number)


def join(name: str, total: int | None, after: SideId | None) -> Intent:
    def intent(editing: Editing) -> Change:
        seated = [editing.saved.names[seat.player] for seat in order_of_play(editing.sheet.sides)]
        check_distinct([*seated, clean_name(name)], "name")
        return Join(Side(new_id(), (Seat(new_id(), editing.player(name, "name")),)), total, after)

    return intent


def pass_deal(name: str) -> Intent:
    return lambda editing: SetDealer(seat_named(name, editing.sheet.sides, editing.saved.names).id)


def reseat(order: Sequence[SideId], players: Sequence[Sequence[str]], dealer: str | None = None) -> Intent:
    """The sides in their new order, and the names in the seats of each. `dealer` is a seat's id."""

    def intent(editing: Editing) -> Change:
        seating = by_side(players, order, "sides").items()
        check_distinct([clean_name(name, "sides") for _, names in seating for name in names], "sides")
        seats = {side.id: side.seats for side in editing.sheet.sides}
        if any(side not in seats or len(names) != len(seats[side]) for side, names in seating):
            raise Impossible(GameProblem.NOT_THE_SAME_SIDES, "sides")
        for side, names in seating:
            for seat, name in zip(seats[side], names, strict=True):
                _respell(editing, seat.player, name)
        sides = tuple(
            Side(side, tuple(Seat(s.id, editing.player(n, "sides")) for s, n in zip(seats[side], names, strict=True)))
            for side, names in seating
        )
        return SetDealer(dealer) if dealer and sides == editing.sheet.sides else Reseat(sides, dealer)

    return intent


def _respell(editing: Editing, player: str, name: str) -> None:
    """Another name seats another player, but "Anna" for "anna" is the same one, spelled better in every game."""
    known = editing.saved.names[player]
    if clean_name(name) != known and name_key(name) == name_key(known):
        rename_player(editing.session, editing.saved.circle_id, player, name)
