"""The words around the rulebook's own text: the labels of its pictures, and what its search box refuses."""

from collections.abc import Sequence

from companion.rules.cards import Card, Rank, Suit
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import RE_BELLO, SETTEBELLO, captures_as, ranks
from companion.rules.scopa.primiera import PRIME
from companion.web.languages import N_, _, pgettext
from companion.web.rulebook.book import Example
from companion.web.rulebook.typed import TypedProblem
from companion.web.wording.cards import Deck, deck_for, listed
from companion.web.wording.house import PRESETS
from companion.web.wording.problems import word_problems

word_problems({TypedProblem.TYPED_TOO_LONG: N_("The box takes up to %(most)s characters.")})

_LONGEST_QUOTE = 20

#: A caption, and cards with a label under each.
Figure = tuple[str, Sequence[tuple[Card, object]]]


def row_label(ask: str, field: str) -> str | None:
    """What some cards of an example are. The cards of a plain meld or hand need no label."""
    match ask, field:
        case _, "table" | "meld":
            return pgettext("example", "On the table")
        case _, "hand":
            return pgettext("example", "In hand")
        case _, "played":
            return pgettext("example", "Plays")
        case _, "taken":
            return pgettext("example", "Takes")
        case "layoff", "cards":
            return pgettext("example", "Adds")
        case "swap", "card":
            return pgettext("example", "Offers")
        case "pickup", "card":
            return pgettext("example", "Top discard")
        case "discard", "card":
            return pgettext("example", "Throws")
    return None


def example_outcome(example: Example) -> str:
    expect = example.expect
    if expect.scopa:
        return pgettext("example", "Scopa!")
    if expect.legal is False:
        return pgettext("example", "No.")
    if expect.legal:
        return _("Yes, worth %(value)s.", value=expect.value) if expect.value else pgettext("example", "Yes.")
    if expect.values:
        return _("%(one)s to %(other)s.", one=expect.values[0], other=expect.values[1])
    return _("%(value)s points.", value=expect.value) if expect.value else ""


def rule_figures(name: str, rules: ScopaRules) -> list[Figure]:
    """Tables of values are drawn from the scoring rules themselves."""
    deck = deck_for(rules)
    match name:
        case "pack":
            suits = [(Card(Rank.ACE, suit), deck.suit(suit)) for suit in Suit]
            cups = [Card(rank, Suit.HEARTS) for rank in ranks(rules)]
            values = [(card, captures_as(card, rules)) for card in cups]
            return [(_("The four suits."), suits), (_("What each card captures as."), values)]
        case "primiera" if rules.primiera == "points":
            primes = [(Card(rank, Suit.SPADES), value) for rank, value in PRIME.items()]
            return [(_("The Primiera values, the same in every suit."), primes)]
        case "settebello" | "re-bello":
            card = SETTEBELLO if name == "settebello" else RE_BELLO
            return [(_("The %(card)s: one point.", card=deck.name(card)), [(card, "")])]
    return []


def preset_title(name: str) -> str:
    return _(PRESETS[name].title)


def suggestions() -> list[str]:
    """One of each thing that the box can do."""
    return [_("two jokers"), _("Primiera tie"), _("Kh Ah 2h"), _("10s Js Qs + 3h 3c 3d"), _("7 of coins on 4h 3s 7c")]


def cannot_read(words: Sequence[str]) -> str:
    quoted = [
        _("“%(word)s”", word=word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + "…") for word in words
    ]
    return _("Not read as a card: %(words)s.", words=listed(quoted))


def suits_missing(bare: Sequence[Rank], deck: Deck) -> str:
    return _("The suit is missing for: %(ranks)s.", ranks=listed(dict.fromkeys(map(deck.rank, bare))))


def suit_letters(deck: Deck) -> str:
    """The letters that this language reads, for the pack that is drawn."""
    if deck.italian:
        return _("Suit letters: d coins, h cups, s swords, c or b batons.")
    return _("Suit letters: h hearts, d diamonds, c clubs, s spades.")
