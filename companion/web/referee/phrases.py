"""Names cards and small numbers as they stand inside a sentence, in the request's language."""

from collections.abc import Sequence

from companion.rules.cards import AnyCard, Card, Joker, Rank
from companion.web.shared.languages import N_, _, ngettext, pgettext
from companion.web.shared.wording.cards import FRENCH, Deck, listed

_NUMBERS = {2: N_("two"), 3: N_("three"), 4: N_("four"), 5: N_("five"), 6: N_("six"), 7: N_("seven")}
_PLURALS = {Rank.ACE: N_("aces"), Rank.JACK: N_("jacks"), Rank.QUEEN: N_("queens"), Rank.KING: N_("kings")}
#: A list of more cards than this is cut short, to keep a verdict to a few lines on a phone.
_MOST_NAMED = 4


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def number(count: int) -> str:
    """A count as a word, from two to seven, and otherwise in digits."""
    return _(_NUMBERS[count]) if count in _NUMBERS else str(count)


def plural(rank: Rank) -> str:
    return _(_PLURALS[rank]) if rank in _PLURALS else _("%(number)ss", number=str(rank))


def the(card: AnyCard, deck: Deck = FRENCH) -> str:
    """A card with its article. Italian picks the article by the card: il re, la donna, l’asso, l’8."""
    if isinstance(card, Joker) and card.stands_for:
        return _("the joker played as %(card)s", card=deck.name(card.stands_for))
    if isinstance(card, Card) and card.rank in (Rank.ACE, Rank.EIGHT):
        return pgettext("ace or eight", "the %(card)s", card=deck.name(card))
    if isinstance(card, Card) and card.rank is Rank.QUEEN and not deck.italian:
        return pgettext("queen", "the %(card)s", card=deck.name(card))
    return pgettext("any other card", "the %(card)s", card=deck.name(card))


def span(low: Rank, high: Rank) -> str:
    """The ends of a run: "from 9 to queen". Italian joins the prepositions to the article: dal 9 alla donna."""
    starts = {
        Rank.ACE: pgettext("ace or eight", "from %(rank)s"),
        Rank.EIGHT: pgettext("ace or eight", "from %(rank)s"),
        Rank.QUEEN: pgettext("queen", "from %(rank)s"),
    }
    ends = {
        Rank.ACE: pgettext("ace or eight", "to %(rank)s"),
        Rank.EIGHT: pgettext("ace or eight", "to %(rank)s"),
        Rank.QUEEN: pgettext("queen", "to %(rank)s"),
    }
    start = starts.get(low, pgettext("any other card", "from %(rank)s"))
    end = ends.get(high, pgettext("any other card", "to %(rank)s"))
    return f"{start % {'rank': FRENCH.rank(low)}} {end % {'rank': FRENCH.rank(high)}}"


def all_of(cards: Sequence[AnyCard], deck: Deck = FRENCH, *, either: bool = False) -> str:
    """List cards with "and", or with "or" if `either`. A long list ends with the number of further cards."""
    named = [the(card, deck) for card in cards]
    if len(named) > _MOST_NAMED:
        rest = len(named) - _MOST_NAMED + 1
        named = [*named[: _MOST_NAMED - 1], ngettext("%(num)s more card", "%(num)s more cards", rest)]
    return listed(named, either)
