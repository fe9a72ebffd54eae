"""Sentences made by rule, each with the verdicts that it may get: number words in every order, and filler everywhere.

A case is a language, a text, and the set of allowed headlines. No verdict at all is always allowed.
"""

import re
from itertools import product
from pathlib import Path

from companion.rulebook import sentences
from companion.rulebook.folders import folder_of, read_toml
from companion.rulebook.sentences.grammar import grammar_of
from companion.rulebook.sentences.vocabulary import PADDING
from companion.rules.cards import Card, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.scala40 import questions as scala40
from companion.rules.scala40.house import CLASSIC as SCALA40
from companion.rules.scopa import questions as scopa
from companion.rules.scopa.house import CLASSIC as SCOPA
from companion.rules.scopa.pack import ranks
from companion.web.referee.answer import answer
from companion.web.referee.dispute import Dispute

NUMBERS = {
    "en": ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    "it": ["uno", "due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove", "dieci"],
}
#: Italians count two, three or four cards of a rank with the same word that names a card.
COUNTS = (2, 3, 4)


def _of_any_suit(some):
    return tuple(Card(rank, list(Suit)[some[:at].count(rank) % len(Suit)]) for at, rank in enumerate(some))


def _king_takes(numbers):
    *taken, king = _of_any_suit([*(ranks(SCOPA)[number - 1] for number in numbers), Rank.KING])
    return Dispute(scopa.PLAY, SCOPA, {"played": ((king,),), "table": (tuple(taken),), "taken": (tuple(taken),)})


def _left_in_hand(numbers):
    return Dispute(scala40.HAND_VALUE, SCALA40, {"cards": (_of_any_suit(list(map(Rank, numbers))),)})


def _of_hearts(numbers):
    return Dispute(scala40.MELD, SCALA40, {"cards": (tuple(Card(Rank(number), Suit.HEARTS) for number in numbers),)})


#: A language, a sentence with a gap, the dispute that its numbers are tapped as, and whether they might be counts.
FRAMES = [
    ("it", "col re prendo {}?", _king_takes, True),
    ("it", "mi restano in mano {}, quanto pago?", _left_in_hand, True),
    ("it", "{} di cuori è una scala?", _of_hearts, False),
    ("en", "does a king take {}?", _king_takes, False),
    ("en", "I am left with {}, what do I pay?", _left_in_hand, False),
    ("en", "is {} of hearts a run?", _of_hearts, False),
]


def _tapped(dispute):
    try:
        return answer(dispute).headline.removesuffix(" yet")
    except Impossible:
        return None


def _readings(numbers, joined):
    """Every way to take the numbers as cards or as counts of the next one. `joined` numbers stand side by side."""
    if not numbers:
        yield ()
        return
    yield from ((numbers[0], *rest) for rest in _readings(numbers[1:], joined - 1))
    if joined > 1 and numbers[0] in COUNTS and numbers[1] > 1:
        yield from ((*[numbers[1]] * numbers[0], *rest) for rest in _readings(numbers[2:], joined - 2))


def _allowed(verdicts):
    """A verdict may come only if all the readings agree. Cards that no pack holds may be refused in either way."""
    return set() if len(verdicts) > 1 else verdicts or {"That cannot be", "Not a meld"}


def number_sequences(longest):
    return (each for length in range(1, longest + 1) for each in product(range(1, 11), repeat=length))


def about_numbers(numbers):
    """The cases for one sequence of numbers, side by side and with "and" before the last. Needs a request."""
    for (language, frame, dispute, may_count), with_and in product(FRAMES, (False, True)[: len(numbers)]):
        words = [NUMBERS[language][number - 1] for number in numbers]
        if with_and:
            words.insert(-1, {"en": "and", "it": "e"}[language])
        readings = _readings(numbers, len(numbers) - with_and) if may_count else [numbers]
        verdicts = {_tapped(dispute(reading)) for reading in readings} - {None}
        yield language, frame.format(" ".join(words)), _allowed(verdicts)


