"""Splits a text into words, after rewriting the spellings that would otherwise each need a rule of their own."""

import re
from unicodedata import normalize

from companion.rulebook.accents import unaccented
from companion.rulebook.typed.card_words import PLURALS, RANK_NAMES, SUIT_NAMES, named_cards

#: The word that stands for any mark that ends a sentence.
STOP = "?"

_SUIT = "|".join(SUIT_NAMES)
_NAME = rf"(?:{'|'.join(RANK_NAMES)})\b"
_A_CARD = rf"(?:the |an? |il |la |l['’ ]|una? )?(?:[0-9]|[ajqk][cdhs]?\b(?! \w\w\w)|{_NAME})"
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
        # "three 7's" → "three 7s", "can't" → "cant", "c'è" → "ce"
        r"(?<=\w)['’](?=(?:s|t|ve|m|d|ll|re)\b)|(?<=\bc)['’ ](?=e\b|era)": "",
        # "d'oro" → "di oro"
        r"\bd['’](?=\w)": "di ",
        r"[.!?]+": STOP,
        r"\bwild card(s?)\b": r"joker\1",
        # "joker (4h)" → "jk=4h"
        r"\b(?:jk|joker|jolly|matta)\s*\(\s*=?": "jk=",
        # "joker as 4h" → "jk=4h". After the short `JK`, or with a capital, `As` is the ace of spades instead.
        rf"\b(?:joker|jolly|matta)\s+(?-i:as|come)\s=?(?={_A_CARD})": "jk=",
        # "all four kings" → "four kings", "tutti e quattro i re" → "quattro re"
        rf"\ball (?=(?:three|four|3|4) (?:{'|'.join(PLURALS)}|\w\w?s)\b)": "",
        r"\btutt[ie] e (due|tre|quattro) (i|gli|le) ": r"\2 \1 ",
        r"\bentramb[ie] (i|gli|le) ": r"\1 due ",
        # "two other kings" → "two kings"
        rf"\b(two|three) (?:other|more) (?=(?:{'|'.join(PLURALS)})\b)": r"\1 ",
        # "5 6 7, all in hearts" → "5 6 7 hearts"
        rf",? (?:all|both|tutt[ie]) (?:of |in |di |a )?(?=(?:{_SUIT})\b)": " ",
        rf"\bin (?=(?:{_SUIT})\b)": "of ",
        rf"\b(?:one|una|quell[oa]|l['’ ]altr[oa]|un['’ ]altr[oa]|the other)(?: of| di)? (?=(?:{_SUIT})\b)": "oneof ",
        r"\b(?:including|counting|one (?:of (?:them|which) (?:is |being )?|being )(?=a )"
        r"|di cui(?: un[oa] e(?:ssere)?)?|(?:compres|inclus)[oaie])": " including ",
        r"\b(?:all |each )?(?:of |in )?(?:a )?different suits?|\bone of (?:each|every) suit|\bin all four suits"
        r"|\b(?:tutt[ie] )?(?:di )?(?:tutti )?sem[ei] (?:tutti )?(?:divers[oi]|different[ei])"
        r"|\bun[oa] (?:per|x) seme": "differentsuits",
        r"\b(?:all )?(?:of |in )?(?:(?:the )?same|one) suit\b|\b(?:tutt[ie] )?(?:dello |di )?stesso seme": "samesuit",
        # "2jokers" → "2 jokers"
        r"\b([2-4])(?=jokers)": r"\1 ",
    }.items()
]
# Without its accent the Italian for "is" would be the word for "and".
_IS = re.compile(r"(?<![\w'’])(?<!\bc )(?:[èé]|e['’])(?!\w)", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """The text's words and signs, without accents. Capitals are kept, since they tell the ace `A` from "a"."""
    text = unaccented(_IS.sub("essere", normalize("NFC", text)))
    for name in named_cards():
        spaced = r"\s+".join(map(re.escape, name.split()))
        text = re.sub(rf"\b{spaced}\b", name.replace(" ", ""), text, flags=re.IGNORECASE)
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    return _WORD.findall(text)
