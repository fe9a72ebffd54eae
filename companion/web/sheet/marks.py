"""Shows and stores marks, which are tapped during play as something scores, and fill in the round's form."""

from collections import Counter

from flask import Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import IntegerField, StringField
from wtforms.validators import AnyOf, InputRequired, NumberRange

from companion.rules.sheet.marks import Mark, deals_of, spent, strays
from companion.rules.sheet.play import MOST_CHANGES
from companion.store.circles.links import Role
from companion.store.games.loading import SavedGame
from companion.store.games.marks import Action, marks_of, write_mark
from companion.store.sized_cache import SizedCache
from companion.web.shared.access import open_game
from companion.web.shared.context import database
from companion.web.shared.errors import worded
from companion.web.shared.games.parts import MarkParts, deck_for, parts_of
from companion.web.shared.wording.names import side_names
from companion.web.sheet.blueprint import bp
from companion.web.sheet.forms.change import TokenForm


class MarkForm(TokenForm):
    """One tap on a mark, for one side in one deal."""

    action = StringField(default=Action.ADD, validators=[AnyOf(list(Action))])
    deal = IntegerField(validators=[InputRequired(), NumberRange(1, MOST_CHANGES)])
    side = StringField(validators=[InputRequired()])
    #: Sent by the script, which hears of the result from its poll and needs no page.
    quiet = StringField()


class Marks:
    """A game's marks, as its sheet shows them."""

    def __init__(self, saved: SavedGame, parts: MarkParts) -> None:
        marks = _marks_at(saved.id, saved.stamp)
        self._sheet, self._marks = saved.sheet, marks
        self.parts, self.deals = parts, deals_of(saved.sheet)
        self.deal = self.deals[-1]
        self.stray = next(strays(saved.sheet, marks), None) if marks else None
        self.counts = Counter(mark.side for mark in marks if mark.deal == self.deal and not mark.withdrawn)
        #: Earlier deals are included, for a phone that was still entering a round when another saved it.
        self.listed = [[mark.token, mark.deal, mark.side, mark.withdrawn] for mark in marks]

    @property
    def spent(self) -> list[str]:
        """The tokens of the marks that a saved round has counted, which no other round may take along."""
        return [mark.token for mark in spent(self._sheet, self._marks)]

    @property
    def fields(self) -> dict[str, str]:
        """The fields that a new round form starts with: each side's count, and how much of that came from marks."""
        return {f"{name}-{side}": str(n) for side, n in self.counts.items() for name in (self.parts.field, "marked")}


#: Sizes are counted in marks. An entry costs a few more, so that games with no marks also use up room.
_ENTRY_COST = 5
_cache = SizedCache[tuple[Mark, ...]](room=20_000)


def _marks_at(game_id: str, stamp: str) -> tuple[Mark, ...]:
    """Return a game's marks, cached under its stamp.

    The marks may be newer than the stamp. That does no harm, since the next poll then brings a newer stamp.
    """
    if (marks := _cache.get(game_id, stamp)) is not None:
        return marks
    with database().reading() as session:
        marks = marks_of(session, game_id)
    return _cache.put(game_id, stamp, marks, len(marks) + _ENTRY_COST)


@bp.post("/games/<game_id>/marks")
def write_marks(game_id: str) -> ResponseReturnValue:
    """Store one tap on a mark."""
    saved, _ = open_game(game_id, Role.SCORE)
    form = MarkForm()
    if parts_of(saved.sheet.game.name).mark is None or not form.validate():
        abort(400)
    mark = Mark(form.token.data or "", form.deal.data or 0, form.side.data or "")
    with worded(side_names(saved), deck_for(saved.sheet.rules)):
        write_mark(database(), saved, Action(form.action.data or ""), mark)
    return Response(status=204) if form.quiet.data else redirect(url_for("sheet.show", game_id=game_id), 303)