# fmt: off
CORRECT = [
    ("scala40", "en", "I'm left with a king and a 3, how many points do I pay?", "Worth 13"),
    ("scala40", "en", "how much is Kh 3s 9d in hand", "Worth 22"),
    ("scala40", "en", "can I open with three kings and 3 4 5 of hearts", "Opens with 42"),
    ("scala40", "en", "he opened with joker 5 6 of hearts and 8 9 7 of clubs", "39, one short"),
    ("scala40", "en", "is a pair of aces and a joker a set", "Legal set"),
    ("scala40", "en", "is 5h 6h 7h a run", "Legal run"),
    ("scala40", "en", "can I add the 8 and 9 of hearts to 5 6 7 of hearts", "Can be added"),
    ("scala40", "en", "I have not opened, can I add 8h to 5h 6h 7h", "Cannot be added"),
    ("scala40", "en", "can I swap the 6 of hearts for the joker in 5 joker 7 of hearts", "Take the joker"),
    ("scala40", "en", "can I discard the 8 of spades when 5 6 7 of hearts is on the table", "May be thrown"),
    ("scala40", "en", "can I close with 4 5 6 of hearts and the king of spades", "Closes"),
    ("scala40", "en", "can I take the 7 of clubs from the discard pile with 8c 9c in hand", "May be taken"),
    ("scopa", "en", "can a 7 take a 4 and a 3", "Legal capture"),
    ("scopa", "en", "the table has 7 4 3, can my 7 take the 4 and the 3", "Illegal capture"),
    ("scopa", "en", "what does a jack take from 5 3 and a king", "Takes two cards"),
    ("scopa", "en", "last card of the round, my 5 takes a 5, is it a scopa", "No scopa"),
    ("scopa", "en", "three kings and a 5 on the table, do we redeal", "Deal again"),
    ("scopa", "en", "who wins the primiera, 7 7 7 king or 7 6 6 6", "Primiera to Side 2"),
    ("scala40", "it", "quanto pago con due re e un asso in mano?", "Worth 31"),
    ("scala40", "it", "posso aprire con un tris di re e 3 4 5 di cuori", "Opens with 42"),
    ("scala40", "it", "posso aprire con tre dieci e tre re", "Opens with 60"),
    ("scala40", "it", "una scala dal 7 al fante", "Legal run"),
    ("scala40", "it", "donna re asso di cuori è una scala?", "Legal run"),
    ("scala40", "it", "posso attaccare il 9 di cuori a 6 7 8 di cuori", "Can be added"),
    ("scala40", "it", "non ho aperto, posso attaccare il 4 di fiori a 5 6 7 di fiori", "Cannot be added"),
    ("scala40", "it", "posso prendere il jolly da 5 jolly 7 di cuori con il 6 di cuori", "Take the joker"),
    ("scala40", "it", "posso scartare il 4 di cuori se in tavola c'è 5 6 7 di cuori", "May not be thrown"),
    ("scala40", "it", "posso chiudere con tre re e un 2", "Closes"),
    ("scopa", "it", "col sette prendo il quattro e il tre?", "Legal capture"),
    ("scopa", "it", "a terra ci sono 7, 4 e 3, col sette prendo 4 e 3", "Illegal capture"),
    ("scopa", "it", "in tavola 5, 2 e re, cosa prende il 7", "Takes two cards"),
    ("scopa", "it", "ho giocato il 4 senza prendere e a terra c'erano 3 e asso", "Illegal trail"),
]
# fmt: on


def fillers(game, language):
    """Every word that a game reads as padding, and every such phrase that its word lists spell out in full.

    "Sei" is left out, since among cards it is a six to anybody.
    """
    tables = [read_toml(folder / "sentences.toml") for folder in (Path(sentences.__file__).parent, folder_of(game))]
    listed = "|".join(table.get(name, {}).get(language, "") for table in tables for name in PADDING)
    phrases = {*re.findall(r"[a-z]+", listed), *re.split(r"[|\n]", listed)} - {"sei"}
    return sorted(each for each in phrases if grammar_of(game).vocabulary.classify([language], each) & PADDING)


def with_filler(language, text, right, filler):
    """The cases for one filler at every place in a sentence."""
    words = text.split()
    return [(language, " ".join([*words[:at], filler, *words[at:]]), {right}) for at in range(len(words) + 1)]
