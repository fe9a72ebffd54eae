"""Reads each word of a text as tokens: `7h` is a rank and a suit, `JQK` is three ranks, and "of" is a connective."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from companion.rulebook.typed.card_words import PLURALS, Connective, Letters, Token, known_words
from companion.rulebook.typed.spelling import STOP
from companion.rules.cards import Joker, Rank, Suit

#: Cards in the short notation: `7h`, `10sjs`, `jk`.
SHORT_CARD = re.compile(r"(?:(?:10|[1-9ajqk])[bcdfhpqs])+|jk")
_SHORT_PLURAL = re.compile(r"(10|[2-9ajqk])s")
_DIGITS_OR_NOT = re.compile(r"[0-9]+|[^0-9]+")
_NUMBER = re.compile(r"10|[1-9]")
#: Three ranks or more with no spaces: `8910`.
_NUMBERS_RUN_TOGETHER = re.compile(r"(?:10|[2-9]){3,}")
#: Cards in the short notation that are also words. `small_words.py` says where each is a card.
ACES_THAT_ARE_WORDS = ("as", "ah", "ad")
#: Letters alone are read as cards only in these shapes, since many words ("caro", "tab") are made of card letters.
_CARD_LETTERS = re.compile(r"[a-z]{1,2}|[ajqk]+[a-z]?|(?:[ajqk][a-z])+")


@dataclass(frozen=True)
class Piece:
    """One or more words that are read as a unit. They name cards, belong to the grammar, or are unknown."""

    text: str
    #: What the words say about cards.
    tokens: tuple[Token, ...] = ()
    #: The classes of the grammar that the words belong to, if they name no card.
    classes: frozenset[str] = frozenset()
    #: How many cards the words say that there are, without naming them: the 3 of "three cards".
    announces: int = 0
    #: The words can be read this way, but nobody who speaks of melds means it, unless it does make melds.
    far_fetched: bool = False

    @property
    def is_known(self) -> bool:
        return bool(self.tokens or self.classes or self.announces)

    @property
    def word_count(self) -> int:
        return self.text.count(" ") + 1


@dataclass(frozen=True)
class TypedWords:
    """The words of a text, read by position. A position outside the text holds an empty word."""

    as_typed: Sequence[str]
    letters: Letters
    #: Whether the text is in Italian, where a card's name may be a plural.
    italian: bool

    def word(self, at: int) -> str:
        """The word in small letters."""
        return self.as_typed[at].lower() if 0 <= at < len(self.as_typed) else ""

    def phrase(self, at: int, length: int) -> str:
        return " ".join(self.as_typed[at : at + length])

    def tokens(self, at: int) -> list[Token]:
        """What the word says about cards, which may be nothing."""
        word = self.word(at)
        # "O" alone is the Italian for "or", and not the letter for ori.
        if word in ("", "o") or (word in ACES_THAT_ARE_WORDS and not self._may_be_short_ace(at)):
            return []
        return _tokens_of(word, self.letters, self.word(at - 1).isdigit() and self.as_typed[at].islower())

    def as_card(self, at: int, *, far_fetched: bool = False) -> Piece:
        """The word by itself, read as whatever it says about cards."""
        return Piece(self.as_typed[at], tuple(self.tokens(at)), far_fetched=far_fetched)

    def is_card(self, at: int) -> bool:
        """Whether the word is surely part of a card's name, as a rank, a suit or both."""
        return self.word(at) != "a" and any(not isinstance(each, Connective) for each in self.tokens(at))

    def is_a(self, at: int, connective: Connective) -> bool:
        return self.tokens(at) == [connective]

    def suit_follows(self, at: int) -> bool:
        """Whether a suit comes after the word, with or without "of"."""
        following = self.tokens(at + 2 if self.is_a(at + 1, Connective.OF) else at + 1)
        return bool(following) and isinstance(following[0], Suit)

    def rank(self, at: int) -> Rank | Joker | None:
        """The word's rank or joker, if the word names one card and gives no suit."""
        tokens = self.tokens(at)
        return tokens[0] if len(tokens) == 1 and isinstance(tokens[0], Rank | Joker) else None

    def is_rank(self, at: int) -> bool:
        """Whether the word is surely a rank or a joker, which a small "a" never surely is."""
        return self.rank(at) is not None and self.as_typed[at] != "a"

    def plural(self, at: int) -> Rank | Joker | None:
        """The rank or joker that the word is the plural of: "kings", `7s`."""
        short = _SHORT_PLURAL.fullmatch(self.word(at))
        if not short or self.as_typed[at] == "as":
            return PLURALS.get(self.word(at))
        return Rank(int(short[1])) if short[1].isdigit() else self.letters.ranks[short[1]]

    def has_a_telling_capital(self, at: int) -> bool:
        """Whether the word has a capital that neither the start of a sentence nor a text in capitals explains."""
        return self.as_typed[at].istitle() and self.word(at - 1) not in ("", STOP) and not self._is_all_capitals

    @property
    def _is_all_capitals(self) -> bool:
        return "".join(self.as_typed).isupper()

    def _may_be_short_ace(self, at: int) -> bool:
        """Whether "as", "ah" or "ad" may be an ace: with a capital, or in a text that uses the short notation."""
        words = [each.lower() for each in self.as_typed]
        others = [each for each in words if each not in ACES_THAT_ARE_WORDS]
        several = len(set(words) & set(ACES_THAT_ARE_WORDS)) > 1
        only_signs = not any(map(str.isalpha, others))
        return only_signs or several or self.has_a_telling_capital(at) or any(map(SHORT_CARD.fullmatch, others))


def _tokens_of(word: str, letters: Letters, after_number: bool) -> list[Token]:
    # In Italian a lone q is quadri in `7 q`, and the queen in `J Q K`.
    if word in letters.suits and (word not in letters.ranks or after_number):
        return [letters.suits[word]]
    if word in known_words():
        return [known_words()[word]]
    tokens = _short_notation(word, letters)
    if not tokens or (word.isalpha() and not _CARD_LETTERS.fullmatch(word)):
        return []
    # Many short words ("at", "da") are made of card letters, so only the likes of `KA2` may end without a suit.
    if len(word) > 1 and isinstance(tokens[-1], Rank) and word.strip("0123456789ajqk"):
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
