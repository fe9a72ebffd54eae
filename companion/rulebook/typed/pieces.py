"""A text cut into pieces: words for cards, phrases of a known class, and words that are neither."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.rulebook.accents import unaccented
from companion.rulebook.typed.card_words import (
    COUNTS,
    HANDFULS,
    LETTERS,
    PLURALS,
    SUIT_NAMES,
    UNCHANGING,
    Connective,
    Letters,
    Several,
    Token,
    known_words,
    named_cards,
)
from companion.rules.cards import Joker, Rank, Suit

#: Stands for any mark that ends a sentence.
STOP = "?"
LONGEST_PHRASE = 8

_SUIT = "|".join(SUIT_NAMES)
# "7-10 of hearts" is two cards or four. It is kept as one word, which nothing can read.
_ORDER = [*map(str, range(2, 11)), "j", "q", "k"]
_ENDS = "|".join(f"{low}[-–]{high}" for at, low in enumerate(_ORDER) for high in _ORDER[at + 2 :])
_WORD = re.compile(rf"(?i:(?<![-–])(?:{_ENDS})(?= (?:of |di )?(?:{_SUIT})\b))|[^\W_]+|" r"[^\s\-‐–—_'’‘\"“”«»()\[\]{}]")
_PIECE = re.compile(r"[0-9]+|[^0-9]+")
_NUMBER = re.compile(r"10|[1-9]")
_RUN_TOGETHER = re.compile(r"(?:10|[2-9]){3,}")
_SHORT_PLURAL = re.compile(r"(10|[2-9ajqk])s")
_SHORT_CARD = re.compile(r"(?:(?:10|[1-9ajqk])[bcdfhpqs])+|jk")
_ALSO_WORDS = ("as", "ah")
_MELDS = ("runs", "sets", "melds", "sequences", "pairs", "tris", "scale", "poker", "combinazioni", "coppie")
_RESPELT = [
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in {
        r"(?<=\w)['’](?=(?:s|t|ve|m|d|ll|re)\b)|(?<=\bc)['’ ](?=e\b|era)": "",
        r"\bd['’](?=\w)": "di ",
        r"[.!?]+": STOP,
        # After the short `JK`, or with a capital, `As` is the ace of spades.
        r"\b(?:jk|joker|jolly|matta)\s*\(\s*=?": "jk=",
        r"\b(?:joker|jolly|matta)\s+(?-i:as|come)\s(?!(?:my|the|his|her)? ?(?:last|ultim))\s*=?": "jk=",
        rf"\ball (?=(?:three|four) (?:{'|'.join(PLURALS)})\b)": "",
        r"\btutt[ie] e (due|tre|quattro) (?:i|gli|le) ": r"\1 ",
        rf",? (?:all|tutt[ie]) (?=(?:of |in |di )?(?:{_SUIT})\b)": " ",
        r"\b([2-4])(?=jokers)": r"\1 ",
    }.items()
]
_RANGE = re.compile(r"\b(?:from|dall?)['’ ]+(?:the )?([2-9]) (?:to|all?)['’ ]+(?:the )?(10|[3-9])\b", re.IGNORECASE)


@dataclass(frozen=True)
class Piece:
    text: str
    tokens: tuple[Token, ...] = ()
    classes: frozenset[str] = frozenset()


#: Each way to read what comes next, with the number of words that it takes. The likelier comes first.
Ways = list[tuple[int, Piece]]
Classify = Callable[[str], frozenset[str]]


def words_of(text: str) -> list[str]:
    text = unaccented(text)
    for name in named_cards():
        spaced = r"\s+".join(map(re.escape, name.split()))
        text = re.sub(rf"\b{spaced}\b", name.replace(" ", ""), text, flags=re.IGNORECASE)
    for pattern, spelling in _RESPELT:
        text = pattern.sub(spelling, text)
    return _WORD.findall(_RANGE.sub(_whole_range, text))


def _whole_range(found: re.Match[str]) -> str:
    ranks = range(int(found[1]), int(found[2]) + 1)
    return " ".join(map(str, ranks)) if len(ranks) > 2 else found[0]


def cut_up(words: Sequence[str], language: str, classify: Classify = lambda _: frozenset()) -> Iterator[list[Piece]]:
    """Every way to cut the words up, the likeliest first. `language` says what single letters mean."""
    text = _Text(words, LETTERS.get(language, LETTERS["en"]), classify)
    unfinished: list[tuple[int, list[Piece]]] = [(0, [])]
    while unfinished:
        at, pieces = unfinished.pop()
        if at == len(words):
            yield pieces
        else:
            unfinished += [(at + length, [*pieces, piece]) for length, piece in reversed(text.ways(at))]


@dataclass(frozen=True)
class _Text:
    words: Sequence[str]
    letters: Letters
    classify: Classify

    def word(self, at: int) -> str:
        return self.words[at].lower() if 0 <= at < len(self.words) else ""

    def tokens(self, at: int) -> list[Token]:
        word = self.word(at)
        if word == "o":  # "Or", and not a letter for ori.
            return []
        if word in _ALSO_WORDS and not self._is_short_card(at):
            return []
        return _tokens(word, self.letters, self.word(at - 1).isdigit() and self.words[at].islower()) if word else []

    def _is_short_card(self, at: int) -> bool:
        """Whether "as" or "ah" is an ace: alone, with a capital inside a sentence, or among cards written like it."""
        capital = self.words[at].istitle() and self.word(at - 1) not in ("", STOP)
        others = (each.lower() for each in self.words if each.lower() not in ("ad", self.word(at)))
        return len(self.words) == 1 or capital or any(map(_SHORT_CARD.fullmatch, others))

    def rank(self, at: int) -> Rank | Joker | None:
        """The card, if the word is one without a suit."""
        tokens = self.tokens(at)
        return tokens[0] if len(tokens) == 1 and isinstance(tokens[0], Rank | Joker) else None

    def listed(self, at: int) -> bool:
        return self.word(at) != "a" and self.rank(at) is not None

    def ways(self, at: int) -> Ways:
        word = self.words[at]
        as_card = (1, Piece(word, tuple(self.tokens(at))))
        if self._is_a_quantity(at):
            return [(2, Piece(" ".join(self.words[at : at + 2])))]
        if counted := self._counted(at, as_card):
            return counted
        for length in range(min(LONGEST_PHRASE, len(self.words) - at), 0, -1):
            phrase = " ".join(self.words[at : at + length])
            if length == 1 and word.lower() in ("a", "ad"):
                break
            if classes := self.classify(phrase.lower()):
                return [(length, Piece(phrase, classes=classes))]
        if word.lower() in ("a", "ad"):
            classes = self.classify(word.lower())
            small_word = (1, Piece(word, classes=classes) if classes else Piece(word, (Connective.ARTICLE,)))
            return [as_card if is_ace else small_word for is_ace in self._is_ace(at)]
        return [as_card]

    def _is_a_quantity(self, at: int) -> bool:
        """The 3 of "I have 3 cards" is no card."""
        rank, counted = self.rank(at), self.word(at + 1)
        if not isinstance(rank, Rank) or not Rank.TWO <= rank <= Rank.TEN:
            return False
        melds = counted in _MELDS and self.word(at) in COUNTS
        return counted in ("cards", "carte") or ((melds or counted in ("points", "punti")) and not self.listed(at - 1))

    def _is_ace(self, at: int) -> tuple[bool, ...]:
        """Whether "a" or "ad" is an ace, or only an article or a preposition. It may be either."""
        word, after = self.words[at], self.word(at + 1)
        if word.lower() == "ad":
            return (not (word == "ad" and (after == "8" or (len(after) > 2 and after[0] in "aeiou"))),)
        if after in ("", STOP) or any(
            each is Connective.OF or isinstance(each, Suit) for each in self.tokens(at + 1)[:1]
        ):
            return (True,)
        if word == "A" and at and self.word(at - 1) != STOP and not "".join(self.words).isupper():
            return (True,)
        if "a" in (after, self.word(at - 1)) or after in (",", "&", "and", "e", "+"):
            return (True,)
        following = 0
        while self.listed(at + following + 1):
            following += 1
        if self.word(at - 1) in ("k", "2") and self.listed(at - 2):
            return (True,)
        if self.word(at - 1) == "k" and after == "2":
            return (True,) if following == 1 else (True, False)
        if not following or len(after) > 2:
            return (word == "A" and following > 1,)
        if word == "A":
            return (True, False) if at == 0 else (False, True)
        if following == 1:
            return (False, True) if self.listed(at - 1) and self.word(at - 1).isalpha() else (False,)
        if after == "2" or (after in "jqk" and self.words[at + 1].islower()) or (after == "k" and following == 2):
            return (True, False)
        return (False,)

    def _counted(self, at: int, as_card: tuple[int, Piece]) -> Ways:
        word, name = self.word(at), self.word(at + 1)

        def several(count: int, each: Rank | Joker, length: int) -> tuple[int, Piece]:
            return length, Piece(" ".join(self.words[at : at + length]), (Several(count, each),))

        if word in HANDFULS and self.tokens(at + 1) == [Connective.OF]:
            each = self._plural(at + 2) or self.rank(at + 2)
            beyond = at + 3 + (self.word(at + 3) == ",")
            spelt_out = self.rank(beyond) == each or any(token == each for token in self.tokens(beyond))
            # In "a set of three 5s" the three is a count.
            goes_on = self.tokens(at + 3) == [Connective.OF] or self.listed(at + 3) or self._plural(at + 3)
            return [several(HANDFULS[word], each, 3)] if each and not spelt_out and not goes_on else []
        if word == "one" and (each := self.rank(at + 1)):
            return [(1, Piece(word, (Connective.ARTICLE,))), as_card][: 1 if name.isalpha() else 2]
        if word not in COUNTS:
            return []
        count = COUNTS[word]
        if name in PLURALS:
            return [several(count, PLURALS[name], 2)]
        if each := self._plural(at + 1):
            if not word.isdigit():
                return [several(count, each, 2)]
            # `3 7s` is three sevens, but `2 3s` and `3 4 5s` may be spades.
            if self.listed(at - 1) or (each == count + 1 and _SHORT_CARD.fullmatch(self.word(at + 2))):
                return []
            return [as_card, several(count, each, 2)] if each == count + 1 else [several(count, each, 2)]
        each = self.rank(at + 1)
        italian = word in UNCHANGING or word.isdigit()
        if not each or not italian or self.word(at - 1) in ("il", "un", "col", "al", "sul", "del"):
            return []
        if word == "2" and name.isdigit() and self.letters is LETTERS["it"] and self._stand_alone(at, at + 1):
            # Italian has no plural for numbers, so "il re prende 2 5" may be two fives.
            return [as_card, several(count, each, 2)]
        if word.isdigit() and (name not in UNCHANGING or self.listed(at - 1)):
            return []
        if name.isalpha() and len(name) > 1 and name not in UNCHANGING:
            return []
        as_count = several(count, each, 2)
        if self.listed(at + 2) and self.word(at + 2) not in COUNTS:
            in_a_row = isinstance(each, Joker) or each == count + 1
            return [] if in_a_row and isinstance(self.rank(at + 2), Rank) else [as_count, as_card]
        if name.isalpha() and (each == count + 1 or self.listed(at - 1) or self.listed(at + 2)):
            # "Tre quattro e cinque" are three cards, while "tre quattro e un jolly" may be four.
            onward = count + 2 in (self.rank(at + 2), self.rank(at + 3)) or self.rank(at - 1) == count - 1
            return [] if onward else [as_count, as_card]
        return [as_count]

    def _stand_alone(self, first: int, last: int) -> bool:
        """Whether no other card or suit belongs with these words."""
        beside = (*self.tokens(first - 1), *self.tokens(last + 1))
        if self.tokens(last + 1) == [Connective.AND]:
            beside += tuple(self.tokens(last + 2))
        return all(token in (Connective.AND, Connective.ARTICLE, Connective.NEXT_GROUP) for token in beside)

    def _plural(self, at: int) -> Rank | Joker | None:
        short = _SHORT_PLURAL.fullmatch(self.word(at))
        if not short:
            return PLURALS.get(self.word(at))
        return Rank(int(short[1])) if short[1].isdigit() else self.letters.ranks[short[1]]


def _tokens(word: str, letters: Letters, after_number: bool) -> list[Token]:
    # In Italian a lone q is quadri in `7 q`, and the queen in `J Q K`.
    if word in letters.suits and (word not in letters.ranks or after_number):
        return [letters.suits[word]]
    if word in known_words():
        return [known_words()[word]]
    tokens: list[Token] = []
    pieces = _PIECE.findall(word)
    if len(pieces) == 2 and pieces[0] in letters.suits and _NUMBER.fullmatch(pieces[1]):
        pieces.reverse()
    for piece in pieces:
        if _NUMBER.fullmatch(piece) or _RUN_TOGETHER.fullmatch(piece):
            tokens += [Rank(int(number)) for number in _NUMBER.findall(piece)]
        elif tokens and isinstance(known_words().get(piece), Suit):
            tokens.append(known_words()[piece])
        elif not _add_letters(piece, letters, tokens):
            return []
    # Many short words ("at", "da") are made of card letters, so only the likes of `KA2` may end without a suit.
    if len(word) > 1 and isinstance(tokens[-1], Rank) and word.strip("0123456789ajqk"):
        return []
    # "Attacco" is all card letters too, but nobody gives one suit to a rank twice.
    if word.isalpha() and isinstance(tokens[-1], Suit) and any(one is other for one, other in pairwise(tokens)):
        return []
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
