"""Reads a run that is given by its two ends: "from 7 to jack", "dal 7 al fante", "ace through 5"."""

from companion.rulebook.typed.card_words import Connective
from companion.rulebook.typed.tokens import Piece, TypedWords
from companion.rules.cards import Rank

_FROM = ("from", "da", "dal", "dall", "dalla", "dallo")
_TO = ("to", "through", "thru", "a", "ad", "al", "all", "alla", "allo")
#: Without "from", the Italian words for "to" only ever say where a card is added.
_TO_ALONE = ("to", "through", "thru")
_UP = ("up", "fino")
_SHORTEST_RUN = 3


def range_at(words: TypedWords, at: int) -> Piece | None:
    """The run whose description starts at this word, if one does."""
    has_from = words.word(at) in _FROM
    first = _past_an_article(words, at + 1) if has_from else at
    link = first + 1 + (words.word(first + 1) in _UP)
    last = _past_an_article(words, link + 1)
    low, high = words.rank(first), words.rank(last)
    if words.word(link) not in (_TO if has_from else _TO_ALONE) or words.is_rank(last + 1) or words.is_rank(at - 1):
        return None
    if not isinstance(low, Rank) or not isinstance(high, Rank) or words.word(last) == "a" or words.plural(last + 1):
        return None
    if low is high:
        return None
    ranks = [*(rank for rank in Rank if rank >= low), Rank.ACE] if high is Rank.ACE else list(Rank)[low - 1 : high]
    return Piece(words.phrase(at, last + 1 - at), tuple(ranks)) if len(ranks) >= _SHORTEST_RUN else None


def _past_an_article(words: TypedWords, at: int) -> int:
    return at + words.is_a(at, Connective.ARTICLE)
