"""Splits a text into words, after rewriting the spellings that would otherwise each need a rule of their own."""

import re

from companion.rulebook.accents import unaccented
from companion.rulebook.typed.card_words import PLURALS, SUIT_NAMES, named_cards

#: The word that stands for any mark that ends a sentence.
STOP = "?"

_SUIT = "|".join(SUIT_NAMES)
_RANKS = [*map(str, range(2, 11)), "j", "q", "k"]
_RANKS_APART = "|".join(f"{low}[-–]{high}" for at, low in enumerate(_RANKS) for high in _RANKS[at + 2 :])
# "7-10 of hearts" may be two cards or four, so "7-10" is kept as one word, which nothing can read.
_UNCLEAR_RANGE = rf"(?i:(?<![-–])(?:{_RANKS_APART})(?= (?:of |di )?(?:{_SUIT})\b))"
_LETTERS_AND_DIGITS = r"[^\W_]+"
# Any other character is a word by itself, except for dashes, quotation marks and brackets.
_SIGN = r"[^\s\-‐–—_'’‘\"“”«»()\[\]{}]"
_WORD = re.compile(f"{_UNCLEAR_RANGE}|{_LETTERS_AND_DIGITS}|{_SIGN}")

_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in {
        # "can't" → "cant", "c'è" → "ce"
        r"(?<=\w)['’](?=(?:s|t|ve|m|d|ll|re)\b)|(?<=\bc)['’ ](?=e\b|era)": "",
        # "d'oro" → "di oro"
        r"\bd['’](?=\w)": "di ",
        r"[.!?]+": STOP,
        # "joker (4h)" → "jk=4h"
        r"\b(?:jk|joker|jolly|matta)\s*\(\s*=?": "jk=",
        # "joker as 4h" → "jk=4h". After the short `JK`, or with a capital, `As` is the ace of spades instead.
        r"\b(?:joker|jolly|matta)\s+(?-i:as|come)\s(?!(?:my|the|his|her)? ?(?:last|ultim))\s*=?": "jk=",
        # "all four kings" → "four kings", "tutti e quattro i re" → "quattro re"
        rf"\ball (?=(?:three|four) (?:{'|'.join(PLURALS)})\b)": "",
        r"\btutt[ie] e (due|tre|quattro) (?:i|gli|le) ": r"\1 ",
        # "5 6 7, all hearts" → "5 6 7 hearts"
        rf",? (?:all|tutt[ie]) (?=(?:of |in |di )?(?:{_SUIT})\b)": " ",
        # "2jokers" → "2 jokers"
        r"\b([2-4])(?=jokers)": r"\1 ",
    }.items()
]
_RANGE = re.compile(r"\b(?:from|dall?)['’ ]+(?:the )?([2-9]) (?:to|all?)['’ ]+(?:the )?(10|[3-9])\b", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """The text's words and signs, without accents. Capitals are kept, since they tell the ace `A` from "a"."""
    text = unaccented(text)
    for name in named_cards():
        spaced = r"\s+".join(map(re.escape, name.split()))
        text = re.sub(rf"\b{spaced}\b", name.replace(" ", ""), text, flags=re.IGNORECASE)
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    return _WORD.findall(_RANGE.sub(_spell_out_range, text))


def _spell_out_range(found: re.Match[str]) -> str:
    """Write "from 4 to 7" as "4 5 6 7", if that makes enough cards for a run."""
    ranks = range(int(found[1]), int(found[2]) + 1)
    return " ".join(map(str, ranks)) if len(ranks) > 2 else found[0]
