"""Reads a list of cards however it is typed: `7h 8h 9h`, `7♥,8♥,9♥`, `7-8-9 of hearts`, `re di cuori, jolly`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from companion.rulebook.typed.card_words import ITALIAN_SUITS, Several, known_words
from companion.rulebook.typed.pairing import CardReader
from companion.rulebook.typed.pieces import cut_up
from companion.rulebook.typed.spelling import STOP, words_of
from companion.rulebook.typed.tokens import Piece
from companion.rules.cards import AnyCard, Card, Joker, Rank, Suit
from companion.rules.problems import Impossible

#: The most characters that are read, which is room for a whole hand written out in words.
LONGEST_TEXT = 300
#: Bare ranks among other words are a list of cards only if there are more than this many for each other word.
CARDS_PER_UNREAD_WORD = 2

#: Cards that were typed together. A bare rank is a card whose suit was not given.
Group = tuple[AnyCard | Rank, ...]
#: Groups of cards by name, such as a role in a sentence or a zone of a question.
Groups = Mapping[str, tuple[Group, ...]]


def rank_of(card: AnyCard | Rank) -> Rank | None:
    """The rank of a card or of a bare rank. A joker has none."""
    return None if isinstance(card, Joker) else card.rank if isinstance(card, Card) else card


class TypedProblem(StrEnum):
    """Why the search box refuses a text. Each comment names the facts that come with the code."""

    TYPED_TOO_LONG = auto()  # most
    NO_SUCH_BOOK = auto()  # games


@dataclass(frozen=True)
class TypedCards:
    """The cards that were found in a text, and how the text named them."""

    #: The cards, in the groups that a `+` or a word such as "on" divides them into.
    groups: tuple[Group, ...]
    #: The words that are no part of any card.
    unread: tuple[str, ...]
    #: Whether coins, cups, swords or batons were named.
    italian_suits: bool
    #: The cards that were called by a name of their own, such as the settebello.
    named: frozenset[Card]
    #: Whether a suit was given by its letter, which another language would read otherwise.
    lettered: bool
    #: How many times cards were counted, as in "three kings".
    times_counted: int
    #: The positions in `cards` that a comma, an "and" or a new group comes before.
    pauses: frozenset[int]
    #: Whether the words can also be read as other cards.
    has_rival: bool = False

    @property
    def cards(self) -> Group:
        return tuple(card for group in self.groups for card in group)

    @property
    def bare_ranks(self) -> list[Rank]:
        """The cards whose suits were not given."""
        return [card for card in self.cards if isinstance(card, Rank)]

    @property
    def suited_count(self) -> int:
        return sum(isinstance(card, Card) for card in self.cards)

    @property
    def suited_groups(self) -> list[tuple[AnyCard, ...]]:
        """The groups without their bare ranks."""
        return [tuple(card for card in group if not isinstance(card, Rank)) for group in self.groups]

    @property
    def is_cards(self) -> bool:
        """Whether the text is a list of cards, rather than a question that mentions some ("ace after king")."""
        suited = self.suited_count
        if self.unread:
            one_is_mistyped = suited == 1 and all(word[0].isdigit() for word in self.unread)
            mostly_cards = not self.times_counted and len(self.cards) > CARDS_PER_UNREAD_WORD * len(self.unread)
            return suited > 1 or one_is_mistyped or mostly_cards
        # With no other card beside them, "three kings" are a question.
        return suited > 0 or len(set(self.cards) if self.times_counted == 1 else self.cards) > 1


def read_typed(text: str, language: str) -> TypedCards:
    """Read the cards in a text, and list the words that are no cards. `language` says what single letters mean."""
    if len(text) > LONGEST_TEXT:
        raise Impossible(TypedProblem.TYPED_TOO_LONG, "q", most=LONGEST_TEXT)
    cuts = cut_up(words_of(text), language, italian=language == "it")
    return replace(read_pieces(next(cuts)), has_rival=next(cuts, None) is not None)


def read_pieces(pieces: Iterable[Piece]) -> TypedCards:
    """Read the cards in a text that is already cut into pieces."""
    reader, unread, read = CardReader(), [], []
    for piece in pieces:
        if piece.tokens and all(reader.take(token) for token in piece.tokens):
            read.append(piece)
        elif piece.text != STOP:
            unread.append(piece.text)
    if not reader.is_finished:
        unread.append(read[-1].text)
    tokens = [(piece.text.lower(), token) for piece in read for token in piece.tokens]
    return TypedCards(
        reader.groups(),
        tuple(dict.fromkeys(unread)),
        italian_suits=any(word in ITALIAN_SUITS for word, _ in tokens),
        named=frozenset(token for word, token in tokens if isinstance(token, Card) and word.isalnum()),
        lettered=any(isinstance(token, Suit) and word not in known_words() for word, token in tokens),
        times_counted=sum(isinstance(token, Several) for _, token in tokens),
        pauses=reader.pauses,
    )
