"""Cards as people type them: `7h 8h 9h`, `7♥,8♥,9♥`, `7-8-9 of hearts`, `re di cuori, jolly, fante di cuori`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.rules.cards import JOKER, AnyCard, Card, Joker, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import ranks
from companion.web.rulebook.card_words import (
    ITALIAN_SUITS,
    JOKER_COUNTS,
    LETTERS,
    NAMED_CARDS,
    WORDS,
    Letters,
    Mark,
    Token,
)
from companion.web.rulebook.plain import unaccented

#: Room for a whole hand written out in words.
LONGEST = 300

Group = tuple[AnyCard | Rank, ...]

_PUNCTUATION = r"\s,.\-‐–—_'’‘\"“”«»?!&()\[\]{}"
_WORD = re.compile(rf"[^\W_]+|[^{_PUNCTUATION}]")
_PIECE = re.compile(r"[0-9]+|[^0-9]+")
_NUMBER = re.compile(r"10|[1-9]")
_RUN_TOGETHER = re.compile(r"(?:10|[2-9]){3,}")
_BELLO = re.compile(r"\b(sette|7|re)\s+bello\b", re.IGNORECASE)
# After the short `JK`, or with a capital, `As` is the ace of spades.
_DECLARED = re.compile(r"\b(?:jk\s*\(|(?:joker|jolly|matta)\s*(?:\(|\s(?-i:as|come)\s))\s*=?", re.IGNORECASE)
_COUNTED = re.compile(rf"\b(?:({'|'.join(JOKER_COUNTS)})\s+(?:jokers|jolly|matte)|([2-4])\s*jokers)\b", re.IGNORECASE)


class TypedProblem(StrEnum):
    TYPED_TOO_LONG = auto()  # most


@dataclass(frozen=True)
class Typed:
    #: A rank alone is a card whose suit was not given.
    groups: tuple[Group, ...]
    unread: tuple[str, ...]
    #: Whether coins, cups, swords or batons were named, which points to Scopa.
    italian_pack: bool
    #: Whether a suit was given by its letter, which another language would read otherwise.
    lettered: bool

    @property
    def cards(self) -> Group:
        return tuple(card for group in self.groups for card in group)

    @property
    def suited(self) -> int:
        return sum(isinstance(card, Card) for card in self.cards)

    @property
    def is_cards(self) -> bool:
        """Whether this is a list of cards, rather than a question that mentions some ("ace after king")."""
        suited = self.suited
        if self.unread:
            mistyped = suited == 1 and all(word[0].isdigit() for word in self.unread)
            return suited > 1 or mistyped or len(self.cards) > 2 * len(self.unread)
        # "Tre re" counts kings.
        counted = len(self.cards) == 2 and self.cards[0] in (Rank.TWO, Rank.THREE, Rank.FOUR)
        return suited > 0 or (len(self.cards) > 1 and not counted)


def read_typed(text: str, language: str, scopa: ScopaRules | None = None) -> Typed:
    """Read what can be read and name the rest. With `scopa`, 8, 9 and 10 are the courts that capture as those."""
    if len(text) > LONGEST:
        raise Impossible(TypedProblem.TYPED_TOO_LONG, "q", most=LONGEST)
    letters = LETTERS.get(language, LETTERS["en"])
    words = _WORD.findall(_spelled_out(unaccented(text)))
    reader, unread, lettered = _Reader(), [], False
    for before, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        if _only_grammar(word, following.lower(), among_ranks=bool(reader.waiting)):
            continue
        tokens = _tokens(word.lower(), letters, after_number=before.isdigit() and word.islower())
        if tokens is None or not all(reader.take(token) for token in tokens):
            unread.append(word)
        elif word.lower() not in WORDS and any(isinstance(token, Suit) for token in tokens):
            lettered = True
    groups = reader.finish()
    if scopa:
        groups = tuple(tuple(_as_court(card, scopa) for card in group) for group in groups)
    italian = any(word.lower() in ITALIAN_SUITS or word.lower() in NAMED_CARDS for word in words)
    return Typed(groups, tuple(dict.fromkeys(unread)), italian, lettered)


def _spelled_out(text: str) -> str:
    text = _DECLARED.sub("jk=", _BELLO.sub(r"\1bello", text))
    # With no other card beside it, "two jokers" is a question.
    if not re.search(r"[0-9]|\b(of|di)\b|\b[ajqk][a-z♥♦♠♣]", _COUNTED.sub("", text), re.IGNORECASE):
        return _COUNTED.sub("jokers", text)
    return _COUNTED.sub(lambda found: " jk " * int(found[2] or JOKER_COUNTS.get(found[1].lower(), 1)), text)


def _only_grammar(word: str, following: str, *, among_ranks: bool) -> bool:
    """Whether this is the "a" of "a joker" or the "ad" of "ad asso", rather than an ace."""
    if len(following) < 3 or not following.isalpha() or isinstance(WORDS.get(following), Suit):
        return False
    return (word == "a" and not among_ranks) or (word == "ad" and following[0] in "aeiou")


def _tokens(word: str, letters: Letters, *, after_number: bool) -> list[Token] | None:
    # In Italian a lone q is quadri in `7 q`, and the queen in `J Q K`.
    if word in letters.suits and (word not in letters.ranks or after_number):
        return [letters.suits[word]]
    if word in WORDS:
        return [WORDS[word]]
    tokens: list[Token] = []
    pieces = _PIECE.findall(word)
    if len(pieces) == 2 and pieces[0] in letters.suits and _NUMBER.fullmatch(pieces[1]):
        pieces.reverse()
    for piece in pieces:
        if _NUMBER.fullmatch(piece) or _RUN_TOGETHER.fullmatch(piece):
            tokens += [Rank(int(number)) for number in _NUMBER.findall(piece)]
        elif tokens and isinstance(WORDS.get(piece), Suit):
            tokens.append(WORDS[piece])
        elif not _add_letters(piece, letters, tokens):
            return None
    # Many short words ("at", "da") are made of card letters, so only the likes of `KA2` may end without a suit.
    if len(word) > 1 and isinstance(tokens[-1], Rank) and word.strip("0123456789ajqk"):
        return None
    return tokens


def _add_letters(piece: str, letters: Letters, tokens: list[Token]) -> bool:
    """Letters run together, as in `10sJsQs` or `JQK`. Straight after a rank, a letter is a suit if it can be."""
    for letter in piece:
        if tokens and isinstance(tokens[-1], Rank) and letter in letters.suits and piece not in ("jqk", "jqka"):
            tokens.append(letters.suits[letter])
        elif letter in letters.ranks:
            tokens.append(letters.ranks[letter])
        else:
            return False
    return True


def _as_court(card: AnyCard | Rank, rules: ScopaRules) -> AnyCard | Rank:
    if isinstance(card, Card) and Rank.EIGHT <= card.rank <= Rank.TEN:
        return Card(ranks(rules)[card.rank - 1], card.suit)
    return card


@dataclass
class _Slot:
    """A card being read. For a joker, the rank and suit are those it stands for."""

    rank: Rank | None = None
    suit: Suit | None = None
    joker: bool = False

    def card(self) -> AnyCard | Rank:
        whole = Card(self.rank, self.suit) if self.rank and self.suit else None
        return Joker(whole) if self.joker else whole or self.rank or JOKER


@dataclass
class _Reader:
    """Pairs ranks with suits. One suit may serve several ranks, after them (`7 8 9 ♥`) or before (`♥ 7 8 9`)."""

    groups: list[list[_Slot]] = field(default_factory=lambda: [[]])
    leading: Suit | None = None
    declaring: bool = False

    @property
    def waiting(self) -> Sequence[_Slot]:
        return [slot for slot in self.groups[-1] if slot.rank and not slot.suit]

    def take(self, token: Token) -> bool:
        """False if the token makes no sense where it stands."""
        group = self.groups[-1]
        match token:
            case Mark.GROUP:
                if group:
                    self.groups.append([])
                    self.leading, self.declaring = None, False
            case Mark.AS:
                self.declaring = bool(group) and group[-1] == _Slot(joker=True)
                return self.declaring
            case Suit():
                return self._suit(token)
            case Rank():
                self._add(token, self.leading)
            case Card():
                self._add(token.rank, token.suit)
            case Joker():
                group.append(_Slot(joker=True))
        return True

    def _add(self, rank: Rank, suit: Suit | None) -> None:
        if self.declaring:
            self.groups[-1].pop()
        self.groups[-1].append(_Slot(rank, suit, joker=self.declaring))
        self.declaring = False

    def _suit(self, suit: Suit) -> bool:
        group = self.groups[-1]
        if waiting := self.waiting:
            for slot in waiting:
                slot.suit = suit
        elif self.leading or not any(slot.rank for slot in group):
            self.leading = suit
        elif group[-1].joker:
            return False
        else:
            # "King of hearts, spades and clubs."
            group.append(_Slot(group[-1].rank, suit))
        return True

    def finish(self) -> tuple[Group, ...]:
        return tuple(tuple(slot.card() for slot in group) for group in self.groups if group)
