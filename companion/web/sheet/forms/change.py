"""The forms that make one change to a game."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from flask import abort, request
from wtforms import Field, Form, IntegerField, StringField, ValidationError
from wtforms.validators import InputRequired, Regexp

from companion.actions.change_game import make_change
from companion.rules.problems import Conflict
from companion.rules.sheet.changes import Change, End, Penalty, Reenter
from companion.rules.sheet.entries import Entry
from companion.rules.sheet.fold import extend, fold
from companion.rules.sheet.play import penalty_for, play
from companion.rules.sheet.sheet import Sheet
from companion.store.database.ids import WELL_FORMED, short_hash
from companion.store.games import edits
from companion.store.games.edits import Intent
from companion.store.games.loading import SavedGame
from companion.store.problems import StoreProblem
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.games.round_form import RoundForm
from companion.web.shared.languages import _
from companion.web.shared.repeats import form_fields
from companion.web.sheet.forms.base import PageForm, PointsField, WholeNumberField, number_needed


class TokenForm(PageForm):
    """A form that carries a token, by which the server recognises a repeat."""

    #: A random value, new each time the form is drawn, so that sending the form twice changes the game once.
    token = StringField(validators=[Regexp(rf"{WELL_FORMED.pattern}\Z")])


class ChangeForm(TokenForm):
    """The hidden fields of any form that changes a game, and the checks against a repeat or a stale page.

    Sent again as it was, the form changes nothing more. Edited and sent again, it counts as another request.
    """

    #: The game's version when the form was drawn.
    version = IntegerField(validators=[InputRequired()])

    def change(self, saved: SavedGame, intent: Intent) -> SavedGame:
        """Make a change, unless the game has changed at all since the form was drawn."""
        return self._write(saved, intent, self.version.data)

    def change_as_read(self, saved: SavedGame, intent: Intent) -> SavedGame:
        """Make a change that the caller has checked against `saved`, however old the form is.

        The change is refused only if the game has changed since `saved` was loaded.
        """
        return self._write(saved, edits.while_unchanged(saved, intent))

    def was_saved(self, saved: SavedGame) -> bool:
        """Return whether this very request has been saved before."""
        return self._request_token() in saved.tokens

    def was_edited(self, saved: SavedGame) -> bool:
        """Return whether this form was saved before with other values, as when typing went on after a lost reply."""
        return not self.was_saved(saved) and any(token.startswith(f"{self.token.data}.") for token in saved.tokens)

    def check_not_edited(self, saved: SavedGame) -> None:
        """Refuse a form that added something and was then edited: the edit may mean a correction, or one more."""
        if self.was_edited(saved):
            raise Conflict(StoreProblem.SAVED_BEFORE)

    def drawn(self, saved: SavedGame) -> Sheet:
        """Return the sheet that the person was looking at or, if the game no longer has that version, today's."""
        self._validate_or_400()
        sheet, version = saved.sheet, self.version.data or 0
        return fold(sheet.changes[:version]) if 1 <= version < sheet.version else sheet

    def check_version_exists(self, saved: SavedGame) -> None:
        """Refuse a form drawn at a version that the game has lost, to a restored backup or a shorter copy."""
        self._validate_or_400()
        if not 1 <= (self.version.data or 0) <= saved.sheet.version:
            raise Conflict(StoreProblem.STALE_VERSION, "version")

    def check_same(self, saved: SavedGame, facts: Callable[[Sheet], object]) -> None:
        """Refuse if `facts` of today's sheet differ from those that the person saw. Anything else may have changed."""
        self.check_version_exists(saved)
        if facts(self.drawn(saved)) != facts(saved.sheet):
            raise Conflict(StoreProblem.STALE_VERSION, "version")

    def _validate_or_400(self) -> None:
        if not self.validate():
            abort(400)

    def _request_token(self) -> str:
        """Join the form's token to a hash of its path and fields, so that a repeat can be told from an edit."""
        said = json.dumps([request.path, form_fields()])
        return f"{self.token.data}.{short_hash(said, 12)}"

    def _write(self, saved: SavedGame, intent: Intent, version: int | None = None) -> SavedGame:
        self._validate_or_400()
        token = self._request_token()
        return make_change(database(), saved, intent, token=token, version=version, keys=keyring.keys())[0]


