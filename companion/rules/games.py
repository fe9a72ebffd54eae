"""The one list of games, each under the name that is stored."""

from collections.abc import Mapping

from companion.rules.house import HouseRules
from companion.rules.plain.game import Plain
from companion.rules.scala40.game import Scala40
from companion.rules.scopa.game import Scopa
from companion.rules.sheet.game import AnyGame

SCOPA = Scopa()
SCALA40 = Scala40()
GAMES: Mapping[str, AnyGame] = {game.name: game for game in (SCOPA, SCALA40, Plain())}

_BY_RULES: Mapping[type[HouseRules], AnyGame] = {game.rules: game for game in GAMES.values()}


def game_of(rules: HouseRules | type[HouseRules]) -> AnyGame:
    """Return the game that these house rules, or this class of house rules, belong to."""
    return _BY_RULES[rules if isinstance(rules, type) else type(rules)]
