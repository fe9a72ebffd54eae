"""What people call the cards.

A whole word is understood whatever the page's language. A single letter is read only as that language reads it, since
`c` is clubs in English and cuori in Italian.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import TypeVar

from companion.rulebook.folders import folder_of, games_with_a_book, read_toml
from companion.rules.cards import JOKER, AnyCard, Card, Joker, Rank, Suit, read_real_card

T = TypeVar("T")


class Connective(Enum):
    """A small word or a sign that stands between cards."""

    #: Starts the next group of cards.
    NEXT_GROUP = auto()
    #: Comes between a joker and the card it stands for.
    AS = auto()
    #: Comes between cards of one list, or between two parts of a sentence.
    AND = auto()
    ARTICLE = auto()
    #: Comes before a suit.
    OF = auto()
    #: Comes before jokers that are among the cards just counted: "three aces including a joker".
    INCLUDING = auto()
    #: Comes before the suit of one card whose rank was named earlier: "two queens, one of hearts".
    ONE_OF = auto()
    #: Says that the cards before it all differ in suit, or all share one.
    DIFFERENT_SUITS = auto()
    SAME_SUIT = auto()


@dataclass(frozen=True)
class Several:
    """Cards that were counted, as in "three kings"."""

    #: None for a plural whose suits do the counting: "the tens of hearts and clubs".
    count: int | None
    each: Rank | Joker


#: The smallest thing that a word can say about cards.
Token = AnyCard | Rank | Suit | Connective | Several


def _by_word(names: Mapping[T, str]) -> dict[str, T]:
    """Turn `{meaning: "word word"}` into `{word: meaning}`."""
    return {name: meaning for meaning, words in names.items() for name in words.split()}


@dataclass(frozen=True)
class Letters:
    """What single letters stand for in one language."""

    ranks: Mapping[str, Rank]
    suits: Mapping[str, Suit]


_COURTS = {"a": Rank.ACE, "t": Rank.TEN, "j": Rank.JACK, "q": Rank.QUEEN, "k": Rank.KING}
LETTERS: Mapping[str, Letters] = {
    "en": Letters(_COURTS, _by_word({Suit.DIAMONDS: "d", Suit.HEARTS: "h", Suit.SPADES: "s", Suit.CLUBS: "c b"})),
    "it": Letters(
        _COURTS | _by_word({Rank.JACK: "f", Rank.QUEEN: "c d", Rank.KING: "r"}),
        _by_word({Suit.DIAMONDS: "q d o", Suit.HEARTS: "c h", Suit.SPADES: "p s", Suit.CLUBS: "f b"}),
    ),
}

SUIT_SIGNS = _by_word({Suit.DIAMONDS: "♦ ♢ ◆", Suit.HEARTS: "♥ ♡ ❤", Suit.SPADES: "♠ ♤", Suit.CLUBS: "♣ ♧"})
ITALIAN_SUITS = _by_word(
    {
        Suit.DIAMONDS: "coins coin denari denaro danari ori oro",
        Suit.HEARTS: "cups cup coppe coppa",
        Suit.SPADES: "swords sword spade spada",
        Suit.CLUBS: "batons baton bastoni bastone mazze",
    }
)
_FRENCH_SUITS = _by_word(
    {
        Suit.DIAMONDS: "diamonds diamond quadri quadro",
        Suit.HEARTS: "hearts heart cuori cuore",
        Suit.SPADES: "spades picche",
        Suit.CLUBS: "clubs club fiori fiore",
    }
)
SUIT_NAMES = (*_FRENCH_SUITS, *ITALIAN_SUITS)
RANK_NAMES = _by_word(
    {
        Rank.ACE: "ace asso uno",
        Rank.TWO: "two deuce due",
        Rank.THREE: "three trey tre",
        Rank.FOUR: "four quattro",
        Rank.FIVE: "five cinque",
        Rank.SIX: "six sei",
        Rank.SEVEN: "seven sette",
        Rank.EIGHT: "eight otto",
        Rank.NINE: "nine nove",
        Rank.TEN: "ten dieci",
        Rank.JACK: "jack knave fante",
        Rank.QUEEN: "queen knight horse cavalier donna regina cavallo",
        Rank.KING: "king re kappa",
    }
)
PLURALS: Mapping[str, Rank | Joker] = {
    **_by_word(
        {
            Rank.ACE: "aces assi",
            Rank.TWO: "twos deuces",
            Rank.THREE: "threes",
            Rank.FOUR: "fours",
            Rank.FIVE: "fives",
            Rank.SIX: "sixes",
            Rank.SEVEN: "sevens",
            Rank.EIGHT: "eights",
            Rank.NINE: "nines",
            Rank.TEN: "tens",
            Rank.JACK: "jacks knaves fanti",
            Rank.QUEEN: "queens knights horses donne regine cavalli",
            Rank.KING: "kings",
        }
    ),
    **_by_word({JOKER: "jokers jockers wilds matte"}),
}
ITALIAN_NUMBERS = {"due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove", "dieci"}
#: Italian names that are the same for one card and for several.
UNCHANGING = ITALIAN_NUMBERS | {"re", "jolly", "jolli", "joker", "jack", "kappa"}
#: The words that may count cards, as in "three kings".
COUNTS = _by_word({2: "2 two due both", 3: "3 three tre trip", 4: "4 four quattro", 5: "5 five cinque", 6: "6 six sei"})
#: The counts that take "of": a pair of sevens, un tris di re.
HANDFULS = _by_word({2: "pair couple coppia paio", 3: "set trio tris", 4: "poker"})
_CONNECTIVES = _by_word(
    {
        Connective.NEXT_GROUP: "+ | ; / : plus on onto to vs versus against piu su sul sulla contro",
        Connective.AS: "=",
        Connective.AND: ", & and e ed",
        Connective.ARTICLE: "the an another il lo la l le gli un una",
        Connective.OF: "of di",
        # `spelling.py` rewrites the many ways to say these four.
        Connective.INCLUDING: "including",
        Connective.ONE_OF: "oneof",
        Connective.DIFFERENT_SUITS: "differentsuits",
        Connective.SAME_SUIT: "samesuit",
    }
)

# Unicode's playing cards have a knight between jack and queen, which is the cavallo.
_PICTURED_RANKS = (*(rank for rank in Rank if rank <= Rank.JACK), Rank.QUEEN, Rank.QUEEN, Rank.KING)
_PICTURES = {
    chr(0x1F0A1 + 16 * row + column): Card(rank, suit)
    for row, suit in enumerate((Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS))
    for column, rank in enumerate(_PICTURED_RANKS)
}

_COMMON_WORDS: Mapping[str, Token] = {
    **RANK_NAMES,
    **_FRENCH_SUITS,
    **ITALIAN_SUITS,
    **SUIT_SIGNS,
    **_PICTURES,
    **_CONNECTIVES,
    **_by_word({JOKER: "jk joker jocker jolly jolli joly matta wild wildcard * ★ 🃏 🂿 🃟"}),
}


@cache
def named_cards() -> Mapping[str, Card]:
    """The cards that any game's `card_names.toml` has a name for, by that name."""
    files = [folder_of(game) / "card_names.toml" for game in games_with_a_book()]
    return {name: read_real_card(card) for file in files if file.exists() for name, card in read_toml(file).items()}


@cache
def known_words() -> Mapping[str, Token]:
    """Every whole word or sign that says something about cards, in small letters, with its token."""
    return {**_COMMON_WORDS, **{name.replace(" ", ""): card for name, card in named_cards().items()}}
