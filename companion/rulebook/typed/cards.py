"""Cards as people type them: `7h 8h 9h`, `7♥,8♥,9♥`, `7-8-9 of hearts`, `re di cuori, jolly, fante di cuori`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.rulebook.typed.card_words import ITALIAN_SUITS, Connective, Several, Token, known_words
from companion.rulebook.typed.pieces import STOP, Piece, cut_up, words_of
from companion.rules.cards import JOKER, AnyCard, Card, Joker, Rank, Suit
from companion.rules.problems import Impossible

#: Room for a whole hand written out in words.
LONGEST = 300

#: Cards that were typed together. A bare rank is a card whose suit was not given.
Group = tuple[AnyCard | Rank, ...]
#: Groups of cards by name, such as a role in a sentence or a zone of a question.
Groups = Mapping[str, tuple[Group, ...]]


def rank_of(card: AnyCard | Rank) -> Rank | None:
    """The rank of a card or of a bare rank. A joker has none."""
    return None if isinstance(card, Joker) else card.rank if isinstance(card, Card) else card


class TypedProblem(StrEnum):
    TYPED_TOO_LONG = auto()  # most
    NO_SUCH_BOOK = auto()  # games


@dataclass(frozen=True)
class TypedCards:
    #: A rank alone is a card whose suit was not given.
    groups: tuple[Group, ...]
    unread: tuple[str, ...]
    #: Whether coins, cups, swords or batons were named.
    italian_suits: bool
    #: The cards that were called by a name of their own.
    named: frozenset[Card]
    #: Whether a suit was given by its letter, which another language would read otherwise.
    lettered: bool
    #: How many times cards were counted, as in "three kings".
    times_counted: int

    @property
    def cards(self) -> Group:
        return tuple(card for group in self.groups for card in group)

    @property
    def suited_count(self) -> int:
        return sum(isinstance(card, Card) for card in self.cards)

    @property
    def suited_groups(self) -> list[tuple[AnyCard, ...]]:
        return [tuple(card for card in group if not isinstance(card, Rank)) for group in self.groups]

    @property
    def is_cards(self) -> bool:
        """Whether this is a list of cards, rather than a question that mentions some ("ace after king")."""
        suited = self.suited_count
        if self.unread:
            mistyped = suited == 1 and all(word[0].isdigit() for word in self.unread)
            return suited > 1 or mistyped or (not self.times_counted and len(self.cards) > 2 * len(self.unread))
        # With no other card beside them, "three kings" are a question.
        return suited > 0 or len(set(self.cards) if self.times_counted == 1 else self.cards) > 1


def read_typed(text: str, language: str) -> TypedCards:
    """Read what can be read and name the rest."""
    if len(text) > LONGEST:
        raise Impossible(TypedProblem.TYPED_TOO_LONG, "q", most=LONGEST)
    return read_pieces(next(cut_up(words_of(text), language)))


def read_pieces(pieces: Iterable[Piece]) -> TypedCards:
    reader, unread, read = _Reader(), [], []
    for piece in pieces:
        if piece.tokens and all(reader.take(token) for token in piece.tokens):
            read.append(piece)
        elif piece.text != STOP:
            unread.append(piece.text)
    tokens = [(piece.text.lower(), token) for piece in read for token in piece.tokens]
    return TypedCards(
        reader.finish(),
        tuple(dict.fromkeys(unread)),
        italian_suits=any(word in ITALIAN_SUITS for word, _ in tokens),
        named=frozenset(token for word, token in tokens if isinstance(token, Card) and word.isalnum()),
        lettered=any(isinstance(token, Suit) and word not in known_words() for word, token in tokens),
        times_counted=sum(isinstance(token, Several) for _, token in tokens),
    )


@dataclass
class _Slot:
    """A card being read. For a joker, the rank and suit are those it stands for."""

    rank: Rank | None = None
    suit: Suit | None = None
    joker: bool = False
    counted: bool = False

    def card(self) -> AnyCard | Rank:
        whole = Card(self.rank, self.suit) if self.rank and self.suit else None
        return Joker(whole) if self.joker else whole or self.rank or JOKER


@dataclass
class _Reader:
    """Pairs ranks with suits. One suit may serve several ranks, after them (`7 8 9 ♥`) or before (`♥ 7 8 9`)."""

    groups: list[list[_Slot]] = field(default_factory=lambda: [[]])
    leading: Suit | None = None
    declaring: bool = False
    #: Whether the last suit served several ranks. A second one may then repeat them all: "3 4 5 of hearts and spades".
    shared: bool = False

    @property
    def waiting(self) -> Sequence[_Slot]:
        """The cards that a suit would now serve. In `K K K 3 4 5 of hearts` the kings are not among them."""
        bare: list[_Slot] = []
        for slot in self.groups[-1]:
            bare = [] if slot.suit and not slot.joker else [*bare, slot] if slot.rank and not slot.suit else bare
        copies = Counter(slot.rank for slot in bare)
        if bare and copies[bare[-1].rank] > 1 and (bare[-1].counted or len(copies) == 1):
            return [slot for slot in bare if slot.rank is bare[-1].rank]
        last_set = max((at for at, slot in enumerate(bare[:-1]) if slot.counted or self._in_set(bare, at)), default=-1)
        return bare[last_set + 1 :]

    @staticmethod
    def _in_set(bare: Sequence[_Slot], at: int) -> bool:
        return at > 0 and bare[at - 1].rank is bare[at].rank

    def take(self, token: Token) -> bool:
        """False if the token makes no sense where it stands."""
        group = self.groups[-1]
        match token:
            case Connective.NEXT_GROUP:
                if group:
                    self.groups.append([])
                    self.leading, self.declaring = None, False
            case Connective.AS:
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
            case Several(count, each):
                group += [
                    _Slot(each, counted=True) if isinstance(each, Rank) else _Slot(joker=True) for _ in range(count)
                ]
        return True

    def _add(self, rank: Rank, suit: Suit | None) -> None:
        if self.declaring:
            self.groups[-1].pop()
        self.groups[-1].append(_Slot(rank, suit, joker=self.declaring))
        self.declaring = self.shared = False

    def _suit(self, suit: Suit) -> bool:
        group = self.groups[-1]
        if waiting := self.waiting:
            for slot in waiting:
                slot.suit = suit
            self.shared = len({slot.rank for slot in waiting}) > 1
        elif len(group) > 1 and group[-1].counted and group[-2] == group[-1]:
            # "Three kings of hearts, spades and clubs": the suit that served them all was only the first one's.
            twins = [slot for slot in group if slot == group[-1]]
            for slot in twins[1:]:
                slot.suit = suit
        elif self.leading or not any(slot.rank for slot in group):
            self.leading = suit
        elif group[-1].joker or self.shared:
            return False
        else:
            # "King of hearts, spades and clubs."
            group.append(_Slot(group[-1].rank, suit))
        return True

    def finish(self) -> tuple[Group, ...]:
        return tuple(tuple(slot.card() for slot in group) for group in self.groups if group)
