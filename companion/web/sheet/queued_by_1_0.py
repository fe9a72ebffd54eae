"""Saves a round that release 1.0 left waiting on a phone, just as 1.0 would have saved it.

The players have seen such a round accepted and have dealt again, so checks that were added later must not refuse it.
Later scripts store `strict` with each round that they queue, and send it along. A round without it is from 1.0.
"""

from functools import singledispatch
from typing import Any

from flask import request

from companion.rules.sheet.changes import Change
from companion.rules.sheet.entries import Entry
from companion.rules.sheet.fold import extend
from companion.rules.sheet.play import check_change
from companion.rules.sheet.sheet import Sheet
from companion.web.shared.games.round_form import RoundForm
from companion.web.sheet.forms.change import NewRoundForm


def was_queued_by_1_0() -> bool:
    """Whether the request carries such a round. A plain form has no `strict` either, but only scripts send `shape`."""
    return "shape" in request.args and not request.form.get("strict")


@singledispatch
def read_as_1_0(fields: RoundForm[Any]) -> Entry:
    """Read a round's fields as 1.0 did. A game whose form now reads them differently registers its own reader."""
    return fields.entry()


class OldQueuedRoundForm(NewRoundForm):
    """A new round that is read and checked as in 1.0."""

    def read(self, fields: RoundForm[Any]) -> Entry:
        return read_as_1_0(fields)

    def play(self, sheet: Sheet, change: Change) -> Sheet:
        check_change(sheet, change)
        return extend(sheet, change)
