"""Reads each word of a text as tokens: `7h` is a rank and a suit, `JQK` is three ranks, and "of" is a connective."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.rulebook.typed.card_words import PLURALS, Letters, Token, known_words
from companion.rulebook.typed.spelling import STOP
from companion.rules.cards import Joker, Rank, Suit

#: Cards in the short notation: `7h`, `10sjs`, `jk`.
SHORT_CARD = re.compile(r"(?:(?:10|[1-9ajqk])[bcdfhpqs])+|jk")
_SHORT_PLURAL = re.compile(r"(10|[2-9ajqk])s")
_DIGITS_OR_NOT = re.compile(r"[0-9]+|[^0-9]+")
_NUMBER = re.compile(r"10|[1-9]")
#: Three ranks or more with no spaces: `8910`.
_NUMBERS_RUN_TOGETHER = re.compile(r"(?:10|[2-9]){3,}")
#: Aces in the short notation that are also English words.
_ACES_THAT_ARE_WORDS = ("as", "ah")


@dataclass(frozen=True)
class Piece:
    """One or more words that are read as a unit. A piece with neither tokens nor classes was not understood."""

    text: str
    #: What the words say about cards.
    tokens: tuple[Token, ...] = ()
    #: The classes of the grammar that the words belong to, if they name no card.
    classes: frozenset[str] = frozenset()

    @property
    def word_count(self) -> int:
        return self.text.count(" ") + 1


@dataclass(frozen=True)
class TypedWords:
    """The words of a text, read by position. A position outside the text holds an empty word."""

    as_typed: Sequence[str]
    letters: Letters

    def word(self, at: int) -> str:
        """The word in small letters."""
        return self.as_typed[at].lower() if 0 <= at < len(self.as_typed) else ""

    def phrase(self, at: int, length: int) -> str:
        return " ".join(self.as_typed[at : at + length])

    def tokens(self, at: int) -> list[Token]:
        """What the word says about cards, which may be nothing."""
        word = self.word(at)
        # "O" alone is the Italian for "or", and not the letter for ori.
        if word in ("", "o") or (word in _ACES_THAT_ARE_WORDS and not self._is_short_ace(at)):
            return []
        return _tokens_of(word, self.letters, self.word(at - 1).isdigit() and self.as_typed[at].islower())

    def as_card(self, at: int) -> Piece:
        """The word by itself, read as whatever it says about cards."""
        return Piece(self.as_typed[at], tuple(self.tokens(at)))

    def rank(self, at: int) -> Rank | Joker | None:
        """The word's rank or joker, if the word names one card and gives no suit."""
        tokens = self.tokens(at)
        return tokens[0] if len(tokens) == 1 and isinstance(tokens[0], Rank | Joker) else None

    def is_rank(self, at: int) -> bool:
        """Whether the word is surely a rank or a joker, which "a" never surely is."""
        return self.word(at) != "a" and self.rank(at) is not None

    def plural(self, at: int) -> Rank | Joker | None:
        """The rank or joker that the word is the plural of: "kings", `7s`."""
        short = _SHORT_PLURAL.fullmatch(self.word(at))
        if not short:
            return PLURALS.get(self.word(at))
        return Rank(int(short[1])) if short[1].isdigit() else self.letters.ranks[short[1]]

    def _is_short_ace(self, at: int) -> bool:
        """Whether "as" or "ah" is an ace: alone, with a capital inside a sentence, or among other short cards."""
        capital = self.as_typed[at].istitle() and self.word(at - 1) not in ("", STOP)
        others = (each.lower() for each in self.as_typed if each.lower() not in ("ad", self.word(at)))
        return len(self.as_typed) == 1 or capital or any(map(SHORT_CARD.fullmatch, others))


def _tokens_of(word: str, letters: Letters, after_number: bool) -> list[Token]:
    # In Italian a lone q is quadri in `7 q`, and the queen in `J Q K`.
    if word in letters.suits and (word not in letters.ranks or after_number):
        return [letters.suits[word]]
    if word in known_words():
        return [known_words()[word]]
    tokens = _short_notation(word, letters)
    if not tokens:
        return []
    # Many short words ("at", "da") are made of card letters, so only the likes of `KA2` may end without a suit.
    if len(word) > 1 and isinstance(tokens[-1], Rank) and word.strip("0123456789ajqk"):
        return []
    # "Attacco" is all card letters too, but nobody gives one suit to a rank twice.
    if word.isalpha() and isinstance(tokens[-1], Suit) and any(one is other for one, other in pairwise(tokens)):
        return []
    return tokens


def _short_notation(word: str, letters: Letters) -> list[Token]:
    """Read digits and letters that are run together, as in `10sJsQs` or `h7`. Gives nothing if any is no card's."""
    parts = _DIGITS_OR_NOT.findall(word)
    if len(parts) == 2 and parts[0] in letters.suits and _NUMBER.fullmatch(parts[1]):
        parts.reverse()
    tokens: list[Token] = []
    for part in parts:
        if _NUMBER.fullmatch(part) or _NUMBERS_RUN_TOGETHER.fullmatch(part):
            tokens += [Rank(int(number)) for number in _NUMBER.findall(part)]
        elif tokens and isinstance(known_words().get(part), Suit):
            tokens.append(known_words()[part])
        else:
            for letter in part:
                # Straight after a rank a letter is a suit if it can be, except for the Italian q in `JQK`.
                after_rank = bool(tokens) and isinstance(tokens[-1], Rank)
                if after_rank and letter in letters.suits and part not in ("jqk", "jqka"):
                    tokens.append(letters.suits[letter])
                elif letter in letters.ranks:
                    tokens.append(letters.ranks[letter])
                else:
                    return []
    return tokens
