"""Merges a form into the game as it now stands, so that the form changes only what the person changed in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from wtforms import StringField

from companion.web.sheet.forms.base import PageForm

T = TypeVar("T")


@dataclass(frozen=True)
class Clash:
    """A field that was changed both in the form and in the game, with both values in words."""

    field: str
    title: str
    saved: str
    yours: str


@dataclass(frozen=True)
class Merged(Generic[T]):
    """Every field's value after a merge, and the names of the fields that clash."""

    #: Where a field clashes, this has the form's value.
    values: dict[str, T]
    clashing: list[str]


class MergingForm(PageForm):
    """A form that edits values which another phone may change at the same time."""

    #: The fields that clashed, sent by the button that keeps what the game has in them.
    give_way = StringField(default="")

    def merge(self, drawn: Mapping[str, T], typed: Mapping[str, T], now: Mapping[str, T], resent: bool) -> Merged[T]:
        """Lay the fields that differ between `drawn` and `typed` over `now`. One clashes if `now` changed it too.

        `resent` is for a form that was saved once and then edited, where a field that was put back as it was drawn may
        be a change too.
        """
        given_up = (self.give_way.data or "").split()
        mine = {
            name: value
            for name, value in typed.items()
            if name in now and value != now[name] and name not in given_up and (resent or value != drawn.get(name))
        }
        return Merged({**now, **mine}, [name for name in mine if drawn.get(name) != now[name]])
