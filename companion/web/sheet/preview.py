"""Works out what a round would do to the sheet, with the same `play` that saves it, and stores nothing."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import AddRound, CorrectRound
from companion.rules.sheet.entries import Entry, check_entry, score_entry
from companion.rules.sheet.game import GameProblem, Score
from companion.rules.sheet.play import play
from companion.rules.sheet.sheet import Round, Sheet
from companion.rules.table import SideId
from companion.web.shared.games.entered import Entered, FormProblem
from companion.web.shared.games.parts import parts_of
from companion.web.shared.games.round_form import RoundForm, sat_out

#: Problems that mean "not entered yet", which are no fault until Save is tapped. Each game's form adds its own.
_UNFINISHED = set(FormProblem) - {FormProblem.NOT_A_NUMBER, FormProblem.NOT_A_SUM, FormProblem.TOO_LARGE}


@dataclass(frozen=True)
class Preview:
    """What a round form comes to so far: the sheet `after` the round, or the `problem` that stops it."""

    form: RoundForm[Any]
    #: Each side's total before the round.
    before: Mapping[SideId, int]
    #: The score of the whole round or, while there is a problem, of the part that stands.
    score: Score | None = None
    after: Sheet | None = None
    problem: Impossible | None = None
    #: The round as it would stand on the sheet.
    played: Round | None = None

    @property
    def unfinished(self) -> bool:
        """Whether the problem is only that something is still to be entered."""
        return self.problem is not None and self.problem.code in (
            *_UNFINISHED,
            GameProblem.OUTRIGHT_LEFT_OUT,
            *self.form.unfinished,
        )


def round_form(sheet: Sheet, entered: Entered, playing: Collection[SideId]) -> RoundForm[Any]:
    """Build the game's round form over the fields that were entered, for the sides in `playing`.

    With no connection, a phone's form goes on asking about a player who has gone out or been removed, and the table
    answers that they sat out. Such answers are dropped here.
    """
    gone = tuple(f"-{side.id}" for side in (*sheet.sides, *sheet.departed) if side.id not in playing)
    entered = Entered(
        [(name, text) for name, text in entered.items(multi=True) if not (name.endswith(gone) and sat_out(text))]
    )
    return parts_of(sheet.game.name).form(entered, [side for side in sheet.side_ids if side in playing], sheet.rules)


def saved_as(sheet: Sheet, number: int | None) -> Round | None:
    """Return the saved round that has this number, if there is one."""
    return sheet.rounds[number - 1] if number and 1 <= number <= len(sheet.rounds) else None


def preview(sheet: Sheet, entered: Entered, correcting: Round | None = None) -> Preview:
    """Try the entered fields as the next round or, with `correcting`, in place of that round."""
    form = round_form(sheet, entered, correcting.playing if correcting else sheet.playing)
    before = correcting.before if correcting else sheet.totals
    number = correcting.number if correcting else sheet.next_number
    try:
        entry = form.entry()
        after = play(sheet, CorrectRound(correcting.id, number, entry) if correcting else AddRound("", number, entry))
    except Impossible as problem:
        return Preview(form, before, _score_so_far(sheet, form), problem=problem)
    played = after.rounds[number - 1]
    return Preview(form, before, played.score, after, played=played)


def rival_score(
    sheet: Sheet, entered: Entered, playing: Collection[SideId], read: Callable[[RoundForm[Any]], Entry]
) -> Score | None:
    """Score an entry that lost its round's number to another phone, so that the two can be compared."""
    form = round_form(sheet, entered, playing)
    with suppress(Impossible):
        entry = read(form)
        check_entry(sheet.game, entry, playing, sheet.rules)
        return score_entry(sheet.game, entry, sheet.rules)
    return _score_so_far(sheet, form)


def _score_so_far(sheet: Sheet, form: RoundForm[Any]) -> Score | None:
    """Score the part of a round that has been entered, if the game's form can."""
    with suppress(Impossible):
        entry = form.so_far()
        return None if entry is None else score_entry(sheet.game, entry, sheet.rules)
    return None
