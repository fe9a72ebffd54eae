"""The API route that counts the cards left in a hand of Scala 40. It needs no saved game and no key."""

from companion.rules.cards import read_card_or_rank
from companion.rules.referee.question import Position
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import HAND_VALUE
from companion.web.api.models import Cards, Model
from companion.web.api.operation import Routes
from companion.web.games.scala40.api_rulings import Scala40House

routes = Routes("scoring")


class HandQuestion(Model):
    cards: Cards
    """Suits may be left out."""
    rules: Scala40House | None = None


class HandValue(Model):
    value: int
    values: list[int]
    """What each card costs."""


@routes("POST", "scala40/hand")
def hand(body: HandQuestion) -> HandValue:
    """What the cards left in a hand cost."""
    rules = Scala40Rules.read(body.rules or {})
    cards = [read_card_or_rank(text, "cards") for text in body.cards]
    count = HAND_VALUE.judge(Position({"cards": [cards]}), rules)
    return HandValue(value=count.value, values=list(count.values))
