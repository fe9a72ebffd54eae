"""Decides whether "a" or "ad" is an ace, or only an English article or an Italian preposition."""

from companion.rulebook.typed.card_words import Connective
from companion.rulebook.typed.spelling import STOP
from companion.rulebook.typed.tokens import TypedWords
from companion.rules.cards import Suit

MAY_BE_AN_ACE = ("a", "ad")

# Each answer lists whether the word is an ace in each possible reading, the likelier reading first.
_ACE, _NO_ACE, _PROBABLY_ACE, _PROBABLY_NO_ACE = (True,), (False,), (True, False), (False, True)


def ace_or_not(words: TypedWords, at: int) -> tuple[bool, ...]:
    """Whether the word at this position is an ace. If it may be either, both answers come, the likelier first."""
    before, after = words.word(at - 1), words.word(at + 1)
    if words.word(at) == "ad":
        # The preposition comes before a vowel: "da asso ad asso", "ad 8". Otherwise `Ad` is the ace of diamonds.
        before_vowel = after == "8" or (len(after) > 2 and after[0] in "aeiou")
        return _NO_ACE if words.as_typed[at] == "ad" and before_vowel else _ACE
    if _cannot_be_a_small_word(words, at):
        return _ACE
    capital, ranks_after = words.as_typed[at] == "A", 0
    while words.is_rank(at + ranks_after + 1):
        ranks_after += 1
    # The end of a run: "q k a", "3 2 a".
    if before in ("k", "2") and words.is_rank(at - 2):
        return _ACE
    if before == "k" and after == "2":
        return _ACE if ranks_after == 1 else _PROBABLY_ACE
    # Before a word written out: "a run", "a king".
    if not ranks_after or len(after) > 2:
        return _ACE if capital and ranks_after > 1 else _NO_ACE
    # A capital that says nothing, since it starts a sentence or the whole text is in capitals.
    if capital:
        return _PROBABLY_ACE if at == 0 else _PROBABLY_NO_ACE
    # "Take a 5", or "king a 5".
    if ranks_after == 1:
        return _PROBABLY_NO_ACE if words.is_rank(at - 1) and before.isalpha() else _NO_ACE
    # The start of a run, "a 2 3" or "a k q", as against "a 5 6 7" or "a J Q K".
    small_court = after in "jqk" and words.as_typed[at + 1].islower()
    return _PROBABLY_ACE if after == "2" or small_court or (after == "k" and ranks_after == 2) else _NO_ACE


def _cannot_be_a_small_word(words: TypedWords, at: int) -> bool:
    """Whether "a" stands where no article or preposition could: "a of spades", "a a a", "5 and a.", "take A"."""
    before, after = words.word(at - 1), words.word(at + 1)
    before_suit = any(each is Connective.OF or isinstance(each, Suit) for each in words.tokens(at + 1)[:1])
    capital_inside = words.as_typed[at] == "A" and before not in ("", STOP) and not "".join(words.as_typed).isupper()
    return before_suit or capital_inside or before == "a" or after in ("", STOP, "a", ",", "&", "and", "e", "+")
