"""What people call the cards. Whole words are understood in any language; single letters clash, so they are not."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.rules.scopa.pack import RE_BELLO, SETTEBELLO

T = TypeVar("T")


class Mark(Enum):
    #: Starts the next group of cards.
    GROUP = auto()
    #: Comes between a joker and the card it stands for.
    AS = auto()
    #: Says nothing about which cards are meant.
    FILLER = auto()


Token = AnyCard | Rank | Suit | Mark


def _each(names: Mapping[T, str]) -> dict[str, T]:
    return {name: meaning for meaning, words in names.items() for name in words.split()}


@dataclass(frozen=True)
class Letters:
    ranks: Mapping[str, Rank]
    suits: Mapping[str, Suit]


_COURTS = {"a": Rank.ACE, "t": Rank.TEN, "j": Rank.JACK, "q": Rank.QUEEN, "k": Rank.KING}
LETTERS: Mapping[str, Letters] = {
    "en": Letters(_COURTS, _each({Suit.DIAMONDS: "d", Suit.HEARTS: "h", Suit.SPADES: "s", Suit.CLUBS: "c b"})),
    "it": Letters(
        _COURTS | _each({Rank.JACK: "f", Rank.QUEEN: "c d", Rank.KING: "r"}),
        _each({Suit.DIAMONDS: "q d o", Suit.HEARTS: "c h", Suit.SPADES: "p s", Suit.CLUBS: "f b"}),
    ),
}

SUIT_SIGNS = _each({Suit.DIAMONDS: "♦ ♢ ◆", Suit.HEARTS: "♥ ♡ ❤", Suit.SPADES: "♠ ♤", Suit.CLUBS: "♣ ♧"})
ITALIAN_SUITS = _each(
    {
        Suit.DIAMONDS: "coins coin denari denaro danari ori oro",
        Suit.HEARTS: "cups cup coppe coppa",
        Suit.SPADES: "swords sword spade spada",
        Suit.CLUBS: "batons baton bastoni bastone mazze",
    }
)
_FRENCH_SUITS = _each(
    {
        Suit.DIAMONDS: "diamonds diamond quadri quadro",
        Suit.HEARTS: "hearts heart cuori cuore",
        Suit.SPADES: "spades picche",
        Suit.CLUBS: "clubs club fiori fiore",
    }
)
_RANKS = _each(
    {
        Rank.ACE: "ace asso",
        Rank.TWO: "two deuce due",
        Rank.THREE: "three tre",
        Rank.FOUR: "four quattro",
        Rank.FIVE: "five cinque",
        Rank.SIX: "six sei",
        Rank.SEVEN: "seven sette",
        Rank.EIGHT: "eight otto",
        Rank.NINE: "nine nove",
        Rank.TEN: "ten dieci",
        Rank.JACK: "jack knave fante",
        Rank.QUEEN: "queen knight horse donna regina cavallo",
        Rank.KING: "king re",
    }
)
NAMED_CARDS: Mapping[str, Card] = {"settebello": SETTEBELLO, "7bello": SETTEBELLO, "rebello": RE_BELLO}
_MARKS = _each(
    {
        Mark.GROUP: "+ | ; / : plus on onto to vs versus against takes take piu su sul sulla contro prende prendo",
        Mark.AS: "=",
        Mark.FILLER: (
            "of and the an is are it this do does can i with legal valid ok run set meld open opens worth "
            "that these my what put add lay play capture good "
            "di e ed il lo la l un uno una con posso si puo vale valido valida scala tris poker aprire apre apro "
            "mettere attaccare calare giocare cosa quanto va bene"
        ),
    }
)

# Unicode's playing cards have a knight between jack and queen, which is the cavallo.
_PICTURED_RANKS = (*(rank for rank in Rank if rank <= Rank.JACK), Rank.QUEEN, Rank.QUEEN, Rank.KING)
_PICTURES = {
    chr(0x1F0A1 + 16 * row + column): Card(rank, suit)
    for row, suit in enumerate((Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS))
    for column, rank in enumerate(_PICTURED_RANKS)
}

WORDS: Mapping[str, Token] = {
    **_RANKS,
    **_FRENCH_SUITS,
    **ITALIAN_SUITS,
    **SUIT_SIGNS,
    **NAMED_CARDS,
    **_PICTURES,
    **_MARKS,
    **_each({JOKER: "jk joker jocker jolly jolli matta wild * ★ 🃏 🂿 🃟"}),
}
#: "Two jokers" among other cards is a count, not a two and a joker.
JOKER_COUNTS = _each({2: "two due", 3: "three tre", 4: "four quattro"})
