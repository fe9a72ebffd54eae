"""Every game, by the name that is stored."""

from collections.abc import Mapping

from companion.rules.game import AnyGame
from companion.rules.scala40.game import Scala40
from companion.rules.scopa.game import Scopa

SCOPA = Scopa()
SCALA40 = Scala40()
GAMES: Mapping[str, AnyGame] = {SCOPA.name: SCOPA, SCALA40.name: SCALA40}
