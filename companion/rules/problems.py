"""The errors raised for input that cannot be true.

Each is a code and its facts, which the web layer puts into words.
"""

from enum import StrEnum, auto


class Impossible(ValueError):
    """Input that no real table could produce. An illegal move is not an error: it gets a ruling.

    `field` and `side` say which part of the input is at fault, and `facts` fill in the message.
    """

    def __init__(self, code: StrEnum, field: str = "", *, side: str | None = None, **facts: object) -> None:
        super().__init__(code.value, field, side, facts)
        self.code = code
        self.field = field
        self.side = side
        self.facts = facts


class Conflict(Impossible):
    """A change that could be true, but not of the game as it now stands."""


class Problem(StrEnum):
    """Why cards, house rules or a list are refused in any game.

    Each comment names the facts that come with the code.
    """

    UNKNOWN_CARD = auto()  # text
    SUIT_MISSING = auto()  # text
    NOT_IN_PACK = auto()  # card
    CARD_TWICE = auto()  # card
    THIRD_COPY = auto()  # card
    TOO_MANY_OF_RANK = auto()  # rank, count
    TOO_MANY_JOKERS = auto()  # count
    UNKNOWN_PRESET = auto()  # text, allowed
    UNKNOWN_HOUSE_RULE = auto()  # text
    NOT_A_CHOICE = auto()  # allowed
    OUT_OF_RANGE = auto()  # low, high
    NOT_A_SHORT_TEXT = auto()  # most
    ONE_PER_SIDE = auto()  # count
    NO_SUCH_SIDE = auto()


def check_short_text(text: str, field: str, most: int) -> None:
    """Refuse a text that has more than `most` characters, or one that cannot be printed."""
    if len(text) > most or not text.isprintable():
        raise Impossible(Problem.NOT_A_SHORT_TEXT, field, most=most)
