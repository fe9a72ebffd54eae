"""The form that corrects names, the order of play and the dealer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wtforms import SelectMultipleField, StringField

from companion.rules.problems import Conflict
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Seat, Side, SideId, order_of_play
from companion.store.games import edits
from companion.store.games.edits import Intent
from companion.store.games.loading import SavedGame
from companion.store.problems import StoreProblem
from companion.web.shared.games.entered import Entered
from companion.web.shared.languages import _
from companion.web.sheet.forms.change import ChangeForm
from companion.web.sheet.forms.merging import Clash, MergingForm


class SeatsForm(MergingForm):
    """The table as it now stands, with whatever the person changed on the page that they were shown.

    `now` and `shown` hold the table before and after that merge. Each maps a seat's id to its player's name,
    `team-SIDE` to a team's name, `order` to the sides' ids, and `dealer` to a seat's id.
    """

    order = SelectMultipleField(validate_choice=False)
    dealer = StringField()
    #: The side whose arrow was tapped, to move it one place earlier.
    up = StringField()

    def __init__(self, saved: SavedGame, sent: Entered) -> None:
        """`sent` holds the posted fields, with `name-SEAT` as typed and `drawn-SEAT` as the page showed it.

        The page sends the names that it showed because renaming a player is no change to the game, so the game's
        version does not tell them.
        """
        super().__init__()
        self.saved, self.now = saved, self._values(saved, saved.sheet)
        self.shown, self.clashes, self._seat_gone = self.now, list[Clash](), False
        if sent:
            self._merge_sent(sent)
        order = self.shown["order"].split()
        if self.up.data in order[1:]:
            place = order.index(self.up.data)
            order.insert(place - 1, order.pop(place))
        self.order.data, self.dealer.data = order, self.shown["dealer"]

    def _merge_sent(self, sent: Entered) -> None:
        """Merge the posted fields into `shown`, and note any clash, or any change to a seat that has gone."""
        change = ChangeForm()
        sheet = change.drawn(self.saved)
        drawn = self._values(self.saved, sheet)
        seats = [seat.id for seat in order_of_play(sheet.sides)]
        drawn |= {seat: sent[f"drawn-{seat}"] for seat in seats if f"drawn-{seat}" in sent}
        typed = {seat: sent[f"name-{seat}"] for seat in seats if f"name-{seat}" in sent}
        # A seat with no name is drawn blank, and goes by its team.
        unnamed = {seat.id for seat in order_of_play(sheet.sides) if not seat.is_named}
        typed |= {seat: drawn[seat] for seat, name in typed.items() if seat in unnamed and not name.strip()}
        typed |= {team: sent[team] for team in map(_team_field, sheet.sides) if team in sent}
        if self.order.data:
            typed["order"] = _arranged(self.saved.sheet.side_ids, self.order.data)
        if self.dealer.data:
            typed["dealer"] = self.dealer.data
        if "dealer" in typed and typed["dealer"] not in self.now:
            self._seat_gone = typed.pop("dealer") != drawn["dealer"]
        self._seat_gone |= any(typed[seat] != drawn[seat] for seat in typed.keys() - self.now.keys())
        merged = self.merge(drawn, typed, self.now, change.was_edited(self.saved))
        self.shown = merged.values
        self.clashes = [self._clash(field, drawn) for field in sorted(merged.clashing, key=list(self.now).index)]

    @staticmethod
    def _values(saved: SavedGame, sheet: Sheet) -> dict[str, str]:
        names = {seat.id: saved.names[seat.player] for seat in order_of_play(sheet.sides)}
        names |= {_team_field(side): side.name for side in sheet.sides}
        return {**names, "order": _arranged(saved.sheet.side_ids, sheet.side_ids), "dealer": sheet.dealer.id}

    def _clash(self, field: str, drawn: Mapping[str, str]) -> Clash:
        """Word a field that clashes, with names in place of ids."""
        saved, yours = self.now[field], self.shown[field]
        if field == "dealer":
            return Clash(field, _("Dealer"), self.now[saved], self.shown[yours])
        if field == "order":
            names = self.saved.side_names
            saved, yours = (", ".join(names[side] for side in order.split()) for order in (saved, yours))
            return Clash(field, _("Order of play"), saved, yours)
        return Clash(field, drawn[field] or _("Team name"), saved, yours)

    def name_in(self, seat: Seat) -> str:
        return self.shown[seat.id]

    def team_of(self, side: Side) -> str:
        return self.shown[_team_field(side)]

    def intent(self) -> Intent | None:
        """Return the change to make, or None if the form changes nothing."""
        if self._seat_gone:
            raise Conflict(StoreProblem.STALE_VERSION)
        if self.shown == self.now:
            return None
        sheet, order, dealer = self.saved.sheet, self.shown["order"].split(), self.shown["dealer"]
        sides = tuple(sorted(sheet.sides, key=lambda side: order.index(side.id)))
        names = [list(map(self.name_in, side.seats)) for side in sides]
        # A dealer who is named stays put when an earlier round is deleted, so one is named only if need be.
        named = dealer != sheet.dealer.id or dealer != replace(sheet, sides=sides).dealer.id
        return edits.reseat(order, names, dealer if named else None, list(map(self.team_of, sides)))


def _team_field(side: Side) -> str:
    return f"team-{side.id}"


def _arranged(sides: Sequence[SideId], order: Sequence[SideId]) -> str:
    """Return the ids of `sides` in the given `order`, joined by spaces. A side that joined later keeps its place."""
    moving = [side for side in dict.fromkeys(order) if side in sides]
    in_turn = iter(moving)
    return " ".join(next(in_turn) if side in moving else side for side in sides)
