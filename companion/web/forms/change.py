"""The forms that make one change to a game."""

from flask import abort
from flask_wtf import FlaskForm
from wtforms import IntegerField, StringField
from wtforms.validators import InputRequired, Regexp

from companion.store.games import Intent, change_game
from companion.store.ids import WELL_FORMED
from companion.store.saved import SavedGame
from companion.web.context import database


class TokenForm(FlaskForm):
    #: Drawn when the form is, so that sending it twice changes the game once.
    token = StringField(validators=[Regexp(rf"{WELL_FORMED.pattern}\Z")])

    def __init__(self) -> None:
        # CSRFProtect has checked every form already.
        super().__init__(meta={"csrf": False})  # type: ignore[no-untyped-call]

    def apply(self, saved: SavedGame, intent: Intent, version: int | None = None) -> SavedGame:
        if not self.validate():
            abort(400)
        with database().writing() as session:
            return change_game(session, saved, intent, token=self.token.data, version=version)[0]


class ChangeForm(TokenForm):
    """Refused if the game is no longer as it was when the form was drawn."""

    version = IntegerField(validators=[InputRequired()])

    def change(self, saved: SavedGame, intent: Intent) -> SavedGame:
        return self.apply(saved, intent, self.version.data)


class NewRoundForm(TokenForm):
    number = IntegerField(validators=[InputRequired()])
    #: The answer to a clash with another phone: `drop`, `replace:<version>` or `next:<number>`.
    choice = StringField(default="", validators=[Regexp(r"(|drop|(replace|next):[0-9]{1,9})\Z")])
