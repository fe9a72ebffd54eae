"""Notices a round that was corrected elsewhere, so that one correction never replaces another unseen."""

from wtforms import SelectMultipleField, StringField

from companion.rules.sheet.changes import AddRound, CorrectRound, undo_places
from companion.rules.sheet.sheet import Round
from companion.store.games.loading import SavedGame
from companion.web.sheet.forms.change import ChangeForm


class CorrectionForm(ChangeForm):
    """What a correction sends besides the round's own fields."""

    #: The id of the change that had last set the round when the player began. Empty if that is not known.
    begun_on = StringField(default="")
    #: The versions of the game at which the player was shown the saved round beside their own.
    compared = SelectMultipleField(validate_choice=False)

    def is_overtaken(self, saved: SavedGame, played: Round) -> bool:
        """Return whether the round may have been corrected, or its correction undone, since the player began."""
        if self.begun_on.data:
            return self.begun_on.data != last_change_to(saved, played)
        return any(isinstance(change, CorrectRound) and change.id == played.id for change in saved.sheet.changes)

    def has_compared(self, saved: SavedGame) -> bool:
        """Return whether the player has seen the round, as it is saved now, beside their own correction."""
        return str(saved.sheet.version) in (self.compared.data or ())


def last_change_to(saved: SavedGame, played: Round) -> str:
    """Return the id of the change that gave a round the entry that it has now."""
    changes = saved.sheet.changes
    in_force, _undone, _subjects = undo_places(changes)
    return next(
        saved.change_ids[place]
        for place in reversed(in_force)
        if isinstance(change := changes[place], AddRound | CorrectRound) and change.id == played.id
    )
