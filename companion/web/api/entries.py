"""Builds the API's models of a round's entry from the shape that each game declares."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from pydantic import SkipValidation

from companion.rules.games import GAMES
from companion.rules.sheet import written
from companion.shapes import model_of
from companion.web.api.models import CardText, Model

PointsAlone = model_of(written.PointsAlone, Model, {})
ENTRIES: Mapping[str, type[Model]] = {
    name: model_of(game.written, Model, {str: CardText}) if game.written else PointsAlone
    for name, game in GAMES.items()
}

if TYPE_CHECKING:
    AnyEntry = object
else:
    #: The shape of an entry depends on the game, so an entry is validated later, once the game is known.
    AnyEntry = SkipValidation[reduce(or_, [*ENTRIES.values(), PointsAlone])]
