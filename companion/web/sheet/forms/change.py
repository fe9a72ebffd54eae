"""The forms that make one change to a game."""

import json
from collections.abc import Callable
from typing import Any

from flask import abort, request
from wtforms import Field, Form, IntegerField, StringField, ValidationError
from wtforms.validators import InputRequired, Regexp

from companion.actions.change_game import make_change
from companion.rules.problems import Conflict
from companion.rules.sheet.changes import Change, End, Reenter
from companion.rules.sheet.entries import Entry
from companion.rules.sheet.fold import extend, fold
from companion.rules.sheet.play import penalty_for, play
from companion.rules.sheet.sheet import Sheet
from companion.store.database.ids import WELL_FORMED, short_hash
from companion.store.games import edits
from companion.store.games.edits import Intent
from companion.store.games.loading import SavedGame
from companion.store.problems import StoreProblem
from companion.web.shared.context import database
from companion.web.shared.games.round_form import RoundForm
from companion.web.shared.languages import _
from companion.web.shared.repeats import form_fields
from companion.web.sheet.forms.base import PageForm, WholeNumberField, number_needed


class TokenForm(PageForm):
    #: Drawn when the form is, so that sending it twice changes the game once.
    token = StringField(validators=[Regexp(rf"{WELL_FORMED.pattern}\Z")])


class ChangeForm(TokenForm):
    """Sent again as it was, it changes nothing more. Edited and sent again, it is another request."""

    #: The game's version when the form was drawn.
    version = IntegerField(validators=[InputRequired()])

    def change(self, saved: SavedGame, intent: Intent) -> SavedGame:
        """Refused if the game is no longer as it was when the form was drawn."""
        return self._write(saved, intent, self.version.data)

    def change_as_read(self, saved: SavedGame, intent: Intent) -> SavedGame:
        """For a change that has been checked against `saved`, however old its form is."""
        return self._write(saved, edits.while_unchanged(saved, intent))

    def was_saved(self, saved: SavedGame) -> bool:
        return self._request_token() in saved.tokens

    def was_edited(self, saved: SavedGame) -> bool:
        """Whether it was saved before with other values, as when the reply was lost and the person went on typing."""
        return not self.was_saved(saved) and any(token.startswith(f"{self.token.data}.") for token in saved.tokens)

    def check_not_edited(self, saved: SavedGame) -> None:
        """For a form that adds something, where the edit may be meant to correct it or to add another."""
        if self.was_edited(saved):
            raise Conflict(StoreProblem.SAVED_BEFORE)

    def drawn(self, saved: SavedGame) -> Sheet:
        """The sheet that the person was looking at or, if the game no longer has that version, today's sheet."""
        self._check()
        sheet, version = saved.sheet, self.version.data or 0
        return fold(sheet.changes[:version]) if 1 <= version < sheet.version else sheet

    def check_version_exists(self, saved: SavedGame) -> None:
        """A game loses versions when a backup is restored, or when a shorter copy of it is chosen."""
        self._check()
        if not 1 <= (self.version.data or 0) <= saved.sheet.version:
            raise Conflict(StoreProblem.STALE_VERSION, "version")

    def check_same(self, saved: SavedGame, facts: Callable[[Sheet], object]) -> None:
        """Refuse if what the person went by is no longer so. Anything else may have changed."""
        self.check_version_exists(saved)
        if facts(self.drawn(saved)) != facts(saved.sheet):
            raise Conflict(StoreProblem.STALE_VERSION, "version")

    def _check(self) -> None:
        if not self.validate():
            abort(400)

    def _request_token(self) -> str:
        said = json.dumps([request.path, form_fields()])
        return f"{self.token.data}.{short_hash(said, 12)}"

    def _write(self, saved: SavedGame, intent: Intent, version: int | None = None) -> SavedGame:
        self._check()
        return make_change(database(), saved, intent, token=self._request_token(), version=version)[0]


class StepForm(ChangeForm):
    """An undo or a redo."""

    #: The id of the change to take back or make again. It is checked instead of the version.
    target = StringField(validators=[InputRequired()])

    def step(self, saved: SavedGame, aimed_at: Callable[[str], Intent]) -> SavedGame:
        """Make the undo or the redo that `aimed_at` gives for the target."""
        return self._write(saved, aimed_at(self.target.data or ""))


class NewRoundForm(TokenForm):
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
        """Its number today: an earlier round may have been deleted, or brought back, while it waited."""
        end, _, seen_as = (self.after.data or "").partition(":")
        moved = (each.number - int(seen_as) for each in sheet.rounds if end and each.id.endswith(end))
        return (self.number.data or 0) + next(moved, 0)

    def apply(self, saved: SavedGame, intent: Intent, version: int | None = None) -> SavedGame:
        return make_change(database(), saved, intent, token=self.token.data, version=version, play=self.play)[0]


class ReentryForm(PageForm):
    side = StringField(default="")

    def intent(self) -> Intent:
        return edits.just(Reenter(self.side.data or ""))

    def offer(self, sheet: Sheet) -> object:
        """Which exit this answers, and the total that the button promised."""
        last = sheet.rounds[-1].id if sheet.rounds else None
        return last, sheet.highest_in_play, [side for side in sheet.sides if side.id == self.side.data]


class EndForm(PageForm):
    #: A side's id, or empty to let the totals decide.
    winner = StringField(default="")

    def intent(self) -> Intent:
        return edits.just(End(self.winner.data or None))

    def winners(self, sheet: Sheet) -> object:
        winners = [self.winner.data] if self.winner.data else extend(sheet, End()).winners
        return {side for side in sheet.sides if side.id in winners}


class MatchForm(PageForm):
    #: Empty only counts the games.
    best_of = WholeNumberField()


def _side_needed(_form: Form, field: Field) -> None:
    if not field.data:
        raise ValidationError(_("Tap who gets the penalty."))


class PenaltyForm(PageForm):
    side = StringField(default="", validators=[_side_needed])
    points = WholeNumberField(validators=[number_needed])
    reason = StringField(default="")

    def intent(self) -> Intent:
        side, points, reason = self.side.data or "", self.points.number or 0, self.reason.data or ""
        return lambda editing: penalty_for(editing.sheet, side, points, reason)


class JoinForm(PageForm):
    name = StringField(default="")
    total = WholeNumberField()
    #: The id of the side to sit after.
    after = StringField()

    def intent(self) -> Intent:
        return edits.join(self.name.data or "", self.total.number, self.after.data or None)
