"""What a round would do to the sheet, worked out by the function that saves it."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.rules.changes import AddRound, CorrectRound
from companion.rules.entries import Entry, check_entry, score_entry
from companion.rules.game import Score
from companion.rules.play import play
from companion.rules.problems import Impossible
from companion.rules.scala40.hand import HandProblem
from companion.rules.scopa.problems import ScopaProblem
from companion.rules.sheet import Round, Sheet
from companion.rules.table import SideId
from companion.web.forms.round import RoundForm
from companion.web.forms.scala40 import Scala40Form
from companion.web.forms.scopa import ScopaForm
from companion.web.forms.typed import FormProblem, Typed

_FORMS: Mapping[str, type[RoundForm[Any]]] = {"scopa": ScopaForm, "scala40": Scala40Form}
#: These mean "not yet", so they are no fault until Save is tapped.
_UNFINISHED = {
    *(set(FormProblem) - {FormProblem.NOT_A_NUMBER}),
    HandProblem.HAND_BLANK,
    ScopaProblem.POINT_LEFT_OUT,
    ScopaProblem.TWO_RESTS,
    ScopaProblem.CARDS_UNCLAIMED,
}


@dataclass(frozen=True)
class Preview:
    form: RoundForm[Any]
    before: Mapping[SideId, int]
    #: Of the whole round or, while there is a problem, of the part that stands.
    score: Score | None = None
    after: Sheet | None = None
    problem: Impossible | None = None

    @property
    def unfinished(self) -> bool:
        return self.problem is not None and self.problem.code in _UNFINISHED


def round_form(sheet: Sheet, typed: Typed, playing: Collection[SideId]) -> RoundForm[Any]:
    return _FORMS[sheet.game.name](typed, [side for side in sheet.side_ids if side in playing], sheet.rules)


def preview(sheet: Sheet, typed: Typed, correcting: Round | None = None) -> Preview:
    form = round_form(sheet, typed, correcting.playing if correcting else sheet.playing)
    before = correcting.before if correcting else sheet.totals
    number = correcting.number if correcting else sheet.next_number
    try:
        entry = form.entry()
        after = play(sheet, CorrectRound(correcting.id, number, entry) if correcting else AddRound("", number, entry))
    except Impossible as problem:
        return Preview(form, before, _score_so_far(sheet, form), problem=problem)
    return Preview(form, before, after.rounds[number - 1].score, after)


def rival_score(sheet: Sheet, typed: Typed, playing: Collection[SideId]) -> Score | None:
    """The score of an entry that came too late, to compare with the one that was kept."""
    with suppress(Impossible):
        entry = round_form(sheet, typed, playing).entry()
        check_entry(sheet.game, entry, playing, sheet.rules)
        return score_entry(sheet.game, entry, sheet.rules)
    return None


def _score_so_far(sheet: Sheet, form: RoundForm[Any]) -> Score | None:
    with suppress(Impossible):
        entry: Entry | None = None if form.mode == "points" else form.so_far()
        return None if entry is None else score_entry(sheet.game, entry, sheet.rules)
    return None