class StepForm(ChangeForm):
    """The form of an undo or a redo."""

    #: The id of the change to take back or make again. It is checked instead of the version.
    target = StringField(validators=[InputRequired()])

    def step(self, saved: SavedGame, aimed_at: Callable[[str], Intent]) -> SavedGame:
        """Make the undo or the redo that `aimed_at` gives for the target."""
        return self._write(saved, aimed_at(self.target.data or ""))


class NewRoundForm(TokenForm):
    """What a new round sends besides the game's own fields."""

    number = IntegerField(validators=[InputRequired()])
    #: The answer to a clash with another phone: `drop`, `replace:<version>` or `next:<number>`.
    choice = StringField(default="", validators=[Regexp(r"(|drop|(replace|next):[0-9]{1,9})\Z")])
    #: An earlier round as the phone last saw it: `<end of its id>:<number>`.
    after = StringField(default="", validators=[Regexp(r"(|[^:]+:[0-9]{1,9})\Z")])

    def read(self, fields: RoundForm[Any]) -> Entry:
        """Turn the game's own fields into the round's entry."""
        return fields.entry()

    def play(self, sheet: Sheet, change: Change) -> Sheet:
        """Check the round, and return the sheet after it."""
        return play(sheet, change)

    def number_on(self, sheet: Sheet) -> int:
        """Return the round's number on today's sheet.

        An earlier round may have been deleted or brought back while this one waited on a phone. The number then shifts
        by as much as the round in `after` has.
        """
        end, _, seen_as = (self.after.data or "").partition(":")
        moved = (each.number - int(seen_as) for each in sheet.rounds if end and each.id.endswith(end))
        return (self.number.data or 0) + next(moved, 0)

    def apply(self, saved: SavedGame, intent: Intent, version: int | None = None) -> SavedGame:
        """Save the round, unless its token has been saved before."""
        token, keys = self.token.data, keyring.keys()
        return make_change(database(), saved, intent, token=token, version=version, play=self.play, keys=keys)[0]


class ReentryForm(PageForm):
    """The form that brings back a player who has just gone out."""

    side = StringField(default="")

    def reentry(self, offered: Sequence[Reenter]) -> Reenter:
        """Return the re-entry that the side is offered or else an ordinary one, which the rules will refuse."""
        side = self.side.data or ""
        return next((each for each in offered if each.side == side), Reenter(side))

    def offer(self, sheet: Sheet) -> object:
        """Return the facts for `check_same`: the last round, the total on offer, the side, and its right to return."""
        last = sheet.rounds[-1].id if sheet.rounds else None
        sides = [(side, sheet.has_reentry_left(side.id)) for side in sheet.sides if side.id == self.side.data]
        return last, sheet.highest_in_play, sides


class EndForm(PageForm):
    """The form that ends a game early."""

    #: A side's id, or empty to let the totals decide.
    winner = StringField(default="")

    def intent(self) -> Intent:
        return edits.just(End(self.winner.data or None))

    def winners(self, sheet: Sheet) -> object:
        """Return the facts for `check_same`: the sides that would win if this sheet ended now."""
        winners = [self.winner.data] if self.winner.data else extend(sheet, End()).winners
        return {side for side in sheet.sides if side.id in winners}


class MatchForm(PageForm):
    """The form that makes a game part of a best of three or five."""

    #: If this is left empty, the games are only counted.
    best_of = WholeNumberField()


def _side_needed(_form: Form, field: Field) -> None:
    if not field.data:
        raise ValidationError(_("Tap who gets the penalty."))


class PenaltyForm(PageForm):
    """The form that gives a side a penalty, or corrects one."""

    side = StringField(default="", validators=[_side_needed])
    points = PointsField(validators=[number_needed])
    reason = StringField(default="")
    #: Sent by the button that confirms a correction. See `confirmed`.
    warned = StringField()

    def penalty(self, sheet: Sheet) -> Penalty:
        return penalty_for(sheet, self.side.data or "", self.points.number or 0, self.reason.data or "")

    def intent(self) -> Intent:
        return lambda editing: self.penalty(editing.sheet)


class StartingTotalForm(PageForm):
    """The form that corrects a latecomer's starting total."""

    #: If this is left empty, the latecomer starts at the highest total that was in play.
    total = PointsField()
    #: Sent by the button that confirms the correction. See `confirmed`.
    warned = StringField()


class JoinForm(PageForm):
    """The form that seats a latecomer."""

    name = StringField(default="")
    total = PointsField()
    #: The id of the side to sit after.
    after = StringField()

    def intent(self) -> Intent:
        return edits.join(self.name.data or "", self.total.number, self.after.data or None)
